"""The ways in which a document may write a phrase of the query.

A phrase is a row of parts, and each part has alternatives. An alternative is a row of slots, one
for each word of the document; an empty one makes its part optional. The first and the last part
are never optional.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from legalsearch.query import citations
from legalsearch.query.citations import ARTICLE_SIGNS, NUMBER_SIGNS, SECTION_SIGNS, is_number
from legalsearch.query.tree import Phrase
from legalsearch.query.words import WILDCARDS, has_wildcard
from legalsearch.text import abbreviations
from legalsearch.text.forms import forms


@dataclass(frozen=True, slots=True)
class Wildcard:
    """Stands for the folded words that `pattern` matches in full; all begin with `prefix`."""

    prefix: str
    pattern: re.Pattern[str]
    written: str


Slot = frozenset[str] | Wildcard
Alternative = tuple[Slot, ...]
Part = tuple[Alternative, ...]

# Older West texts print the sign as "s" and "ss".
_WRITTEN_SIGNS = SECTION_SIGNS | {"s", "ss"}
_OPTIONAL_SECTION_SIGN: Part = ((), (_WRITTEN_SIGNS,))
_OPTIONAL_NUMBER_SIGN: Part = ((), (NUMBER_SIGNS,))
# The annotated editions, U.S.C.A. and U.S.C.S., are the same Code.
_US_CODE_NAMES = frozenset({"usc", "usca", "uscs"})


def _spelt(*ways: str) -> Part:
    return tuple(tuple(frozenset(slot.split("|")) for slot in way.split()) for way in ways)


_US_CODE = _spelt("usc|usca|uscs", "us c|ca|cs", "usc a", "u sc", "u s c")
_FEDERAL_RULES = [
    _spelt(f"fed|federal r|rule|rules {subject}", f"fed|federal rule|rules of {subject}", initials)
    for initials, subject in citations.FEDERAL_RULES.items()
]
_SERIES = re.compile(r"\d(?:d|nd|rd|th)")
_MOST_PIECES = 4


@lru_cache(maxsize=4096)
def parts(phrase: Phrase, language: str) -> tuple[Part, ...]:
    return tuple(
        _parts(citations.normalise(phrase.words), "" if phrase.exact else language, phrase)
    )


def _parts(words: tuple[str, ...], language: str, phrase: Phrase) -> Iterator[Part]:
    at = 0
    while at < len(words):
        if rules := _federal_rules_at(words, at):
            part, at = rules
            yield part
            continue
        pieces, end = _abbreviation_at(words, at)
        word = "".join(words[at:end])
        following = words[end] if end < len(words) else ""
        numbered = is_number(following)
        if word in NUMBER_SIGNS and numbered:
            yield _OPTIONAL_NUMBER_SIGN
        elif word in SECTION_SIGNS and numbered:
            # In "42 USC 1983" the code's name does for the sign.
            yield ((_WRITTEN_SIGNS if at else _WRITTEN_SIGNS | _US_CODE_NAMES,),)
        elif word in ARTICLE_SIGNS and numbered and following.isalnum():
            number, glued = _number(words, end, language), frozenset({"art" + following})
            yield (ARTICLE_SIGNS, number), (ARTICLE_SIGNS, NUMBER_SIGNS, number), (glued,)
            at = end + 1
            continue
        elif word in ARTICLE_SIGNS and citations.is_article_number(following):
            yield ((ARTICLE_SIGNS,),)
        elif word in _US_CODE_NAMES and numbered:
            yield _US_CODE
        elif len(pieces) > 1:
            first = _slot(word, language) if end == at + 1 else frozenset({word})
            yield ((first,), *(tuple(frozenset({w}) for w in way) for way in _splits(pieces)))
        elif "-" in word:
            apart = tuple(_slot(piece, language) for piece in word.split("-"))
            joined = _slot(word.replace("!-", "*").replace("-", ""), language)
            yield (apart,) if phrase.exact else (apart, (joined,))
        elif is_number(word) and word.isalnum():
            yield ((_number(words, at, language),),)
        else:
            yield ((_slot(word, language),),)
        if numbered and word in citations.CODE_NAMES:
            yield _OPTIONAL_SECTION_SIGN
        elif numbered and not (pieces or is_number(word) or word in NUMBER_SIGNS):
            yield _OPTIONAL_NUMBER_SIGN
        at = end


def _federal_rules_at(words: tuple[str, ...], at: int) -> tuple[Part, int] | None:
    """The set of rules that is named here before a rule's number, and where its name ends."""
    for part in _FEDERAL_RULES:
        for slots in part:
            end = at + len(slots)
            if end < len(words) and is_number(words[end]):
                named = zip(words[at:end], slots, strict=True)
                if all(isinstance(slot, frozenset) and word in slot for word, slot in named):
                    return part, end
    return None


def _number(words: tuple[str, ...], at: int, language: str) -> Slot:
    """A number has no other forms, except that "§ 1983's reach" cites § 1983."""
    closes_citation = 0 < at == len(words) - 1 and language == "en"
    return frozenset({words[at], words[at] + "'s"} if closes_citation else {words[at]})


def _abbreviation_at(words: tuple[str, ...], at: int) -> tuple[tuple[str, ...], int]:
    """The pieces of the reporter or code that starts here, if one does, and where it ends."""
    if known := citations.abbreviation_at(words, at):
        name, end = known
        if end == len(words) or not _SERIES.fullmatch(words[end]):
            return citations.ABBREVIATIONS[name], end
    if at and is_number(words[at - 1]):
        end = at
        while end < len(words) and _is_piece(words[end]):
            end += 1
        if 1 < end - at <= _MOST_PIECES and end < len(words) and is_number(words[end]):
            return words[at:end], end
    return (), at + 1


def _is_piece(word: str) -> bool:
    listed = word in abbreviations.WHEN_CAPITALISED or bool(_SERIES.fullmatch(word))
    return listed or (len(word) <= 2 and word.isalpha() and word not in NUMBER_SIGNS)


def _splits(pieces: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    """Every way to write the pieces as two words or more."""
    for cut in range(1, len(pieces)):
        head, rest = "".join(pieces[:cut]), pieces[cut:]
        yield head, "".join(rest)
        yield from ((head, *way) for way in _splits(rest))


def _slot(word: str, language: str) -> Slot:
    if not has_wildcard(word):
        return forms(word, language)
    pieces = WILDCARDS.split(word)
    pattern = "".join(map(_pattern, pieces))
    return Wildcard(pieces[0], re.compile(pattern), word)


def _pattern(piece: str) -> str:
    if piece.startswith("**"):
        return f".{{0,{len(piece)}}}"
    return {"!": ".*", "*": ".*", "?": "."}.get(piece) or re.escape(piece)
