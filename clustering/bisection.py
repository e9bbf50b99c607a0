"""Repeated bisection and k-way refinement (Zhao and Karypis), on rows of unit length."""

import heapq
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from clustering import moves
from clustering.rows import Integers, SparseRows

Criterion = Literal["i1", "i2"]


def cluster(
    matrix: Any,
    k: int,
    *,
    criterion: Criterion = "i2",
    seed: int | None = 0,
    sweeps: int = 100,
) -> Integers:
    """Each row's cluster, from 0 to k - 1, the largest first; with fewer than k rows, one each.

    Refinement ends when no row moves, or after `sweeps`; it needs columns × k × 4 bytes.
    """
    if k < 1:
        raise ValueError(f"The number of clusters must be at least 1, not {k}.")
    if criterion not in ("i1", "i2"):
        raise ValueError(f"The criterion must be 'i1' or 'i2', not {criterion!r}.")
    rows = _without_empty_columns(SparseRows.of(matrix))
    if rows.height <= k:
        return np.arange(rows.height)
    random, by_mean = np.random.default_rng(seed), criterion == "i1"
    labels = _bisect_repeatedly(rows, k, by_mean, random)
    _refine(rows, labels, by_mean, random, sweeps)
    by_size = np.argsort(-np.bincount(labels), kind="stable")
    return np.argsort(by_size)[labels]


def cluster_sums(rows: SparseRows, labels: Integers, clusters: int) -> NDArray[np.float32]:
    """The sum of each cluster's rows, as a table of columns × clusters."""
    sums = np.zeros(rows.width * clusters, np.float32)
    cells = rows.indices * np.int64(clusters) + np.repeat(labels, np.diff(rows.indptr))
    np.add.at(sums, cells, rows.data)
    return sums.reshape(rows.width, clusters)


def centres(rows: SparseRows, labels: Integers, clusters: int) -> NDArray[np.float32]:
    """The same at unit length, so that a row's product with one is a cosine."""
    sums = cluster_sums(rows, labels, clusters)
    lengths = np.sqrt(np.einsum("ij,ij->j", sums, sums))
    return np.divide(sums, lengths, out=sums, where=lengths > 0)


def _without_empty_columns(rows: SparseRows) -> SparseRows:
    used = np.zeros(rows.width, np.bool_)
    used[rows.indices] = True
    numbers = np.cumsum(used, dtype=np.int32) - 1
    return SparseRows(rows.indptr, numbers[rows.indices], rows.data, int(used.sum()))


def _bisect_repeatedly(
    rows: SparseRows, k: int, by_mean: bool, random: np.random.Generator
) -> Integers:
    """Always makes the split that gains most."""
    labels = np.zeros(rows.height, np.int64)
    splits: list[tuple[float, int, Integers, Integers]] = []
    untried = [np.arange(rows.height)]
    for number in range(1, k):
        for members in untried:
            if (count := len(members)) > 1:
                part = _without_empty_columns(rows.take(members))
                first = random.integers(count, size=moves.LANES)
                second = (first + random.integers(1, count, size=moves.LANES)) % count
                seeds = np.column_stack([first, second])
                side, gain = moves.bisect(*part, seeds, random.permutation(count), by_mean)
                heapq.heappush(splits, (-gain, members[0], members[~side], members[side]))
        untried = list(heapq.heappop(splits)[2:])
        labels[untried[1]] = number
    return labels


def _refine(
    rows: SparseRows, labels: Integers, by_mean: bool, random: np.random.Generator, sweeps: int
) -> None:
    if not sweeps:
        return
    sizes = np.bincount(labels)
    sums = cluster_sums(rows, labels, -(-len(sizes) // moves.LANES) * moves.LANES)
    squares = np.einsum("ij,ij->j", sums, sums, dtype=np.float64)
    for _ in range(sweeps):
        order = random.permutation(rows.height)
        if not moves.sweep(*rows[:3], sums, squares, sizes, labels, order, by_mean):
            break
