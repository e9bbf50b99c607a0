"""What an engine is asked to find: a query tree with every word, wildcard and label looked up."""

from dataclasses import dataclass
from math import log

from legalsearch.index.arrays import Rows
from legalsearch.index.programs import Program

Slot = tuple[int, ...]  # the terms that may stand at one position, by number, ascending

FIELD_WEIGHTS = {"title": 3.0, "headnote": 2.0, "citation": 3.0, "docket": 3.0}
# More than any BM25 score, so what a `Prefer` favours comes before all the rest.
PREFERENCE = 1000.0


def idf(holding: int, documents: int) -> float:
    """BM25's weight for a word that so many of the documents hold."""
    return log(1 + (max(documents - holding, 0) + 0.5) / (holding + 0.5))


@dataclass(frozen=True, slots=True)
class Words:
    """A term of each slot, side by side in one of the fields."""

    fields: tuple[str, ...]
    slots: tuple[Slot, ...]


@dataclass(frozen=True, slots=True)
class Checked:
    """Those candidates that pass the shared position check."""

    candidates: "Plan"
    program: Program


@dataclass(frozen=True, slots=True)
class Every:
    operands: tuple["Plan", ...]


@dataclass(frozen=True, slots=True)
class Some:
    operands: tuple["Plan", ...]
    least: int = 1


@dataclass(frozen=True, slots=True)
class Without:
    include: "Plan"
    exclude: "Plan"


@dataclass(frozen=True, slots=True)
class Prefer:
    """Finds `required`, and adds PREFERENCE to the score of those that match `favoured`."""

    required: "Plan"
    favoured: "Plan"


@dataclass(frozen=True, slots=True)
class Concepts:
    numbers: tuple[int, ...]  # never merged ones
    narrower: bool
    by_people: bool


@dataclass(frozen=True, slots=True)
class Period:
    first: int  # yyyymmdd, included; undated documents have 0
    last: int


@dataclass(frozen=True, slots=True)
class Values:
    name: str  # "collection", or one of arrays.ATTRIBUTES
    codes: tuple[int, ...]  # collections' keys, or places in `Arrays.values`


@dataclass(frozen=True, slots=True, eq=False)
class Listed:
    rows: Rows


Plan = Words | Checked | Every | Some | Without | Prefer | Concepts | Period | Values | Listed

EVERYTHING = Every(())
NOTHING = Some(())


def every(*operands: Plan) -> Plan:
    flat: list[Plan] = []
    for operand in operands:
        flat += operand.operands if isinstance(operand, Every) else [operand]
    if any(operand is NOTHING for operand in flat):
        return NOTHING
    return flat[0] if len(flat) == 1 else Every(tuple(flat))


def some(*operands: Plan, least: int = 1) -> Plan:
    kept = tuple(operand for operand in operands if operand is not NOTHING)
    if len(kept) < least:
        return NOTHING
    return kept[0] if len(kept) == 1 else Some(kept, least)
