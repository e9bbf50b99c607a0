"""The ways in which a document may write a phrase of the query.

A phrase is a row of parts, and each part has alternatives. An alternative is a row of slots, one
for each word of the document; an empty one makes its part optional. The first and the last part
are never optional.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, product

from legalsearch.query import citations, names
from legalsearch.query.citations import is_number
from legalsearch.query.tree import Phrase
from legalsearch.query.words import WILDCARDS, has_wildcard
from legalsearch.text import abbreviations, aliases
from legalsearch.text.forms import forms
from legalsearch.text.signs import ARTICLE_SIGNS, CODE_NAMES, NUMBER_SIGNS, SECTION_SIGNS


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
_NEVER_BEFORE_A_LISTED_NUMBER = SECTION_SIGNS | ARTICLE_SIGNS | CODE_NAMES
_SERIES = re.compile(r"\d(?:d|nd|rd|th)")
_LAST_CENTURY = re.compile(r"19[2-9]\d")
_MOST_PIECES = 4
_LONGEST_CODE = 5  # words, as in "42 u s c a"


@lru_cache(maxsize=4096)
def parts(phrase: Phrase, language: str) -> tuple[Part, ...]:
    words, language = citations.normalise(phrase.words), "" if phrase.exact else language
    found = tuple(_parts(words, language, phrase.exact))
    return _also_listed(_also_footnoted(found), words)


def _also_footnoted(found: tuple[Part, ...]) -> tuple[Part, ...]:
    """The last word may have a footnote's number stuck to it."""
    *others, last = found
    marked = [
        (*way[:-1], frozenset(map(aliases.annotated, way[-1])))
        for way in last
        if isinstance(way[-1], frozenset) and not any(map(is_number, way[-1]))
    ]
    match others, last, marked:
        case [], [[frozenset() as word]], [[frozenset() as footnoted]]:
            return (((word | footnoted,),),)  # One slot is scored as one word.
    return (*others, (*last, *marked))


def _also_listed(found: tuple[Part, ...], words: tuple[str, ...]) -> tuple[Part, ...]:
    """Further down a list, a provision's number stands without all that leads up to it."""
    at = next((at for at, word in enumerate(words) if at and is_number(word)), 0)
    if not at or (lead := _lead(words, at)) is None:
        return found
    title = is_number(words[0])  # as in "7 USC 7"
    count = next((n + 1 for n in range(title, len(found)) if _ends_in(found[n], words[at])), 0)
    if not count:
        return found
    ways = [tuple(chain(*choice)) for choice in product(*found[:count])]
    return ((*ways, (frozenset({aliases.provision(words[at], lead)}),)), *found[count:])


def _ends_in(part: Part, word: str) -> bool:
    return any(isinstance(slot, frozenset) and word in slot for slot in part[0][-1:])


def _lead(words: tuple[str, ...], at: int) -> tuple[str, ...] | None:
    """What the number at this place numbers, if texts list such things."""
    if words[:at] == ("§",):
        return ()
    if words[:at] == ("art",):
        return ("art",)
    if (named := names.law_at(words, 0, "")) and named[0].kind:
        return (named[0].kind,)
    return words[:at] if at <= _LONGEST_CODE and citations.ends_with_code(words[:at]) else None


def _parts(words: tuple[str, ...], language: str, exact: bool) -> Iterator[Part]:
    at = 0
    numbers: dict[int, Slot] = {}
    while at < len(words):
        if named := names.law_at(words, at, language):
            law, at = named
            numbers = _act_numbers(law, words, at)
            yield law.names if names.UNIONS & {*words[at : at + 1]} else law.names + law.fuller
            if law.numbers and is_number(words[at]):
                yield _OPTIONAL_SECTION_SIGN if law is names.US_CODE else _OPTIONAL_NUMBER_SIGN
        elif at in numbers:
            yield ((numbers[at],),)
            at += 1
        elif words[at] in ARTICLE_SIGNS and _numbered(words, at + 1) and words[at + 1].isalnum():
            number, glued = _number(words, at + 1, language), frozenset({"art" + words[at + 1]})
            yield (ARTICLE_SIGNS, number), (ARTICLE_SIGNS, NUMBER_SIGNS, number), (glued,)
            at += 2
            if language != "en" and _numbered(words, at):  # "art. 668.º/1" is "artigo 668, n.º 1"
                yield _OPTIONAL_NUMBER_SIGN
        else:
            pieces, end = _abbreviation_at(words, at)
            word = "".join(words[at:end])
            if len(pieces) > 1:
                yield _abbreviation(pieces, end - at, language)
            else:
                yield _word(words, at, language, exact)
            if _numbered(words, end) and word in CODE_NAMES:
                yield _OPTIONAL_SECTION_SIGN
            elif _numbered(words, end) and not (pieces or is_number(word) or word in NUMBER_SIGNS):
                yield _OPTIONAL_NUMBER_SIGN
            at = end


def _word(words: tuple[str, ...], at: int, language: str, exact: bool) -> Part:
    word = words[at]
    if word in NUMBER_SIGNS and _numbered(words, at + 1):
        return _OPTIONAL_NUMBER_SIGN
    if word in SECTION_SIGNS and _numbered(words, at + 1):
        # In "42 USC 1983" the code's name does for the sign.
        return ((_WRITTEN_SIGNS if at else _WRITTEN_SIGNS | names.US_CODE_NAMES,),)
    if word in ARTICLE_SIGNS and any(map(citations.is_article_number, words[at + 1 : at + 2])):
        return ((ARTICLE_SIGNS,),)
    if "-" in word:
        apart = tuple(_slot(piece, language) for piece in word.split("-"))
        joined = _slot(word.replace("!-", "*").replace("-", ""), language)
        return (apart,) if exact else (apart, (joined,))
    if is_number(word) and not has_wildcard(word):
        ways = _number(words, at, language)
        # Few documents have the listed forms, so apart they leave "art 2(1)" a plain phrase.
        listed = ways & {aliases.annotated(way) for way in ways}
        is_subdivision = at and is_number(words[at - 1])
        return ((ways - listed,), (listed,)) if listed and is_subdivision else ((ways,),)
    return ((_slot(word, language),),)


def _abbreviation(pieces: tuple[str, ...], typed_words: int, language: str) -> Part:
    word = "".join(pieces)
    whole = _slot(word, language) if typed_words == 1 else frozenset({word})
    return ((whole,), *(tuple(frozenset({one}) for one in way) for way in _splits(pieces)))


def _numbered(words: tuple[str, ...], at: int) -> bool:
    return at < len(words) and is_number(words[at])


def _number(words: tuple[str, ...], at: int, language: str) -> frozenset[str]:
    """A number has no other forms, except that "§ 1983's reach" cites § 1983."""
    closes_citation = 0 < at == len(words) - 1 and language == "en"
    ways = {words[at], words[at] + "'s"} if closes_citation else {words[at]}
    is_title = words[at + 1 : at + 2] in (("usc",), ("cfr",))
    if is_title or (at and words[at - 1] in _NEVER_BEFORE_A_LISTED_NUMBER):
        return frozenset(ways)
    return frozenset({*ways, *map(aliases.annotated, ways)})


def _act_numbers(law: names.Law, words: tuple[str, ...], at: int) -> dict[int, Slot]:
    """By their places. A year may be typed in full, though acts of its time give two digits."""
    places = [place for place in range(at, len(words)) if words[place].isdecimal()][:2]
    slots: dict[int, Slot] = {}
    for nth, place in enumerate(places if law.kind else ()):
        number = words[place]
        short = nth == law.year_at and _LAST_CENTURY.fullmatch(number)
        slots[place] = frozenset({number, number[2:] if short else number + "'s"})
    return slots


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
    pattern = "".join(map(_pattern, pieces)) + aliases.NOTE
    return Wildcard(pieces[0], re.compile(pattern), word)


def _pattern(piece: str) -> str:
    if piece.startswith("**"):
        return f".{{0,{len(piece)}}}"
    return {"!": ".*", "*": ".*", "?": "."}.get(piece) or re.escape(piece)
