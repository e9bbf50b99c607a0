"""The documents that a researcher names by citation, docket or parties."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from legalsearch.citations import eu_acts, reporters
from legalsearch.citations.graph import graph_of, readable
from legalsearch.citations.keys import docket_key, id_key, squeeze
from legalsearch.citations.opinions import role_of
from legalsearch.citations.parties import Name, by_parties, parties, shortens
from legalsearch.index.view import View
from legalsearch.query import tree
from legalsearch.query.errors import QueryError
from legalsearch.query.parser import parse

_QUOTES = " \"'“”"
_DIGIT = re.compile(r"\d")
_TOO_PLAIN_FOR_A_DOCKET = re.compile(r"\d{1,4}")
_CITING_WORDS = frozenset(["at", "c", "no", "see", "seq", "us", "v", "versus", "vs"])
_ASIDE = re.compile(r"\([^()]*\d{4}\)|\(\w{1,4}\)")  # "(9th Cir. 1999)", "552(b)"
# "1990 TO 1995" and "5 No. 3" have the shape of a citation; so have "10 days 5" and "2 para. 3".
_NO_REPORTER = re.compile(
    r"\d (?:and|or|not|to|e|ou|n[aã]o|n|nos?|art|and not|but not)\.? \d", re.I
)
_REPORTER = re.compile(r"[\[§]|\d [A-Z](?:\w*\.|[A-Z])|(?i:\d (?:u\.? ?s|s\.? ?ct|c\.?f\.?r)[.c ])")


@dataclass(frozen=True)
class Unheld:
    """A typed citation that names no document here."""

    citation: str
    citing: int  # how many documents cite it

    @property
    def query(self) -> tree.Member:
        return tree.Member("cites", self.citation)


class _Typed(NamedTuple):
    written: str
    keys: list[str]  # any of which may be meant
    certain: bool  # that it is meant as a citation


def named_rows(view: View, typed: str) -> list[int]:
    """The most likely first, and among those the newest."""
    ranks, dates = named_ranks(view, typed), view.arrays.date
    return sorted(ranks, key=lambda row: (ranks[row], -dates[row], row))


def named_ranks(view: View, typed: str) -> dict[int, int]:
    """By row, 0 at best: an exact first party counts most, then being the court's own opinion."""
    typed = typed.strip(_QUOTES)
    rows = by_parties(view, typed)
    if _DIGIT.search(typed):
        keys = keys_typed(typed)
        if not _TOO_PLAIN_FOR_A_DOCKET.fullmatch(typed):
            keys.append(docket_key(typed))
        # A citation tells apart the cases that share a name.
        rows = _held(view, keys) or rows

    def rank(row: int) -> int:
        asked, titled = parties(typed), parties(view.arrays.field_text(row, "title"))
        inexact = asked is not None and (not titled or titled[0].words != asked[0].words)
        return 2 * inexact + bool(role_of(view, row))

    return {row: rank(row) for row in rows}


def named_outright(view: View, typed: str) -> list[int]:
    """The named documents, if the line asks for nothing else: no operator and no further word."""
    rows = named_rows(view, typed)
    try:  # In "Brown & Williamson" the sign is part of a name.
        if not rows or not _only_words(parse(typed.replace(" & ", " ")).tree):
            return []
    except QueryError:
        return []
    rest = typed = typed.strip(_QUOTES)
    if _names_one(view, typed):
        return rows
    for citation in _citations(typed):
        rest = rest.replace(citation.written, " ")
    name = Name(_ASIDE.sub(" ", rest))
    words = {word for word in name.words if not _DIGIT.search(word)} - _CITING_WORDS

    def has_the_words(row: int) -> bool:
        title = Name(view.arrays.field_text(row, "title"))
        others = words - name.found_in(title)
        return all(any(shortens(word, whole) for whole in title.words) for word in others)

    return list(filter(has_the_words, rows))


def _only_words(node: tree.Node) -> bool:
    if isinstance(node, tree.And):
        return all(map(_only_words, node.operands))
    return isinstance(node, tree.Phrase)


def names_unknown_parties(view: View, typed: str) -> bool:
    return bool(parties(typed)) and not _DIGIT.search(typed) and not named_rows(view, typed)


def unheld(view: View, typed: str) -> list[Unheld]:
    if not _DIGIT.search(typed):
        return []
    typed = typed.strip(_QUOTES)
    graph = graph_of(view)
    found = {}
    for written, keys, certain in _citations(typed):
        if not _held(view, keys):
            citing = int(readable(view, graph.mentioning(keys)).sum())
            if certain or citing:
                found[keys[0]] = Unheld(written, citing)
    return [] if found and _names_one(view, typed) else list(found.values())


def keys_typed(typed: str) -> list[str]:
    typed = typed.strip(_QUOTES)
    return [*(key for one in _citations(typed) for key in one.keys), *_as_a_name(typed)]


def _as_a_name(typed: str) -> list[str]:
    return [squeeze(typed), id_key(typed, collection=0)]


def _names_one(view: View, typed: str) -> bool:
    """Whether the whole line is some document's citation, id or docket."""
    return bool(_held(view, [*_as_a_name(typed), docket_key(typed)]))


def _citations(typed: str) -> list[_Typed]:
    if keys := eu_acts.possible_keys(typed):
        return [_Typed(typed, keys, any(map(str.isalpha, typed)))]
    acts = [*eu_acts.find(typed, typed=True), *reporters.find_sections(typed, "")]
    found = [_Typed(typed[start:end], [key], True) for start, end, key in acts]
    for start, end, key in reporters.find(typed, typed=True):
        if not _NO_REPORTER.search(written := typed[start:end]):
            found.append(_Typed(written, [key], bool(_REPORTER.search(written))))
    return found


def _held(view: View, keys: Iterable[str]) -> set[int]:
    graph = graph_of(view)
    return {row for key in keys for row in graph.named(key).tolist() if view.can_read(row)}
