"""What a build learns, and the documents that stand in it."""

from dataclasses import dataclass
from functools import cached_property
from typing import TypedDict

import numpy as np
from scipy import sparse

from clustering.neighbours import Cells
from clustering.rows import Integers, offsets
from clustering.space import Floats, Space, Vectors
from legalsearch.related.outlines import Outlines


class Label(TypedDict):
    """An issue's name and key phrases."""

    language: str
    headings: list[int]  # concepts, the broader first
    phrases: list[tuple[str, list[int]]]  # key phrases, each with the rows that use it
    tiers: int  # how many of the phrases follow the headings in the name


@dataclass(frozen=True, eq=False)
class Universe:
    space: Space
    centres: Floats  # of the cells that documents lie in
    centroids: Vectors  # of the issues
    numbers: Integers  # by which each issue is known outside
    labels: list[Label | None]  # for each issue; None for a ragbag, which is never shown
    association_weights: Floats
    ranking_weights: Floats
    outlines: Outlines  # an edited document stands here again, and its last entry holds

    @cached_property
    def cells(self) -> Cells:
        return Cells(self.centres, self.outlines.cells)

    @cached_property
    def segment_bounds(self) -> Integers:
        return offsets(self.outlines.segment_counts)

    @cached_property
    def segment_rows(self) -> Integers:
        return np.repeat(self.outlines.rows, self.outlines.segment_counts)

    @cached_property
    def citation_bounds(self) -> Integers:
        return offsets(self.outlines.citation_counts)

    @cached_property
    def issues_by_feature(self) -> sparse.csr_array:
        return self.centroids.features.T.tocsr()
