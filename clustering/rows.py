"""Sparse rows and their weighting, in NumPy alone: importing SciPy would slow every search."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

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
        return cls.sharing(rows)

    @classmethod
    def sharing(cls, matrix: Any) -> Self:
        """From a SciPy sparse matrix, entry for entry, with no checks and no needless copy."""
        rows = matrix.tocsr()
        indptr, indices = rows.indptr.astype(np.int64), rows.indices.astype(np.int32, copy=False)
        return cls(indptr, indices, rows.data.astype(np.float32, copy=False), int(rows.shape[1]))

    @classmethod
    def stacked(cls, parts: Sequence["SparseRows"]) -> Self:
        return cls(
            offsets(np.concatenate([np.diff(part.indptr) for part in parts])),
            np.concatenate([part.indices for part in parts]),
            np.concatenate([part.data for part in parts]),
            parts[0].width,
        )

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

    def split(self, row: int) -> tuple["SparseRows", "SparseRows"]:
        """The rows before this one, and the rest."""
        at = self.indptr[row]
        return (
            SparseRows(self.indptr[: row + 1], self.indices[:at], self.data[:at], self.width),
            SparseRows(self.indptr[row:] - at, self.indices[at:], self.data[at:], self.width),
        )

    def keep(self, entries: NDArray[np.bool_]) -> "SparseRows":
        kept = np.flatnonzero(entries)
        indptr = np.searchsorted(kept, self.indptr)
        return SparseRows(indptr, self.indices[kept], self.data[kept], self.width)

    def columns(self, wanted: NDArray[np.bool_]) -> "SparseRows":
        """Only these columns, numbered anew."""
        kept, numbers = self.keep(wanted[self.indices]), np.cumsum(wanted, dtype=np.int32) - 1
        return SparseRows(kept.indptr, numbers[kept.indices], kept.data, int(wanted.sum()))

    def transposed(self) -> "SparseRows":
        # NumPy sorts keys of up to 16 bits in linear time.
        order = np.argsort(self.indices.astype(np.min_scalar_type(self.width)), kind="stable")
        owners = self.owners().astype(np.int32)[order]
        return SparseRows(offsets(self.frequencies()), owners, self.data[order], self.height)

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

    def unit(self, shortest: float = 1e-20) -> "SparseRows":
        """Each row divided by its length, or by `shortest` if that is more."""
        lengths = np.sqrt(self.row_sums(self.data**2)).clip(shortest).astype(np.float32)
        return self.with_data(self.data / np.repeat(lengths, np.diff(self.indptr)))

    def to_dense(self) -> NDArray[np.float32]:
        table = np.zeros((self.height, self.width), np.float32)
        table[self.owners(), self.indices] = self.data
        return table

    def to_scipy(self) -> Any:
        from scipy.sparse import csr_array

        # Wider bounds would make SciPy widen, and so copy, all the indices.
        indptr = self.indptr.astype(np.int32) if len(self.data) < 2**31 else self.indptr
        return csr_array((self.data, self.indices, indptr), shape=(self.height, self.width))


def offsets(lengths: ArrayLike) -> Integers:
    """Where each of several runs starts when they are laid end to end, and where the last ends."""
    return np.concatenate([[0], np.cumsum(lengths)]).astype(np.int64)


def ranges(starts: Integers, ends: Integers) -> Integers:
    """Every `arange(start, end)`, run together."""
    bounds = offsets(ends - starts)
    return np.arange(bounds[-1]) + np.repeat(starts - bounds[:-1], ends - starts)


def batches_of(items: Integers, sizes: Integers, budget: int) -> list[Integers]:
    """The items in their order, in runs whose sizes add up to about the budget."""
    numbers = offsets(sizes)[:-1] // budget
    return np.split(items, np.flatnonzero(np.diff(numbers)) + 1) if len(items) else []


def side_by_side(left: SparseRows, right: SparseRows) -> SparseRows:
    """The same rows with the columns of `right` after those of `left`."""
    indptr = left.indptr + right.indptr
    on_left = np.ones(indptr[-1], np.bool_)
    on_right = ranges(indptr[1:] - np.diff(right.indptr), indptr[1:])
    on_left[on_right] = False
    indices, data = np.empty(len(on_left), np.int32), np.empty(len(on_left), np.float32)
    indices[on_left], indices[on_right] = left.indices, right.indices + left.width
    data[on_left], data[on_right] = left.data, right.data
    return SparseRows(indptr, indices, data, left.width + right.width)


def term_weights(counts: SparseRows, burstiness: float = 0.0) -> NDArray[np.float32]:
    """idf. `burstiness` favours terms that recur where they occur at all, as a subject does."""
    frequencies = np.maximum(counts.frequencies(), 1)
    weights = np.log((counts.height + 1) / frequencies)
    if burstiness:
        totals = np.bincount(counts.indices, counts.data, counts.width)
        weights *= (totals / frequencies) ** burstiness
    return weights.astype(np.float32)


def tfidf(counts: Any, power: float | None = None, burstiness: float = 0.0) -> SparseRows:
    """Unit rows of tf × idf. tf is 1 + log(count), which suits legal text, or count ** `power`."""
    rows = SparseRows.of(counts)
    if (rows.data < 0).any():
        raise ValueError("A count cannot be negative.")
    # The logarithm of a fraction would turn its weight negative.
    tf = np.minimum(rows.data, 1 + np.log(rows.data.clip(1))) if power is None else rows.data**power
    return rows.with_data(tf * term_weights(rows, burstiness)[rows.indices]).unit()
