"""The reader: one document, with its matches, its links and the hits before and after it."""

import re
from bisect import bisect_right
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_GET

from dialogue.constraints import choice_of, concept_label
from dialogue.context import Context
from dialogue.models import Step
from dialogue.ownership import Owner
from dialogue.research import Research
from dialogue.turn import PAGE_SIZE, Turn, asked_by_name
from dialogue.typeset import Wrapping, paragraph_spans, typeset
from dialogue.views.common import address, order_of, whole_number
from legalsearch.citations import links
from legalsearch.citations.styles import citations_along
from legalsearch.documents.models import Descriptor, Document, Original
from legalsearch.index import highlights
from legalsearch.index.cards import Card
from legalsearch.index.engines.base import Order
from legalsearch.index.planner import Planner
from legalsearch.index.programs import Program
from legalsearch.index.view import View, view_for
from legalsearch.query import tree
from legalsearch.query.reading import reading
from legalsearch.related.feedback import note_use

_LISTED = 8


def hit_address(row: int, step: Step, position: int, order: Order) -> str:
    return address(reverse("read", args=[row]), step=step.pk, hit=position, sort=order) + "#match"


@require_GET
@cache_control(private=True, no_cache=True)
def read(request: HttpRequest, row: int) -> HttpResponse:
    view = view_for(request.user)
    if not view.can_read(row):
        raise Http404
    document = get_object_or_404(Document.objects.defer("text", "headnotes"), pk=row)
    # Someone else's link still opens the document, only without their search.
    pk = whole_number(request, "step")
    research = Research.holding(pk, Owner.of(request)) if pk else None
    context = research.context(research.steps[pk]) if research else Context()
    wanted = tree.Everything() if row in asked_by_name(view, context) else context.tree
    program = Planner(view).highlights(wanted)
    values: dict[str, Any] = {
        "view": view,
        "card": Card(view, row),
        "document": document,
        "has_original": Original.objects.filter(pk=row).exists(),
        "descriptors": _descriptors(view, row),
        **_text(view, program, document, request.GET.get("passage", "")),
        **_citations(view, row),
    }
    if research:
        values |= _neighbours(request, view, context, research.steps[pk], row)
        note_use(row, saved=False)
    return render(request, "reader.html", values)


def _text(view: View, program: Program, document: Document, passage: str) -> dict[str, Any]:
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
    offsets, citations = zip(*citations_along(view, row), strict=True)
    return {
        "title": paragraphs["title"],
        "headnotes": paragraphs["headnote"],
        "citation_to_copy": citations[0],
        "paragraphs": [
            (html, citations[max(bisect_right(offsets, start) - 1, 0)])
            for html, (start, _end) in zip(paragraphs["text"], spans["text"], strict=True)
        ],
        "matches": sum(len(one.spans) for one in marked.values()),
    }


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


def _descriptors(view: View, row: int) -> list[dict[str, Any]]:
    start, end = view.arrays.tag_bounds[row]
    origins: dict[int, int] = {}
    for number, origin in view.arrays.tags[start:end].tolist():
        if term := view.atlas.get(number):
            origins[term.number] = min(origin, origins.get(term.number, origin))
    described = [
        {
            "label": concept_label(view, number),
            "choice": choice_of(reading(tree.concept(number))),
            "by_model": origin == Descriptor.Origin.MODEL,
        }
        for number, origin in origins.items()
    ]
    return sorted(described, key=lambda one: (one["by_model"], str(one["label"]).casefold()))


def _citations(view: View, row: int) -> dict[str, Any]:
    def cards(rows: list[int]) -> list[Card]:
        return [Card(view, int(one)) for one in rows]

    citing, cited = links.cited_by(view, row), list(links.cites(view, row))
    apart = {*citing.amending, *citing.repealing}
    others = [one for one in citing.rows if one not in apart]
    return {
        "cites": cards(cited[:_LISTED]),
        "more_cites": cards(cited[_LISTED:]),
        "cites_count": len(cited),
        "cited_by_count": len(citing.rows),
        "cited_by": cards(others[:_LISTED]),
        "repealing": cards(citing.repealing),
        "amending": cards(citing.amending[:_LISTED]),
        "more_amending": cards(citing.amending[_LISTED:]),
        "citing_choice": choice_of(reading(tree.Member("cites", f"@{row}"))),
    }


def _neighbours(
    request: HttpRequest, view: View, context: Context, step: Step, row: int
) -> dict[str, Any]:
    order, position = order_of(request), max(whole_number(request, "hit", 1), 1)
    first = max(position - 1, 1)
    turn = Turn(view, context, order, first - 1, 3)
    around = dict(enumerate(turn.rows.tolist(), first))
    page = (position - 1) // PAGE_SIZE + 1
    back = address(step.get_absolute_url(), sort=order, page=page) + f"#hit-{position}"
    if around.get(position) != row:  # The library has changed since the list was shown.
        return {"back": back}
    addresses = {at: hit_address(other, step, at, order) for at, other in around.items()}
    return {
        "back": back,
        "position": position,
        "total": turn.total,
        "previous_hit": addresses.get(position - 1),
        "next_hit": addresses.get(position + 1),
    }
