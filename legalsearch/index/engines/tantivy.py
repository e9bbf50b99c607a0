"""Tantivy, the default engine."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import product
from math import log, prod

import numpy as np
import tantivy
from tantivy import Occur, Query

from legalsearch.index import plan as plans
from legalsearch.index.arrays import Arrays, Rows
from legalsearch.index.engines.base import Scores, Searcher
from legalsearch.index.engines.embedded import Documents, EmbeddedEngine, EmbeddedSearcher
from legalsearch.index.plan import FIELD_WEIGHTS, Plan, Slot
from legalsearch.index.revisions import Revision
from legalsearch.query.tree import TEXT_FIELDS
from legalsearch.thesaurus.atlas import Atlas

# Tantivy's phrases take one term a position, so each combination of forms is a phrase of its own.
_MOST_PHRASES = 48
# The rarer words of a wide wildcard match without a score of their own.
_MOST_SCORED_TERMS = 16
_FREQUENCIES_KEPT = 100_000
_WRITER_BYTES = 400_000_000


class TantivyEngine(EmbeddedEngine):
    def create(self) -> None:
        schema = tantivy.SchemaBuilder()
        schema.add_unsigned_field("row", indexed=True, fast=True)
        for field in TEXT_FIELDS:
            schema.add_text_field(field, tokenizer_name="whitespace")
        with _disk_faults():
            tantivy.Index(schema.build(), str(self.folder), reuse=False)

    def replace(self, removed: Rows, added: Documents) -> None:
        with _disk_faults():
            index = self._index()
            # One thread leaves one segment, and so the quickest searches.
            writer = index.writer(_WRITER_BYTES, num_threads=1)
            try:
                if len(removed) and index.searcher().num_docs:
                    doomed = Query.term_set_query(index.schema, "row", removed.tolist())
                    writer.delete_documents_by_query(doomed)
                for row, fields in added:
                    document = tantivy.Document()
                    document.add_unsigned("row", row)
                    for field, terms in fields.items():
                        document.add_text(field, terms)
                    writer.add_document(document)
                writer.commit()
            finally:
                writer.wait_merging_threads()

    def open(self, arrays: Arrays, atlas: Atlas, revision: Revision) -> Searcher:
        return TantivySearcher(self._index(), arrays.lexicon.terms)

    def _index(self) -> tantivy.Index:
        index = tantivy.Index.open(str(self.folder))
        index.config_reader("manual")
        return index


@contextmanager
def _disk_faults() -> Iterator[None]:
    try:
        yield
    except ValueError as error:  # How the bindings report a full disk.
        raise OSError(str(error)) from error


class TantivySearcher(EmbeddedSearcher):
    def __init__(self, index: tantivy.Index, terms: list[str]) -> None:
        self._schema = index.schema
        self._searcher = index.searcher()
        self._size = self._searcher.num_docs
        self._terms = terms
        self._frequency = lru_cache(_FREQUENCIES_KEPT)(self._searcher.doc_freq)

    def finds_exactly(self, slots: tuple[Slot, ...]) -> bool:
        return len(slots) == 1 or prod(map(len, slots)) <= _MOST_PHRASES

    def search(self, plan: Plan, scored: bool) -> tuple[Rows, Scores]:
        query = self._compile(plan)
        if not scored:
            ordered = self._searcher.search(query, self._size + 1, False, "row").hits
            return np.array([row for row, _ in ordered], np.int64), np.empty(0, np.float32)
        hits = self._searcher.search(query, self._size + 1, False).hits
        rows = self._searcher.fast_field_values("row", [address for _, address in hits])
        return np.array(rows, np.int64), np.array([score for score, _ in hits], np.float32)

    def count_words(self, plan: Plan) -> int:
        return self._searcher.search(self._compile(plan), 1, True, "row").count  # type: ignore[attr-defined]

    def _compile(self, plan: Plan) -> Query:
        match plan:
            case plans.Words(fields, slots):
                clauses = [
                    (Occur.Should, Query.boost_query(query, weight * FIELD_WEIGHTS.get(field, 1)))
                    for field in fields
                    for query, weight in self._spellings(field, slots)
                ]
            case plans.Every(operands):
                clauses = [(Occur.Must, self._compile(operand)) for operand in operands]
            case plans.Some(operands):
                clauses = [(Occur.Should, self._compile(operand)) for operand in operands]
            case plans.Without(include, exclude):
                clauses = [
                    (Occur.Must, self._compile(include)),
                    (Occur.MustNot, self._compile(exclude)),
                ]
            case plans.Prefer(required, favoured):
                bonus = Query.const_score_query(self._compile(favoured), plans.PREFERENCE)
                clauses = [(Occur.Must, self._compile(required)), (Occur.Should, bonus)]
            case _:
                raise TypeError(plan)
        return Query.boolean_query(clauses)

    def _spellings(self, field: str, slots: tuple[Slot, ...]) -> list[tuple[Query, float]]:
        """Each weighted so that a rare form ("aids") counts no more than the commonest does."""
        choices = [self._forms(field, slot) for slot in slots]
        if not all(choices):
            return []
        commonest = sum(forms[0][0] for forms in choices)
        if len(slots) > 1:
            return [
                (
                    Query.phrase_query(self._schema, field, [term for _, term in forms]),
                    commonest / sum(idf for idf, _ in forms),
                )
                for forms in product(*choices)
            ]
        queries = [
            (Query.term_query(self._schema, field, term, "freq"), commonest / idf)
            for idf, term in choices[0][:_MOST_SCORED_TERMS]
        ]
        if rare := [term for _, term in choices[0][_MOST_SCORED_TERMS:]]:
            queries.append((Query.term_set_query(self._schema, field, rare), commonest))
        return queries

    def _forms(self, field: str, slot: Slot) -> list[tuple[float, str]]:
        """The slot's terms that the field holds, with their idf, commonest first."""
        forms = []
        for number in slot:
            if frequency := self._frequency(field, self._terms[number]):
                idf = log(1 + (max(self._size - frequency, 0) + 0.5) / (frequency + 0.5))
                forms.append((idf, self._terms[number]))
        return sorted(forms)
