"""Building the universe of issues, and letting new documents join it."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from django.utils.translation import gettext as _
from scipy import sparse

from clustering import universe as clusters
from clustering.neighbours import Cells, smooth
from clustering.rows import offsets
from clustering.space import Integers, Space, Vectors, Vocabulary, heaviest
from legalsearch.errors import UserError
from legalsearch.index import snapshot
from legalsearch.index.arrays import Rows
from legalsearch.index.view import View, view_of_everything
from legalsearch.jobs.locks import library_lock
from legalsearch.progress import Progress, silent
from legalsearch.related import association, ranking, storage, training
from legalsearch.related.kinds import kinds_of
from legalsearch.related.labelling import label_issues, telling_spans
from legalsearch.related.landscape import Landscape
from legalsearch.related.models import FORMAT, Build
from legalsearch.related.outlines import Outlines, Parts, count_parts, outline
from legalsearch.related.reading import BLOCK_LENGTHS, MOST_WORDS, fingerprint, read_document
from legalsearch.related.universe import Universe

_WORDS_A_BATCH = 1_000_000
_WORDS_SAMPLED = 25_000_000  # to learn the vocabulary and the topics from
_TOPIC_FEATURES_A_DOCUMENT = 800
_NUMBERS_A_BUILD = 10_000


def build(progress: Progress = silent) -> Build:
    with library_lock("related"):
        snapshot.catch_up(progress)
        view = view_of_everything()
        universe = learn(view, view.arrays.rows, progress)
        made = Build.objects.create(
            format=FORMAT,
            documents=len(universe.outlines.rows),
            issues=sum(map(bool, universe.labels)),
        )
        storage.publish(made, replace(universe, numbers=_numbers(view, universe, made)))
    snapshot.catch_up(progress)
    join(np.setdiff1d(view_of_everything().arrays.rows, universe.outlines.rows), progress)
    return made


def join(rows: Rows | list[int], progress: Progress = silent) -> None:
    """Places new or edited documents in the universe as it is."""
    while len(rows) and (loaded := storage.load()):
        view = view_of_everything()
        landscape = Landscape(view, loaded.universe)
        if not landscape.live.any():  # Say, the sample has made way for real documents.
            storage.discard()
            return
        rows = np.intersect1d(rows, view.arrays.rows)
        batches = [
            association.settle(landscape, outlines, landscape.kinds[outlines.rows])
            for outlines, _parts in _outlines(view, loaded.universe.space, rows, progress)
        ]
        if not batches or storage.append(loaded.stamp, Outlines.stack(batches)):
            return


def learn(view: View, rows: Rows, progress: Progress = silent) -> Universe:
    space = _learn_space(view, rows, progress)
    outlines, spans = _outline_all(view, space, rows, progress)
    stage = _("Finding issues")
    progress(stage, 0, 3)
    universe = _cluster(view, space, outlines)
    progress(stage, 1, 3)
    weights = training.association_weights(Landscape(view, universe))
    universe = _place(Landscape(view, replace(universe, association_weights=weights)))
    progress(stage, 2, 3)
    landscape = Landscape(view, universe)
    weights = training.ranking_weights(landscape)
    progress(stage, 3, 3)
    labels = label_issues(landscape, spans, progress)
    return replace(universe, ranking_weights=weights, labels=labels)


def _outline_all(
    view: View, space: Space, rows: Rows, progress: Progress
) -> tuple[Outlines, Integers]:
    """With the spans from which their issues will be named."""
    batches, spans, count = [], [], 0
    for outlines, parts in _outlines(view, space, rows, progress):
        batches.append(Outlines.stack([outlines]))
        spans.append(telling_spans(outlines, parts) + np.array([count, 0, 0]))
        count += len(outlines.shares)
    return Outlines.stack(batches), np.concatenate(spans)


def _cluster(view: View, space: Space, outlines: Outlines) -> Universe:
    """A first universe, with nothing yet learnt from citations and no names."""
    least_fits = association.least_fits(outlines, kinds_of(view.arrays)[outlines.rows])
    issues = clusters.find_issues(outlines.segments)
    issues = clusters.without_strays(outlines.segments, issues, least_fits)
    issues = clusters.shared_by(issues, outlines.owners, 2 if len(outlines.rows) < 1000 else 3)
    centroids = clusters.centroids(outlines.segments, issues)
    cells = Cells.over(outlines.documents.topics)
    return Universe(
        space=space,
        centres=cells.centres,
        centroids=centroids,
        numbers=np.arange(len(centroids)),
        labels=[],
        association_weights=association.PRIOR_WEIGHTS,
        ranking_weights=ranking.PRIOR_WEIGHTS,
        outlines=replace(outlines, issues=issues, cells=cells.cell_of),
    )


def _place(landscape: Landscape) -> Universe:
    """Every document is given its issues as a newcomer would be, and moved to its neighbours."""
    universe, outlines = landscape.universe, landscape.outlines
    plain, cites = outlines.documents, landscape.cites[outlines.rows][:, outlines.rows]
    topics, crowding = smooth(plain.topics, plain.topics, universe.cells, cites + cites.T)
    cells = Cells.over(topics)
    placed = replace(
        outlines,
        issues=association.associate(landscape, outlines, landscape.kinds[outlines.rows]),
        documents=Vectors(topics.astype(np.float16), plain.features),
        crowding=crowding,
        cells=cells.cell_of,
    )
    return replace(universe, centres=cells.centres, outlines=placed)


def _learn_space(view: View, rows: Rows, progress: Progress) -> Space:
    sample = np.random.default_rng(0).permutation(rows)
    sample = np.sort(sample[np.cumsum(_lengths(view, sample)) <= _WORDS_SAMPLED])
    batches, done = [], 0
    for batch in _batches(view, sample):
        batches.append([read_document(view, row) for row in batch.tolist()])
        done += len(batch)
        progress(_("Learning the vocabulary"), done, len(sample))
    occurrences = (
        (
            np.repeat(np.arange(len(readings)), [len(one.keys) for one in readings]),
            np.concatenate([one.keys for one in readings]),
        )
        for readings in batches
    )
    vocabulary = Vocabulary.learn(occurrences, len(sample), BLOCK_LENGTHS) if batches else None
    if vocabulary is None or not len(vocabulary.keys):
        raise UserError(
            _(
                "Issues are found by comparing documents, and there are too few that share any "
                "words. Load more documents first."
            )
        )
    weighted = [
        heaviest(vocabulary.weigh(count_parts(vocabulary, readings)[1]), _TOPIC_FEATURES_A_DOCUMENT)
        for readings in batches
    ]
    return Space.learn(vocabulary, sparse.vstack(weighted, format="csr"))


def _outlines(
    view: View, space: Space, rows: Rows, progress: Progress
) -> Iterator[tuple[Outlines, Parts]]:
    done = 0
    for batch in _batches(view, rows):
        readings = [read_document(view, row) for row in batch.tolist()]
        yield outline(space, readings, batch, np.array([fingerprint(view, row) for row in batch]))
        done += len(batch)
        progress(_("Dividing documents into issues"), done, len(rows))


def _lengths(view: View, rows: Rows) -> Integers:
    bounds = view.arrays.token_bounds
    return np.minimum(bounds[rows, -1] - bounds[rows, 0], MOST_WORDS)


def _batches(view: View, rows: Rows) -> list[Rows]:
    numbers = offsets(_lengths(view, rows))[:-1] // _WORDS_A_BATCH
    return np.split(rows, np.flatnonzero(np.diff(numbers)) + 1) if len(rows) else []


def _numbers(view: View, universe: Universe, made: Build) -> Integers:
    """An issue that keeps most of its documents keeps its number; no other gets an old one.

    So a bookmark or an alert never comes to mean something else.
    """
    numbers = made.pk * _NUMBERS_A_BUILD + universe.numbers
    if before := storage.load():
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
