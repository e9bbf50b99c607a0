"""Dividing one document into the issues it treats."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from clustering.rows import Integers
from clustering.space import Floats, Vectors, fit


def similarities(parts: Vectors, bounds: Integers) -> Iterator[Floats]:
    """For each document, whose parts lie between two bounds, the similarity of every two."""
    features = parts.features
    # Given columns of their own, documents are compared only within themselves, in one product.
    documents = np.repeat(np.arange(len(bounds) - 1), np.diff(features.indptr[bounds]))
    used, columns = np.unique(documents * features.shape[1] + features.indices, return_inverse=True)
    apart = sparse.csr_array((features.data, columns, features.indptr), (len(parts), len(used)))
    shared = apart @ apart.T
    for first, end in pairwise(bounds.tolist()):
        topics = parts.topics[first:end]
        yield fit(topics @ topics.T, shared[first:end, first:end].toarray())


def merge(similarity: Floats, threshold: float) -> Integers:
    """Average-link agglomeration, which stops when no two groups are this similar."""
    if len(similarity) < 2:
        return np.zeros(len(similarity), np.int64)
    distances = squareform(1 - similarity, checks=False).clip(0)
    return fcluster(linkage(distances, "average"), 1 - threshold, "distance").astype(np.int64) - 1


def segment(
    similarity: Floats, sizes: Floats, leading: int, threshold: float, least_share: float, most: int
) -> Integers:
    """The segment of each part of a document, 0 being the largest, or -1 for an aside.

    Only the first `leading` parts (the headnotes, if there are any) are merged. Each other part
    then goes with the leading part it most resembles.
    """
    groups = merge(similarity[:leading, :leading], threshold)
    groups = np.concatenate([groups, groups[similarity[leading:, :leading].argmax(1)]])
    shares = np.bincount(groups, sizes) / sizes.sum()
    order = np.argsort(-shares, kind="stable")[:most]
    kept = order[: max(1, int((shares[order] >= least_share).sum()))]
    # What is too slight to stand alone joins the segment it resembles, if it resembles one.
    members = (groups == kept[:, None]) * sizes
    likeness = similarity @ members.T / members.sum(1)
    numbers = np.where(likeness.max(1) >= threshold / 2, likeness.argmax(1), -1)
    return np.where(members.any(0), members.argmax(0), numbers)
