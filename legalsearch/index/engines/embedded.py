"""What Tantivy and Whoosh share. They hold only words; all else is answered from the arrays."""

import shutil
from abc import abstractmethod
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import reduce
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from legalsearch.index import plan as plans
from legalsearch.index.arrays import Arrays, Mask, Rows
from legalsearch.index.engines.base import (
    Engine,
    Hits,
    Order,
    Scores,
    Searcher,
    passing,
    passing_each,
    spelt_out,
)
from legalsearch.index.engines.shelves import Documents, Shelf, Shelves
from legalsearch.index.plan import Plan, Slot
from legalsearch.index.planner import Planner
from legalsearch.index.programs import Program
from legalsearch.index.revisions import Backlog, Revision
from legalsearch.progress import Progress
from legalsearch.query import tree
from legalsearch.query.tree import Node

if TYPE_CHECKING:
    from legalsearch.index.view import View

_READ_THROUGH = 2000
_SCORED_AT_FIRST = 400


class EmbeddedEngine(Engine):
    """Keeps a folder for each collection."""

    @abstractmethod
    def create(self, folder: Path) -> None: ...

    @abstractmethod
    def replace(self, folder: Path, removed: Rows, added: Documents) -> None:
        """In one commit."""

    @abstractmethod
    def open_shelf(self, folder: Path, arrays: Arrays) -> Shelf: ...

    @abstractmethod
    def finds_exactly(self, slots: tuple[Slot, ...]) -> bool: ...

    def lacking(self, own: Backlog | None, revision: Revision) -> Backlog | None:
        return own  # Its folder is published together with the arrays.

    def rebuild(self, arrays: Arrays, revision: Revision, progress: Progress) -> None:
        self._shelve(arrays, arrays.rows, progress)

    def update(
        self, arrays: Arrays, changed: Backlog, revision: Revision, progress: Progress
    ) -> None:
        if len(changed.documents):
            self._shelve(arrays, changed.documents, progress)

    def open(self, arrays: Arrays, revision: Revision) -> Searcher:
        shelves = {
            one: self.open_shelf(self.folder / str(one), arrays) for one in arrays.collections
        }
        return EmbeddedSearcher(self, shelves)

    def _shelve(self, arrays: Arrays, rows: Rows, progress: Progress) -> None:
        for collection in arrays.collections_ever_holding(rows):
            folder = self.folder / str(collection)
            if collection not in arrays.collections:
                shutil.rmtree(folder, ignore_errors=True)
                continue
            if not folder.exists():
                folder.mkdir()
                self.create(folder)
            held = np.intersect1d(rows, np.flatnonzero(arrays.collection == collection), True)
            self.replace(folder, rows, spelt_out(arrays, held, progress))


class EmbeddedSearcher(Searcher):
    def __init__(self, engine: EmbeddedEngine, shelves: dict[int, Shelf]) -> None:
        self._engine = engine
        self._shelves = shelves

    def finds_exactly(self, slots: tuple[Slot, ...]) -> bool:
        return self._engine.finds_exactly(slots)

    def count(self, plan: Plan, view: "View") -> int:
        shelves = self._open_to(view)
        if _only_words(plan):
            return shelves.count(plan)
        return int(np.count_nonzero(_Evaluation(shelves, view, None).find(plan, view.visible)))

    def match(self, plan: Plan, view: "View") -> Hits:
        shelves = self._open_to(view)

        def all_scores() -> tuple[Mask, Scores]:
            scores = np.zeros(view.arrays.size, np.float32)
            return _Evaluation(shelves, view, scores).find(plan, view.visible), scores

        unscored, words = _Evaluation(shelves, view, None), _scoring_words(plan)
        if words is None or not shelves.finds_many(words):
            return RowHits(unscored, *all_scores())
        with ThreadPoolExecutor(1) as beside:  # The engine lets go of Python's lock.
            ranking = beside.submit(shelves.best, words, _SCORED_AT_FIRST)
            found = unscored.find(plan, view.visible)
        rows, best = ranking.result()
        scores = np.zeros(view.arrays.size, np.float32)
        # Others may tie with the last of these, so only those above it are sure of their places.
        scores[rows] = np.where(best > best.min(initial=np.inf), best, 0)
        return RowHits(unscored, found, scores, lambda: all_scores()[1])

    def _open_to(self, view: "View") -> Shelves:
        return Shelves([self._shelves[one] for one in view.collections if one in self._shelves])


class _Evaluation:
    def __init__(self, shelves: Shelves, view: "View", scores: Scores | None) -> None:
        self.shelves = shelves
        self.view = view
        self.scores = scores

    def unscored(self) -> "_Evaluation":
        return _Evaluation(self.shelves, self.view, None)

    def find(self, plan: Plan, within: Mask) -> Mask:
        """Those of `within` that the plan finds, adding to their scores."""
        arrays = self.view.arrays
        if _only_words(plan):
            if self.scores is None:
                return _among(self.shelves.rows(plan), within)
            rows, scores = self.shelves.best(plan)
            self.scores[rows] += scores
            return _among(rows, within)
        match plan:
            case plans.Concepts(numbers, narrower, by_people):
                tagging = self.view.snapshot.tagging(narrower, by_people)
                return _among(np.concatenate([tagging.rows_of(one) for one in numbers]), within)
            case plans.Every(operands):
                words = [one for one in operands if _only_words(one)]
                others = [one for one in operands if not _only_words(one)]
                # Filters go first, which leaves the position check fewer candidates.
                others.sort(key=_involves_words)
                for operand in [plans.every(*words), *others] if words else others:
                    within = self.find(operand, within)
                return within
            case plans.Some(operands, least):
                found: np.ndarray = np.zeros(arrays.size, np.uint16 if least > 1 else np.bool_)
                for operand in operands:
                    found += self.find(operand, within)
                return found >= least if least > 1 else found
            case plans.Without(include, exclude):
                included = self.find(include, within)
                return included & ~self.unscored().find(exclude, included)
            case plans.Prefer(required, favoured):
                found = self.find(required, within)
                if self.scores is not None:
                    self.scores[self.unscored().find(favoured, found)] += plans.PREFERENCE
                return found
            case plans.Checked(candidates, program):
                rows = np.flatnonzero(self.find(candidates, within))
                return _among(passing(arrays, program, rows), within)
            case plans.Period(first, last):
                return within & (arrays.date >= first) & (arrays.date <= last)
            case plans.Values(name, codes):
                return within & np.isin(_column(arrays, name), codes)
            case plans.Listed(rows):
                return _among(rows, within)
        raise TypeError(plan)


class RowHits(Hits):
    def __init__(
        self,
        evaluation: _Evaluation,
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
                self._counted[one] = _among(rows, self._found)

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
        counts = np.bincount(_column(self._arrays, name).take(self._rows))
        values = (counts > 0).nonzero()[0]
        return dict(zip(values.tolist(), counts[values].tolist(), strict=True))


def _only_words(plan: Plan) -> bool:
    match plan:
        case plans.Words():
            return True
        case plans.Every(operands) | plans.Some(operands, 1):
            return bool(operands) and all(map(_only_words, operands))
        case plans.Without(one, other) | plans.Prefer(one, other):
            return _only_words(one) and _only_words(other)
    return False


def _scoring_words(plan: Plan) -> Plan | None:
    """The plan's words, if they alone decide the scores and the rest only filters."""
    operands = plan.operands if isinstance(plan, plans.Every) else (plan,)
    scoring = [operand for operand in operands if _involves_words(operand)]
    return plans.every(*scoring) if scoring and all(map(_only_words, scoring)) else None


def _involves_words(plan: Plan) -> bool:
    """False for a plain filter, which adds no score."""
    return not isinstance(plan, plans.Concepts | plans.Period | plans.Values | plans.Listed)


def _among(rows: Rows, within: Mask) -> Mask:
    found = np.zeros(len(within), np.bool_)
    found[rows] = True
    found &= within
    return found


def _column(arrays: Arrays, name: str) -> np.ndarray:
    if name == "year":
        return arrays.year
    return arrays.collection if name == "collection" else arrays.attributes[name]
