"""Provisions that a text cites further down a list: "§§ 1981, 1983", "Articles 87 and 88".

Only punctuation tells such a list from "§ 5 (1983)", and a phrase sees none. So the phrase stays
exact, and a turn offers these documents beside it.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from django.utils.translation import gettext as _

from legalsearch.errors import UserError
from legalsearch.index.arrays import Rows
from legalsearch.index.view import View
from legalsearch.query import tree
from legalsearch.query.citations import CODE_NAMES, is_number
from legalsearch.query.tree import Node, Phrase
from legalsearch.query.walk import leaves

_REACH = 30  # words from the sign to the number
_NUMBER = r"\d[\w.–-]{0,12}+°?(?:\s?\(\w{1,4}\)){0,4}+"
_TAIL = r"(?:\set\sseq\.?|,?\sn\.?[º°]?\.?\s?\d{1,2})?+"
_JOINT = r"(?:,?\s(?:and|or|&|to|through|e|ou)\s|,\s)"
_EARLIER = rf"\.?[º°]?s?\.?\s{{0,2}}(?:{_NUMBER}{_TAIL}{_JOINT}){{1,{_REACH}}}"
# In "§§ 1, 2, 26 Stat. 209" the list ends at 2.
_NO_VOLUME = r"(?![^\Wº])(?!\s[A-Z][a-z]{0,4}\.\s?[A-Z\d§])"


class _Signs(NamedTuple):
    words: tuple[str, ...]
    written: tuple[str, ...]  # Each opens with plain letters, which a search skips to quickly.


_PLURAL_SIGNS = {
    "§": _Signs(("§", "ss", "sections", "secs"), ("§§", " ss", "ec(?<=[Ss]ec)(?:tion)?s")),
    "art": _Signs(("articles", "artigos", "arts"), ("rt(?<=[Aa]rt)(?:icle|igo|\\.?º)?s",)),
}
_KEY = re.compile(r"(§|art) (\d[a-z\d]{0,12})")


def listing_rows(view: View, key: str) -> Rows:
    """Answers `inlist(§ 1983)` and `inlist(art 88)`."""
    if not (provision := _KEY.fullmatch(key)):
        raise UserError(_("Write inlist(§ 1983) or inlist(art 88)."))
    return view.remember((listing_rows, key), lambda: _listing(view, *provision.groups()))


def _listing(view: View, sign: str, number: str) -> Rows:
    signs = _PLURAL_SIGNS[sign]
    plural = tree.any_of(*(Phrase((word,), exact=True) for word in signs.words))
    hits = view.match(_before(plural, Phrase((number,))))
    patterns = [re.compile(f"{one}{_EARLIER}(?i:{number}){_NO_VOLUME}") for one in signs.written]

    def lists_it(row: int) -> bool:
        texts = (view.arrays.field_text(row, field) for field in ("title", "text", "headnote"))
        return any(pattern.search(text) for text in texts for pattern in patterns)

    return np.fromiter(filter(lists_it, hits.sample(hits.total).tolist()), np.int64)


def as_listed(query: Node) -> Iterator[tuple[str, Node]]:
    """For each provision asked for: its name, and the query with it standing in a list."""
    for phrase in dict.fromkeys(leaves(query, positive_only=True)):
        if not isinstance(phrase, Phrase):
            continue
        at = next((at for at, word in enumerate(phrase.words) if at and is_number(word)), 0)
        lead, number = phrase.words[:at], Phrase(phrase.words[at:])
        in_a_code = bool(lead) and lead[-1] in CODE_NAMES
        key = f"{'§' if in_a_code else ' '.join(lead)} {number.words[0]}"
        if _KEY.fullmatch(key):
            listed = _before(Phrase(lead), number) if in_a_code else number
            yield key, tree.all_of(_swapped(query, phrase, listed), tree.Member("inlist", key))


def _before(left: Node, right: Node) -> Node:
    return tree.Near(left, right, tree.Unit.WORD, _REACH, ordered=True)


def _swapped(node: Node, old: Phrase, new: Node) -> Node:
    """What is excluded stays as it is."""
    match node:
        case tree.And(operands) | tree.Or(operands) | tree.Quorum(_, operands):
            return replace(node, operands=tuple(_swapped(one, old, new) for one in operands))
        case tree.Near(left, right, negated=negated):
            right = right if negated else _swapped(right, old, new)
            return replace(node, left=_swapped(left, old, new), right=right)
        case tree.Not(include, exclude):
            return tree.Not(_swapped(include, old, new), exclude)
        case tree.Field(name, operand):
            return tree.Field(name, _swapped(operand, old, new))
    return new if node == old else node
