"""When each descriptor was in use. Indexers take up terms and drop them over the years."""

from typing import NamedTuple, Self

import numpy as np

from clustering.rows import Integers, SparseRows
from legalsearch.classifier.algorithm.metrics import Hits
from legalsearch.classifier.algorithm.sparse import Floats

_PERIODS = 64  # of as many training documents each
_REACHES = (0, 2, 8)  # periods on either side
_PRIOR = 1.0  # uses


class Periods(NamedTuple):
    years: Floats  # of each training document, with their fraction; 0 if unknown
    starts: Floats  # of each period but the first
    documents_before: Floats  # by period
    uses_before: Floats  # by output and period

    @classmethod
    def of(cls, years: Floats, truth: SparseRows) -> Self:
        dated = np.sort(years[years > 0])
        starts = dated[:: 1 + len(dated) // _PERIODS][1:]
        period = np.searchsorted(starts, years, "right")
        carrier = truth.owners()
        uses = np.zeros((truth.width, len(starts) + 2), np.float32)
        np.add.at(uses, (truth.indices, period[carrier] + 1), years[carrier] > 0)
        documents = np.bincount(period + 1, years > 0, len(starts) + 2).astype(np.float32)
        return cls(years, starts, documents.cumsum(), uses.cumsum(1))

    def fashion(self, years: Floats, outputs: Integers, own: Hits) -> list[Floats]:
        """How much more than usual each output was used around these years, by several reaches.

        `own` marks the uses that are a training document's own, and so do not count.
        """
        period = np.searchsorted(self.starts, years, "right")[:, None]
        rate = (self.uses_before[outputs, -1] - own) / max(self.documents_before[-1], 1)
        ratios = []
        for reach in _REACHES:
            first = np.maximum(period - reach, 0)
            end = np.minimum(period + reach, len(self.starts)) + 1
            seen = self.uses_before[outputs, end] - self.uses_before[outputs, first] - own
            expected = rate * (self.documents_before[end] - self.documents_before[first])
            ratio = (np.maximum(seen, 0) + _PRIOR) / (np.maximum(expected, 0) + _PRIOR)
            ratios.append(np.log(ratio) * (years > 0)[:, None])
        return ratios

    def nearness(self, years: Floats, neighbours: np.ndarray) -> Floats:
        """Of each document to each of its neighbours in time, from 0 to 1."""
        theirs = self.years[neighbours]
        apart = np.abs(theirs - years[:, None]) * (years > 0)[:, None]
        return (1 / (1 + 4 * apart)).astype(np.float32)
