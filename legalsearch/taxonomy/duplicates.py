"""Near-duplicates: copies and drafts of one document, never two documents of one pattern.

Thousands of acts differ only in dates and figures. So beside sharing most of their wording,
near-duplicates have the same citation and docket, and no figure of one is replaced in the other.
Only a paper with neither, such as a letter, may be dated anew from one draft to the next.
"""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from clustering import shingles
from legalsearch.documents.dates import dates_in
from legalsearch.index.arrays import TERM_BITS, Arrays, Rows
from legalsearch.index.view import View
from legalsearch.taxonomy.phrases import field_spans

# Of three-word runs; about one word in thirty may differ.
LEAST_RESEMBLANCE = 0.8
_FEWEST_WORDS = 20
_FEW_FORMS = 20
_TEXTS_KEPT = 64
_SKETCHES_KEPT = 20_000
_LONGEST_FILE_NAME = 14  # words; a longer title is an instrument's name
_HEAD = 1_000  # characters, within which a letter gives its date
_REFERENCES = ("citation", "docket")
# "9 April 2024" or "Date: April 9, 2024", and not "Rent is due on 9 April 2024".
_DATE_LINE = re.compile(r"(?m)^(?:Dat\w+:\s*|\w+, )?(?:\w+\.?,? (?:de )?){2}\d{4}\.?$")
_FIGURE = re.compile(r"\b\d+\b")
_AMOUNT = re.compile(r"\d+(?:[.,/]\d+)*")


class _Wording(NamedTuple):
    shingles: NDArray[np.uint64]
    figures: Counter[str]


def fold(view: View, rows: Iterable[int]) -> list[list[int]]:
    """One page of hits, in order, with each near-duplicate behind the first that it resembles."""
    judge = view.remember(_Judge, partial(_Judge, view.arrays))
    page = np.fromiter(rows, np.int64)
    entries = {row: [row] for row in page.tolist()}
    rivals = page[_repeated(_fixed_dates(view.arrays, page))].tolist()
    kinds = Counter(map(judge.kind, rivals))
    if rivals := [row for row in rivals if kinds[judge.kind(row)] > 1]:
        table = np.array([judge.sketch(row) for row in rivals])
        for one, other in np.argwhere(shingles.may_resemble(table[:, None], table)).tolist():
            first, later = rivals[one], rivals[other]
            if one < other and entries.keys() >= {first, later} and judge.alike(first, later):
                entries[first] += entries.pop(later)
    return list(entries.values())


def without_copies(arrays: Arrays, rows: Rows) -> Rows:
    """One of each set, or whatever five drafts of a letter say would seem to be a subject.

    A pile of copies of a few forms is left as it is: there the forms are the subjects.
    """
    copies = [row for members in find_duplicates(arrays, rows) for row in members[1:]]
    distinct = rows[~np.isin(rows, copies)]
    return rows if len(distinct) < min(len(copies), _FEW_FORMS) else distinct


def find_duplicates(arrays: Arrays, rows: Rows) -> list[list[int]]:
    """Every set of two or more, the largest first. In each, all resemble the first."""
    judge = _Judge(arrays)
    rows = rows[_repeated(_fixed_dates(arrays, rows))]
    kinds: dict[Hashable, int] = {}
    numbers = np.array(
        [kinds.setdefault(judge.kind(row), len(kinds)) for row in rows.tolist()], int
    )
    rivalled = _repeated(numbers)
    rows, numbers = rows[rivalled], numbers[rivalled]
    table = shingles.sketches(arrays.tokens, TERM_BITS, _texts(arrays, rows))
    leaders: dict[int, int] = {}
    sets: dict[int, list[int]] = {}
    for one, other in rows[shingles.likely_pairs(table, numbers)].tolist():
        leader = leaders.get(one, one)
        if other not in leaders and other not in sets and judge.alike(leader, other):
            leaders[other] = leader
            sets.setdefault(leader, [leader]).append(other)
    return sorted(sets.values(), key=lambda members: -len(members))


class _Judge:
    """Compares documents, and remembers what it has read of late."""

    def __init__(self, arrays: Arrays) -> None:
        self.kind: Callable[[int], Hashable] = lru_cache(_SKETCHES_KEPT)(partial(_kind, arrays))
        self.sketch = lru_cache(_SKETCHES_KEPT)(partial(_sketch, arrays))
        self._wording = lru_cache(_TEXTS_KEPT)(partial(_wording, arrays))
        self.alike = lru_cache(_SKETCHES_KEPT)(self._alike)

    def _alike(self, one: int, other: int) -> bool:
        if self.kind(one) != self.kind(other):
            return False
        first, second = self._wording(one), self._wording(other)
        # A later draft may add a citation; another figure in the same place makes another document.
        nested = first.figures <= second.figures or second.figures <= first.figures
        return nested and shingles.resemblance(first.shingles, second.shingles) >= LEAST_RESEMBLANCE


def _repeated(values: NDArray[Any]) -> NDArray[np.bool_]:
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    return counts[places] > 1


def _fixed_dates(arrays: Arrays, rows: Rows) -> NDArray[Any]:
    """A quick first sieve: 0 for a document whose copies may bear another date."""
    title, citation, docket = (
        np.diff(field_spans(arrays, rows, field))[:, 0] for field in ("title", *_REFERENCES)
    )
    return np.where((title > _LONGEST_FILE_NAME) | (citation + docket > 0), arrays.date[rows], 0)


def _kind(arrays: Arrays, row: int) -> Hashable:
    """What near-duplicates have in common exactly. A text too short to judge has none."""
    if len(arrays.field_tokens(row, "text")) < _FEWEST_WORDS:
        return row
    title = arrays.field_text(row, "title")
    # "Lease (2)" may be a copy of "Lease"; "Regulation 12/2005" is not "Regulation 13/2005".
    figures = tuple(_FIGURE.findall(title))
    name: Hashable = figures if len(figures) > 1 else None
    if len(words := arrays.field_tokens(row, "title")) > _LONGEST_FILE_NAME:
        name = (words & TERM_BITS).tobytes(), int(arrays.date[row])
    references = tuple(arrays.field_text(row, field) for field in _REFERENCES)
    return name, references, any(references) and int(arrays.date[row])


def _sketch(arrays: Arrays, row: int) -> NDArray[np.uint32]:
    return shingles.sketches(arrays.tokens, TERM_BITS, _texts(arrays, np.array([row])))[0]


def _wording(arrays: Arrays, row: int) -> _Wording:
    runs = np.unique(shingles.shingles(arrays.field_tokens(row, "text"), TERM_BITS))
    text = arrays.field_text(row, "text")
    date_line = next(filter(dates_in, _DATE_LINE.findall(text[:_HEAD])), "")
    return _Wording(runs, Counter(_AMOUNT.findall(text.replace(date_line, "", 1))))


def _texts(arrays: Arrays, rows: Rows) -> Rows:
    return np.ascontiguousarray(field_spans(arrays, rows, "text"))
