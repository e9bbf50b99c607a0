"""Nearest neighbours without comparing all pairs: only the nearest cells of the space are searched.

With about 2√n cells and a fixed number of them searched, a look-up costs O(√n).
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from clustering.rows import Integers
from clustering.space import Floats, grouping, unit

SMOOTHING_NEIGHBOURS = 35
_CELLS_SEARCHED = 12
_CHUNK = 4096


def nearest_centre(points: Floats, centres: Floats) -> Integers:
    chunks = np.array_split(points, len(points) // _CHUNK + 1)
    return np.concatenate([(chunk.astype("f4") @ centres.T).argmax(1) for chunk in chunks])


def find_centres(points: Floats, count: int) -> Floats:
    """Spherical k-means on a sample of the points."""
    sample = points[np.random.default_rng(0).permutation(len(points))[: 100 * count]].astype("f4")
    centres = sample[:count]
    for _ in range(10):
        centres = unit(grouping(nearest_centre(sample, centres), len(centres)) @ sample)
    return centres


@dataclass(frozen=True)
class Cells:
    centres: Floats
    cell_of: Integers  # each point's, or -1 for one that is never found

    @staticmethod
    def over(points: Floats) -> "Cells":
        centres = find_centres(points, int(2 * len(points) ** 0.5))
        return Cells(centres, nearest_centre(points, centres))

    def among(self, allowed: NDArray[np.bool_]) -> "Cells":
        return Cells(self.centres, np.where(allowed, self.cell_of, -1))

    @cached_property
    def members(self) -> list[Integers]:
        sizes = np.bincount(self.cell_of + 1, minlength=len(self.centres) + 1)
        return np.split(np.argsort(self.cell_of, kind="stable"), np.cumsum(sizes)[:-1])[1:]

    def around(self, point: Floats, enough: int, allowed: NDArray[np.bool_]) -> Integers:
        """The allowed points of the nearest cells, taking cells until there are enough."""
        found, count = [], 0
        for cell in np.argsort(-(self.centres @ point)):
            members = self.members[cell]
            found.append(members[allowed[members]])
            count += len(found[-1])
            if count >= enough:
                break
        return np.concatenate(found)

    def neighbours(self, queries: Floats, points: Floats, most: int) -> tuple[Integers, Floats]:
        """Each query's nearest points and their cosines, nearest first, padded with cosine 0."""
        found = np.zeros((len(queries), most), np.int64)
        cosines = np.zeros((len(queries), most), np.float32)
        searched = np.argsort(-(queries.astype("f4") @ self.centres.T))[:, :_CELLS_SEARCHED]
        for cell in np.unique(searched):
            members = self.members[cell]
            inside = points[members].astype("f4").T
            asking = np.flatnonzero((searched == cell).any(1))
            for chunk in np.array_split(asking, len(asking) * len(members) // _CHUNK**2 + 1):
                scores = np.hstack([cosines[chunk], queries[chunk].astype("f4") @ inside])
                names = np.hstack([found[chunk], np.tile(members, (len(chunk), 1))])
                top = np.argpartition(-scores, most - 1)[:, :most]
                found[chunk] = np.take_along_axis(names, top, 1)
                cosines[chunk] = np.take_along_axis(scores, top, 1)
        order = np.argsort(-cosines)
        return np.take_along_axis(found, order, 1), np.take_along_axis(cosines, order, 1)


def smooth(
    queries: Floats, points: Floats, cells: Cells, links: sparse.csr_array
) -> tuple[Floats, Floats]:
    """Each query moved towards its neighbours, and how crowded its neighbourhood is.

    Two texts on one subject then meet even where their own words differ. `links` (queries ×
    points) names further neighbours, such as citations; one or two of them pull only a little.
    """
    # In a small collection 35 neighbours would reach far into other subjects.
    most = min(SMOOTHING_NEIGHBOURS, sum(map(len, cells.members)) // 40 + 2)
    found, cosines = cells.neighbours(queries, points, most)
    shares = cosines / cosines.sum(1, keepdims=True).clip(1e-9)
    moved = queries.astype(np.float32)
    for rank in range(most):
        moved += shares[:, rank, None] * points[found[:, rank]]
    linked = np.unique(links.indices)
    moved += links[:, linked] @ points[linked].astype(np.float32) / (links.sum(1)[:, None] + 3)
    return unit(moved), cosines[:, 1:11].mean(1)
