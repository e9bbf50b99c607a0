"""In how many of a viewer's documents each term stands. After an edit, only that is read again."""

from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numba import njit
from numpy.typing import NDArray

from legalsearch.index.arrays import FIELD_NUMBER, TERM_BITS

if TYPE_CHECKING:
    from legalsearch.index.view import View

_SEARCHED_FIELDS = [0, FIELD_NUMBER["id"]]
_NOTHING = np.zeros((0, 2), np.int64), np.zeros(0, np.int64)


class _Counted:
    # Where each row's tokens lay when they were last counted, and the counts.
    last = _NOTHING


def term_counts(view: "View") -> NDArray[np.int64]:
    arrays = view.arrays
    counted = _counted(view.snapshot.store.folder, frozenset(view.collections))
    spans = np.where(view.visible[:, None], arrays.token_bounds[:, _SEARCHED_FIELDS], 0)
    counts = np.zeros(len(arrays.lexicon.terms), np.int64)
    old_spans, old_counts = counted.last
    # A view may outlive a later one, whose tokens it has not mapped.
    if len(old_counts) > len(counts) or old_spans.max(initial=0) > len(arrays.tokens):
        old_spans, old_counts = _NOTHING
    counts[: len(old_counts)] = old_counts
    both = min(len(spans), len(old_spans))
    changed = np.flatnonzero((spans[:both] != old_spans[:both]).any(axis=1))
    for some, step in ((old_spans, -1), (spans, 1)):
        _count(arrays.tokens, np.concatenate((some[changed], some[both:])), counts, step)
    counted.last = spans, counts
    return counts


@lru_cache(maxsize=8)
def _counted(folder: Path, collections: frozenset[int]) -> _Counted:
    """Within one folder, tokens that are published never change."""
    return _Counted()


@njit(cache=True, nogil=True)
def _count(tokens: Any, spans: Any, counts: Any, step: int) -> None:
    last_seen_in = np.full(len(counts), -1, np.int32)
    for span in range(len(spans)):
        for at in range(spans[span, 0], spans[span, 1]):
            term = tokens[at] & TERM_BITS
            counts[term] += step * (last_seen_in[term] != span)
            last_seen_in[term] = span
