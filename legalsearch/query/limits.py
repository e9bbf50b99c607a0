"""The limits of the query language."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from legalsearch.query.errors import LimitError, splice

LARGEST_NUMBER = 255
BEFORE_FINAL_WILDCARD = 3
BEFORE_INNER_WILDCARD = 2
STARS_IN_A_WORD = 3  # Each one multiplies the ways in which a pattern can fail.


class Limits(NamedTuple):
    characters: int
    levels: int  # of parentheses
    depth: int  # of the tree, which chained connectors deepen too
    terms: int  # once connectors have been distributed over AND


TYPED = Limits(characters=2_000, levels=20, depth=40, terms=1_000)
PRINTED = Limits(characters=50_000, levels=60, depth=62, terms=25_000)


def too_deep(at: int, levels: int) -> LimitError:
    return LimitError(at + 1, _("a query can have at most %d levels of nesting") % levels)


def number_at(text: str, start: int, end: int) -> int:
    """The n of a connector or the N of `atleastN`."""
    digits = text[start:end].lstrip("0")
    if 0 < len(digits) <= len(str(LARGEST_NUMBER)) and 1 <= int(digits) <= LARGEST_NUMBER:
        return int(digits)
    raise LimitError(
        start + 1,
        _("this number must be from 1 to %d") % LARGEST_NUMBER,
        [splice(text, start, end, str(LARGEST_NUMBER if digits else 1))],
    )
