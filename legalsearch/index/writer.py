"""Copies documents from the database into the store, tokenising each once."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from legalsearch.citations.opinions import role_code
from legalsearch.documents.models import Descriptor, Document
from legalsearch.index.arrays import ATTRIBUTES, ENTRY, FIELDS, MARK_SHIFT, TAG, Rows
from legalsearch.index.lexicon import term
from legalsearch.index.store import Store
from legalsearch.progress import Progress
from legalsearch.text.tokens import Tokens, tokenise

_ROWS_A_QUERY = 500
_CHARACTERS_A_BATCH = 8_000_000
_LONGEST_WORD = 255  # bytes
_COLUMNS = (
    *("pk", "collection_id", "date", "date_precision", "folder", "language"),
    *("key", "title", "text"),
    *("headnotes", "citation", "parallel_citations", "docket", "source", "type"),
)


class Writer:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._before = before = store.arrays()
        self._terms: dict[str, int] = {}
        self._values = {value: code for code, value in enumerate(before.values)}

    def write_documents(self, rows: Rows, progress: Progress) -> None:
        """Writes these rows as the database now has them; those it lacks are marked deleted."""
        if not len(rows):
            return
        self._terms = self._before.lexicon.numbers.copy()
        present = []
        for batch in _batches(rows):
            self._write_batch(batch)
            present += [document.pk for document in batch]
            progress("Reading words", len(present), len(rows))
        gone = np.setdiff1d(rows, present)
        deletions = np.zeros(len(gone), ENTRY)
        deletions["row"] = gone
        self._store.append("entries", deletions.tobytes())

    def write_descriptors(self, rows: Rows) -> None:
        rows = rows[np.isin(rows, self._before.rows)]
        if len(rows):
            entries = np.zeros(len(rows), ENTRY)
            for name, column in self._before.entries.items():
                entries[name] = column[rows]
            self._write_entries(entries)

    def _write_batch(self, documents: list[Any]) -> None:
        tokens = tokenise([text for document in documents for text in _texts(document)])
        fields = np.arange(len(documents))[:, None] * len(FIELDS) + np.arange(len(FIELDS) + 1)
        sizes = np.diff(tokens.offsets[:: len(FIELDS)])
        entries = np.zeros(len(documents), ENTRY)
        entries["row"] = [document.pk for document in documents]
        entries["collection"] = [document.collection_id for document in documents]
        entries["date"] = [date_number(document.date) for document in documents]
        entries["date_precision"] = [document.date_precision for document in documents]
        entries["role"] = [role_code(document.text) for document in documents]
        for name in ATTRIBUTES:
            values = [" ".join(getattr(document, name).split()) for document in documents]
            entries[name] = self._number("values", self._values, values)
        entries["token_bounds"] = tokens.offsets[fields] + self._store.count("tokens")
        entries["text_bounds"] = tokens.bounds[fields] + self._store.count("text")

        languages, language = np.unique([d.language for d in documents], return_inverse=True)
        pairs = tokens.ids + np.repeat(language * len(tokens.words), sizes)
        numbers = np.zeros(len(languages) * len(tokens.words), np.uint32)
        numbers[pairs] = 1
        used = np.flatnonzero(numbers)
        names, (of_language, of_word) = languages.tolist(), np.divmod(used, len(tokens.words) or 1)
        terms = [
            term(names[one], tokens.words[word])
            for one, word in zip(of_language.tolist(), of_word.tolist(), strict=True)
        ]
        numbers[used] = self._number("terms", self._terms, terms)

        marked = numbers[pairs] | tokens.marks.astype(np.uint32) << MARK_SHIFT
        first_bytes = np.repeat(tokens.bounds[fields[:, 0]].astype(np.uint32), sizes)
        self._store.append("tokens", marked.tobytes())
        self._store.append("starts", (tokens.starts - first_bytes).tobytes())
        self._store.append("lengths", _lengths(tokens).tobytes())
        self._store.append("text", tokens.data)
        self._write_entries(entries)

    def _write_entries(self, entries: NDArray[Any]) -> None:
        rows = entries["row"]
        found: list[Any] = []
        for part in _parts(rows):
            kept = Descriptor.objects.filter(document__in=part, rejected=False)
            found += kept.order_by("document", "pk").values_list("document", "concept", "origin")
        table = np.array(found, np.int64).reshape(-1, 3)
        tags = np.zeros(len(table), TAG)
        tags["concept"], tags["origin"] = table[:, 1], table[:, 2]
        bounds = np.searchsorted(table[:, 0], rows[:, None] + [0, 1])
        entries["tag_bounds"] = bounds + self._store.count("tags")
        self._store.append("tags", tags.tobytes())
        self._store.append("entries", entries.tobytes())

    def _number(self, file: str, numbers: dict[str, int], lines: list[str]) -> list[int]:
        new = [line for line in dict.fromkeys(lines) if line not in numbers]
        if new:
            numbers.update(zip(new, range(len(numbers), len(numbers) + len(new)), strict=True))
            self._store.append(file, "".join(f"{line}\n" for line in new).encode())
        return [numbers[line] for line in lines]


def date_number(day: Any) -> int:
    return day.year * 10_000 + day.month * 100 + day.day if day else 0


def _lengths(tokens: Tokens) -> NDArray[np.uint8]:
    """A longer word is cut between two characters, so that whatever a length covers is text."""
    lengths = tokens.ends - tokens.starts
    for at in np.flatnonzero(lengths > _LONGEST_WORD).tolist():
        start = int(tokens.starts[at])
        kept = tokens.data[start : start + _LONGEST_WORD].decode(errors="ignore")
        lengths[at] = len(kept.encode())
    return lengths.astype(np.uint8)


def _texts(document: Any) -> tuple[str, ...]:
    """In the order of FIELDS."""
    citations = filter(None, [document.citation, *document.parallel_citations])
    return (
        document.title,
        document.text,
        "\n\n".join(document.headnotes),
        "\n\n".join(citations),
        document.docket,
        document.source,
        document.type,
        document.key,
    )


def _parts(rows: Rows) -> Iterator[list[int]]:
    for start in range(0, len(rows), _ROWS_A_QUERY):
        yield rows[start : start + _ROWS_A_QUERY].tolist()


def _batches(rows: Rows) -> Iterator[list[Any]]:
    batch, characters = [], 0
    for part in _parts(rows):
        documents = Document.objects.filter(pk__in=part).order_by("pk")
        for document in documents.values_list(*_COLUMNS, named=True):
            batch.append(document)
            characters += len(document.text) + len(document.title) + 100
            if characters >= _CHARACTERS_A_BATCH:
                yield batch
                batch, characters = [], 0
    if batch:
        yield batch
