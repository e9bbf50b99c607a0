"""The names of fields, and the fields that hold one value instead of a query."""

import re

from django.utils.translation import gettext as _

from legalsearch.query.dates import read_dates
from legalsearch.query.errors import QueryError, splice
from legalsearch.query.tree import (
    TEXT_FIELDS,
    Attribute,
    Descriptor,
    Everything,
    Member,
    Node,
    any_of,
)
from legalsearch.text.folding import fold

QUOTES = '"“”„'
ALIASES = {
    "title": ("ti", "name", "titulo"),
    "text": ("texto",),
    "headnote": ("sumario",),
    "citation": ("cite",),
    "docket": ("processo",),
    "source": ("court", "tribunal"),
    "type": ("tipo",),
    "language": ("lang",),
    "descriptor": ("desc", "descritor"),
    "date": ("da", "data"),
}
MEMBER_KINDS = ("cites", "citedby", "issue", "id", "missing", "opinion")
# Mostly printed by the app, for its groups and links.
_FURTHER_NAMES = ("indexed", "collection", "folder", "everything", *MEMBER_KINDS)
NAMES = {alias: name for name, aliases in ALIASES.items() for alias in (name, *aliases)} | {
    name: name for name in _FURTHER_NAMES
}
# Before anything else these are ordinary words.
_ONLY_BEFORE = {
    "everything": ("()",),
    "missing": ("(text)", "(date)"),
    "opinion": ("(dissent)", "(concurrence)", "(court)"),
    "issue": ("(@", '("', ":@", ':"'),
}
_LANGUAGES = {"english": "en", "ingles": "en", "portuguese": "pt", "portugues": "pt"}

_MARK = re.compile(r"\s*([#=]?)\s*")
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"|[“„]([^“”"]*+)[“”"]')
_CLOSING = re.compile(r"\s*\)")
_BARE = re.compile(r"\[[^\]()]*\]|[^\s()]+")
_OPEN_RANGE = re.compile(r"\[[\d*/-]++\s++to\s++[\d*/-]++(?!\s*\])", re.IGNORECASE)
_PARENTHESES = re.compile(r"[()]")
_NEEDS_QUOTES = re.compile(rf"[(){QUOTES}]|^[\s#=]|\s$|^s?$")
_EITHER = re.compile(r"\s+(?:or|ou|\|)\s+|\s*,\s*", re.IGNORECASE)


def field_named(written: str, text: str, at: int) -> str | None:
    """The field that this name opens, given that its `(` or `:` stands at `at`."""
    name = NAMES.get(fold(written))
    if name in _ONLY_BEFORE:
        return name if text.startswith(_ONLY_BEFORE[name], at) else None
    if name in _FURTHER_NAMES and text.startswith("(s)", at):
        return None
    return name


def holds_a_query(name: str, text: str, at: int) -> bool:
    whole = name in ("type", "source") and text[at + 1 :].lstrip("( ").startswith("=")
    return name in TEXT_FIELDS and not whole


def read_value(name: str, text: str, start: int, at: int) -> tuple[Node, int]:
    """The field that begins at `start` and has its `(` or `:` at `at`, and where it ends."""
    if name == "everything":
        return Everything(), at + 2
    at += text.startswith(":(", at)
    mark = _MARK.match(text, at + 1)
    assert mark
    first = mark.end()
    quoted = _QUOTED.match(text, first)
    if text[at] == "(":
        closing = quoted and _CLOSING.match(text, quoted.end())
        quoted = quoted if closing else None
        end = closing.end() if closing else _end_of_group(text, at)
        last = end - 1
    elif not quoted and text.startswith(tuple(QUOTES), first):
        raise unclosed_quote(text, first)
    elif name == "date" and (opened := _OPEN_RANGE.match(text, first)):
        mended = splice(text, opened.end(), opened.end(), "]")
        raise QueryError(first + 1, _("this bracket is never closed"), [mended])
    else:
        found = quoted or _BARE.match(text, first)
        last = end = found.end() if found else first
    if quoted:
        first, last = quoted.start() + 1, quoted.end() - 1
    value = text[first:last].replace('""', '"') if quoted else text[first:last].rstrip()
    if not value and not quoted:
        raise QueryError(start + 1, _("this field is empty"), [splice(text, start, end)])
    if name == "date":
        return read_dates(text, first, last), end
    if name in ("descriptor", "indexed"):
        return Descriptor(value, narrower=mark[1] != "#", by_people=name == "indexed"), end
    if name in MEMBER_KINDS:
        return Member(name, value), end
    if name == "language" and not quoted:
        codes = [_LANGUAGES.get(fold(code), code) for code in _EITHER.split(value)]
        return any_of(*(Attribute(name, code) for code in codes)), end
    return Attribute(name, value), end


def written_value(name: str, value: str) -> str:
    """A value as `read_value` will read it back."""
    misread = (name == "language" and (_EITHER.search(value) or fold(value) in _LANGUAGES)) or (
        name == "issue" and not value.startswith("@")
    )
    if misread or _NEEDS_QUOTES.search(value):
        return '"' + value.replace('"', '""') + '"'
    return value


def unclosed_quote(text: str, at: int) -> QueryError:
    rest = text[at + 1 :].rstrip(") ")
    end = at + 1 + len(rest)
    opens = rest and not rest[0].isspace()
    mended = splice(text, end, end, '"') if opens else splice(text, at, at + 1)
    return QueryError(at + 1, _("this quotation mark is never closed"), [mended])


def unclosed_parenthesis(text: str, at: int) -> QueryError:
    missing = max(1, text.count("(") - text.count(")"))
    mended = text.strip() + ")" * missing
    return QueryError(at + 1, _("this parenthesis is never closed"), [mended])


def _end_of_group(text: str, at: int) -> int:
    depth = 0
    for found in _PARENTHESES.finditer(text, at):
        depth += 1 if found[0] == "(" else -1
        if not depth:
            return found.end()
    raise unclosed_parenthesis(text, at)
