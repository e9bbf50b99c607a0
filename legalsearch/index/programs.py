"""Phrases and connectors as expressions over terms, packed into arrays for the position check."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain
from typing import Any

import numpy as np
from django.utils.functional import cached_property

from legalsearch.index import positions
from legalsearch.index.arrays import FIELD_NUMBER

Slots = tuple[tuple[int, ...], ...]


@dataclass(frozen=True, slots=True)
class Pattern:
    """Parts in a row. Each part has alternative spellings; an empty one makes it optional."""

    parts: tuple[tuple[Slots, ...], ...]


@dataclass(frozen=True, slots=True)
class Either:
    options: tuple["Expression", ...]


@dataclass(frozen=True, slots=True)
class Pair:
    left: "Expression"
    right: "Expression"
    reach: int  # positions.WORDS, SENTENCE, PARAGRAPH or WIDTH
    distance: int
    ordered: bool = False
    negated: bool = False


@dataclass(frozen=True, slots=True)
class Repeated:
    operand: "Expression"
    count: int


Expression = Pattern | Either | Pair | Repeated


class Program:
    """Expressions, each with the fields in which it may match."""

    def __init__(self, roots: Sequence[tuple[Expression, tuple[str, ...]]]) -> None:
        self.roots = roots

    @cached_property
    def code(self) -> positions.Code:
        packer = _Packer()
        roots = [
            (packer.add_root(expression), sum(1 << FIELD_NUMBER[field] for field in fields))
            for expression, fields in self.roots
        ]
        slots = list(chain.from_iterable(packer.spellings))
        return positions.Code(
            nodes=np.array(packer.nodes, np.int64).reshape(-1, positions.NODE_WIDTH),
            roots=np.array(roots, np.int64).reshape(-1, 2),
            part_bounds=_bounds(packer.parts),
            spelling_bounds=_bounds(packer.spellings),
            slot_bounds=_bounds(slots),
            terms=np.fromiter(chain.from_iterable(slots), np.int64),
        )


class _Packer:
    def __init__(self) -> None:
        self.nodes: list[tuple[int, ...]] = []
        self.parts: list[tuple[Slots, ...]] = []
        self.spellings: list[Slots] = []

    def add_root(self, expression: Expression) -> int:
        terms = [term for pattern in _patterns(expression) for term in _terms(pattern)]
        self._terms_differ = len(terms) == len(set(terms))
        return self._add(expression, within=None)

    def _add(self, expression: Expression, within: int | None) -> int:
        """`within` is the widest unit inside which every connector above ignores positions."""
        node: tuple[int, ...]
        match expression:
            case Pattern(parts):
                node = (positions.PATTERN, len(self.parts), len(self.parts) + len(parts))
                self.parts += parts
                self.spellings += chain.from_iterable(parts)
            case Either(options):
                if len(options) == 1:
                    return self._add(options[0], within)
                if options:
                    half = len(options) // 2
                    halves = (Either(options[:half]), Either(options[half:]))
                    node = (positions.EITHER, *(self._add(one, within) for one in halves))
                else:
                    node = (positions.PATTERN, 0, 0)
            case Repeated(operand, count):
                node = (positions.REPEATED, self._add(operand, 0), 0, 0, count)
            case Pair(left, right, reach, distance, ordered, negated):
                # Every pair is quadratic in a long paragraph, and needless when any will do.
                loose = reach in (positions.SENTENCE, positions.PARAGRAPH) and not ordered
                sparse = within is None or (loose and reach <= within)
                below = reach if loose and sparse and self._terms_differ else 0
                operands = (self._add(left, below), self._add(right, below))
                node = (positions.PAIR, *operands, reach, distance, ordered, negated, sparse)
        self.nodes.append(node + (0,) * (positions.NODE_WIDTH - len(node)))
        return len(self.nodes) - 1


def _patterns(expression: Expression) -> Iterator[Pattern]:
    match expression:
        case Pattern():
            yield expression
        case Either(options):
            yield from chain.from_iterable(map(_patterns, options))
        case Repeated(operand):
            yield from _patterns(operand)
        case Pair(left, right):
            yield from chain(_patterns(left), _patterns(right))


def _terms(pattern: Pattern) -> set[int]:
    return {term for part in pattern.parts for slots in part for slot in slots for term in slot}


def _bounds(groups: Sequence[Sequence[Any]]) -> Any:
    return np.fromiter(accumulate(map(len, groups), initial=0), np.int64, len(groups) + 1)
