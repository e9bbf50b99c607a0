"""Whoosh, in pure Python. It keeps no positions: the shared check finds phrases far sooner."""

import threading

import numpy as np
from whoosh import fields as schema
from whoosh import index, query
from whoosh.analysis import SpaceSeparatedTokenizer

from legalsearch.index import plan as plans
from legalsearch.index.arrays import Arrays, Rows
from legalsearch.index.engines.base import Scores, Searcher
from legalsearch.index.engines.embedded import Documents, EmbeddedEngine, EmbeddedSearcher
from legalsearch.index.plan import FIELD_WEIGHTS, Plan, Slot
from legalsearch.index.revisions import Revision
from legalsearch.query.tree import TEXT_FIELDS
from legalsearch.thesaurus.atlas import Atlas


class WhooshEngine(EmbeddedEngine):
    def create(self) -> None:
        words = {
            field: schema.TEXT(SpaceSeparatedTokenizer(), phrase=False) for field in TEXT_FIELDS
        }
        index.create_in(self.folder, schema.Schema(row=schema.ID(stored=True), **words))

    def replace(self, removed: Rows, added: Documents) -> None:
        with index.open_dir(self.folder).writer(limitmb=256) as writer:
            with writer.searcher() as searcher:
                for row in removed.tolist():
                    writer.delete_by_term("row", str(row), searcher=searcher)
            for row, fields in added:
                writer.add_document(row=str(row), **fields)

    def open(self, arrays: Arrays, atlas: Atlas, revision: Revision) -> Searcher:
        return WhooshSearcher(index.open_dir(self.folder), arrays.lexicon.terms)


class WhooshSearcher(EmbeddedSearcher):
    def __init__(self, opened: index.Index, terms: list[str]) -> None:
        self._searcher = opened.searcher()
        self._one_at_a_time = threading.Lock()  # A searcher's files have one read position.
        self._terms = terms
        self._rows = np.zeros(self._searcher.doc_count_all(), np.int64)
        for number, stored in self._searcher.reader().iter_docs():
            self._rows[number] = int(stored["row"])

    def finds_exactly(self, slots: tuple[Slot, ...]) -> bool:
        return len(slots) == 1

    def best(self, plan: Plan, limit: int | None = None) -> tuple[Rows, Scores]:
        with self._one_at_a_time:
            hits = list(self._searcher.search(self._compile(plan), limit=limit).items())
        rows = self._rows[[number for number, _ in hits]]
        return rows, np.array([max(score, 0) for _, score in hits], np.float32)

    def _compile(self, plan: Plan) -> query.Query:
        match plan:
            case plans.Words(fields, (slot,)):
                return query.Or(
                    [
                        query.Term(field, term, boost=FIELD_WEIGHTS.get(field, 1))
                        for field in fields
                        for term in map(self._terms.__getitem__, slot)
                    ]
                )
            case plans.Every(operands):
                return query.And([self._compile(operand) for operand in operands])
            case plans.Some(operands):
                return query.Or([self._compile(operand) for operand in operands])
            case plans.Without(include, exclude):
                # AndNot returns excluded documents.
                return query.And([self._compile(include), query.Not(self._compile(exclude))])
            case plans.Prefer(required, favoured):
                bonus = query.ConstantScoreQuery(self._compile(favoured), plans.PREFERENCE)
                return query.AndMaybe(self._compile(required), bonus)
        raise TypeError(plan)
