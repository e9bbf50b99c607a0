"""Whoosh, in pure Python. It keeps no positions: the shared check finds phrases far sooner."""

import threading
from pathlib import Path

import numpy as np
from whoosh import fields as schema
from whoosh import index, query
from whoosh.analysis import SpaceSeparatedTokenizer

from legalsearch.index import plan as plans
from legalsearch.index.arrays import Arrays, Rows
from legalsearch.index.engines.base import Scores
from legalsearch.index.engines.embedded import EmbeddedEngine
from legalsearch.index.engines.shelves import Documents, Shelf, Shelves
from legalsearch.index.plan import FIELD_WEIGHTS, Plan, Slot
from legalsearch.query.tree import TEXT_FIELDS


class WhooshEngine(EmbeddedEngine):
    def create(self, folder: Path) -> None:
        words = {
            field: schema.TEXT(SpaceSeparatedTokenizer(), phrase=False) for field in TEXT_FIELDS
        }
        index.create_in(folder, schema.Schema(row=schema.ID(stored=True), **words))

    def replace(self, folder: Path, removed: Rows, added: Documents) -> None:
        with index.open_dir(folder).writer(limitmb=256) as writer:
            with writer.searcher() as searcher:
                for row in removed.tolist():
                    writer.delete_by_term("row", str(row), searcher=searcher)
            for row, fields in added:
                writer.add_document(row=str(row), **fields)

    def open_shelf(self, folder: Path, arrays: Arrays, earlier: Shelf | None) -> Shelf:
        return WhooshShelf(index.open_dir(folder), arrays.lexicon.terms)

    def finds_exactly(self, slots: tuple[Slot, ...]) -> bool:
        return len(slots) == 1


class WhooshShelf(Shelf):
    def __init__(self, opened: index.Index, terms: list[str]) -> None:
        self._searcher = opened.searcher()
        self._one_at_a_time = threading.Lock()  # A searcher's files have one read position.
        self._terms = terms
        self.size = self._searcher.doc_count()
        self._rows = np.zeros(self._searcher.doc_count_all(), np.int64)
        for number, stored in self._searcher.reader().iter_docs():
            self._rows[number] = int(stored["row"])

    def frequency(self, field: str, term: int) -> int:
        with self._one_at_a_time:
            return self._searcher.doc_frequency(field, self._terms[term])

    def best(self, plan: Plan, among: Shelves, limit: int | None) -> tuple[Rows, Scores]:
        compiled = self._compile(plan, among)
        with self._one_at_a_time:
            hits = list(self._searcher.search(compiled, limit=limit).items())
        rows = self._rows[[number for number, _ in hits]]
        return rows, np.array([max(score, 0) for _, score in hits], np.float32)

    def _compile(self, plan: Plan, among: Shelves) -> query.Query:
        match plan:
            case plans.Words(fields, (slot,)):
                return query.Or(
                    [
                        self._term(field, self._terms[term], among.rarity(field, slot))
                        for field in fields
                        for term in slot
                    ]
                )
            case plans.Every(operands):
                return query.And([self._compile(operand, among) for operand in operands])
            case plans.Some(operands):
                return query.Or([self._compile(operand, among) for operand in operands])
            case plans.Without(include, exclude):
                # AndNot returns excluded documents.
                excluded = query.Not(self._compile(exclude, among))
                return query.And([self._compile(include, among), excluded])
            case plans.Prefer(required, favoured):
                bonus = query.ConstantScoreQuery(self._compile(favoured, among), plans.PREFERENCE)
                return query.AndMaybe(self._compile(required, among), bonus)
        raise TypeError(plan)

    def _term(self, field: str, term: str, rarity: float) -> query.Query:
        with self._one_at_a_time:
            weight = rarity / self._searcher.idf(field, term)
        return query.Term(field, term, boost=weight * FIELD_WEIGHTS.get(field, 1))
