"""How a document is cited in a byline and after a quotation."""

import re

from legalsearch.citations import eu_acts
from legalsearch.citations.keys import squeeze
from legalsearch.citations.opinions import opinions_in
from legalsearch.index.view import View

_OTHER_PARTIES = re.compile(r",? et (?:al|ux|vir)\b\.?", re.I)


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
    along = {0: plain}
    for offset, separate in opinions_in(view.arrays.field_text(row, "text")):
        unsaid = separate and separate.description.casefold() not in plain.casefold()
        along[offset] = f"{plain} ({separate.description})" if separate and unsaid else plain
    return list(along.items())


def _full_citation(view: View, row: int) -> str:
    arrays = view.arrays
    title = " ".join(arrays.field_text(row, "title").split())
    short, key = short_citation(view, row), arrays.field_text(row, "id")
    if eu_acts.identity(key, title):
        return short
    if short and squeeze(title).startswith(squeeze(short)):  # "42 U.S.C. § 1983. Civil action"
        return short
    name = _OTHER_PARTIES.sub("", title) or key
    citation = name if squeeze(short) in squeeze(name) else f"{name}, {short}"
    year = str(arrays.year[row] or "")
    if re.search(rf"(?<!\d){year}[\])-]", citation) and year:  # "[2009] VHC 114"
        return citation
    # A reporter tells which court it was; a docket does not.
    court = "" if arrays.field_text(row, "citation") else arrays.attribute(row, "source")
    return (
        f"{citation} ({court_and_year})"
        if (court_and_year := f"{court} {year}".strip())
        else citation
    )
