"""Tantivy, the default engine."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import product
from math import prod
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

import numpy as np
import tantivy
from tantivy import Occur, Query

from legalsearch.index import plan as plans
from legalsearch.index.arrays import Arrays, Rows
from legalsearch.index.engines.base import Scores
from legalsearch.index.engines.embedded import EmbeddedEngine
from legalsearch.index.engines.shelves import Documents, Shelf, Shelves
from legalsearch.index.plan import FIELD_WEIGHTS, Plan, Slot, idf
from legalsearch.query.tree import TEXT_FIELDS

# Tantivy's phrases take one term a position, so each combination of forms is a phrase of its own.
_MOST_PHRASES = 48
# The rarer words of a wide wildcard match without a score of their own.
_MOST_SCORED_TERMS = 16
_FREQUENCIES_KEPT = 20_000
# Each hit that the bindings hand over is a Python object. Many hits come sooner as sums of one bit
# a row, as many rows to a sum as a float holds exactly.
_MANY = 5000
_BITS = 52
_BITMAP = {
    "rows": {
        "histogram": {"field": "row", "interval": _BITS, "min_doc_count": 1},
        "aggs": {"bits": {"sum": {"field": "bit"}}},
    }
}
_MOST_SUMS = 60_000  # Tantivy allows 65,000 buckets.
_WRITER_BYTES = 400_000_000


class TantivyEngine(EmbeddedEngine):
    def create(self, folder: Path) -> None:
        schema = tantivy.SchemaBuilder()
        schema.add_unsigned_field("row", indexed=True, fast=True)
        schema.add_unsigned_field("bit", fast=True)
        for field in TEXT_FIELDS:
            schema.add_text_field(field, tokenizer_name="whitespace")
        with _disk_faults():
            tantivy.Index(schema.build(), str(folder), reuse=False)

    def replace(self, folder: Path, removed: Rows, added: Documents) -> None:
        with _disk_faults():
            index = _index(folder)
            # One thread leaves one segment, and so the quickest searches.
            writer = index.writer(_WRITER_BYTES, num_threads=1)
            try:
                if len(removed) and index.searcher().num_docs:
                    doomed = Query.term_set_query(index.schema, "row", removed.tolist())
                    writer.delete_documents_by_query(doomed)
                for row, fields in added:
                    document = tantivy.Document()
                    document.add_unsigned("row", row)
                    document.add_unsigned("bit", 1 << row % _BITS)
                    for field, terms in fields.items():
                        document.add_text(field, terms)
                    writer.add_document(document)
                writer.commit()
            finally:
                writer.wait_merging_threads()

    def open_shelf(self, folder: Path, arrays: Arrays, earlier: Shelf | None) -> Shelf:
        listing = (folder / "meta.json").read_bytes()
        # Each index that is open keeps a thread, and most writes change only one collection's.
        if isinstance(earlier, TantivyShelf) and earlier.commit.listing == listing:
            return TantivyShelf(earlier.commit, arrays)
        index = _index(folder)
        return TantivyShelf(_Commit(listing, index.schema, index.searcher()), arrays)

    def finds_exactly(self, slots: tuple[Slot, ...]) -> bool:
        return len(slots) == 1 or prod(map(len, slots)) <= _MOST_PHRASES


def _index(folder: Path) -> tantivy.Index:
    index = tantivy.Index.open(str(folder))
    index.config_reader("manual")
    return index


@contextmanager
def _disk_faults() -> Iterator[None]:
    try:
        yield
    except ValueError as error:  # How the bindings report a full disk.
        raise OSError(str(error)) from error


class _Commit(NamedTuple):
    listing: bytes  # of its segments, whose names are random, and of their deletions
    schema: tantivy.Schema
    searcher: tantivy.Searcher


class TantivyShelf(Shelf):
    def __init__(self, commit: _Commit, arrays: Arrays) -> None:
        self.commit, self._schema, self._searcher = commit, commit.schema, commit.searcher
        self.size = self._searcher.num_docs
        self._terms = arrays.lexicon.terms
        self._sums = arrays.size // _BITS + 1
        self._frequency = lru_cache(_FREQUENCIES_KEPT)(self._searcher.doc_freq)

    def frequency(self, field: str, term: int) -> int:
        return self._frequency(field, self._terms[term])

    def finds_many(self, plan: Plan) -> bool:
        return self._sums <= _MOST_SUMS and self.size * self._share(plan) >= _MANY

    def rows(self, plan: Plan, among: Shelves) -> Rows:
        query = self._compile(plan.required if isinstance(plan, plans.Prefer) else plan, among)
        if not self.finds_many(plan):
            ordered = self._searcher.search(query, self.size + 1, False, "row").hits
            return np.fromiter(map(itemgetter(0), ordered), np.int64, len(ordered))
        buckets = self._searcher.aggregate(query, _BITMAP)["rows"]["buckets"]
        sums = np.zeros(self._sums, "<u8")
        places = [int(bucket["key"]) // _BITS for bucket in buckets]
        sums[places] = [bucket["bits"]["value"] for bucket in buckets]
        bits = np.unpackbits(sums.view(np.uint8).reshape(-1, 8), 1, _BITS, "little")
        return np.flatnonzero(bits.view(np.bool_))

    def best(self, plan: Plan, among: Shelves, limit: int | None) -> tuple[Rows, Scores]:
        hits = self._searcher.search(self._compile(plan, among), limit or self.size + 1, False).hits
        rows = self._searcher.fast_field_values("row", list(map(itemgetter(1), hits)))
        scores = np.fromiter(map(itemgetter(0), hits), np.float32, len(hits))
        return np.fromiter(rows, np.int64, len(rows)), scores

    def count(self, plan: Plan, among: Shelves) -> int:
        return self._searcher.search(self._compile(plan, among), 1, True, "row").count  # type: ignore[attr-defined]

    def _share(self, plan: Plan) -> float:
        """A guess at the share of documents found, taking words to be independent."""
        match plan:
            case plans.Words(fields, slots):
                field = "text" if "text" in fields else fields[0]
                return prod(
                    max(self.frequency(field, term) for term in slot) / max(self.size, 1)
                    for slot in slots
                )
            case plans.Every(operands):
                return prod(map(self._share, operands))
            case plans.Some(operands):
                return 1 - prod(1 - self._share(operand) for operand in operands)
            case plans.Without(required) | plans.Prefer(required):
                return self._share(required)
        raise TypeError(plan)

    def _compile(self, plan: Plan, among: Shelves) -> Query:
        match plan:
            case plans.Words(fields, slots):
                clauses = [
                    (Occur.Should, query)
                    for field in fields
                    for query in self._spellings(field, slots, among)
                ]
            case plans.Every(operands):
                clauses = [(Occur.Must, self._compile(operand, among)) for operand in operands]
            case plans.Some(operands):
                clauses = [(Occur.Should, self._compile(operand, among)) for operand in operands]
            case plans.Without(include, exclude):
                clauses = [
                    (Occur.Must, self._compile(include, among)),
                    (Occur.MustNot, self._compile(exclude, among)),
                ]
            case plans.Prefer(required, favoured):
                bonus = Query.const_score_query(self._compile(favoured, among), plans.PREFERENCE)
                clauses = [(Occur.Must, self._compile(required, among)), (Occur.Should, bonus)]
            case _:
                raise TypeError(plan)
        return Query.boolean_query(clauses)

    def _spellings(self, field: str, slots: tuple[Slot, ...], among: Shelves) -> list[Query]:
        """Each boosted so that the slots' rarity takes the place of this shelf's own idf."""
        choices = []
        for slot in slots:
            choices.append(self._forms(field, slot))
            if not choices[-1]:
                return []
        weight = FIELD_WEIGHTS.get(field, 1) * sum(among.rarity(field, slot) for slot in slots)
        if len(slots) > 1:
            return [
                Query.boost_query(
                    Query.phrase_query(self._schema, field, [term for _, term in forms]),
                    weight / sum(own for own, _ in forms),
                )
                for forms in product(*choices)
            ]
        queries = [
            Query.boost_query(Query.term_query(self._schema, field, term, "freq"), weight / own)
            for own, term in choices[0][:_MOST_SCORED_TERMS]
        ]
        if rare := [term for _, term in choices[0][_MOST_SCORED_TERMS:]]:
            queries.append(
                Query.boost_query(Query.term_set_query(self._schema, field, rare), weight)
            )
        return queries

    def _forms(self, field: str, slot: Slot) -> list[tuple[float, str]]:
        """The slot's terms that the field holds, with their idf, commonest first."""
        forms = []
        for term in slot:
            if frequency := self.frequency(field, term):
                forms.append((idf(frequency, self.size), self._terms[term]))
        return sorted(forms)
