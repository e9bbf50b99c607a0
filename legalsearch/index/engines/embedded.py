"""What Tantivy and Whoosh share. They hold only words; all else is answered from the arrays."""

import os
import shutil
from abc import abstractmethod
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from legalsearch.index.arrays import Arrays, Mask, Rows
from legalsearch.index.engines.base import Engine, Hits, Scores, Searcher, spelt_out
from legalsearch.index.engines.evaluation import Evaluation, only_words, scoring_words
from legalsearch.index.engines.row_hits import RowHits
from legalsearch.index.engines.shelves import Documents, Shelf, Shelves
from legalsearch.index.plan import Plan, Slot
from legalsearch.index.revisions import Backlog, Revision
from legalsearch.progress import Progress

if TYPE_CHECKING:
    from legalsearch.index.view import View

_SCORED_AT_FIRST = 400


class EmbeddedEngine(Engine):
    """Keeps a folder for each collection."""

    @abstractmethod
    def create(self, folder: Path) -> None: ...

    @abstractmethod
    def replace(self, folder: Path, removed: Rows, added: Documents) -> None:
        """In one commit."""

    @abstractmethod
    def open_shelf(self, folder: Path, arrays: Arrays, earlier: Shelf | None) -> Shelf: ...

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

    def open(self, arrays: Arrays, revision: Revision, earlier: Searcher | None = None) -> Searcher:
        known = earlier.shelves if isinstance(earlier, EmbeddedSearcher) else {}
        shelves = {
            one: self.open_shelf(self.folder / str(one), arrays, known.get(one))
            for one in arrays.collections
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
        self.shelves = shelves

    def finds_exactly(self, slots: tuple[Slot, ...]) -> bool:
        return self._engine.finds_exactly(slots)

    def count(self, plan: Plan, view: "View") -> int:
        shelves = self._open_to(view)
        if only_words(plan):
            return shelves.count(plan)
        return int(np.count_nonzero(Evaluation(shelves, view, None).find(plan, view.visible)))

    def match(self, plan: Plan, view: "View") -> Hits:
        shelves = self._open_to(view)

        def all_scores() -> tuple[Mask, Scores]:
            scores = np.zeros(view.arrays.size, np.float32)
            return Evaluation(shelves, view, scores).find(plan, view.visible), scores

        unscored, words = Evaluation(shelves, view, None), scoring_words(plan)
        if words is None or not shelves.finds_many(words):
            return RowHits(unscored, *all_scores())
        ranking = _threads(os.getpid()).submit(shelves.best, words, _SCORED_AT_FIRST)
        found = unscored.find(plan, view.visible)
        rows, best = ranking.result()
        scores = np.zeros(view.arrays.size, np.float32)
        # Others may tie with the last of these, so only those above it are sure of their places.
        scores[rows] = np.where(best > best.min(initial=np.inf), best, 0)
        return RowHits(unscored, found, scores, lambda: all_scores()[1])

    def _open_to(self, view: "View") -> Shelves:
        return Shelves([self.shelves[one] for one in view.collections if one in self.shelves])


@cache
def _threads(process: int) -> ThreadPoolExecutor:
    """For work during which the engine lets go of Python's lock. Threads do not survive a fork."""
    return ThreadPoolExecutor()
