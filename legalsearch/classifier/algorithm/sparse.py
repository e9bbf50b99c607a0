"""What the classifier does to sparse rows too large for NumPy's temporary arrays."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

import numpy as np
from numba import njit
from numpy.typing import NDArray

from clustering.rows import SparseRows

Floats = NDArray[np.float32]
T = TypeVar("T")

_MOST_THREADS = 8


def transposed(rows: SparseRows) -> SparseRows:
    return SparseRows.sharing(rows.to_scipy().T)


def heaviest(rows: SparseRows, count: int) -> SparseRows:
    """Each row's largest values, in their former order."""
    return rows.keep(_heaviest(rows, count))


def scaled(rows: SparseRows, length: float = 1) -> SparseRows:
    return rows.with_data(_scaled(rows, float(length)))


def in_parallel(work: Callable[[int, int], T], count: int, step: int) -> Iterator[T]:
    """`work(start, stop)` for each slice of `count` things, in order."""
    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as pool:
        yield from pool.map(lambda at: work(at, min(at + step, count)), range(0, count, step))


@njit(cache=True, inline="always")
def column_at(rows: SparseRows, entry: Any) -> Any:
    """Unsigned, which spares a look-up the check for a negative index."""
    return np.uint32(rows.indices[entry])


@njit(cache=True, nogil=True, fastmath=True)
def dot(rows: SparseRows, row: int, dense: Any) -> Any:
    total = np.float32(0)
    for at in range(np.uint64(rows.indptr[row]), np.uint64(rows.indptr[row + 1])):
        total += rows.data[at] * dense[column_at(rows, at)]
    return total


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
    kept = np.ones(len(matrix.data), np.bool_)
    for row in range(len(matrix.indptr) - 1):
        start, end = matrix.indptr[row], matrix.indptr[row + 1]
        if end - start > count:
            kept[start:end] = False
            for place in largest(matrix.data[start:end], count):
                kept[start + place] = True
    return kept


@njit(cache=True, nogil=True)
def _scaled(matrix: Any, length: float) -> Any:
    scaled = np.empty_like(matrix.data)
    for row in range(len(matrix.indptr) - 1):
        square = 1e-12
        for at in range(matrix.indptr[row], matrix.indptr[row + 1]):
            square += matrix.data[at] ** 2
        factor = length / np.sqrt(square)
        for at in range(matrix.indptr[row], matrix.indptr[row + 1]):
            scaled[at] = matrix.data[at] * factor
    return scaled
