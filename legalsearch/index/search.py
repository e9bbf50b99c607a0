"""One query, run: its hits in their final order, and what to mark in them."""

from collections.abc import Mapping

import numpy as np

from legalsearch.citations.links import cited_counts
from legalsearch.index import passages, plan, snippets
from legalsearch.index.arrays import Rows
from legalsearch.index.engines.base import Order
from legalsearch.index.planner import Planner
from legalsearch.index.view import View
from legalsearch.query.tree import Node

# The engine's best are reordered by closeness and citations. Their number is fixed, so every page
# is cut from the same list.
_REORDERED = 100
_CLOSENESS_WEIGHT = 0.3
_CITATION_WEIGHT = 0.08
_SEPARATE_OPINION_WORTH = 0.8  # A dissent or a concurrence binds no court.


class Search:
    def __init__(
        self,
        view: View,
        tree: Node,
        together: Node | None = None,
        named: Mapping[int, int] | None = None,
    ) -> None:
        """`named` rows come first, by their ranks there; then hits that also match `together`."""
        self.view = view
        self._named = named or {}
        planner = Planner(view)
        wanted = planner.plan(tree)
        if together is not None:
            wanted = plan.Prefer(wanted, planner.plan(together))
        if named:
            listed = plan.Listed(np.array(sorted(named), np.int64))
            wanted = plan.Prefer(plan.Prefer(wanted, listed), listed)
        self.hits = view.searcher.match(wanted, view)
        self.program = planner.highlights(tree)

    def rows(self, offset: int, limit: int, order: Order = "relevance") -> Rows:
        if order != "relevance" or offset >= _REORDERED or not self.program.roots:
            return self.hits.page(offset, limit, order)[0]
        rows, scores = self.hits.page(0, max(offset + limit, _REORDERED))
        best = rows[:_REORDERED]
        preferences, relevance = np.divmod(scores[:_REORDERED].astype(float), plan.PREFERENCE)
        closeness = np.ones(len(best))  # Those preferred hold the words side by side.
        closeness[preferences == 0] = self._closeness(best[preferences == 0])
        merit = relevance * (1 + _CLOSENESS_WEIGHT * closeness + self._authority(best))
        merit[self.view.arrays.role[best] > 0] *= _SEPARATE_OPINION_WORTH
        ranks = np.full(len(best), np.inf)
        for row, rank in self._named.items():
            ranks[best == row] = rank
        reordered = best[np.lexsort((-merit, -preferences, ranks))]
        return np.concatenate((reordered, rows[_REORDERED:]))[offset : offset + limit]

    def excerpts(self, rows: Rows) -> list[snippets.Excerpt]:
        return snippets.excerpts(self.view.arrays, self.program, rows)

    def _closeness(self, rows: Rows) -> np.ndarray | float:
        """The share of the query's parts that one passage holds."""
        if len(self.program.roots) < 2 or not len(rows):
            return 1.0
        arrays = self.view.arrays
        found, _ = passages.best_passages(
            self.program.code, arrays.tokens, arrays.token_bounds, rows
        )
        return found[:, passages.CLOSENESS] / len(self.program.roots)

    def _authority(self, rows: Rows) -> np.ndarray:
        return _CITATION_WEIGHT * np.log1p(cited_counts(self.view)[rows])
