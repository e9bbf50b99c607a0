"""Reads lists of provisions: "§§ 1981, 1983", "Articles 87 to 89", "artigos 5, n.º 1, e 8"."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from legalsearch.text.aliases import WIDEST_RANGE, range_end
from legalsearch.text.signs import CODE_NAMES, SHORT_CODE_NAMES

LONGEST_CODE_NAME = 4  # words

_SUBDIVISION = r"""
    \s?\((?:\w{1,3}|[ivx]{4})\)
  | \s+(?:et\s+seq\.?|e\s+seguintes)
  | ,?\s+n\.?[º°]?s\.?\s*\d\d?\b (?:,\s+\d\d?\b)* (?:\s+e\s+\d\d?\b)?
  | ,?\s+(?:n\.?[º°]?\.?|§|par[aá]grafo)\s*(?:\d\d?\b(?:\.?º)?|[uú]nico)
  | ,?\s+(?:al[ií]neas?|als?\.)\s+[a-z]\) (?:(?:,|\s+e)\s+[a-z]\))*
"""
_NUMBER = r"\d{1,6}[a-z]{0,3}(?![^\Wº])"
_ITEM = re.compile(
    rf"""
    (?P<number>{_NUMBER}) (?![,/]\d)
    (?> [-–](?P<last>{_NUMBER})(?![-–.]\d) | (?:[-–.]\w+)*+ )
    (?:\.?[º°](?:-[A-Z]\b)?)?+
    (?!\s(?-i:[A-Z][A-Za-z]{{0,4}}\.\s?[A-Z\d§]|USC|CFR))  # "§§ 1, 2, 26 Stat. 209" ends at 2
    (?:{_SUBDIVISION})*+
    (?P<joint> \s+(?P<until>to|through|a)\s+ | ,?\s+(?:and|or|and/or|&|e|ou)\s+ | ,\s+ )?
    """,
    re.VERBOSE | re.IGNORECASE,
)
_OPENING = re.compile(r"\.?[º°]?s?\.?\s{0,3}")
_ACT = re.compile(
    r"""
    (?:\([A-Za-z, ]{2,20}\)\s*)? (?:n[o.º°s]{0,4}\s*)?
    (?P<number>\d{1,4}) (?:-[A-Z]{1,2})? /\d{1,4} (?:/[A-Za-z]{2,7})?
    (?:\s?[(\[]\d\d?[)\]])?  # a footnote
    (?:,?\s+de\s+\d\d?\s+de\s+\w+)?
    (?P<joint> ,?\s+(?:and|or|e)\s+ | ,\s+ )?
    """,
    re.VERBOSE | re.IGNORECASE,
)
# The words that open a list, and what its numbers are of. Sections are of the code named before.
OPENERS = {
    word: kind
    for kind, words in {
        "": "§§ ss secs sections",
        "art": "arts articles artigos",
        "reg": "regulations regulamentos",
        "dir": "directives directivas diretivas",
        "dec": "decisions decisoes",
        "lei": "leis",
    }.items()
    for word in words.split()
}


class Listed(NamedTuple):
    at: int  # where its number stands in the text
    first: str = ""  # of the range that it closes


def further_down(kind: str, text: str) -> Iterator[Listed]:
    """The numbers after the first, in the text that follows one of the `OPENERS`."""
    pattern = _ITEM if kind in ("", "art") else _ACT
    opening = _OPENING.match(text)
    item = opening and pattern.match(text, opening.end())
    while item:
        read = item.groupdict()
        if read.get("last") and _is_range(item["number"], item["last"]):
            yield Listed(item.start("last"), item["number"])
        following = pattern.match(text, item.end()) if item["joint"] else None
        if following:
            closes = read.get("until") and _is_range(item["number"], following["number"])
            yield Listed(following.start("number"), item["number"] if closes else "")
        item = following


def code_named(before: Sequence[str]) -> list[str]:
    """The name of the code that these words end with, if they do: "42 usc", "cal penal code"."""
    if not before or before[-1] not in CODE_NAMES:
        return []
    longest = 2 if before[-1] in SHORT_CODE_NAMES else LONGEST_CODE_NAME
    return list(takewhile(str.isalnum, before[::-1][:longest]))[::-1]


def _is_range(first: str, last: str) -> bool:
    """Not "2-204" or "2000e-2", which are single sections."""
    return first.isdecimal() and 0 < range_end(first, last) - int(first) <= WIDEST_RANGE
