"""Other readings of a query, each offered in one click."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby, islice
from typing import NamedTuple

from django.utils.translation import gettext as _

from legalsearch.query import citations, fields
from legalsearch.query.grammar import Grammar
from legalsearch.query.lexer import PREFIXES, Kind, Style, Token
from legalsearch.query.tree import Phrase
from legalsearch.text.folding import fold

_TOUCHING = re.compile(r"(?<=[^\W\d]{2})((?:/|\+)(?:\d{1,2}|[sp]))$|(?<=\w{2})([&%|])(?=\w{2})")
_SLASHED_NUMBER = re.compile(r"\d+(?:-\w+)?/\d+\S*")
_WORD = re.compile(r"\w+")

_MOST_SLIPS = 2

Edit = tuple[int, int, str]
Respelt = Callable[[str], str | None]  # a folded word's other spelling


class Hint(NamedTuple):
    message: str
    query: str | None = None
    widens: bool = False  # not worth showing unless it finds more


def hints_for(
    grammar: Grammar,
    plain: bool,
    set_aside: list[Token],
    runnable: Callable[[str], str | None],
    respelt: Respelt,
) -> list[Hint]:
    """An edit that adds syntax may break the query, so `runnable` mends it or gives None."""
    text, tokens = grammar.text, grammar.tokens
    hints = []
    if plain and (edits := _nots(tokens)):
        message = _("“not” was searched for as a word. To exclude what follows it, write NOT.")
        hints.append(Hint(message, runnable(_edited(text, edits))))
    if set_aside and (edits := _ous(tokens, set_aside)):
        message = _("“ou” was set aside. To find either word, write OU.")
        hints.append(Hint(message, runnable(_edited(text, edits))))
    if edits := list(_as_typed(grammar)):
        if any(style is Style.WESTLAW for style, _operands in grammar.runs):
            message = _("A space beside a connector was read as OR. Search for the words as typed.")
        else:
            message = _("Some words were read as operators. Search for the words as typed.")
        hints.append(Hint(message, _edited(text, edits)))
    if edits := list(_as_separate_words(grammar)):
        message = _("Words beside a Lexis connector were read as a phrase. Search for them apart.")
        hints.append(Hint(message, _edited(text, edits)))
    if edits := list(_respellings(grammar, plain, respelt)):
        message = _("Some documents use another spelling.")
        hints.append(Hint(message, runnable(_edited(text, edits)), widens=True))
    slips = (_near_miss(text, token) or _slip(text, token) for token in tokens if token.bare)
    for hint in islice(filter(None, slips), _MOST_SLIPS):
        hints.append(hint._replace(query=hint.query and runnable(hint.query)))
    return hints


def _edited(text: str, edits: list[Edit]) -> str:
    for start, end, replacement in sorted(edits, reverse=True):
        text = text[:start] + replacement + text[end:]
    return text.strip()


def _nots(tokens: list[Token]) -> list[Edit]:
    return [
        (token.start, token.end, "NOT")
        for token, following in zip(tokens, tokens[1:], strict=False)  # noqa: RUF007
        if token.written.lower() == "not" and following.bare and following.written.lower() != "not"
    ]


def _ous(tokens: list[Token], set_aside: list[Token]) -> list[Edit]:
    between_words = {
        token.start
        for before, token, after in zip(tokens, tokens[1:], tokens[2:], strict=False)
        if before.bare and after.bare and after.written.lower() != "ou"
    }
    return [
        (token.start, token.end, "OU")
        for token in set_aside
        if token.written.lower() == "ou" and token.start in between_words
    ]


def _as_typed(grammar: Grammar) -> Iterator[Edit]:
    """Quotes each stretch of words in which an operator word or a space meant something."""
    tokens = grammar.tokens
    if not grammar.runs and all(token.style is None for token in tokens):
        return
    alternatives = {
        operand.start
        for style, operands in grammar.runs
        if style is Style.WESTLAW
        for operand in operands[1:]
    }
    governed = {token.end for token in tokens if token.kind in PREFIXES}
    for wordy, group in groupby(
        tokens,
        lambda token: (token.bare or token.style is Style.WORD) and token.start not in governed,
    ):
        stretch = list(group)
        terms = [index for index, token in enumerate(stretch) if token.kind is Kind.TERM]
        if not wordy or not terms:
            continue
        if len(stretch) < len(tokens):
            stretch = stretch[terms[0] : terms[-1] + 1]
        operators = any(token.kind is not Kind.TERM for token in stretch)
        if operators or any(token.start in alternatives for token in stretch[1:]):
            start, end = stretch[0].start, stretch[-1].end
            yield start, end, f'"{grammar.text[start:end]}"'


def _as_separate_words(grammar: Grammar) -> Iterator[Edit]:
    for style, operands in grammar.runs:
        if style is Style.LEXIS:
            words = [grammar.text[operand.start : operand.end] for operand in operands]
            yield operands[0].start, operands[-1].end, f"({' AND '.join(words)})"


def _respellings(grammar: Grammar, plain: bool, respelt: Respelt) -> Iterator[Edit]:
    """Each term, or the same in its other spelling: "labour", "14th", "pre-empt", "acção"."""
    in_phrases = {one.start for style, run in grammar.runs if style is Style.LEXIS for one in run}
    for token in grammar.tokens:
        if not isinstance(token.node, Phrase) or token.node.exact or token.start in in_phrases:
            continue
        if any(respelt(word.rstrip("!*")) for word in token.node.words):
            other = _WORD.sub(lambda word: respelt(fold(word[0])) or word[0], token.written)
            if other != token.written:
                either = f"{token.written} or {other}" if plain else f"({token.written} OR {other})"
                yield token.start, token.end, either


def _near_miss(text: str, token: Token) -> Hint | None:
    """`titel(roe)`, or `title: roe`."""
    if not text.startswith(("(", ":"), token.end) or text.startswith("(s)", token.end):
        return None
    import difflib

    known = [alias for alias, name in fields.NAMES.items() if name in fields.ALIASES]
    close = difflib.get_close_matches(fold(token.written), known, n=1, cutoff=0.74)
    rest = text[token.end + 1 :].lstrip()
    if not close or not rest:
        return None
    message = _("“%(word)s” was searched for as a word. Did you mean the field %(field)s?")
    return Hint(
        message % {"word": token.written, "field": fields.NAMES[close[0]]},
        (text[: token.start] + close[0] + text[token.end] + rest).strip(),
    )


def _slip(text: str, token: Token) -> Hint | None:
    """Punctuation that made the search narrower than may have been meant."""
    if token.written.isalnum():
        return None
    if found := _TOUCHING.search(token.written):
        message = _("“%s” was read as part of a word. A connector needs a space on each side.")
        apart = f" {found[0]}" + " " * bool(found[2])
        edit = token.start + found.start(), token.start + found.end(), apart
        return Hint(message % found[0], _edited(text, [edit]))
    lead = citations.lead_at(text, token.start)
    if lead and lead["act"] and (number := _SLASHED_NUMBER.match(text, lead.end(), token.end)):
        message = _("A list of several acts may give only the number. Search for %s alone.")
        alone = _edited(text, [(token.start, token.end, number[0])])
        return Hint(message % number[0], alone, widens=True)
    return None
