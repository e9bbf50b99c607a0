"""From what was typed to a query tree. docs/query.md describes the language."""

from dataclasses import dataclass, field
from itertools import groupby

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from legalsearch.query.errors import LimitError, QueryError
from legalsearch.query.grammar import Grammar
from legalsearch.query.hints import Hint, Respelt, hints_for
from legalsearch.query.lexer import Kind, Style, Token, is_plain, scan, word_token
from legalsearch.query.limits import PRINTED, TYPED, Limits
from legalsearch.query.tree import Everything, Node, Phrase
from legalsearch.text import spellings

__all__ = ["FILLERS", "Hint", "Parsed", "parse"]

FILLERS = frozenset(
    """
    a an the of to in on at by for from with is are was what how when does do
    o os as um uma de da dos das em na nos nas por para com que e ou
    """.split()  # noqa: SIM905
)
_MOST_FAULTS_MENDED = 8


@dataclass(frozen=True, slots=True)
class Parsed:
    tree: Node
    plain: bool = True  # an ordinary sentence, with no search syntax
    set_aside: list[str] = field(default_factory=list)  # fillers, as typed
    hints: list[Hint] = field(default_factory=list)
    typed_order: Phrase | None = None  # documents that hold this rank first


def parse(text: str, *, trusted: bool = False, respelt: Respelt = spellings.english) -> Parsed:
    """Raises QueryError. `trusted` is for text that the app printed: wider limits, no hints."""
    limits = PRINTED if trusted else TYPED
    try:
        return _parse(text, limits, None if trusted else respelt)
    except QueryError as error:
        mended = [query for attempt in error.mended if (query := _runnable(attempt, limits))]
        error.mended = list(dict.fromkeys(mended))
        raise


def _parse(text: str, limits: Limits, respelt: Respelt | None) -> Parsed:
    """Without `respelt` there are no hints."""
    if len(text) > limits.characters:
        most = number_format(limits.characters, force_grouping=True)
        fault = _("a query can have at most %s characters") % most
        raise LimitError(limits.characters + 1, fault)
    tokens = scan(text)
    if not tokens:
        if text.strip():
            raise QueryError(1, _("there is no word to search for"))
        return Parsed(Everything())
    plain = is_plain(tokens)
    if plain:
        tokens = [word_token(t, "not") if t.written.lower() == "not" else t for t in tokens]
    typed_order = _typed_order(tokens)
    fillers = _fillers(tokens) if plain else []
    for filler in fillers:
        filler.node = Everything()
    grammar = Grammar(text, tokens, limits)
    tree = grammar.tree()
    set_aside = list(dict.fromkeys(filler.written for filler in fillers))
    hints = hints_for(grammar, plain, fillers, _runnable, respelt) if respelt else []
    return Parsed(tree, plain, set_aside, hints, typed_order)


def _runnable(query: str, limits: Limits = TYPED) -> str | None:
    """The query with its further faults mended too, so that the click leads to results."""
    for _fault in range(_MOST_FAULTS_MENDED):
        try:
            _parse(query, limits, None)
        except QueryError as error:
            if not error.mended:
                return None
            query = error.mended[0]
        else:
            return query
    return None


def _typed_order(tokens: list[Token]) -> Phrase | None:
    words: list[str] = []
    for token in tokens:
        if isinstance(token.node, Phrase):
            words += token.node.words
        elif token.style is Style.WORD and token.kind is not Kind.NOT:
            words += token.written.lower().split("/")
        else:
            return None
    return Phrase(tuple(words)) if len(tokens) > 1 else None


def _fillers(tokens: list[Token]) -> list[Token]:
    """The words to set aside. Each side of an exclusion keeps them if they are all it has."""
    fillers: list[Token] = []
    for _excludes, group in groupby(tokens, lambda token: token.kind is Kind.NOT):
        side = list(group)
        found = [
            token
            for index, token in enumerate(side)
            if isinstance(token.node, Phrase)
            and token.node.words[0] in FILLERS
            and len(token.node.words) == 1
            and not token.written.isupper()
            and token.written.strip(".?:'’[]").isalpha()
            and all(other.kind is not Kind.OR for other in side[max(index - 1, 0) : index + 2])
        ]
        if len(found) < sum(token.kind is Kind.TERM for token in side):
            fillers += found
    return fillers
