"""How good a clustering is, in itself and against known classes."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from clustering.bisection import cluster_sums
from clustering.rows import Integers, SparseRows


def similarities(matrix: Any, labels: Integers) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """For each cluster of unit rows, the mean cosine between two members, and with outsiders.

    Where there is no such pair, the mean is 0.
    """
    rows, sizes = SparseRows.of(matrix), np.bincount(labels)
    sums = cluster_sums(rows, labels, len(sizes))
    squares = np.einsum("ij,ij->j", sums, sums, dtype=np.float64)
    with_themselves = np.bincount(labels, rows.row_sums(rows.data**2))
    within = (squares - with_themselves) / np.maximum(sizes * (sizes - 1), 1)
    between = (sums.sum(axis=1) @ sums - squares) / np.maximum(sizes * (rows.height - sizes), 1)
    return np.where(sizes > 1, within, 0), np.where(sizes < rows.height, between, 0)


def entropy(labels: ArrayLike, classes: ArrayLike) -> float:
    """From 0, when each cluster holds one class, to 1, when each holds all alike."""
    table = _contingency(labels, classes)
    if table.shape[1] == 1:
        return 0.0
    shares = table / table.sum(axis=1, keepdims=True)
    surprise = -np.log(shares, where=table > 0, out=np.zeros(table.shape))
    return float((table * surprise).sum() / table.sum() / np.log(table.shape[1]))


def purity(labels: ArrayLike, classes: ArrayLike) -> float:
    """The share of documents that belong to their cluster's commonest class."""
    table = _contingency(labels, classes)
    return float(table.max(axis=1).sum() / table.sum())


def f_measure(clusters: ArrayLike, classes: ArrayLike, beta: float = 1.0) -> float:
    """F-β of each class with the cluster that matches it best, weighted by the class's size.

    Each argument is one label a document or, where groups overlap, documents × groups.
    """
    clusters, classes = _memberships(clusters), _memberships(classes)
    shared = clusters.T.astype(np.float64) @ classes
    class_sizes = classes.sum(axis=0)
    bounds = beta**2 * class_sizes + clusters.sum(axis=0)[:, None]
    scores = np.divide((1 + beta**2) * shared, bounds, where=shared > 0, out=np.zeros_like(shared))
    return float(np.average(scores.max(axis=0), weights=class_sizes))


def _memberships(groups: ArrayLike) -> NDArray[np.bool_]:
    given = np.asarray(groups)
    return given[:, None] == np.unique(given) if given.ndim == 1 else given


def _contingency(labels: ArrayLike, classes: ArrayLike) -> Integers:
    down, across = (np.unique(each, return_inverse=True)[1] for each in (labels, classes))
    table = np.zeros((down.max() + 1, across.max() + 1), np.int64)
    np.add.at(table, (down, across), 1)
    return table
