"""Which documents bear which concepts, with merges followed and the hierarchy expanded."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray

from clustering.rows import offsets
from legalsearch.documents.models import Descriptor
from legalsearch.index.arrays import Arrays, Mask, Rows
from legalsearch.thesaurus.atlas import Atlas


class Tagging:
    """Row `r` bears `concepts[bounds[r]:bounds[r + 1]]`, each once.

    `assigned` is true where the document was given that very concept, not one below it.
    """

    def __init__(self, arrays: Arrays, atlas: Atlas, narrower: bool, by_people: bool) -> None:
        tagged = arrays.tags["concept"].astype(np.int32)
        self.size = max(int(tagged.max(initial=0)), max(atlas.survivor, default=0)) + 1
        if by_people:
            tagged[arrays.tags["origin"] == Descriptor.Origin.MODEL] = 0
        lengths = np.zeros(self.size, np.int64)
        implied: list[int] = []
        for number in np.flatnonzero(np.bincount(tagged)).tolist():
            if term := atlas.get(number):
                reached = atlas.ancestors(term.number) if narrower else [term.number]
                lengths[number] = len(reached)
                implied += reached
        self.bounds, self.concepts, self.assigned = _expand(
            arrays.tag_bounds, tagged, offsets(lengths), np.array(implied, np.int32)
        )

    def rows_of(self, concept: int) -> Rows:
        bounds, rows = self.by_concept
        return rows[bounds[concept] : bounds[concept + 1]]

    def counts(self, concepts: Sequence[int], among: Mask) -> list[int]:
        """How many of those documents bear each concept and, last, how many bear none of them."""
        return _count(*self.by_concept, np.array(concepts, np.int64), among).tolist()

    @cached_property
    def row_of_each(self) -> Rows:
        return np.repeat(np.arange(len(self.bounds) - 1), np.diff(self.bounds))

    @cached_property
    def by_concept(self) -> tuple[NDArray[np.int64], Rows]:
        bounds = offsets(np.bincount(self.concepts, minlength=self.size))
        return bounds, _transpose(self.row_of_each, self.concepts, bounds)


@njit(cache=True, nogil=True)
def _expand(tag_bounds: Any, tagged: Any, implied_bounds: Any, implied: Any) -> Any:
    most = 0
    for concept in tagged:
        most += implied_bounds[concept + 1] - implied_bounds[concept]
    bounds = np.zeros(len(tag_bounds) + 1, np.int64)
    concepts = np.empty(most, np.int32)
    assigned = np.zeros(most, np.bool_)
    last_place = np.full(len(implied_bounds), -1, np.int64)
    count = 0
    for row in range(len(tag_bounds)):
        for tag in range(tag_bounds[row, 0], tag_bounds[row, 1]):
            first = implied_bounds[tagged[tag]]
            for at in range(first, implied_bounds[tagged[tag] + 1]):
                concept = implied[at]
                if last_place[concept] < bounds[row]:
                    last_place[concept], concepts[count] = count, concept
                    count += 1
                if at == first:
                    assigned[last_place[concept]] = True
        bounds[row + 1] = count
    return bounds, concepts[:count], assigned[:count]


@njit(cache=True, nogil=True)
def _count(bounds: Any, rows: Any, concepts: Any, among: Any) -> Any:
    counts, left = np.zeros(len(concepts) + 1, np.int64), among.copy()
    for place, concept in enumerate(concepts):
        count = 0
        for row in rows[bounds[concept] : bounds[concept + 1]]:
            count += among[row]
            left[row] = False
        counts[place] = count
    counts[-1] = left.sum()
    return counts


@njit(cache=True, nogil=True)
def _transpose(rows: Any, concepts: Any, bounds: Any) -> Any:
    next_place = bounds.copy()
    ordered = np.empty(len(rows), np.int64)
    for at in range(len(rows)):
        ordered[next_place[concepts[at]]] = rows[at]
        next_place[concepts[at]] += 1
    return ordered
