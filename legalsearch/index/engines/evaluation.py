"""Evaluates a plan to a mask of rows: its words on the shelves, all else from the arrays."""

from typing import TYPE_CHECKING

import numpy as np

from legalsearch.index import plan as plans
from legalsearch.index.arrays import Arrays, Mask, Rows
from legalsearch.index.engines.base import Scores, passing
from legalsearch.index.engines.shelves import Shelves
from legalsearch.index.plan import Plan

if TYPE_CHECKING:
    from legalsearch.index.view import View


class Evaluation:
    def __init__(self, shelves: Shelves, view: "View", scores: Scores | None) -> None:
        self.shelves = shelves
        self.view = view
        self.scores = scores

    def unscored(self) -> "Evaluation":
        return Evaluation(self.shelves, self.view, None)

    def find(self, plan: Plan, within: Mask) -> Mask:
        """Those of `within` that the plan finds, adding to their scores."""
        arrays = self.view.arrays
        if only_words(plan):
            if self.scores is None:
                return among(self.shelves.rows(plan), within)
            rows, scores = self.shelves.best(plan)
            self.scores[rows] += scores
            return among(rows, within)
        match plan:
            case plans.Concepts(numbers, narrower, by_people):
                tagging = self.view.snapshot.tagging(narrower, by_people)
                return among(np.concatenate([tagging.rows_of(one) for one in numbers]), within)
            case plans.Every(operands):
                words = [one for one in operands if only_words(one)]
                others = [one for one in operands if not only_words(one)]
                # Filters go first, which leaves the position check fewer candidates.
                others.sort(key=_involves_words)
                for operand in [plans.every(*words), *others] if words else others:
                    within = self.find(operand, within)
                return within
            case plans.Some(operands, least):
                found: np.ndarray = np.zeros(arrays.size, np.uint16 if least > 1 else np.bool_)
                for operand in operands:
                    found += self.find(operand, within)
                return found >= least if least > 1 else found
            case plans.Without(include, exclude):
                included = self.find(include, within)
                return included & ~self.unscored().find(exclude, included)
            case plans.Prefer(required, favoured):
                found = self.find(required, within)
                if self.scores is not None:
                    self.scores[self.unscored().find(favoured, found)] += plans.PREFERENCE
                return found
            case plans.Checked(candidates, program):
                rows = np.flatnonzero(self.find(candidates, within))
                return among(passing(arrays, program, rows), within)
            case plans.Period(first, last):
                return within & (arrays.date >= first) & (arrays.date <= last)
            case plans.Values(name, codes):
                return within & np.isin(column(arrays, name), codes)
            case plans.Listed(rows):
                return among(rows, within)
        raise TypeError(plan)


def only_words(plan: Plan) -> bool:
    match plan:
        case plans.Words():
            return True
        case plans.Every(operands) | plans.Some(operands, 1):
            return bool(operands) and all(map(only_words, operands))
        case plans.Without(one, other) | plans.Prefer(one, other):
            return only_words(one) and only_words(other)
    return False


def scoring_words(plan: Plan) -> Plan | None:
    """The plan's words, if they alone decide the scores and the rest only filters."""
    operands = plan.operands if isinstance(plan, plans.Every) else (plan,)
    scoring = [operand for operand in operands if _involves_words(operand)]
    return plans.every(*scoring) if scoring and all(map(only_words, scoring)) else None


def _involves_words(plan: Plan) -> bool:
    """False for a plain filter, which adds no score."""
    return not isinstance(plan, plans.Concepts | plans.Period | plans.Values | plans.Listed)


def among(rows: Rows, within: Mask) -> Mask:
    found = np.zeros(len(within), np.bool_)
    found[rows] = True
    found &= within
    return found


def column(arrays: Arrays, name: str) -> np.ndarray:
    if name == "year":
        return arrays.year
    return arrays.collection if name == "collection" else arrays.attributes[name]
