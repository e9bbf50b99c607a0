"""Texts as sets of three-word runs, for finding those that are nearly the same."""

from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray

from clustering.phrases import mix
from clustering.rows import Integers

# Two texts that share 80% of their shingles agree on some whole band 998 times in 1,000.
_BANDS, _BAND = 12, 4
_BINS = _BANDS * _BAND
_EMPTY = 0xFFFFFFFF
# In a crowd of look-alikes each is compared with this many, which keeps the work linear.
_NEIGHBOURS = 3


@njit(cache=True, nogil=True)
def shingles(tokens: Any, term_bits: int) -> Any:
    hashes = np.empty(max(len(tokens) - 2, 0), np.uint64)
    for at in range(len(hashes)):
        key = np.uint64(1)
        for token in tokens[at : at + 3]:
            key = mix(key, token & term_bits)
        hashes[at] = key
    return hashes


@njit(cache=True, nogil=True)
def sketches(tokens: Any, term_bits: int, spans: Any) -> Any:
    """One-permutation MinHash: two rows agree in about as many bins as their shingles do."""
    table = np.full((len(spans), _BINS), _EMPTY, np.uint32)
    for span in range(len(spans)):
        for key in shingles(tokens[spans[span, 0] : spans[span, 1]], term_bits):
            slot = (key >> np.uint64(32)) * np.uint64(_BINS) >> np.uint64(32)
            table[span, slot] = min(table[span, slot], np.uint32(key))
    return table


def may_resemble(one: NDArray[np.uint32], other: NDArray[np.uint32]) -> Any:
    """Whether two sketches, or two tables of them row by row, deserve an exact comparison."""
    return (one == other).sum(axis=-1) >= _BINS // 2


def resemblance(one: NDArray[np.uint64], other: NDArray[np.uint64]) -> float:
    """Jaccard's, of two arrays without repeats."""
    shared = len(np.intersect1d(one, other, assume_unique=True))
    return shared / (len(one) + len(other) - shared)


def likely_pairs(table: NDArray[np.uint32], kinds: Integers) -> Integers:
    """Pairs of rows of one kind whose sketches are close, in order, each with the lower first."""
    bands = table.reshape(len(table), _BANDS, _BAND).sum(axis=2, dtype=np.int64)
    wholes, found = bands.sum(axis=1), []
    for band in bands.T:
        order = np.lexsort((wholes, band, kinds))  # Exact copies end up side by side.
        for step in range(1, _NEIGHBOURS + 1):
            one, other = order[:-step], order[step:]
            together = (band[one] == band[other]) & (kinds[one] == kinds[other])
            one, other = one[together], other[together]
            close = may_resemble(table[one], table[other])
            found.append((np.minimum(one, other) * len(table) + np.maximum(one, other))[close])
    return np.column_stack(np.divmod(np.unique(np.concatenate(found)), max(len(table), 1)))
