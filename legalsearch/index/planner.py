"""Turns a query tree into a plan, for one viewer."""

from collections.abc import Iterator
from datetime import date
from itertools import chain, product
from math import prod
from typing import TYPE_CHECKING

from django.utils.translation import gettext as _

from legalsearch.errors import UserError
from legalsearch.index import members, plan, positions
from legalsearch.index.lexicon import term, word_of
from legalsearch.index.plan import NOTHING, Plan, Slot, every, some
from legalsearch.index.programs import Either, Expression, Pair, Pattern, Program, Repeated, Slots
from legalsearch.index.writer import date_number
from legalsearch.query import tree, variants
from legalsearch.query.tree import DEFAULT_FIELDS, Node

if TYPE_CHECKING:
    from legalsearch.index.view import View

MOST_WILDCARD_WORDS = 5_000
MOST_COMBINATIONS = 64
# A phrase that can be spelt in more ways than this goes to the position check.
_MOST_SPELLINGS = 16

Fields = tuple[str, ...]


class Planner:
    def __init__(self, view: "View") -> None:
        self._view = view
        self._lexicon = view.arrays.lexicon
        self._phrases: dict[tree.Phrase, Expression] = {}

    def plan(self, node: Node, fields: Fields = DEFAULT_FIELDS) -> Plan:
        match node:
            case tree.Descriptor(label, narrower, by_people):
                numbers = self._view.require_concepts(label)
                return plan.Concepts(tuple(numbers), narrower, by_people) if numbers else NOTHING
            case tree.Everything():
                return plan.EVERYTHING
            case tree.And(operands):
                return every(*(self.plan(operand, fields) for operand in operands))
            case tree.Or(operands):
                return some(*(self.plan(operand, fields) for operand in operands))
            case tree.Quorum(count, operands):
                return some(*(self.plan(operand, fields) for operand in operands), least=count)
            case tree.Not(include, exclude):
                return plan.Without(self.plan(include, fields), self.plan(exclude, fields))
            case tree.Field(name, operand):
                return self.plan(operand, (name,))
            case tree.Dates(first, last):
                return plan.Period(date_number(first or date.min), date_number(last or date.max))
            case tree.Attribute(name, value):
                return plan.Values(name, tuple(self._view.codes(name, value)))
            case tree.Member(kind, key):
                return plan.Listed(members.rows(self._view, kind, key))
        return every(*(self._exactly(one, fields) for one in self._expressions(node)))

    def highlights(self, node: Node) -> Program:
        """What to mark in a hit: every phrase and connector that the query asks for."""
        return Program(list(dict.fromkeys(self._wanted(node, DEFAULT_FIELDS))))

    def _wanted(self, node: Node, fields: Fields) -> Iterator[tuple[Expression, Fields]]:
        match node:
            case tree.Or(operands):
                # Alternatives are one thing asked for, however many of them a passage holds.
                phrases = tuple(one for one in operands if isinstance(one, tree.Phrase))
                if phrases:
                    yield self._expressions(tree.Or(phrases))[0], fields
                for operand in operands:
                    if not isinstance(operand, tree.Phrase):
                        yield from self._wanted(operand, fields)
            case tree.And(operands) | tree.Quorum(_, operands):
                for operand in operands:
                    yield from self._wanted(operand, fields)
            case tree.Not(include):
                yield from self._wanted(include, fields)
            case tree.Field(name, operand):
                yield from self._wanted(operand, (name,))
            case tree.Phrase() | tree.Near() | tree.Window() | tree.AtLeast():
                yield from ((expression, fields) for expression in self._expressions(node))

    def _expressions(self, node: Node) -> list[Expression]:
        """Expressions that must all match, since `a /s (b AND c)` is `(a /s b) AND (a /s c)`."""
        match node:
            case tree.Phrase():
                if node not in self._phrases:
                    patterns = (self._pattern(node, one) for one in self._lexicon.languages)
                    self._phrases[node] = _either(*filter(None, patterns))
                return [self._phrases[node]]
            case tree.And(operands):
                return [one for operand in operands for one in self._expressions(operand)]
            case tree.Or(operands):
                return [_either(*options) for options in self._combinations(operands)]
            case tree.Near(left, right, unit, distance, ordered, negated):
                return [
                    Pair(one, other, int(unit), 0 if unit else distance, ordered, negated)
                    for one, other in self._combinations((left, right))
                ]
            case tree.Window(operands, width):
                joined, *others = (self._expressions(operand)[0] for operand in operands)
                for other in others:
                    joined = Pair(joined, other, positions.WIDTH, width)
                return [joined]
            case tree.AtLeast(count, operand):
                return [Repeated(one, count) for one in self._expressions(operand)]
        raise UserError(_("Only words, phrases and their groups can stand beside a connector."))

    def _combinations(self, operands: tuple[Node, ...]) -> Iterator[tuple[Expression, ...]]:
        choices = [self._expressions(operand) for operand in operands]
        if prod(map(len, choices)) > MOST_COMBINATIONS:
            message = _("The ANDs inside these connectors make more than %(limit)d combinations.")
            raise UserError(message % {"limit": MOST_COMBINATIONS})
        return product(*choices)

    def _pattern(self, phrase: tree.Phrase, language: str) -> Pattern | None:
        parts = []
        for part in variants.parts(phrase, language):
            spellings = (tuple(self._slot(slot, language) for slot in one) for one in part)
            parts.append(tuple(spelling for spelling in spellings if all(spelling)))
            if not parts[-1]:
                return None
        return Pattern(tuple(part for part in parts if part != ((),)))

    def _slot(self, slot: variants.Slot, language: str) -> Slot:
        if not isinstance(slot, variants.Wildcard):
            return self._held(self._lexicon.answering_to([term(language, word) for word in slot]))
        starting = self._lexicon.starting_with(language, slot.prefix)
        found = self._held([one for one in starting if slot.pattern.fullmatch(word_of(one))])
        if len(found) > MOST_WILDCARD_WORDS:
            message = _("%(word)s stands for more than %(limit)d words. Type more of its letters.")
            raise UserError(message % {"word": slot.written, "limit": MOST_WILDCARD_WORDS})
        return found

    def _held(self, terms: list[str]) -> Slot:
        """A slot's size decides limits and scoring, so private words must not add to it."""
        numbers, view = self._lexicon.numbers, self._view
        found = [numbers[one] for one in terms if one in numbers]
        if view.total < len(view.arrays.rows) or len(found) > MOST_WILDCARD_WORDS:
            found = [number for number in found if view.term_counts[number]]
        return tuple(sorted(found))

    def _exactly(self, expression: Expression, fields: Fields) -> Plan:
        if isinstance(expression, Either):
            return some(*(self._exactly(option, fields) for option in expression.options))
        if isinstance(expression, Pattern) and prod(map(len, expression.parts)) <= _MOST_SPELLINGS:
            spellings = [tuple(chain(*choice)) for choice in product(*expression.parts)]
            exact = self._view.searcher.finds_exactly
            found = [plan.Words(fields, slots) for slots in spellings if slots and exact(slots)]
            others = [slots for slots in spellings if not exact(slots)]
            return some(*found, *([_checked(Pattern((tuple(others),)), fields)] if others else []))
        return _checked(expression, fields)


def _checked(expression: Expression, fields: Fields) -> Plan:
    candidates = _candidates(expression, fields)
    if candidates is NOTHING:
        return NOTHING
    return plan.Checked(candidates, Program([(expression, fields)]))


def _either(*options: Expression) -> Expression:
    """Single words share one slot, which is both quicker and scored as one word."""
    terms: set[int] = set()
    others: list[Expression] = []
    for option in chain(*(one.options if isinstance(one, Either) else [one] for one in options)):
        match option:
            case Pattern((((slot,),),)):
                terms.update(slot)
            case _:
                others.append(option)
    if terms:
        others.append(Pattern((((tuple(sorted(terms)),),),)))
    return others[0] if len(others) == 1 else Either(tuple(others))


def _candidates(expression: Expression, fields: Fields) -> Plan:
    def all_words(slots: Slots) -> Plan:
        return every(*(plan.Words(fields, (slot,)) for slot in slots))

    match expression:
        case Pattern(parts):
            required = dict.fromkeys(part for part in parts if all(part))
            return every(*(some(*map(all_words, part)) for part in required))
        case Either(options):
            return some(*(_candidates(option, fields) for option in options))
        case Repeated(operand) | Pair(operand, negated=True):
            return _candidates(operand, fields)
        case Pair(left, right):
            return every(_candidates(left, fields), _candidates(right, fields))
