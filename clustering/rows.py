"""Sparse rows and their weighting, in NumPy alone: importing SciPy would slow every search."""

from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]


class SparseRows(NamedTuple):
    """Compressed sparse rows. Row `i` holds `indices` and `data` at `indptr[i]:indptr[i + 1]`."""

    indptr: Integers
    indices: NDArray[np.int32]
    data: NDArray[np.float32]
    width: int

    @classmethod
    def of(cls, matrix: Any) -> Self:
        """From a SciPy sparse matrix or a dense array."""
        if isinstance(matrix, cls):
            return matrix
        from scipy.sparse import csr_array

        rows = csr_array(matrix, dtype=np.float32, copy=True)
        rows.sum_duplicates()
        rows.eliminate_zeros()
        if not np.isfinite(rows.data).all():
            raise ValueError("The matrix holds a value that is not a finite number.")
        indptr, indices = rows.indptr.astype(np.int64), rows.indices.astype(np.int32, copy=False)
        return cls(indptr, indices, rows.data, rows.shape[1])

    @property
    def height(self) -> int:
        return len(self.indptr) - 1

    def owners(self) -> Integers:
        """The row of each entry."""
        return np.repeat(np.arange(self.height), np.diff(self.indptr))

    def entries_of(self, chosen: Integers) -> Integers:
        return ranges(self.indptr[chosen], self.indptr[chosen + 1])

    def take(self, chosen: Integers) -> "SparseRows":
        entries = self.entries_of(chosen)
        indptr = offsets(self.indptr[chosen + 1] - self.indptr[chosen])
        return SparseRows(indptr, self.indices[entries], self.data[entries], self.width)

    def keep(self, entries: NDArray[np.bool_]) -> "SparseRows":
        kept = np.flatnonzero(entries)
        indptr = np.searchsorted(kept, self.indptr)
        return SparseRows(indptr, self.indices[kept], self.data[kept], self.width)

    def with_data(self, data: NDArray[Any]) -> "SparseRows":
        return self._replace(data=data.astype(np.float32, copy=False))

    def frequencies(self) -> Integers:
        """How many rows hold each column."""
        return np.bincount(self.indices, minlength=self.width)

    def row_sums(self, values: NDArray[Any]) -> NDArray[np.float64]:
        """Adds up one value for each entry, row by row."""
        sums = np.zeros(self.height)
        filled = np.flatnonzero(np.diff(self.indptr))
        sums[filled] = np.add.reduceat(values, self.indptr[filled], dtype=np.float64)
        return sums

    def unit(self) -> "SparseRows":
        """Each row at length 1, unless it is empty."""
        lengths = np.sqrt(self.row_sums(self.data**2)).astype(np.float32)
        lengths[lengths == 0] = 1
        return self.with_data(self.data / np.repeat(lengths, np.diff(self.indptr)))

    def to_scipy(self) -> Any:
        from scipy.sparse import csr_array

        return csr_array((self.data, self.indices, self.indptr), shape=(self.height, self.width))


def offsets(lengths: NDArray[Any]) -> Integers:
    """Where each of several runs starts when they are laid end to end, and where the last ends."""
    return np.concatenate([[0], np.cumsum(lengths)]).astype(np.int64)


def ranges(starts: Integers, ends: Integers) -> Integers:
    """Every `arange(start, end)`, run together."""
    bounds = offsets(ends - starts)
    return np.arange(bounds[-1]) + np.repeat(starts - bounds[:-1], ends - starts)


def tfidf(counts: Any, power: float | None = None, burstiness: float = 0.0) -> SparseRows:
    """Unit rows of tf × idf. tf is 1 + log(count), which suits legal text, or count ** `power`.

    `burstiness` favours terms that recur where they occur at all, as a text's subject does.
    """
    rows = SparseRows.of(counts)
    frequencies = np.maximum(rows.frequencies(), 1)
    weights = np.log((rows.height + 1) / frequencies)
    if burstiness:
        weights *= (np.bincount(rows.indices, rows.data, rows.width) / frequencies) ** burstiness
    tf = 1 + np.log(rows.data) if power is None else rows.data**power
    return rows.with_data(tf * weights.astype(np.float32)[rows.indices]).unit()
