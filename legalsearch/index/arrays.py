"""The library as flat arrays, read from the files that `store` writes."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from legalsearch.index.lexicon import Lexicon
from legalsearch.query.tree import TEXT_FIELDS

Rows = NDArray[np.int64]
Mask = NDArray[np.bool_]

FIELDS = (*TEXT_FIELDS, "id")
FIELD_NUMBER = {name: number for number, name in enumerate(FIELDS)}
ATTRIBUTES = ("type", "source", "folder", "language")

# A token is a term's number, with a mark on top if it begins a sentence or a paragraph.
MARK_SHIFT = 30
TERM_BITS = (1 << MARK_SHIFT) - 1
SENTENCE_BIT = 1 << MARK_SHIFT
PARAGRAPH_BIT = 2 << MARK_SHIFT

TAG = np.dtype([("concept", "<i4"), ("origin", "u1")])
ENTRY = np.dtype(
    [
        ("row", "<i8"),
        ("collection", "<i4"),  # 0 marks a deletion
        ("date", "<i4"),  # yyyymmdd, or 0
        ("date_precision", "u1"),
        ("role", "u1"),  # 0, unless it is a dissent or a concurrence: see `citations.opinions`
        *((name, "<i4") for name in ATTRIBUTES),  # into `values`
        ("token_bounds", "<i8", len(FIELDS) + 1),
        ("text_bounds", "<i8", len(FIELDS) + 1),
        ("tag_bounds", "<i8", 2),
    ]
)
FILE_TYPES: dict[str, Any] = {
    "entries": ENTRY,
    "tokens": "<u4",
    "starts": "<u4",  # of each token, in bytes from its document's first
    "lengths": "u1",
    "text": "u1",
    "tags": TAG,
    "terms": "u1",
    "values": "u1",
}


class Arrays:
    """One revision of every document. Each per-document array is indexed by row number.

    Field `f` of a document holds `tokens[token_bounds[row, f]:token_bounds[row, f + 1]]`.
    """

    def __init__(self, files: Mapping[str, NDArray[Any]], earlier: "Arrays | None" = None) -> None:
        """`earlier` was read from the same files when they were shorter."""
        self.files = files
        self.tokens: NDArray[np.uint32] = files["tokens"]
        self.starts: NDArray[np.uint32] = files["starts"]
        self.lengths: NDArray[np.uint8] = files["lengths"]
        self.tags = files["tags"]
        self.text = files["text"].data
        self.lexicon: Lexicon = _lexicon(files["terms"], earlier)
        self.values = files["values"].tobytes().decode().split("\n")[:-1]

        self.entries: dict[str, NDArray[Any]] = _newest(files["entries"], earlier)
        self.size = len(self.entries["row"])
        self.collection = self.entries["collection"]
        self.role = self.entries["role"]
        self.date = self.entries["date"]
        self.token_bounds = self.entries["token_bounds"]
        self.text_bounds = self.entries["text_bounds"]
        self.tag_bounds = self.entries["tag_bounds"]
        self.attributes = {name: self.entries[name] for name in ATTRIBUTES}

    @cached_property
    def rows(self) -> Rows:
        """Every document, whoever may see it."""
        return np.flatnonzero(self.collection)

    @cached_property
    def collections(self) -> list[int]:
        """Those that hold a document."""
        return np.unique(self.collection[self.rows]).tolist()

    def collections_ever_holding(self, rows: Rows) -> list[int]:
        entries = self.files["entries"]
        held = entries["collection"][np.isin(entries["row"], rows)]
        return np.unique(held[held > 0]).tolist()

    @cached_property
    def year(self) -> NDArray[np.int32]:
        return self.date // 10_000

    @cached_property
    def recency(self) -> NDArray[np.int64]:
        """Each row's place when all are sorted from undated to newest; earlier rows win ties."""
        places = np.empty(self.size, np.int64)
        places[np.lexsort((-np.arange(self.size), self.date))] = np.arange(self.size)
        return places

    @cached_property
    def value_codes(self) -> dict[str, list[int]]:
        """The codes of each attribute value, by its `casefold`."""
        codes: dict[str, list[int]] = {}
        for code, value in enumerate(self.values):
            codes.setdefault(value.casefold(), []).append(code)
        return codes

    def field_text(self, row: int, field: str) -> str:
        """As loaded. Headnotes, and parallel citations, stand a blank line apart."""
        number = FIELD_NUMBER[field]
        start, end = self.text_bounds.item(row, number), self.text_bounds.item(row, number + 1)
        return str(self.text[start:end], "utf-8")

    def field_tokens(self, row: int, field: str) -> NDArray[np.uint32]:
        number = FIELD_NUMBER[field]
        return self.tokens[self.token_bounds[row, number] : self.token_bounds[row, number + 1]]

    def attribute(self, row: int, name: str) -> str:
        return self.values[self.attributes[name][row]]


def _lexicon(letters: NDArray[np.uint8], earlier: Arrays | None) -> Lexicon:
    added = letters[len(earlier.files["terms"]) if earlier else 0 :].tobytes().decode().split()
    if earlier and not added:
        return earlier.lexicon
    return Lexicon(added, earlier.lexicon if earlier else None)


def _newest(written: NDArray[Any], earlier: Arrays | None) -> dict[str, NDArray[Any]]:
    """Each row's last entry, as columns."""
    added = written[len(earlier.files["entries"]) if earlier else 0 :]
    rows, from_end = np.unique(added["row"][::-1], return_index=True)
    size = max(int(rows.max(initial=0)) + 1, earlier.size if earlier else 0)
    columns = {}
    for name in ENTRY.names or ():
        values = added[name][len(added) - 1 - from_end]
        known = earlier.entries[name] if earlier else values[:0]
        if len(known) < size or not np.array_equal(known[rows], values):
            column = np.zeros((size, *values.shape[1:]), values.dtype)
            column[: len(known)], column[rows] = known, values
            known = column
        columns[name] = known
    return columns
