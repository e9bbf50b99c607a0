"""Words of a document that also answer to others.

"counsel18" is "counsel" with a footnote's number. In "42 U.S.C. §§ 1981, 1983" the last number is
a section of that code, though no sign stands beside it. Only punctuation tells such a list from
"§ 5 (1983)", and a phrase sees none, so the tokeniser notes it in the number's word.

An alias is no word. A query asks for one only where it can occur, for each multiplies the ways in
which a phrase can be spelt.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from legalsearch.text.signs import CODE_NAMES

WIDEST_RANGE = 50

_FOOTNOTED = re.compile(r"([^\W\d_]{3,})[1-9]\d?")
# What a listed number's word holds after the number, for a pattern that is to overlook it.
NOTE = "(?:§.*)?"


def listed_word(number: str, first: str, lead: Sequence[str]) -> str:
    """`first` opens the range that the number closes, if any. `lead` says what it numbers."""
    return f"{number}§{first}§{'.'.join(lead)}§"


def annotated(word: str) -> str:
    """The alias of this word with a footnote's number, or of this number further down a list."""
    return word + "+"


def provision(number: str, lead: Sequence[str]) -> str:
    """The alias of every listed number and range that cites this provision."""
    name = re.sub("usc[as]$|uscode$", "usc", "".join(lead))
    return f"{name}§{number}"


def aliased(terms: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each alias beside its term. Both have their language before a colon."""
    for term in terms:
        # Few words pass this, and a library has a million.
        if term[-1] in "0123456789§" and (term[-1] == "§" or term[-4:-2].isalpha()):
            language, _, word = term.partition(":")
            yield from ((f"{language}:{alias}", term) for alias in aliases(word))


def aliases(word: str) -> Iterator[str]:
    if footnoted := _FOOTNOTED.fullmatch(word):
        yield annotated(footnoted[1])
    elif word.count("§") == 3:
        number, first, name, _ = word.split("§")
        yield annotated(number)
        lead = name.split(".")
        # "§ 1983" finds a section of any code.
        leads = [lead[at:] for at in range(len(lead) + (lead[-1] in CODE_NAMES))]
        inside = map(str, _inside(first, number)) if first else ()
        yield from {provision(one, each) for one in (number, *inside) for each in leads}


def range_end(first: str, last: str) -> int:
    """Such as 3733, for "3729-33"."""
    digits = re.sub(r"\D", "", last)
    return int(first[: -len(digits)] + digits if len(first) > 2 else digits)


def _inside(first: str, last: str) -> range:
    return range(int(first) + 1, min(range_end(first, last), int(first) + WIDEST_RANGE) + 1)
