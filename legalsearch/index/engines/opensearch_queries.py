"""Compiles a plan to OpenSearch's query language."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from legalsearch.index import plan as plans
from legalsearch.index.arrays import Rows
from legalsearch.index.engines import opensearch_schema as schema
from legalsearch.index.engines.base import passing
from legalsearch.index.engines.opensearch_client import Json
from legalsearch.index.plan import FIELD_WEIGHTS, Plan

if TYPE_CHECKING:
    from legalsearch.index.view import View

# A wildcard of more words than this matches with a fixed score.
_MOST_SCORED_TERMS = 64

Fetch = Callable[[Json], Rows]


def all_of(*filters: Json) -> Json:
    """Adds nothing to the score."""
    return {"bool": {"filter": [*filters] or [{"match_all": {}}]}}


class Compiler:
    def __init__(self, view: "View") -> None:
        self._view = view
        self._arrays = view.arrays
        self._atlas = view.atlas

    def compile(self, plan: Plan, within: Sequence[Json], fetch: Fetch) -> Json:
        """Right for the documents that match all of `within`, which spares the position check."""
        match plan:
            case plans.Words(fields, slots):
                return self._words(fields, slots)
            case plans.Every(()):
                return all_of()
            case plans.Every(operands):
                musts: list[Json] = []
                for operand in sorted(operands, key=_is_checked):
                    musts.append(self.compile(operand, [*within, *musts], fetch))
                return {"bool": {"must": musts}}
            case plans.Some(()):
                return {"match_none": {}}
            case plans.Some(operands, least):
                options = [self.compile(operand, within, fetch) for operand in operands]
                return {"bool": {"should": options, "minimum_should_match": least}}
            case plans.Without(include, exclude):
                must = self.compile(include, within, fetch)
                must_not = self.compile(exclude, [*within, must], fetch)
                return {"bool": {"must": must, "must_not": must_not}}
            case plans.Prefer(required, favoured):
                must = self.compile(required, within, fetch)
                bonus = self.compile(favoured, [*within, must], fetch)
                return {"bool": {"must": must, "should": _scoring(bonus, plans.PREFERENCE)}}
            case plans.Checked(candidates, program):
                must = self.compile(candidates, within, fetch)
                rows = fetch(all_of(*within, must))
                passed = passing(self._arrays, program, rows)
                if 2 * len(passed) <= len(rows):  # Whichever list is shorter travels.
                    return {"bool": {"must": must, "filter": _rows(passed)}}
                return {"bool": {"must": must, "must_not": _rows(np.setdiff1d(rows, passed))}}
        return all_of(self._filter(plan))

    def _filter(self, plan: Plan) -> Json:
        match plan:
            case plans.Concepts(numbers, narrower, by_people):
                wanted = self._atlas.descendants(numbers) if narrower else numbers
                tagged = [str(one) for number in wanted for one in self._merged_into[number]]
                return {"terms": {"concepts_by_people" if by_people else "concepts": tagged}}
            case plans.Period(first, last):
                return {"range": {"date": {"gte": first, "lte": last}}}
            case plans.Values("collection", codes):
                return {"terms": {"collection": codes}}
            case plans.Values(name, codes):
                labels = [schema.label(self._arrays.values[code]) for code in codes]
                return {"terms": {f"{name}_value": labels}}
            case plans.Listed(rows):
                return _rows(rows)
        raise TypeError(plan)

    def _words(self, fields: tuple[str, ...], slots: tuple[plans.Slot, ...]) -> Json:
        rarities = [self._rarity(slot) for slot in slots]
        rarest = slots[rarities.index(max(rarities))]
        options = []
        for field in fields:
            weight = FIELD_WEIGHTS.get(field, 1) * sum(rarities)
            query = self._word(field, rarest, weight)
            if len(slots) > 1:
                # A phrase's own score would grow with each form that any document holds.
                phrase = " ".join("|".join(self._terms(slot)) for slot in slots)
                query = {"bool": {"must": query, "filter": {"match_phrase": {field: phrase}}}}
            options.append(query)
        return {"bool": {"should": options}}

    def _word(self, field: str, slot: plans.Slot, weight: float) -> Json:
        if len(slot) > _MOST_SCORED_TERMS:
            return _scoring({"terms": {field: self._terms(slot)}}, weight)
        return {"match_phrase": {field: {"query": "|".join(self._terms(slot)), "boost": weight}}}

    def _rarity(self, slot: plans.Slot) -> float:
        return plans.idf(int(self._view.term_counts[list(slot)].max()), self._view.total)

    def _terms(self, slot: plans.Slot) -> list[str]:
        return [self._arrays.lexicon.terms[number] for number in slot]

    @cached_property
    def _merged_into(self) -> dict[int, list[int]]:
        """A document keeps the concept that it was given, so a merge rewrites none."""
        merged = defaultdict(list)
        for number, survivor in self._atlas.survivor.items():
            merged[survivor].append(number)
        return merged


def _rows(rows: Rows) -> Json:
    return {"terms": {"row": rows.tolist()}}


def _scoring(query: Json, score: float) -> Json:
    return {"constant_score": {"filter": query, "boost": score}}


def _is_checked(plan: Plan) -> bool:
    match plan:
        case plans.Every(operands) | plans.Some(operands):
            return any(map(_is_checked, operands))
        case plans.Without(one, other) | plans.Prefer(one, other):
            return _is_checked(one) or _is_checked(other)
    return isinstance(plan, plans.Checked)
