"""Citations of EU regulations, directives and decisions, in English and Portuguese."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from legalsearch.citations.keys import Citation

_KINDS = (
    r"R(?:egula(?:tion|mento)|EGULA(?:TION|MENTO))",
    r"D(?:irec?tiv[ea]|IREC?TIV[EA]|ecis(?:ion|ão|ões)|ECIS(?:ION|ÃO|ÕES))",
)
_TREATY = r"(?i:EEC|ECSC|EC|EU|Euratom|CFSP|JHA|CEE|CECA|CE|UE|PESC|JAI)\b"
_TREATIES = rf"{_TREATY}(?:\s?,\s?{_TREATY}){{0,2}}"
_NUMBER = rf"""
    (?P<before>\(\s?{_TREATIES}\s?\)|{_TREATY})?\s{{0,3}}
    (?P<no>[NnΝ]\.?\s?[oOº°rR]?[sS]?\.?)?\s{{0,3}}
    (?P<first>\d{{1,4}})\s?/\s?(?P<second>\d{{1,4}})(?!\d)(?P<after>\s?/\s?{_TREATIES})?
"""
_ACT = rf"(?P<plural>[sS])?\s{{0,3}}+{_NUMBER}"
# Two searches that each open with one letter are far quicker than one that opens with either.
_IN_PROSE = [re.compile(kind + _ACT, re.X) for kind in _KINDS]
_IN_ANY_CASE = re.compile(f"(?:{'|'.join(_KINDS)}){_ACT}", re.X | re.I)
_SHORTENED = re.compile(rf"\b(?:reg|dir)\b\.?{_ACT}", re.X | re.I)
_ALONE = re.compile(_NUMBER, re.X)
_NEXT = re.compile(
    rf"(?:\s?[(\[]\d{{1,2}}[)\]])?(?:,?\s(?:and|or|e|AND)|\s?,)\s{{1,3}}(?P<act>{_NUMBER})", re.X
)
_NO = re.compile(r"\b[NnΝ](?:[oOrR°]\.?)? ?(?=\d)")  # The third letter is a Greek one.
_CELEX = re.compile(r"(?:celex[:\s_-]*)?3(\d{4})([RLD])(\d{4})", re.I)

_AUTHOR = (
    r"(?i:(?:council|commission|european|parliament|and|implementing|delegated|framework"
    r"|first|second|third|\w+th)\s+)*"
)
_NAMED_FIRST = re.compile(rf"\s*{_AUTHOR}")
_NUMBER_FIRST = re.compile(rf"\s*(\d+/\d+(?:/[\w, ]*)?):\D{{0,80}}?({'|'.join(_KINDS)})", re.I)

_CHANGE = re.compile(
    r"\b(?=[raqeRAQE])(?:(?P<repeals>repealing|repeal of|que revoga|e revoga)"
    r"|amending|amendments? (?:of|to)|que altera|e altera)\b",
    re.I,
)
_OTHER_RELATION = re.compile(
    r"\b(?:pursuant|under|provided|accordance|referred|application|applying|implementation"
    r"|implementing|within|covered|meaning|purposes?|following|regards?|respect|in) ",
    re.I,
)
_PART_OF = re.compile(rf"(?:,|fixed by|annex\w* (?:\w+ )?to) {_AUTHOR}$", re.I)
_JOINED = re.compile(
    rf"(?:,|\band|\be)\s+(?:(?:the )?annex[\w ,]{{0,30}} (?:to|of) |[oa] )?{_AUTHOR}$", re.I
)


class Identity(NamedTuple):
    key: str
    citation: str


def find(text: str, typed: bool = False) -> Iterator[Citation]:
    patterns = [_IN_ANY_CASE, _SHORTENED] if typed else _IN_PROSE
    for match in chain.from_iterable(pattern.finditer(text) for pattern in patterns):
        start, end = match.span()
        kind = text[start : start + 2]
        plural, *number = match.groups()
        if key := _key(kind, *number):
            yield Citation(start, end, key)
        # "Directives 69/169/EEC and 77/800/EEC"
        while (listed := _NEXT.match(text, end)) and (
            plural or listed["before"] or listed["after"]
        ):
            start, end = listed.span("act")
            if key := _key(kind, *listed.groups()[1:]):
                yield Citation(start, end, key)


def possible_keys(typed: str) -> list[str]:
    """For a CELEX id, or a number without its kind: "2004/38/EC" is a directive or a decision."""
    if key := celex_key(typed):
        return [key]
    if not (match := _ALONE.fullmatch(typed)):
        return []
    kinds = ["Di", "De"] if match["after"] else ["Re", "Di", "De"]
    return [key for kind in kinds if (key := _key(kind, *match.groups()))]


def celex_key(identifier: str) -> str | None:
    match = _CELEX.fullmatch(identifier)
    return match and f"{match[2].upper()} {match[1]}/{int(match[3])}"


def identity(identifier: str, title: str) -> Identity | None:
    """Which act a document is, and how it is cited."""
    titled = _titled(title)
    key = celex_key(identifier)
    # Several series of decisions share the CELEX numbers, so there the title knows better.
    if not key or (titled and (titled.key == key or key[0] == "D")) or "(ECB/" in title:
        return titled
    year, number = key[2:].split("/")
    short_year = year[2:] if year < "1999" else year
    if key[0] == "R":
        written = f"{year}/{number}" if year >= "2015" else f"No {number}/{short_year}"
        return Identity(key, f"Regulation {written}")
    return Identity(key, f"{'Directive' if key[0] == 'L' else 'Decision'} {short_year}/{number}")


def changes(title: str) -> Iterator[tuple[str, bool]]:
    """The key of each act that a title says it amends or repeals, and whether it repeals it."""
    cited = sorted(find(title)) if _CHANGE.search(title) else []
    if cited and _NAMED_FIRST.fullmatch(title, 0, cited[0].start):
        del cited[0]  # the act itself
    position = 0
    repeals: bool | None = None
    for start, end, key in cited:
        gap = title[position:start]
        if verbs := list(_CHANGE.finditer(gap)):
            verb = verbs[-1]
            # In "derogating from X amending Y" it is X that amends Y.
            own = not position or _JOINED.search(gap[: verb.start()]) or verb[0].startswith("e ")
            direct = _PART_OF.search(gap) or not _OTHER_RELATION.search(gap[verb.end() : -1])
            repeals = bool(verb["repeals"]) if own and direct else None
        elif not _JOINED.search(gap):
            repeals = None
        if repeals is not None:
            yield key, repeals
        position = end


def _titled(title: str) -> Identity | None:
    if numbered := _NUMBER_FIRST.match(title):  # "80/1281/ECSC: Commission Decision of"
        own_number = _titled(title[numbered.start(2) :])  # "96/252/EC: Decision No 616/96/EC of"
        return own_number or _titled(f"{numbered[2]} {numbered[1].rstrip('/ ')}")
    author = _NAMED_FIRST.match(title)
    match = author and _IN_ANY_CASE.match(title, author.end())
    if not match or not (key := _key(match[0][:2], *match.groups()[1:])):
        return None
    kind, _, number = " ".join(match[0].split()).partition(" ")
    number = number.replace("( ", "(").replace(" )", ")")
    number = _NO.sub("No ", number)
    return Identity(key, f"{kind.capitalize()} {number}")


@lru_cache(maxsize=1 << 15)
def _key(
    kind: str, before: str | None, no: str | None, first: str, second: str, after: str | None
) -> str | None:
    """The year stands first or last, by the kind of act and by its age."""
    letter = {"re": "R", "di": "L", "de": "D"}[kind.lower()]
    opening, closing = _year(first), _year(second)
    if closing > 2014:  # since when every act has had its year first
        closing = 0
    if letter == "R":
        of_the_union = "U" in (before or "").upper().replace("EURATOM", "")
        if opening >= 2015 and (not closing or (of_the_union and not (no and closing > 2008))):
            return f"R {opening}/{int(second)}"
        return f"R {closing}/{int(first)}" if closing else None
    if letter == "D" and no and not (before or after):
        return None  # "Decision No 1/95" is some joint committee's.
    if letter == "D" and closing and (no or not opening):
        return f"D No {closing}/{int(first)}"  # not the same act as "Decision 2004/280/EC"
    return f"{letter} {opening}/{int(second)}" if opening else None


def _year(digits: str) -> int:
    year = int(digits) + (1900 if len(digits) == 2 else 0)
    return year if 1952 <= year < 2100 else 0
