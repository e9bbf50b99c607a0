"""The training documents nearest to a document. Their descriptors make its shortlist."""

from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from clustering.rows import SparseRows
from legalsearch.classifier.algorithm.sparse import Floats, column_at, dot, largest

NEIGHBOURS = 100
KEPT_FEATURES = 160  # of each training document
_RESCORED = 150
_POSTINGS = 12_000


class Neighbours(NamedTuple):
    """One row a document, nearest first. A similarity of 0 marks an empty place."""

    documents: NDArray[np.int32]
    similarities: Floats


@njit(cache=True, nogil=True)
def nearest(
    queries: SparseRows,
    start: int,
    stop: int,
    examples: SparseRows,
    postings: SparseRows,
    same: bool,
) -> Neighbours:
    """For the queries `start:stop`. If they are the `same` as the examples, none finds itself."""
    documents = np.zeros((stop - start, NEIGHBOURS), np.int32)
    similarities = np.zeros((stop - start, NEIGHBOURS), np.float32)
    dense = np.zeros(examples.width, np.float32)
    partial = np.zeros(postings.width, np.float32)
    for query in range(start, stop):
        first, last = queries.indptr[query], queries.indptr[query + 1]
        columns, values = queries.indices[first:last], queries.data[first:last]
        met, scores = _roughly(columns, values, postings, partial)
        for at in range(len(columns)):
            dense[columns[at]] = values[at]
        close = largest(scores, _RESCORED)
        exact = np.zeros(len(close), np.float32)
        for at in range(len(close)):
            close[at] = met[close[at]]
            if not (same and close[at] == query):
                exact[at] = dot(examples, close[at], dense)
        for rank, at in enumerate(largest(exact, NEIGHBOURS)):
            documents[query - start, rank] = close[at]
            similarities[query - start, rank] = exact[at]
        for column in columns:
            dense[column] = 0
    return Neighbours(documents, similarities)


@njit(cache=True, nogil=True)
def _roughly(columns: Any, values: Any, postings: SparseRows, partial: Any) -> Any:
    """Part of each similarity, from the rare and heavy features that a budget allows."""
    worth = np.empty(len(columns), np.float32)
    for at in range(len(columns)):
        length = postings.indptr[columns[at] + 1] - postings.indptr[columns[at]]
        worth[at] = values[at] / np.sqrt(length + 10)
    met = np.empty(_POSTINGS + 1, np.uint32)
    count = spent = 0
    for at in largest(worth, KEPT_FEATURES):
        first = postings.indptr[columns[at]]
        last = min(postings.indptr[columns[at] + 1], first + _POSTINGS - spent)
        spent += last - first
        for posting in range(np.uint64(first), np.uint64(last)):
            example = column_at(postings, posting)
            met[count] = example
            count += partial[example] == 0
            partial[example] += values[at] * postings.data[posting]
    scores = np.empty(count, np.float32)
    for at in range(count):
        scores[at] = partial[met[at]]
        partial[met[at]] = 0
    return met, scores
