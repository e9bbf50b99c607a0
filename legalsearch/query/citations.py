"""Citations in a query: where one ends, and the words under which its spellings are equal."""

import re
from collections.abc import Sequence

from legalsearch.query.names import FEDERAL_RULES
from legalsearch.text.abbreviations import WHEN_CAPITALISED
from legalsearch.text.signs import (
    ARTICLE_SIGNS,
    CODE_NAMES,
    CODES,
    NUMBER_SIGNS,
    SECTION_SIGNS,
    SHORT_CODE_NAMES,
)

_REPORTERS = """
    u s, s ct, sup ct, l ed, l ed 2d, f, f 2d, f 3d, f 4th, f supp, f supp 2d, f supp 3d, f r d,
    f cas, fed, fed reg, f r, fed cl, ct cl, b r, t c, stat, w l, u s l w, u s app d c,
    a, a 2d, a 3d, p, p 2d, p 3d, n e, n e 2d, n e 3d, n w, n w 2d, s e, s e 2d, s w, s w 2d,
    s w 3d, so, so 2d, so 3d, n y, n y 2d, n y 3d, n y s, n y s 2d, cal rptr, cal rptr 2d,
    dall, cranch, wheat, pet, how, black, wall, w l r, all e r, e c r, c m l r, e h r r
"""
# An abbreviation run together, and the pieces between which it may have periods and spaces.
ABBREVIATIONS = {
    "".join(entry.split()): tuple(entry.split()) for entry in (*CODES, *_REPORTERS.split(","))
}
# Typed in lower case with no period, these are words: "de 5 a 10 anos".
_ALSO_WORDS = frozenset({"a", "f", "p", "so", "led", "se", "ne", "pet", "how", "black", "wall"})
_OPERATORS = frozenset({"and", "or", "not", "but", "to", "ou", "nao"})

_SECTION = r"(?: §§? | (?:sections?|secs?) (?:\.|(?=\s)) ) \s*+"
_ARTICLE = r"art (?:igos?|icles?|s)? (?: \.?[º°]s?\.? | \. | (?=\s) ) \s*+"
_NUMBER = r"(?: n\.?\ ?[º°]s?\.? | n\.o | no?s?\. | (?-i:Nos?)(?=\s) ) \s*+"
_PIECE = rf"(?! {_SECTION} | {_ARTICLE} | at\s ) (?: [a-z][a-z'’]*+ | \d(?:d|nd|rd|th)\b ) \.?+\s*+"
_CODE = "|".join(r"\.?\ ?".join(name) for name in SHORT_CODE_NAMES)
_RULE_INITIALS = "|".join(r"\.?".join(initials) for initials in FEDERAL_RULES)
_SUBJECTS = "|".join(
    r"\.?\s*+".join(f"(?:{word})" for word in subject.split()) for subject in FEDERAL_RULES.values()
)
_RULES = rf"""(?: fed(?:eral)?\.?\s*+ r(?:ules?)?\.?\s*+ (?:of\s++)? (?:{_SUBJECTS})
    | {_RULE_INITIALS} ) (?: \.\s*+ | \s++ )"""
_SHORTENED = r"(?-i:[A-Z][a-z]{0,5}\.) \s*+"
_UNION = r"(?: E[CU] | EEC | CEE? | UE | Euratom | ECSC | CFSP | JHA )"
_EU_ACT = r"""(?: (?:regulation|directive|decision|regulamento|direc?tiva|decis[ãa]o) \s
    | (?:reg|dir)[.\s] ) \s*+"""
_PORTUGUESE_ACT = r"(?: d\.?\ ?l | (?:dec(?:reto)?\.?[\s-]*+)? lei ) [.\s] \s*+"
_ROMAN = r"(?-i:[IVX]{1,6}) (?![\w'’])"

# What stands before a citation's last number.
_LEAD = re.compile(
    rf"""
    (?P<provision> (?: (?:{_CODE}) \.?\s*+ (?:{_SECTION})? | {_SECTION} | {_RULES} ) (?=\d)
      | {_ARTICLE} (?=\d|{_ROMAN}) )
    | {_NUMBER} (?=\d)
    | (?P<act> (?: {_EU_ACT} (?: \({_UNION} (?:,\ ?{_UNION})*\) \s*+ )? | {_PORTUGUESE_ACT} )
        (?:{_NUMBER}|no?\s)? (?=\d+(?:-[a-z]{{1,2}})?/\d) )
    | (?: p\.?\ ?l | pub(?:lic)?\.?\s*+ l(?:aw)? ) \.?\s*+ (?:{_NUMBER})? (?=\d+[-–]\d)
    | (?P<code>{_SHORTENED}) (?-i: (?:[A-Z][a-z]*+\.?+\s*+){{1,4}}+ ) (?= §§?\s*\d ) {_SECTION}
    | (?P<series> (?: (?! {_NUMBER} | {_SECTION} | {_ARTICLE} ) {_SHORTENED} ){{2,5}}+ )
      (?: {_NUMBER} | {_SECTION} )? (?=\d)
    | (?: (?P<year>\[\d{{4}}\]) \s*+ (?:\d\d?\s++)? | \d{{1,4}}\s++ )
      (?P<reporter> (?:{_PIECE}){{1,5}}+ ) (?P<sign> {_SECTION} | (?:,\s*+)?at\s++ )? (?=\d)
    """,
    re.VERBOSE | re.IGNORECASE,
)
_POINT = r"(?: al\. | al[ií]nea\s ) \s*+ [a-z]\b"
_DIVISION = re.compile(r"\s*\((?:[A-Z][A-Za-z]{1,6}|ch|admin|comm|fam|qb|kb|tcc|pat)\)")
_SUBDIVISIONS = re.compile(
    rf"(?: \ ?\((?:[a-z]|\d\d?|[ivx]+)\) | ,?\s*{_NUMBER}\d+(?![\w/*!?-]) | ,?\s*{_POINT} )*",
    re.VERBOSE | re.IGNORECASE,
)
_AND_FOLLOWING = re.compile(r",?\s+(?:et\.?\s+seq|e\s+(?:ss|segs|seguintes))\b\.?")
_ENDS_WITH_POINT = re.compile(rf"\b{_POINT}$", re.VERBOSE | re.IGNORECASE)
_REPORTER_PIECES = re.compile(r"[^\s.]+")
_ROMAN_NUMBER = re.compile(r"[ivx]{1,6}")


def lead_at(text: str, at: int) -> re.Match[str] | None:
    """The start of a citation, up to its last number: "42 U.S.C. § ", "art. ", "[2023] EWHC "."""
    lead = _LEAD.match(text, at)
    if lead and lead["reporter"] and not _is_reporter(lead["reporter"], bool(lead["year"])):
        return None
    if lead and (shortened := lead["code"] or lead["series"]):  # "Fed. R. Civ. P. 12"
        pieces = _REPORTER_PIECES.findall(shortened.lower())
        longer = {piece for piece in pieces if len(piece) > 1}
        return lead if longer <= WHEN_CAPITALISED and (longer or lead["code"]) else None
    return lead


def end_after(lead: re.Match[str], number_end: int) -> int:
    """Where the citation ends, given the end of its last number: after "(Ch)" or ", n.º 1"."""
    if lead["year"]:
        tail = _DIVISION.match(lead.string, number_end)
    elif lead["provision"] or lead["sign"] or lead["code"]:
        tail = _SUBDIVISIONS.match(lead.string, number_end)
    else:
        tail = None
    return tail.end() if tail else number_end


def past_following(text: str, end: int) -> int:
    """A text that cites the provision need not add "et seq.", so those words are not sought."""
    found = _AND_FOLLOWING.match(text, end)
    return found.end() if found else end


def closes_point(text: str, at: int) -> bool:
    """Whether this parenthesis is that of "alínea d)", which nothing opens."""
    return text.count(")") > text.count("(") and bool(_ENDS_WITH_POINT.search(text, 0, at))


def _is_reporter(written: str, after_year: bool) -> bool:
    pieces = _REPORTER_PIECES.findall(written)
    if any(piece.lower() in _OPERATORS for piece in pieces) or written.split() == ["E"]:
        return False
    name = "".join(pieces).lower()
    dotted = "." in written
    if name in ABBREVIATIONS:
        return dotted or name not in _ALSO_WORDS or not written.islower()
    if after_year:
        return True
    capitalised = not any(piece[0].islower() for piece in pieces)
    return capitalised and (dotted or (len(pieces) == 1 and len(name) > 1 and written.isupper()))


def is_number(word: str) -> bool:
    return word[:1].isdigit()


def is_article_number(word: str) -> bool:
    return is_number(word) or bool(_ROMAN_NUMBER.fullmatch(word))


def abbreviation_at(words: Sequence[str], at: int) -> tuple[str, int] | None:
    """The longest known abbreviation that the words from `at` spell, and where it ends."""
    for end in range(min(len(words), at + 5), at, -1):
        name = "".join(words[at:end])
        if name not in ABBREVIATIONS:
            continue
        after_number = at > 0 and is_number(words[at - 1])
        before_number = end < len(words) and (is_number(words[end]) or words[end] in SECTION_SIGNS)
        ordinary = name in _ALSO_WORDS or len(name) < 3 or len(ABBREVIATIONS[name]) == 1
        if (after_number and before_number) or not ordinary:
            return name, end
    return None


def normalise(words: Sequence[str]) -> tuple[str, ...]:
    """One spelling for the citations among these words; all that it drops is optional anyway."""
    kept: list[str] = []
    for at, word in enumerate(words):
        following = words[at + 1] if at + 1 < len(words) else ""
        if word in SECTION_SIGNS and is_number(following):
            if not ends_with_code(kept):
                kept.append(word if kept else "§")
        elif word in ARTICLE_SIGNS and not kept and is_article_number(following):
            kept.append("art")
        elif kept or word not in NUMBER_SIGNS or not is_number(following):
            kept.append(word)
    return tuple(kept)


def ends_with_code(words: Sequence[str]) -> bool:
    return bool(words) and (
        words[-1] in CODE_NAMES
        or any("".join(words[-count:]) in SHORT_CODE_NAMES for count in (2, 3, 4))
    )
