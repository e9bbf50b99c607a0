"""A document's title, headnotes and text, with their matches, links and page numbers."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from typing import Any

from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from dialogue.typeset import Wrapping, paragraph_spans, typeset
from legalsearch.citations import links
from legalsearch.citations.opinions import role_at
from legalsearch.citations.styles import citations_along
from legalsearch.documents.models import Document
from legalsearch.index import highlights
from legalsearch.index.highlights import Span
from legalsearch.index.programs import Program
from legalsearch.index.view import View


@dataclass
class Opinion:
    """One text may hold a case's majority and its separate opinions."""

    citation: str
    role: str  # empty for the court's own
    paragraphs: list[SafeString]


def document_text(view: View, program: Program, document: Document, passage: str) -> dict[str, Any]:
    arrays, row = view.arrays, document.pk
    marked = {
        field: highlights.marked_field(arrays, program, row, field)
        for field in ("title", "headnote", "text")
    }
    best = highlights.best_match(arrays, program, row)
    paragraphs, spans = {}, {field: paragraph_spans(arrays, row, field) for field in marked}
    for field, (text, marks) in marked.items():
        wrappings = []
        if field == "text":
            wrappings += _page_numbers(document.pages) + _passage(passage)
        if field != "title":
            wrappings += [
                Wrapping(start, end, f'<a href="{reverse("read", args=[target])}">', "</a>")
                for start, end, target in links.links_in(view, text, row)
            ]
        for start, end in marks:
            anchor = ' id="match"' if best and best[0] == field and start <= best[1] < end else ""
            wrappings.append(
                Wrapping(start, end, f'<mark class="match"{anchor}>', "</mark>", "<mark>")
            )
        paragraphs[field] = typeset(text, spans[field], wrappings)
    opinions = _opinions(view, row, spans["text"], paragraphs["text"])
    return {
        "title": paragraphs["title"],
        "headnotes": paragraphs["headnote"],
        "citation_to_copy": opinions[0].citation,
        "opinions": [one for one in opinions if one.paragraphs],
        "matches": sum(len(one.spans) for one in marked.values()),
    }


def _opinions(
    view: View, row: int, spans: list[Span], paragraphs: list[SafeString]
) -> list[Opinion]:
    along = dict(citations_along(view, row))
    opinions = []
    for start, citation in along.items():
        role = role_at(view, row, start)
        opinions.append(Opinion(citation, str(role.label) if role else "", []))
    starts = list(along)
    for (start, _end), html in zip(spans, paragraphs, strict=True):
        opinions[bisect_right(starts, start) - 1].paragraphs.append(html)
    return opinions


def _page_numbers(starts: list[int]) -> list[Wrapping]:
    label = '<span class="page-number" id="page-{}" data-label="{}"></span>'
    return [
        Wrapping(start, start, format_html(label, page, _("p. %(page)d") % {"page": page}))
        for page, start in enumerate(starts, 1)
    ]


def _passage(span: str) -> list[Wrapping]:
    found = re.fullmatch(r"([0-9]{1,9})-([0-9]{1,9})", span)
    if not found or int(found[1]) >= int(found[2]):
        return []
    opening = '<span class="passage" id="passage">'
    return [Wrapping(int(found[1]), int(found[2]), opening, "</span>", '<span class="passage">')]
