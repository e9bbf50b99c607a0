"""Keeping a universe of issues for each audience, and letting new documents join them.

A universe is learnt from collections that its whole audience reads, and a document joins it seeing
only those and its own. So nobody's answers depend on a collection that they cannot read.
"""

from collections import defaultdict
from contextlib import suppress
from dataclasses import replace

import numpy as np
from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from clustering.rows import Integers
from legalsearch.errors import UserError
from legalsearch.index import snapshot
from legalsearch.index.arrays import Rows
from legalsearch.index.audiences import Audience, audiences, narrowed, public_collections
from legalsearch.index.view import View, view_for, view_of_everything
from legalsearch.jobs.locks import library_lock
from legalsearch.progress import Progress, silent
from legalsearch.related import association, storage
from legalsearch.related.landscape import Landscape
from legalsearch.related.learning import TooLittle, learn, read_outlines
from legalsearch.related.models import FORMAT, Build
from legalsearch.related.outlines import Outlines
from legalsearch.related.universe import Universe

# Private collections that together hold less than this share of an audience's documents join the
# universe of the rest. Otherwise each small matter would cost another copy of the firm's library.
_LEAST_PRIVATE_SHARE = 0.05


def build(progress: Progress = silent, asker: User | None = None) -> Build:
    """Every universe anew. Gives that of the asker, by default of one who reads everything."""
    update(progress, anew=True)
    view = view_for(asker) if asker else view_of_everything()
    if made := Build.serving(view.collections):
        return made
    raise UserError(
        _(
            "Issues are found by comparing documents, and there are too few that share any "
            "words. Load more documents first."
        )
    )


def update(progress: Progress = silent, anew: bool = False) -> None:
    """Builds the universes that today's audiences lack, and drops those that nobody needs."""
    with library_lock("related"):
        snapshot.catch_up(progress)
        view = view_of_everything()
        wanted = {_sources(narrowed(view, audience)) for audience in audiences(view)}
        kept = set() if anew else {one.sources for one in Build.usable()}
        # The widest first, so that none takes its numbers from another of this run.
        lacking = sorted(filter(None, wanted - kept), key=len, reverse=True)
        if not anew:  # But a change of privacy can leave all with none, and one serves everybody.
            lacking.sort(key=lambda sources: not sources <= public_collections(view))
        for sources in lacking:
            with suppress(TooLittle):
                _build_one(narrowed(view, sources), progress)
        serving = [one.pk for one in Build.usable() if one.sources in wanted]
        Build.discard(Build.objects.exclude(pk__in=serving))
    snapshot.catch_up(progress)
    join(None, progress)


def join(rows: Rows | list[int] | None, progress: Progress = silent) -> None:
    """Places these documents, or else all that are lacking, in the universes as they are."""
    while not all(_join(*one, rows, progress) for one in _served().items()):
        pass  # A universe was replaced meanwhile.


def _sources(view: View) -> Audience:
    """The collections that this viewer's universe should be learnt from."""
    keys, counts = np.unique(view.arrays.collection[view.visible], return_counts=True)
    least = _LEAST_PRIVATE_SHARE * view.total
    small = ~np.isin(keys, list(public_collections(view))) & (counts < least)
    # All of them or none: a choice among them would let one decide what readers of another get.
    return frozenset(keys[~small | (counts[small].sum() >= least)].tolist())


def _build_one(view: View, progress: Progress) -> None:
    universe = learn(view, np.flatnonzero(view.visible), progress)
    made = Build(
        format=FORMAT,
        collections=sorted(view.collections),
        documents=view.total,
        issues=sum(map(bool, universe.labels)),
    )
    storage.publish(made, replace(universe, numbers=_lasting_numbers(view, universe)))


def _served() -> dict[Audience, set[int]]:
    """By the sources of each universe: the collections that its audiences read."""
    served = defaultdict[Audience, set[int]](set)
    for audience in audiences(view_of_everything()):
        if serving := Build.serving(audience):
            served[serving.sources] |= audience
    return served


def _join(
    sources: Audience, collections: set[int], rows: Rows | list[int] | None, progress: Progress
) -> bool:
    """False if the universe has been replaced."""
    everything = view_of_everything()
    arrays = everything.arrays
    if rows is not None:
        rows = np.intersect1d(rows, np.flatnonzero(np.isin(arrays.collection, list(collections))))
        if not len(rows):  # Or one matter's new file would have every universe read.
            return True
    if (loaded := storage.load(sources, keep=False)) is None:
        return True
    universe, sources = loaded.universe, loaded.build.sources
    if not Landscape(narrowed(everything, sources), universe).live.any():
        Build.discard([loaded.build])  # All that it was learnt from has been deleted.
        return False
    if rows is None:
        rows = np.setdiff1d(arrays.rows, universe.outlines.rows)
    batches = []
    for key in sorted(collections.intersection(arrays.collection[rows].tolist())):
        view = narrowed(everything, sources | {key})
        landscape, own = Landscape(view, universe), rows[arrays.collection[rows] == key]
        batches += [
            association.settle(landscape, outlines, landscape.kinds[outlines.rows])
            for outlines, _parts in read_outlines(view, universe.space, own, progress)
        ]
    return not batches or storage.append(loaded.build, Outlines.stack(batches))


def _lasting_numbers(view: View, universe: Universe) -> Integers:
    """An issue that keeps most of its documents keeps its number, for bookmarks and alerts."""
    numbers = universe.numbers.copy()
    if before := storage.load(view.collections, keep=False):
        old, new = (Landscape(view, one).treats for one in (before.universe, universe))
        shared = (old.T @ new).tocoo()
        overlap = 2 * shared.data / (old.sum(0)[shared.row] + new.sum(0)[shared.col])
        taken_old, taken_new = set(), set()
        for at in np.argsort(-overlap, kind="stable")[: np.count_nonzero(overlap > 0.5)]:
            was, now = shared.row[at], shared.col[at]
            if was not in taken_old and now not in taken_new:
                taken_old.add(was)
                taken_new.add(now)
                numbers[now] = before.universe.numbers[was]
    return numbers
