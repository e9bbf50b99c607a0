"""Laws that go by several names, any of which finds the others.

A name is a row of folded words, and `|` stands between words that can take one place.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import dropwhile
from typing import NamedTuple

from legalsearch.text.signs import NUMBER_SIGNS

Name = tuple[frozenset[str], ...]


class Law(NamedTuple):
    names: tuple[Name, ...]
    numbers: int  # that must follow the name
    language: str = ""  # of the documents in which it holds, if not all
    year_at: int | None = None  # which of the numbers is a year
    fuller: tuple[Name, ...] = ()  # These are found too, but find only themselves.
    kind: str = ""  # under which the tokeniser notes it in a list of acts


def _names(*ways: str) -> tuple[Name, ...]:
    return tuple(tuple(frozenset(slot.split("|")) for slot in way.split()) for way in ways)


# By their initials: the words that follow "Fed. R." or "Federal Rule of".
FEDERAL_RULES = {
    "frcp": "civ|civil p|proc|procedure",
    "frcrp": "crim|criminal p|proc|procedure",
    "frap": "app|appellate p|proc|procedure",
    "frbp": "bankr|bkrtcy|bankruptcy p|proc|procedure",
    "fre": "evid|evidence",
}
# The annotated editions, U.S.C.A. and U.S.C.S., are the same Code.
US_CODE_NAMES = frozenset({"usc", "usca", "uscs"})
US_CODE = Law(_names("|".join(US_CODE_NAMES), "us c|ca|cs", "us code", "usc a", "u sc", "u s c"), 1)
UNIONS = frozenset({"ec", "eec", "eu", "euratom", "ecsc", "cfsp", "ce", "cee", "ue"})
_BEFORE_A_NUMBER = UNIONS | NUMBER_SIGNS
_UNION = "|".join(UNIONS)


def _federal_rules(initials: str, subject: str) -> Law:
    long = f"fed|federal r|rule|rules {subject}", f"fed|federal rule|rules of {subject}"
    return Law(_names(*long, initials), 1)


def _eu_act(kind: str, year_at: int) -> Law:
    fuller = _names(f"{kind} {_UNION}", f"{kind} ec|eec|eu|ce|ue euratom")
    return Law(_names(kind), 2, year_at=year_at, fuller=fuller, kind=kind[:3])


def _portuguese_code(initials: str, *ways: str) -> Law:
    if len(initials) < 3:  # "CP" is also a railway, which "Código Penal" must not find.
        return Law(_names(initials), 0, "pt", fuller=_names(*ways))
    return Law(_names(initials, *ways), 0, "pt")


_LAWS = (
    US_CODE,
    *(_federal_rules(*rules) for rules in FEDERAL_RULES.items()),
    Law(_names("pub|public l|law", "pl"), 2),
    _eu_act("regulation|regulations|reg|regulamento|regulamentos", year_at=1),
    _eu_act("directive|directives|dir|directiva|diretiva|directivas|diretivas", year_at=0),
    _eu_act("decision|decisions|decisao|decisoes", year_at=0),
    Law(
        _names(
            "dl|decreto-lei|decretos-lei|decretos-leis|dec-lei|decretolei",
            "decreto|decretos|dec|d lei|leis",
        ),
        1,
        year_at=1,
        kind="lei",
    ),
    Law(_names("lei|leis"), 2, year_at=1, kind="lei"),
    Law(_names("al|als|alinea|alineas"), 0, "pt"),
    _portuguese_code("cc", "cciv", "codigo|cod|c civil|civ"),
    _portuguese_code("cp", "codigo|cod|c penal"),
    _portuguese_code(
        "cpc", "cp civil", "codigo|cod|c proc|processo civil|civ", "codigo de|do processo civil"
    ),
    _portuguese_code(
        "cpp", "cp penal", "codigo|cod|c proc|processo penal", "codigo de|do processo penal"
    ),
    _portuguese_code("cpt", "codigo de|do processo de|do trabalho"),
    _portuguese_code("ct", "codigo de|do trabalho"),
    _portuguese_code("csc", "codigo das sociedades comerciais"),
    _portuguese_code("cpa", "codigo de|do procedimento administrativo"),
    _portuguese_code("crp", "constituicao da republica"),
    _portuguese_code("rau", "regime do arrendamento urbano"),
)


def _by_first_word() -> dict[str, list[tuple[Name, Law]]]:
    found = defaultdict(list)
    pairs = [(name, law) for law in _LAWS for name in law.names]
    for name, law in sorted(pairs, key=lambda pair: -len(pair[0])):
        for word in name[0]:
            found[word].append((name, law))
    return dict(found)


_BY_FIRST_WORD = _by_first_word()


def law_at(words: Sequence[str], at: int, language: str) -> tuple[Law, int] | None:
    """The law that is named here, and where its name ends."""
    for name, law in _BY_FIRST_WORD.get(words[at], ()):
        end = at + len(name)
        named = end <= len(words) and all(map(frozenset.__contains__, name, words[at:end]))
        after = list(dropwhile(_BEFORE_A_NUMBER.__contains__, words[end:]))
        numbered = sum(word[0].isdigit() for word in after[: law.numbers]) == law.numbers
        if named and numbered and language.startswith(law.language):
            return law, end
    return None
