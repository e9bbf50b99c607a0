"""The interface that every engine offers, and the little that they share."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numba import njit
from numpy.typing import NDArray

from legalsearch.index import positions
from legalsearch.index.arrays import TERM_BITS, Arrays, Rows
from legalsearch.index.plan import Plan, Slot
from legalsearch.index.programs import Program
from legalsearch.index.revisions import Backlog, Revision
from legalsearch.progress import Progress
from legalsearch.query.tree import TEXT_FIELDS, Node, none_of

if TYPE_CHECKING:
    from legalsearch.index.view import View

Order = Literal["relevance", "newest", "oldest"]
Scores = NDArray[np.float32]
_ROWS_A_REPORT = 500


class Hits(ABC):
    total: int

    @abstractmethod
    def page(self, offset: int, limit: int, order: Order = "relevance") -> tuple[Rows, Scores]:
        """Equal scores go newest first, then by row. In either date order the undated come last."""

    @abstractmethod
    def sample(self, size: int) -> Rows:
        """Ascending, always the same, and all the hits when there are no more than `size`."""

    @abstractmethod
    def counts(self, trees: Sequence[Node]) -> list[int]:
        """Exactly how many of the hits each tree finds."""

    def divide(self, trees: Sequence[Node]) -> list[int]:
        """The `counts` and, last, how many of the hits none of the trees finds."""
        return self.counts([*trees, none_of(trees)])

    @abstractmethod
    def tally(self, name: str) -> dict[int, int]:
        """Hits by "year" (0 if undated), by "collection", or by the code of an attribute."""


class Searcher(ABC):
    """One unchanging state of an engine's index."""

    @abstractmethod
    def finds_exactly(self, slots: tuple[Slot, ...]) -> bool:
        """Whether a `Words` of these slots can be compiled; else the position check finds it."""

    @abstractmethod
    def match(self, plan: Plan, view: "View") -> Hits: ...

    def count(self, plan: Plan, view: "View") -> int:
        return self.match(plan, view).total


class Engine(ABC):
    holds_descriptors = False

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @abstractmethod
    def lacking(self, own: Backlog | None, revision: Revision) -> Backlog | None:
        """What the index lacks at `revision`, when this machine's files lack `own`. None is all."""

    @abstractmethod
    def rebuild(self, arrays: Arrays, revision: Revision, progress: Progress) -> None: ...

    @abstractmethod
    def update(
        self, arrays: Arrays, changed: Backlog, revision: Revision, progress: Progress
    ) -> None:
        """A changed row that `arrays` lacks has been deleted."""

    @abstractmethod
    def open(self, arrays: Arrays, revision: Revision, earlier: Searcher | None = None) -> Searcher:
        """`revision` is that of the arrays. What `earlier` has open may serve again."""


def passing(arrays: Arrays, program: Program, rows: Rows) -> Rows:
    """The candidates that pass the position check of a program with one root."""
    return passing_each(arrays, program, rows)[0]


def passing_each(arrays: Arrays, program: Program, rows: Rows) -> list[Rows]:
    passed = positions.check(program.code, arrays.tokens, arrays.token_bounds, rows)
    return [rows[one] for one in passed]


def spelt_out(
    arrays: Arrays, rows: Rows, progress: Progress
) -> Iterator[tuple[int, dict[str, str]]]:
    """Each of the rows that still exists, with its fields as terms separated by spaces."""
    rows = rows[np.isin(rows, arrays.rows)]
    letters = arrays.files["terms"]
    term_bounds = np.concatenate(([0], np.flatnonzero(letters == ord("\n")) + 1))
    for start in range(0, len(rows), _ROWS_A_REPORT):
        part = rows[start : start + _ROWS_A_REPORT]
        bounds = arrays.token_bounds[part, : len(TEXT_FIELDS) + 1]
        spelt, ends = _spell(arrays.tokens, np.ascontiguousarray(bounds), letters, term_bounds)
        for row, at in zip(part.tolist(), ends.tolist(), strict=True):
            fields = zip(TEXT_FIELDS, at, at[1:], strict=False)
            yield row, {name: str(spelt.data[a:b], "utf-8") for name, a, b in fields if a < b}
        progress("Indexing", start + len(part), len(rows))


@njit(cache=True, nogil=True)
def _spell(tokens: Any, bounds: Any, letters: Any, term_bounds: Any) -> Any:
    size = 0
    for document in bounds:
        for at in range(document[0], document[-1]):
            term = tokens[at] & TERM_BITS
            size += term_bounds[term + 1] - term_bounds[term]
    spelt, ends, size = np.empty(size, np.uint8), np.empty_like(bounds), 0
    for document in range(len(bounds)):
        ends[document, 0] = size
        for field in range(1, bounds.shape[1]):
            for at in range(bounds[document, field - 1], bounds[document, field]):
                term = tokens[at] & TERM_BITS
                for letter in range(term_bounds[term], term_bounds[term + 1]):
                    spelt[size] = letters[letter]
                    size += 1
                spelt[size - 1] = 0x20
            ends[document, field] = size
    return spelt, ends
