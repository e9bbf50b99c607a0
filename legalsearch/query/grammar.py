"""Builds the tree from tokens: precedence, and what a space means."""

from dataclasses import dataclass
from functools import reduce
from itertools import groupby, product
from math import prod

from django.utils.translation import gettext as _

from legalsearch.query import citations, fields
from legalsearch.query.errors import LimitError, QueryError, splice
from legalsearch.query.lexer import OPERAND_STARTS, Kind, Style, Token
from legalsearch.query.limits import PRINTED, Limits, too_deep
from legalsearch.query.tree import (
    And,
    AtLeast,
    Everything,
    Field,
    Near,
    Node,
    Not,
    Or,
    Phrase,
    Quorum,
    Unit,
    Window,
    all_of,
    any_of,
)
from legalsearch.query.walk import children, leaves

_JOINS_A_RUN = (Kind.TERM, Kind.OPEN)
_LONGEST_CHAIN_OF_EXCLUSIONS = 5


@dataclass(slots=True)
class Operand:
    node: Node
    start: int
    end: int
    excluded: bool = False  # `-x`

    def whole(self) -> Node:
        return Not(Everything(), self.node) if self.excluded else self.node


class Grammar:
    """One pass over the tokens, loosest operator first."""

    def __init__(self, text: str, tokens: list[Token], limits: Limits) -> None:
        self.text = text
        self.tokens = tokens
        self.limits = limits
        self.at = 0
        self.level = 0
        self.terms = 0
        self.in_field = False
        self.run_reached = -1  # the token after the last term or group that stood in a run
        self.closers = self._pair_parentheses()
        # The runs that were read as a phrase (Lexis) or as OR (Westlaw).
        self.runs: list[tuple[Style, list[Operand]]] = []

    def tree(self) -> Node:
        if all(token.kind is Kind.TERM for token in self.tokens):  # most queries
            return all_of(*(token.node for token in self.tokens))
        tree = self._exclusions(None)
        if len(self.tokens) > self.limits.depth and _depth(tree) > self.limits.depth:
            raise too_deep(0, self.limits.levels)
        return tree

    def _pair_parentheses(self) -> dict[int, int]:
        closers, opened = {}, []
        for index, token in enumerate(self.tokens):
            if token.kind is Kind.OPEN:
                opened.append(index)
                if len(opened) > self.limits.levels:
                    raise too_deep(token.start, self.limits.levels)
            elif token.kind is Kind.CLOSE:
                if not opened:
                    raise self._without(token, _("this parenthesis was never opened"))
                closers[opened.pop()] = index
        if opened:
            raise fields.unclosed_parenthesis(self.text, self.tokens[opened[0]].start)
        return closers

    def _kind(self, index: int) -> Kind | None:
        return self.tokens[index].kind if 0 <= index < len(self.tokens) else None

    def _take(self) -> Token:
        self.at += 1
        return self.tokens[self.at - 1]

    def _without(self, token: Token, fault: str) -> QueryError:
        return QueryError(token.start + 1, fault, [splice(self.text, token.start, token.end)])

    def _exclusions(self, beside: Style | None) -> Node:
        """`beside` is how the connectors beside this group read a run that fills it."""
        kept = Everything() if self._kind(self.at) is Kind.NOT else self._conjunction(beside)
        excluded = []
        while self._kind(self.at) is Kind.NOT:
            self.at += 1
            excluded.append(self._conjunction(None))
        return _without_each(kept, excluded)

    def _conjunction(self, beside: Style | None) -> Node:
        operands = [self._proximity(beside)]
        while (kind := self._kind(self.at)) is Kind.AND or kind in OPERAND_STARTS:
            self.at += kind is Kind.AND
            operands.append(self._proximity(None))
        kept = all_of(*(operand.node for operand in operands if not operand.excluded))
        return _without_each(kept, [operand.node for operand in operands if operand.excluded])

    def _proximity(self, beside: Style | None) -> Operand:
        operands = [self._alternatives(beside)]
        connectors = []
        while self._kind(self.at) is Kind.NEAR:
            connectors.append(self._take())
            if len(connectors) > self.limits.levels:
                raise too_deep(connectors[-1].start, self.limits.levels)
            operands.append(self._alternatives(None))
        while connectors:
            index = min(range(len(connectors)), key=lambda each: _looseness(connectors[each]))
            left, right = operands[index : index + 2]
            node = self._near(left, connectors.pop(index), right)
            operands[index : index + 2] = [Operand(node, left.start, right.end)]
        return operands[0]

    def _alternatives(self, beside: Style | None) -> Operand:
        operands = self._run(beside)
        while self._kind(self.at) is Kind.OR:
            self.at += 1
            operands += self._run(None)
        if len(operands) == 1:
            return operands[0]
        node = Or(tuple(operand.whole() for operand in operands))
        return Operand(node, operands[0].start, operands[-1].end)

    def _run(self, beside: Style | None) -> list[Operand]:
        """The next operand; or a whole run, if its connectors make it alternatives or a phrase."""
        first = self.at
        # A run joined by AND is read one operand a call, and decided at its first.
        if self._kind(first) not in _JOINS_A_RUN or first == self.run_reached:
            return [self._operand(None)]
        end, members = first, 0
        while self._kind(end) in _JOINS_A_RUN:
            end = self.closers.get(end, end) + 1
            members += 1
        fills = self._kind(first - 1) is Kind.OPEN and self._kind(end) is Kind.CLOSE
        style = beside if fills else self._style_between(first - 1, end)
        if members == 1 or style is None:
            return [self._operand(style if members == 1 else None)]
        operands = []
        while self.at < end:
            token = self.tokens[self.at]
            if style is Style.LEXIS and not isinstance(token.node, Phrase):
                fault = _("beside a Lexis connector these words are a phrase, which holds no group")
                mended = splice(self.text, *self._gap_beside(first), " AND ")
                raise QueryError(token.start + 1, fault, [mended])
            operands.append(self._operand(None))
        self.runs.append((style, operands))
        if style is Style.WESTLAW:
            return list(operands)
        return [Operand(_phrase_of(operands), operands[0].start, operands[-1].end)]

    def _gap_beside(self, first_of_run: int) -> tuple[int, int]:
        """The space between the group at hand and its neighbour in the run."""
        before = self.at - 1 if self.at > first_of_run else self.closers.get(self.at, self.at)
        return self.tokens[before].end, self.tokens[before + 1].start

    def _style_between(self, before: int, after: int) -> Style | None:
        styles = [self.tokens[index].style for index in (before, after) if self._kind(index)]
        if Style.LEXIS in styles:
            return Style.LEXIS
        return Style.WESTLAW if Style.WESTLAW in styles else None

    def _operand(self, beside: Style | None) -> Operand:
        if self._kind(self.at) in _JOINS_A_RUN:
            if beside is None and self._kind(self.at) is Kind.OPEN:
                beside = self._style_between(self.at - 1, self.closers[self.at] + 1)
            operand = self._unit(beside)
            self.run_reached = self.at
            return operand
        if self._kind(self.at) is not Kind.NOT:
            return self._unit(None)
        token = self._take()
        self._descend(token)
        node = self._conjunction(None)
        self.level -= 1
        return Operand(Not(Everything(), node), token.start, self.tokens[self.at - 1].end)

    def _descend(self, token: Token) -> None:
        self.level += 1
        if self.level > 2 * self.limits.levels:
            raise too_deep(token.start, self.limits.levels)

    def _unit(self, beside: Style | None) -> Operand:
        if self._kind(self.at) not in OPERAND_STARTS:
            raise self._missing_operand()
        token = self._take()
        if token.kind in (Kind.FIELD, Kind.VALUE) and self.in_field and self.limits is not PRINTED:
            raise QueryError(token.start + 1, _("a field cannot stand inside another field"))
        if token.kind in (Kind.TERM, Kind.VALUE):
            self.terms += 1
            return Operand(token.node, token.start, token.end)
        self._descend(token)
        if token.kind is Kind.OPEN:
            node = self._exclusions(beside)
            self.at += 1
        elif token.kind is Kind.FIELD:
            outer, self.in_field = self.in_field, True
            node = Field(token.name, self._unit(None).whole())
            self.in_field = outer
        elif token.kind is Kind.AT_LEAST:
            node = self._at_least(token)
        elif token.kind is Kind.QUORUM:
            node = self._quorum(token)
        else:
            node = self._unit(None).whole()
        self.level -= 1
        return Operand(node, token.start, self.tokens[self.at - 1].end, token.kind is Kind.MINUS)

    def _missing_operand(self) -> QueryError:
        previous = self.tokens[self.at - 1] if self.at else None
        if previous and previous.kind is Kind.OPEN and self._kind(self.at) is Kind.CLOSE:
            governed = self._kind(self.at - 2) in (Kind.FIELD, Kind.AT_LEAST, Kind.QUORUM)
            start = self.tokens[self.at - 1 - governed].start
            mended = splice(self.text, start, self.tokens[self.at].end)
            return QueryError(previous.start + 1, _("these parentheses are empty"), [mended])
        if previous and previous.kind is not Kind.OPEN:
            token, fault = previous, _("`%s` needs something after it")
        else:
            token, fault = self.tokens[self.at], _("`%s` needs something before it")
        error = self._without(token, fault % token.written)
        if token.style is Style.WORD and not error.mended[0]:
            error.mended = [f'"{token.written}"']
        return error

    def _at_least(self, token: Token) -> Node:
        operand = self._unit(None)
        if _is_countable(operand.node):
            return AtLeast(token.number, operand.node)
        inner = self.text[operand.start + 1 : operand.end - 1]
        choices = [f'("{inner}")', f"({' OR '.join(inner.split())})"]
        only_words = all(word.isalpha() and word.islower() for word in inner.split())
        raise QueryError(
            operand.start + 2,
            _("`%s` counts a word, a phrase, or several of them joined by OR") % token.written,
            [splice(self.text, operand.start, operand.end, each) for each in choices if only_words],
        )

    def _quorum(self, token: Token) -> Node:
        self.at += 1
        operands = [self._unit(None).whole()]
        while self._kind(self.at) in OPERAND_STARTS:
            operands.append(self._unit(None).whole())
        after = self._take()
        if after.kind is not Kind.CLOSE:
            fault = _("`%s` takes a list with only spaces between") % token.written
            raise self._without(after, fault)
        return Quorum(token.number, tuple(operands))

    def _near(self, left: Operand, connector: Token, right: Operand) -> Node:
        """`a /s (b AND c)` becomes `(a /s b) AND (a /s c)`, so no engine meets AND in a Near."""
        if connector.negated and connector.ordered and self.limits is not PRINTED:
            unordered = "NOT /" + connector.written.replace("+", "/").rpartition("/")[2]
            raise QueryError(
                connector.start + 1,
                _("NOT can stand only before a connector that ignores order"),
                [splice(self.text, connector.start, connector.end, unordered)],
            )
        lefts, rights = (self._conjuncts(side.whole(), side, connector) for side in (left, right))
        if len(lefts) * len(rights) > 1:
            self._spend(_size(lefts) * (len(rights) - 1), connector)
            self._spend(_size(rights) * (len(lefts) - 1), connector)
        how = connector.unit, connector.number, connector.ordered, connector.negated
        return all_of(*(Near(one, other, *how) for one, other in product(lefts, rights)))

    def _conjuncts(self, node: Node, side: Operand, connector: Token) -> list[Node]:
        """Operands with no AND inside that, joined by AND, mean the same as `node`."""
        if isinstance(node, Phrase | Near | Window):
            return [node]
        if not isinstance(node, And | Or):
            raise QueryError(
                side.start + 1,
                _("an exclusion, a field or atleast cannot stand beside `%s`") % connector.written,
                [splice(self.text, connector.start, connector.end, "AND")],
            )
        each = [self._conjuncts(operand, side, connector) for operand in node.operands]
        if isinstance(node, And):
            return [conjunct for conjuncts in each for conjunct in conjuncts]
        if (choices := prod(map(len, each))) > 1:
            self._spend((choices - 1) * sum(_size(part) // len(part) for part in each), connector)
        return [any_of(*choice) for choice in product(*each)]

    def _spend(self, terms: int, connector: Token) -> None:
        self.terms += terms
        if self.terms > self.limits.terms:
            fault = _("with AND inside its connectors, this query unfolds to more than %d terms")
            raise LimitError(connector.start + 1, fault % self.limits.terms)


def _looseness(connector: Token) -> tuple[int, int, bool]:
    return connector.unit, connector.number, not connector.ordered


def _without_each(kept: Node, excluded: list[Node]) -> Node:
    if len(excluded) > _LONGEST_CHAIN_OF_EXCLUSIONS:
        return Not(kept, Or(tuple(excluded)))  # The same set, without a level for each.
    return reduce(Not, excluded, kept)


def _phrase_of(operands: list[Operand]) -> Node:
    """A phrase is exact as a whole, so one with `#` on some words becomes a chain of `+1`."""
    phrases = [operand.node for operand in operands if isinstance(operand.node, Phrase)]
    stretches: list[Node] = [
        Phrase(citations.normalise([word for phrase in group for word in phrase.words]), exact)
        for exact, group in groupby(phrases, lambda phrase: phrase.exact)
    ]
    return reduce(lambda left, right: Near(left, right, Unit.WORD, 1, ordered=True), stretches)


def _is_countable(node: Node) -> bool:
    return isinstance(node, Phrase) or (
        isinstance(node, Or) and all(map(_is_countable, node.operands))
    )


def _size(nodes: list[Node]) -> int:
    return sum(1 for node in nodes for _leaf in leaves(node))


def _depth(tree: Node) -> int:
    depth, level = 0, [tree]
    while level := [child for node in level for child in children(node)]:
        depth += 1
    return depth
