"""A sparse matrix that compiled loops can take whole, and the few things done to one."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple, Self, TypeVar

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy.sparse import csr_array

from clustering.rows import offsets

Floats = NDArray[np.float32]
Integers = NDArray[np.int64]
T = TypeVar("T")

_MOST_THREADS = 8


class Sparse(NamedTuple):
    """Row `i` holds `values[bounds[i]:bounds[i + 1]]` in as many `columns`."""

    bounds: Integers
    columns: NDArray[np.uint32]
    values: Floats

    @classmethod
    def of(cls, matrix: Any) -> Self:
        rows = matrix.tocsr()
        columns = rows.indices.astype(np.int32, copy=False).view(np.uint32)
        return cls(rows.indptr.astype(np.int64), columns, rows.data.astype(np.float32, copy=False))

    @classmethod
    def stacked(cls, parts: Sequence["Sparse"]) -> Self:
        return cls(
            offsets(np.concatenate([np.diff(part.bounds) for part in parts])),
            np.concatenate([part.columns for part in parts]),
            np.concatenate([part.values for part in parts]),
        )

    @property
    def height(self) -> int:
        return len(self.bounds) - 1

    def scipy(self, width: int) -> Any:
        parts = self.values, self.columns.view(np.int32), self.bounds.astype(np.int32)
        return csr_array(parts, shape=(self.height, width))

    def transposed(self, width: int) -> "Sparse":
        return Sparse.of(self.scipy(width).T)

    def where(self, kept: NDArray[np.bool_]) -> "Sparse":
        places = np.flatnonzero(kept)
        return Sparse(
            np.searchsorted(places, self.bounds), self.columns[places], self.values[places]
        )

    def heaviest(self, count: int) -> "Sparse":
        """Each row's largest values, in their former order."""
        return self.where(_heaviest(self, count))

    def scaled_to(self, length: float) -> "Sparse":
        return self._replace(values=_scaled(self, float(length)))


def owners(bounds: Integers) -> NDArray[np.int32]:
    """The row of each entry."""
    return np.repeat(np.arange(len(bounds) - 1, dtype=np.int32), np.diff(bounds))


def in_parallel(work: Callable[[int, int], T], count: int, step: int) -> Iterator[T]:
    """`work(start, stop)` for each slice of `count` things, in order."""
    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as pool:
        yield from pool.map(lambda at: work(at, min(at + step, count)), range(0, count, step))


@njit(cache=True, nogil=True)
def largest(values: Any, count: int) -> Any:
    """The places of the largest values, largest first. Of equal ones the earlier wins."""
    size = min(count, len(values))
    places = np.empty(size, np.int64)
    best = np.empty(size, np.float32)
    filled = 0
    for place in range(len(values)):
        value = values[place]
        if filled < size:
            filled += 1
        elif value <= best[size - 1]:
            continue
        at = filled - 1
        while at and best[at - 1] < value:
            best[at], places[at] = best[at - 1], places[at - 1]
            at -= 1
        best[at], places[at] = value, place
    return places


@njit(cache=True, nogil=True)
def _heaviest(matrix: Any, count: int) -> Any:
    kept = np.ones(len(matrix.values), np.bool_)
    for row in range(len(matrix.bounds) - 1):
        start, end = matrix.bounds[row], matrix.bounds[row + 1]
        if end - start > count:
            kept[start:end] = False
            for place in largest(matrix.values[start:end], count):
                kept[start + place] = True
    return kept


@njit(cache=True, nogil=True)
def _scaled(matrix: Any, length: float) -> Any:
    scaled = np.empty_like(matrix.values)
    for row in range(len(matrix.bounds) - 1):
        square = 1e-12
        for at in range(matrix.bounds[row], matrix.bounds[row + 1]):
            square += matrix.values[at] ** 2
        factor = length / np.sqrt(square)
        for at in range(matrix.bounds[row], matrix.bounds[row + 1]):
            scaled[at] = matrix.values[at] * factor
    return scaled
