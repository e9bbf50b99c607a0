"""What needs a librarian's attention, among the collections that the librarian may read."""

from typing import NamedTuple

import numpy as np

from legalsearch.documents.models import Collection
from legalsearch.index.view import View
from legalsearch.thesaurus.atlas import Status
from legalsearch.thesaurus.outline import Node, outline_of

# A term on this share of a collection, and on more than a page of it, hardly narrows a search.
OVERUSED_SHARE = 0.05
_FEWEST_OVERUSED = 20


class Untagged(NamedTuple):
    collection: Collection
    total: int
    size: int
    documents: list[tuple[int, str]]


class Overused(NamedTuple):
    node: Node
    collection: Collection
    total: int
    percent: int


def candidates(view: View) -> list[Node]:
    """The most used first."""
    return sorted(_with_status(view, Status.CANDIDATE), key=lambda node: -node.count)


def unused(view: View) -> list[Node]:
    """Accepted terms with no document on them or below them. Headings over folders aside."""
    nodes = _with_status(view, Status.ACCEPTED)
    return [node for node in nodes if not node.count and all(c.term for c in node.children)]


def overused(view: View) -> list[Overused]:
    tagging, nodes, found = view.snapshot.tagging(), outline_of(view).nodes, []
    for number, collection in view.collections.items():
        inside = view.arrays.collection == number
        size = int(np.count_nonzero(inside))
        counts = np.bincount(tagging.concepts[tagging.assigned & inside[tagging.row_of_each]])
        for concept in np.flatnonzero(counts > max(_FEWEST_OVERUSED, OVERUSED_SHARE * size)):
            count = int(counts[concept])
            found.append(
                Overused(nodes[str(concept)], collection, count, round(100 * count / size))
            )
    return sorted(found, key=lambda each: (-each.percent, -each.total))


def untagged(view: View, shown: int) -> list[Untagged]:
    bare, text, found = np.diff(view.snapshot.tagging().bounds) == 0, view.arrays.field_text, []
    for number, collection in view.collections.items():
        inside = view.arrays.collection == number
        if rows := np.flatnonzero(inside & bare)[::-1].tolist():
            documents = [(row, text(row, "title") or text(row, "id")) for row in rows[:shown]]
            found.append(Untagged(collection, len(rows), int(np.count_nonzero(inside)), documents))
    return found


def _with_status(view: View, status: str) -> list[Node]:
    terms = view.atlas.terms.values()
    return outline_of(view).of([term.number for term in terms if term.status == status])
