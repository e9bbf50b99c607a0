"""Soft clustering, two ways (Conrad, Al-Kofahi, Zhao and Karypis, ICAIL 2005)."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from clustering.bisection import cluster_sums
from clustering.measures import similarities
from clustering.rows import Integers, SparseRows


def by_segment(labels: Integers, owners: ArrayLike) -> NDArray[np.bool_]:
    """Documents × clusters, given each segment's cluster and the document that it is part of."""
    documents = np.asarray(owners)
    if documents.dtype.kind not in "iu" or documents.min() < 0:
        raise ValueError("The owners must be the documents' numbers, from 0.")
    joined = np.zeros((documents.max() + 1, labels.max() + 1), np.bool_)
    joined[documents, labels] = True
    return joined


def by_case(
    matrix: Any, labels: Integers, threshold: float = 3.0, most: int = 3
) -> NDArray[np.bool_]:
    """Documents × clusters. Each keeps its own, and joins others to which it is unusually close.

    Its mean similarity to a cluster must lie `threshold` standard deviations above that of all
    non-members. Of those clusters it takes the tightest, until it is in `most`.
    """
    rows, sizes = SparseRows.of(matrix), np.bincount(labels)
    closeness = rows.to_scipy() @ cluster_sums(rows, labels, len(sizes)) / sizes
    joined = labels[:, None] == np.arange(len(sizes))
    outsiders = np.ma.masked_array(closeness, joined)
    close = (outsiders > outsiders.mean(axis=0) + threshold * outsiders.std(axis=0)).filled(False)
    tightest_first = np.argsort(-similarities(rows, labels)[0], kind="stable")
    close = close[:, tightest_first]
    joined[:, tightest_first] |= close & (close.cumsum(axis=1) < most)
    return joined
