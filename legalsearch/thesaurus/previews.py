"""What an edit would do to the documents that the librarian may read."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from legalsearch.index.view import View
from legalsearch.thesaurus import facts as f
from legalsearch.thesaurus.describing import stored_name
from legalsearch.thesaurus.editing import Draft

_TITLES_SHOWN = 5


class Shift(NamedTuple):
    name: str
    before: int
    after: int


class Preview(NamedTuple):
    total: int
    documents: list[tuple[int, str]]  # row and title
    shifts: list[Shift]  # the other concepts whose counts change


def preview(view: View, draft: Draft) -> Preview:
    rows = view.snapshot.tagging().rows_of(int(draft.key))
    rows = rows[view.visible[rows]]
    text = view.arrays.field_text
    shown = rows[::-1][:_TITLES_SHOWN].tolist()
    documents = [(row, text(row, "title") or text(row, "id")) for row in shown]
    return Preview(len(rows), documents, _shifts(view, draft))


def _shifts(view: View, draft: Draft) -> list[Shift]:
    children = defaultdict(list)
    for key, facts in draft.after.items():
        for parent in f.values(facts, "broader"):
            children[parent].append(key)
    affected = f.ancestors(draft.before, draft.key) | f.ancestors(draft.after, draft.key)
    if f.MERGED in draft.facts:
        heir = f.value(draft.facts, "successor")
        children[heir].append(draft.key)
        if heir in draft.after:
            affected |= f.ancestors(draft.after, heir)
    tagging, shifts = view.snapshot.tagging(narrower=False), []
    for key in affected - {draft.key}:
        bearing = np.zeros_like(view.visible)
        below, waiting = {key}, [key]
        while waiting:
            other = waiting.pop()
            if int(other) < tagging.size:
                bearing[tagging.rows_of(int(other))] = True
            waiting += set(children[other]) - below
            below.update(children[other])
        before = int(view.concept_counts[int(key)]) if int(key) < tagging.size else 0
        after = int(np.count_nonzero(bearing & view.visible))
        if before != after:
            shifts.append(Shift(stored_name(key), before, after))
    return sorted(shifts)
