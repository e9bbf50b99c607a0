"""How a document is cited in a byline and after a quotation."""

import re

from django.utils.translation import gettext as _

from legalsearch.citations import eu_acts
from legalsearch.citations.keys import squeeze
from legalsearch.citations.opinions import opinions_in
from legalsearch.index.view import View

_OTHER_PARTIES = re.compile(r",? et (?:al|ux|vir)\b\.?|, (?:petitioner|appellant)s?(?= v\. )", re.I)
_IN_CAPITALS = re.compile(r"\b(?:Mc)?[A-Z][A-Z'’]*[A-Z]\b")
_WORD = re.compile(r"[A-Za-z]+(?:['’](?!s\b)[A-Za-z]+)?")
_LONGEST_INITIALS = 5
_SMALL_WORDS = frozenset({"AND", "AS", "FOR", "OF", "ON", "THE"})
_SEPARATE = re.compile(r" \([^()]*(?:dissenting|concurring)[^()]*\)$")


def short_citation(view: View, row: int) -> str:
    """The document's citation, else the number of the EU act, else its docket; or nothing."""
    arrays = view.arrays
    if citation := arrays.field_text(row, "citation"):
        return citation.partition("\n\n")[0]
    act = eu_acts.identity(arrays.field_text(row, "id"), arrays.field_text(row, "title"))
    return act.citation if act else arrays.field_text(row, "docket")


def cite_as(view: View, row: int, offset: int = 0) -> str:
    """The citation for a quotation that begins at this character of the text."""
    return [citation for start, citation in citations_along(view, row) if start <= offset][-1]


def citations_along(view: View, row: int) -> list[tuple[int, str]]:
    """From which character on each citation holds: one text can hold a case's several opinions."""
    plain = _full_citation(view, row)
    titled = _SEPARATE.search(view.arrays.field_text(row, "title"))
    along = {0: plain + titled[0] if titled else plain}
    for offset, separate in opinions_in(view.arrays.field_text(row, "text")):
        along[offset] = f"{plain} ({separate.description})" if separate else plain
    # A copied citation travels without the page's warning.
    invented = view.collections[int(view.arrays.collection[row])].is_sample
    warning = f" [{_('fictional')}]" if invented else ""
    return [(offset, citation + warning) for offset, citation in along.items()]


def _full_citation(view: View, row: int) -> str:
    arrays = view.arrays
    title = " ".join(arrays.field_text(row, "title").split())
    short, key = short_citation(view, row), arrays.field_text(row, "id")
    if eu_acts.identity(key, title):
        return short
    reported = bool(arrays.field_text(row, "citation"))
    if reported and squeeze(title).startswith(squeeze(short)):  # "42 U.S.C. § 1983. Civil action"
        return short
    name = _SEPARATE.sub("", _OTHER_PARTIES.sub("", title)) or key
    if " v. " in name:
        name = _cased(name, arrays.field_text(row, "text"))
    citation = name if squeeze(short) in squeeze(name) else f"{name}, {short}"
    year = str(arrays.year[row] or "")
    if year and re.search(rf"\b{year}\b.", short):  # "[2009] VHC 114"
        return citation
    # A reporter tells which court it was; a docket does not.
    court = "" if reported else arrays.attribute(row, "source")
    court_and_year = f"{court} {year}".strip()
    return f"{citation} ({court_and_year})" if court_and_year else citation


def _cased(name: str, text: str) -> str:
    """Reports print the parties in capitals. The text tells "Roe" and "McVale" from "NLRB"."""
    if not _IN_CAPITALS.search(name):
        return name
    # Small letters sort last, so they win.
    written = {word.upper(): word for word in sorted(set(_WORD.findall(text)))}

    def cased(match: re.Match[str]) -> str:
        if match[0] in _SMALL_WORDS and match.start():
            return match[0].lower()
        usual = written.get(match[0].upper(), "")
        if not usual or (usual.isupper() and len(usual) > _LONGEST_INITIALS):
            return match[0].title()
        return usual[0].upper() + usual[1:]

    return _IN_CAPITALS.sub(cased, name)
