"""The hits of an embedded engine, held as an array of rows."""

from collections.abc import Callable, Sequence
from functools import reduce

import numpy as np

from legalsearch.index import plan as plans
from legalsearch.index.arrays import Mask, Rows
from legalsearch.index.engines.base import Hits, Order, Scores, passing_each
from legalsearch.index.engines.evaluation import Evaluation, among, column
from legalsearch.index.planner import Planner
from legalsearch.index.programs import Program
from legalsearch.query import tree
from legalsearch.query.tree import Node

_READ_THROUGH = 2000


class RowHits(Hits):
    def __init__(
        self,
        evaluation: Evaluation,
        found: Mask,
        scores: Scores,
        all_scores: Callable[[], Scores] | None = None,
    ) -> None:
        """With `all_scores`, only the best hits have their `scores` yet."""
        self._unscored = evaluation
        self._all_scores = all_scores
        self._planner = Planner(evaluation.view)
        self._counted: dict[Node, Mask] = {}
        self._arrays = evaluation.view.arrays
        self._found = found
        self._rows = found.nonzero()[0]
        self._scores = scores.take(self._rows)
        self.total = len(self._rows)

    def page(self, offset: int, limit: int, order: Order = "relevance") -> tuple[Rows, Scores]:
        end = offset + limit
        if order == "relevance" and self._all_scores:
            scored = np.flatnonzero(self._scores > 0)
            if end <= len(scored):
                return self._cut(self._rows[scored], self._scores[scored], offset, end, order)
            self._scores, self._all_scores = self._all_scores()[self._rows], None
        return self._cut(self._rows, self._scores, offset, end, order)

    def _cut(
        self, rows: Rows, scores: Scores, offset: int, end: int, order: Order
    ) -> tuple[Rows, Scores]:
        if order == "oldest":
            dates = self._arrays.date[rows].astype(np.int64)
            keys = np.where(dates, dates, 1 << 30) << 32 | rows
        else:
            keys = -self._arrays.recency[rows]
            if order == "relevance":
                # A positive float sorts as its bits do.
                keys -= scores.view(np.int32).astype(np.int64) << 32
        best = np.argpartition(keys, end)[:end] if end < len(rows) else np.arange(len(rows))
        chosen = best[np.argsort(keys[best])][offset:]
        return rows[chosen], scores[chosen]

    def sample(self, size: int) -> Rows:
        if self.total <= size:
            return self._rows
        return self._rows[np.arange(size) * self.total // size]

    def counts(self, trees: Sequence[Node]) -> list[int]:
        if self.total <= _READ_THROUGH:
            self._check_together([one for one in trees if isinstance(one, tree.AtLeast)])
        return [int(np.count_nonzero(self._among_hits(one))) for one in trees]

    def divide(self, trees: Sequence[Node]) -> list[int]:
        planned = [self._planner.plan(one) for one in trees if isinstance(one, tree.Descriptor)]
        single = [one for one in planned if isinstance(one, plans.Concepts) and not one.numbers[1:]]
        kinds = {(one.narrower, one.by_people) for one in single}
        if len(single) < len(trees) or len(kinds) != 1:
            return super().divide(trees)
        tagging = self._unscored.view.snapshot.tagging(*kinds.pop())
        return tagging.counts([one.numbers[0] for one in single], self._found)

    def _check_together(self, trees: list[tree.AtLeast]) -> None:
        """Reading a few hits through once is quicker than asking the engine for each theme."""
        planned = {one: self._planner.plan(one) for one in trees if one not in self._counted}
        roots = {
            one: plan.program.roots[0]
            for one, plan in planned.items()
            if isinstance(plan, plans.Checked)
        }
        if roots:
            passed = passing_each(self._arrays, Program(list(roots.values())), self._rows)
            for one, rows in zip(roots, passed, strict=True):
                self._counted[one] = among(rows, self._found)

    def _among_hits(self, node: Node) -> Mask:
        """Remembered, since "Other" is made of the groups that were just counted."""
        found = self._counted.get(node)
        if found is None:
            match node:
                case tree.Not(include, exclude):
                    found = self._among_hits(include) & ~self._among_hits(exclude)
                case tree.Or(operands) if operands[0] in self._counted:
                    found = reduce(np.logical_or, map(self._among_hits, operands))
                case _:
                    found = self._unscored.find(self._planner.plan(node), self._found)
            self._counted[node] = found
        return found

    def tally(self, name: str) -> dict[int, int]:
        counts = np.bincount(column(self._arrays, name).take(self._rows))
        values = (counts > 0).nonzero()[0]
        return dict(zip(values.tolist(), counts[values].tolist(), strict=True))
