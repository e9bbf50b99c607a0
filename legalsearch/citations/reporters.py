"""Citations made of a number, a name and a number, whatever the reporter or code.

No list of reporters is needed: a stray match such as "2 Annex 3" names no document.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from legalsearch.citations.keys import Citation, squeeze

_MONTH = (
    r"(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?"
    r"|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)"
)
_WORD = r"[A-ZÀ-Þ][A-Za-zÀ-ÿ'’]{0,14}+\.?"
_SERIES = r"\d{1,2}(?:d|st|nd|rd|th)\b\.?"
# A lone "s." is a section, but not in "U.S. 483", "u.s. 483" or "N.Y.S. 2d".
_SIGN = r"§§?|[Ss]ec(?:tion)?s?\b\.?|(?<!\.)(?<!\bu\.\s)(?<!\bu\s)(?-i:ss?)\b\.?(?=\s*\d)"
_NUMBER = r"\d{1,8}+(?:\.\d++)?[a-zA-Z]{0,4}+(?:[-–]\d{1,5}+[a-z]?)?(?!\w)"
_SUBSECTIONS = r"(?:\s?\(\w{1,4}\))*+"
# The search skips quickly to a literal space, so the volume is read backwards from there. The last
# number is only looked at, for it may begin the next citation: "in 1973 See 410 U.S. 113".
_PATTERN = rf"""
    [ ](?<=[0-9\]][ ])[ ]{{0,2}}+(?=[A-ZÀ-Þ])(?!(?i:{_MONTH})\.?\s\d{{4}})
    (?P<name>{_WORD}(?:\s{{0,2}}+(?!{_SIGN})(?:&\s)?(?:{_WORD}|{_SERIES})){{0,5}}+)
    (?:\s\(\d{{1,2}}\s[A-Z][a-z]{{1,6}}\.?\))?  # 5 U.S. (1 Cranch) 137
    (?:,?\s{{0,2}}(?P<sign>{_SIGN}))?\s{{0,3}}+(?<=[\s.§])
    (?=(?P<number>{_NUMBER}))
"""
_IN_PROSE = re.compile(_PATTERN, re.X)
_AS_TYPED = re.compile(_PATTERN, re.X | re.I)
_VOLUME = re.compile(r"(?:\[\d{4}\](?: \d{1,2})?|(?<![\w/])(?<!\d[,.])\d{1,4})$")
# Only before a dotted name, for in a table "412", "US" and "99" may stand on three lines.
_WRAPPED = re.compile(r"\n(?=[A-Z][A-Za-z]{0,6}\.|§)")
_LONGEST_VOLUME = len("[1990] 12")
_NEXT_SECTION = re.compile(
    rf"{_SUBSECTIONS}(?:,?\s(?:and|or|&)|,)\s(?P<number>{_NUMBER})(?!\s[A-Z])"
)
_OF_TITLE = re.compile(
    rf"ection(?<=[Ss]ection)\s(?P<number>{_NUMBER}){_SUBSECTIONS}"
    r"\sof\s(?:this\stitle|[Tt]itle\s(?P<title>\d{1,2})\b)"
)
_RANGE_END = re.compile(r"(?<=\d)[-–].*")
_CODE_OF_KEY = re.compile(r"(\d+)([a-z]+)\d")
_ANNOTATED = {"usca": "usc", "uscs": "usc", "uscode": "usc"}


def find(text: str, typed: bool = False) -> Iterator[Citation]:
    """What is `typed` in the search box may lack its capitals."""
    text = _WRAPPED.sub(" ", text.replace("\xa0", " "))
    for match in (_AS_TYPED if typed else _IN_PROSE).finditer(text):
        space = match.start()
        if not (before := _VOLUME.search(text, space - _LONGEST_VOLUME, space)):
            continue
        volume, (name, sign, number) = before[0], match.groups()
        start, end = before.start(), match.end("number")
        several = sign in ("§§", "ss", "sections", "secs.")
        # "§ 2-204" and "2000e-2" are one section; "§§ 1981-1983" and "113-115" are ranges.
        first = number if sign and not several else _without_range(number)
        yield Citation(start, end, _key(volume, name, first))
        while several and (further := _NEXT_SECTION.match(text, end)):
            start, end = further.span("number")
            yield Citation(start, end, _key(volume, name, _without_range(further["number"])))


def find_sections(text: str, own_key: str) -> Iterator[Citation]:
    """Such as "section 552 of title 5", or "section 322 of this title" in a code."""
    own = _CODE_OF_KEY.match(own_key)
    for match in _OF_TITLE.finditer(text) if "itle" in text else ():
        if title := match["title"] or (own and own[1]):
            code = own[2] if own and "code" in own[2] else "usc"
            yield Citation(match.start() - 1, match.end(), _key(title, code, match["number"]))


def _without_range(number: str) -> str:
    return number if number.isdecimal() else _RANGE_END.sub("", number)


def _key(volume: str, name: str, number: str) -> str:
    if volume.isdecimal() and number.isdecimal():
        return volume + _reporter(name) + number  # the usual case, spared the patterns
    return squeeze(f"{volume} {_reporter(name)} {number}")


@lru_cache(maxsize=1 << 12)
def _reporter(written: str) -> str:
    name = squeeze(written)
    return _ANNOTATED.get(name, name)
