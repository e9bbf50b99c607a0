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

    def __init__(self, files: Mapping[str, NDArray[Any]], lexicon: Lexicon | None = None) -> None:
        self.files = files
        self.tokens: NDArray[np.uint32] = files["tokens"]
        self.starts: NDArray[np.uint32] = files["starts"]
        self.lengths: NDArray[np.uint8] = files["lengths"]
        self.tags = files["tags"]
        self.text = files["text"].data
        self.lexicon = lexicon or Lexicon(files["terms"].tobytes().decode().split())
        self.values = files["values"].tobytes().decode().split("\n")[:-1]

        written = files["entries"]
        self.size = int(written["row"].max(initial=0)) + 1
        newest = np.full(self.size, -1)
        np.maximum.at(newest, written["row"], np.arange(len(written)))
        self.entries = np.zeros(self.size, ENTRY)
        self.entries[newest >= 0] = written[newest[newest >= 0]]
        self.collection = np.ascontiguousarray(self.entries["collection"])
        self.date = np.ascontiguousarray(self.entries["date"])
        self.token_bounds = np.ascontiguousarray(self.entries["token_bounds"])
        self.text_bounds = np.ascontiguousarray(self.entries["text_bounds"])
        self.tag_bounds = np.ascontiguousarray(self.entries["tag_bounds"])
        self.attributes = {name: np.ascontiguousarray(self.entries[name]) for name in ATTRIBUTES}

    @cached_property
    def rows(self) -> Rows:
        """Every document, whoever may see it."""
        return np.flatnonzero(self.collection)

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
        start, end = self.text_bounds[row, number : number + 2].tolist()
        return str(self.text[start:end], "utf-8")

    def field_tokens(self, row: int, field: str) -> NDArray[np.uint32]:
        number = FIELD_NUMBER[field]
        return self.tokens[self.token_bounds[row, number] : self.token_bounds[row, number + 1]]

    def attribute(self, row: int, name: str) -> str:
        return self.values[self.attributes[name][row]]
