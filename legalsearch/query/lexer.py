"""Cuts a query into terms, connectors and parentheses, each of which remembers its place."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from django.utils.translation import gettext as _

from legalsearch.query import citations, fields
from legalsearch.query.errors import QueryError, splice
from legalsearch.query.fields import QUOTES
from legalsearch.query.limits import number_at
from legalsearch.query.tree import Everything, Near, Node, Phrase, Unit, Window
from legalsearch.query.words import HYPHENS, has_wildcard, read_words


class Kind(Enum):
    TERM = auto()  # a word, phrase or citation
    VALUE = auto()  # a whole `date(...)`, `descriptor(...)` or the like
    FIELD = auto()  # this and the next three govern the operand that follows
    AT_LEAST = auto()
    QUORUM = auto()
    MINUS = auto()
    OPEN = auto()
    CLOSE = auto()
    OR = auto()
    NEAR = auto()
    AND = auto()
    NOT = auto()


class Style(Enum):
    """Whose spelling a connector has, which decides what the spaces beside it mean."""

    WORD = auto()
    WESTLAW = auto()
    LEXIS = auto()


@dataclass(slots=True)
class Token:
    kind: Kind
    start: int
    end: int
    written: str
    node: Node = Everything()  # noqa: RUF009 (frozen)
    name: str = ""  # of a field
    number: int = 0  # the n or N
    unit: Unit = Unit.WORD
    ordered: bool = False
    negated: bool = False
    style: Style | None = None
    bare: bool = False  # a term with no quotes and no `#`


_WORD_OPERATORS = {"or": Kind.OR, "and/or": Kind.OR, "and": Kind.AND, "not": Kind.NOT}
_CAPITAL_OPERATORS = {"OU": Kind.OR, "E/OU": Kind.OR} | dict.fromkeys(
    ("NÃO", "NA\u0303O", "NAO"), Kind.NOT
)
_SYMBOLS = {"|": (Kind.OR, None), "&": (Kind.AND, Style.WESTLAW), "%": (Kind.NOT, Style.WESTLAW)}
_CONNECTOR = re.compile(r"(?:(w|near|pre)?/|\+)(?:([0-9]+)|(s|sent|p|para)|n)", re.I | re.A)
_COUNTED = re.compile(r"(atleast|any)([0-9]*)(?=\()", re.I | re.A)
_NAME = re.compile(r"[^\W\d_]+(?=\(|:(?![^\s:]*:\w))")
_GAP = re.compile(r"(?:[\s,;—…]|-{2,})*")
_UNBROKEN = rf"(?:[^\s(),;—…{QUOTES}-]|-(?!-)|(?<=\d),(?=\d))"
_CHUNK = re.compile(rf"{_UNBROKEN}++")
_SUBSECTIONS = re.compile(rf"(?:\(\w{{1,6}}\){_UNBROKEN}*+)++")
_INITIALS = re.compile(r"[A-UW-Z]\.(?: [A-Z]\.(?![^\W\d]))+")
_DOTTED = re.compile(r"#?[^\W\d](?:\. ?[^\W\d]){2,}\.?")
_PHRASE = re.compile(rf"#?[{QUOTES}]([^{QUOTES}]*)[{QUOTES}](?:~([0-9]*))?")
_OPERAND_START = re.compile(rf"[\w§#(\[{QUOTES}]")
_DIGIT = re.compile(r"\d")
_MAY_CITE = re.compile(r"\d|[IVX]\b")

OPERAND_STARTS = (
    Kind.TERM,
    Kind.OPEN,
    Kind.VALUE,
    Kind.FIELD,
    Kind.MINUS,
    Kind.AT_LEAST,
    Kind.QUORUM,
)
OPERAND_ENDS = (Kind.TERM, Kind.CLOSE, Kind.VALUE)
PREFIXES = (Kind.FIELD, Kind.MINUS, Kind.AT_LEAST, Kind.QUORUM)


def scan(text: str) -> list[Token]:
    tokens: list[Token] = []
    may_cite = bool(_MAY_CITE.search(text))
    at = 0
    while (at := _end(_GAP, text, at)) < len(text):
        governed = bool(tokens) and tokens[-1].kind in PREFIXES and tokens[-1].end == at
        token, at = _token_at(text, at, may_cite, governed)
        if token:
            tokens.append(token)
    return _with_compound_operators(text, tokens)


def word_token(token: Token, word: str) -> Token:
    """An operator taken as the word it is spelt with."""
    return Token(Kind.TERM, token.start, token.end, token.written, Phrase((word,)), bare=True)


def _end(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.match(text, at)
    return found.end() if found else at


def _token_at(text: str, at: int, may_cite: bool, governed: bool) -> tuple[Token | None, int]:
    """The token that starts here, or None for mere punctuation, and where to read on."""
    character = text[at]
    if text.startswith("(s)", at) and text[at - 1 : at].isalpha() and not governed:
        return None, at + len("(s)")  # "petitioner(s)": the plural is found anyway.
    if character == ")" and citations.closes_point(text, at):
        return None, at + 1
    if character in "()":
        return Token(Kind.OPEN if character == "(" else Kind.CLOSE, at, at + 1, character), at + 1
    if character in HYPHENS and _excludes(text, at):
        return Token(Kind.MINUS, at, at + 1, character), at + 1
    if character in QUOTES or (character == "#" and text.startswith(tuple(QUOTES), at + 1)):
        phrase = _phrase(text, at)
        return phrase, phrase.end
    if may_cite and (lead := citations.lead_at(text, at + (character == "#"))):
        end = citations.end_after(lead, _chunk_end(text, lead.end()))
        return _term(text, at, end), citations.past_following(text, end)
    end = _chunk_end(text, at)
    token = (
        _named(text, at, end)
        or (None if governed else _operator(text, at, end))
        or _term(text, at, max(end, _end(_INITIALS, text, at)))
    )
    return token, token.end if token else end


def _excludes(text: str, at: int) -> bool:
    apart = at == 0 or text[at - 1].isspace() or text[at - 1] in "(,;"
    return apart and bool(_OPERAND_START.match(text, at + 1))


def _chunk_end(text: str, at: int) -> int:
    end = _end(_CHUNK, text, at)
    numbered = text.startswith("(", end) and _DIGIT.search(text, at, end)
    if numbered and not _CONNECTOR.fullmatch(text, at, end):
        return _end(_SUBSECTIONS, text, end)
    return end


def _named(text: str, at: int, chunk_end: int) -> Token | None:
    """A field, `atleastN` or `anyN`; or the word before a colon that opens no field."""
    if text[at:chunk_end].isalpha() and not text.startswith("(", chunk_end):
        return None
    if (counted := _COUNTED.match(text, at)) and counted[2]:
        kind = Kind.AT_LEAST if counted[1].lower() == "atleast" else Kind.QUORUM
        return Token(kind, at, counted.end(), counted[0], number=number_at(text, *counted.span(2)))
    found = _NAME.match(text, at)
    if not found:
        return None
    after = found.end()
    colon = text[after] == ":"
    name = fields.field_named(found[0], text, after)
    if not name or (colon and not text[after + 1 : after + 2].strip(") \t\r\n\xa0")):
        return _term(text, at, after) if colon else None
    if fields.holds_a_query(name, text, after):
        return Token(Kind.FIELD, at, after + colon, text[at : after + colon], name=name)
    node, end = fields.read_value(name, text, at, after)
    return Token(Kind.VALUE, at, end, text[at:end], node)


def _operator(text: str, start: int, end: int) -> Token | None:
    written = text[start:end]
    if kind := _WORD_OPERATORS.get(written.lower()) or _CAPITAL_OPERATORS.get(written):
        return Token(kind, start, end, written, style=Style.WORD)
    if written.isalnum():
        return None
    if written[0] in _SYMBOLS and written in (written[0], written[0] * 2):
        kind, style = _SYMBOLS[written[0]]
        return Token(kind, start, end, written, style=style)
    found = _CONNECTOR.fullmatch(text, start, end)
    if not found:
        return None
    token = Token(Kind.NEAR, start, end, written)
    token.style = Style.LEXIS if found[1] else Style.WESTLAW
    token.ordered = written[0] in "+pP"
    if found[2]:
        token.number = number_at(text, *found.span(2))
    elif found[3]:
        token.unit = Unit.SENTENCE if found[3][0] in "sS" else Unit.PARAGRAPH
    else:
        fault = _("put a number of words in place of the n")
        raise QueryError(start + 1, fault, [splice(text, end - 1, end, "5")])
    return token


def _term(text: str, start: int, end: int) -> Token | None:
    words = read_words(text, start, end)
    if not words:
        return None
    written = text[start:end]
    marked = written[0] == "#"
    # A dotted abbreviation has no other forms: A.I.D. is not "aids".
    exact = marked or ("." in written and len(words) == 1 and bool(_DOTTED.fullmatch(written)))
    node = Phrase(citations.normalise(words) if len(words) > 1 else (words[0],), exact)
    return Token(Kind.TERM, start, end, written, node, bare=not marked)


def _phrase(text: str, at: int) -> Token:
    exact = text[at] == "#"
    found = _PHRASE.match(text, at)
    if not found:
        raise fields.unclosed_quote(text, at + exact)
    words = read_words(text, *found.span(1))
    if not words:
        fault = _("there is no word between these quotation marks")
        raise QueryError(at + 1, fault, [splice(text, at, found.end())])
    if found[2] == "":
        fault = _("`~` needs a number of words after it")
        raise QueryError(found.end(), fault, [splice(text, found.end(), found.end(), "5")])
    distance = number_at(text, *found.span(2)) if found[2] else 0
    node: Node
    if not distance or len(words) == 1:
        node = Phrase(citations.normalise(words), exact)
    elif len(words) == 2:
        node = Near(Phrase((words[0],), exact), Phrase((words[1],), exact), Unit.WORD, distance)
    else:
        operands = tuple(Phrase((word,), exact) for word in words)
        node = Window(operands, distance + further_words(operands))
    return Token(Kind.TERM, at, found.end(), found[0], node)


def further_words(operands: tuple[Phrase, ...]) -> int:
    """By how much the window of `"a b c"~n` is wider than n."""
    return sum(1 + word.count("-") for operand in operands for word in operand.words) - 2


def _with_compound_operators(text: str, tokens: list[Token]) -> list[Token]:
    """Joins `but not`, `and not`, `E NÃO` and `not w/5`, and decides what each `E` is."""
    joined: list[Token] = []
    for index, token in enumerate(tokens):
        previous = joined[-1] if joined else None
        if previous is None or previous.kind in PREFIXES:
            pass
        elif token.written == "E" and previous.kind in OPERAND_ENDS:
            following = tokens[index + 1] if index + 1 < len(tokens) else None
            if following and (following.kind in OPERAND_STARTS or _is_nao(following)):
                token = Token(Kind.AND, token.start, token.end, "E", style=Style.WORD)
        elif _is_lone_not(token) and _leads_not(previous, joined):
            token.style = previous.style or Style.WORD
            _absorb(text, joined.pop(), token)
        elif token.kind is Kind.NEAR and _is_lone_not(previous):
            token.negated = True
            _absorb(text, joined.pop(), token)
        joined.append(token)
    return joined


def _is_lone_not(token: Token) -> bool:
    return token.kind is Kind.NOT and (token.written.lower() == "not" or _is_nao(token))


def _is_nao(token: Token) -> bool:
    return _CAPITAL_OPERATORS.get(token.written) is Kind.NOT


def _leads_not(previous: Token, joined: list[Token]) -> bool:
    governed = len(joined) > 1 and joined[-2].kind in PREFIXES
    return previous.kind is Kind.AND or (previous.written.lower() == "but" and not governed)


def _absorb(text: str, previous: Token, token: Token) -> None:
    token.start = previous.start
    token.written = text[token.start : token.end]


def is_plain(tokens: list[Token]) -> bool:
    """Whether this is an ordinary sentence, with no sign of search syntax."""
    for token in tokens:
        if token.kind is Kind.TERM:
            if not token.bare or (
                isinstance(token.node, Phrase) and any(map(has_wildcard, token.node.words))
            ):
                return False
        elif token.style is not Style.WORD or any(map(str.isupper, token.written.split())):
            return False
    return True
