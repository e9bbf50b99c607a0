"""An embedded engine indexes each collection apart, on a shelf.

BM25 weighs words by the whole of an index. With one index, documents that a viewer may not read
would change the order of those they may.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

import numpy as np

from legalsearch.index.arrays import Rows
from legalsearch.index.engines.base import Scores
from legalsearch.index.plan import Plan, Slot, idf

Documents = Iterator[tuple[int, dict[str, str]]]


class Shelf(ABC):
    """One collection's words. Its methods take a plan of words alone."""

    size: int

    @abstractmethod
    def frequency(self, field: str, term: int) -> int: ...

    @abstractmethod
    def best(self, plan: Plan, among: "Shelves", limit: int | None) -> tuple[Rows, Scores]:
        """The rows found, or so many of the best, with each word as rare as it is `among` these."""

    def rows(self, plan: Plan, among: "Shelves") -> Rows:
        return self.best(plan, among, None)[0]

    def count(self, plan: Plan, among: "Shelves") -> int:
        return len(self.rows(plan, among))

    def finds_many(self, plan: Plan) -> bool:
        """Whether `rows` and a few of the `best` would come sooner than all with their scores."""
        return False


class Shelves:
    """Those that one viewer may read, searched as one."""

    def __init__(self, shelves: Sequence[Shelf]) -> None:
        self._shelves = shelves
        self._size = sum(shelf.size for shelf in shelves)
        self._rarities: dict[tuple[str, Slot], float] = {}

    def rarity(self, field: str, slot: Slot) -> float:
        """That of the commonest form, so that a rare one ("aids") counts for no more."""
        if (field, slot) not in self._rarities:
            held = (sum(one.frequency(field, term) for one in self._shelves) for term in slot)
            self._rarities[field, slot] = idf(max(held), self._size)
        return self._rarities[field, slot]

    def best(self, plan: Plan, limit: int | None = None) -> tuple[Rows, Scores]:
        found = [shelf.best(plan, self, limit) for shelf in self._shelves]
        rows = _joined([rows for rows, _ in found], np.int64)
        scores = _joined([scores for _, scores in found], np.float32)
        if limit and len(rows) > limit:
            kept = np.argpartition(-scores, limit)[:limit]
            return rows[kept], scores[kept]
        return rows, scores

    def rows(self, plan: Plan) -> Rows:
        return _joined([shelf.rows(plan, self) for shelf in self._shelves], np.int64)

    def count(self, plan: Plan) -> int:
        return sum(shelf.count(plan, self) for shelf in self._shelves)

    def finds_many(self, plan: Plan) -> bool:
        return any(shelf.finds_many(plan) for shelf in self._shelves)


def _joined(parts: list[np.ndarray], dtype: type) -> np.ndarray:
    return parts[0] if len(parts) == 1 else np.concatenate([np.empty(0, dtype), *parts])
