"""The reader: one document, with its matches, its links and the hits before and after it."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_GET

from dialogue.constraints import choice_of, concept_label
from dialogue.context import Context
from dialogue.keeping.folders import saved_among
from dialogue.models import Step
from dialogue.ownership import Owner
from dialogue.research import Research
from dialogue.turn import PAGE_SIZE, Turn, asked_by_name
from dialogue.views.common import address, hit_address, order_of, personal, whole_number
from dialogue.views.document_text import document_text
from legalsearch.citations import links
from legalsearch.documents.models import Descriptor, Document, Original
from legalsearch.index.cards import Card
from legalsearch.index.planner import Planner
from legalsearch.index.view import View, view_for
from legalsearch.query import tree
from legalsearch.query.reading import reading
from legalsearch.related.feedback import note_use

_LISTED = 10


@require_GET
@personal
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
        "saved": row in saved_among(Owner.of(request), [row]),
        "descriptors": _descriptors(view, row),
        **document_text(view, program, document, request.GET.get("passage", "")),
        **_citations(view, row),
    }
    if research:
        values |= _neighbours(request, view, context, research.steps[pk], row)
        note_use(row, saved=False)
    return render(request, "reader.html", values)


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
        return [Card(view, one) for one in rows]

    citing = links.cited_by(view, row)
    apart = {*citing.amending, *citing.repealing}
    return {
        "cites": cards(links.cites(view, row)),
        "cited_by_count": len(citing.rows),
        "cited_by": cards([one for one in citing.rows if one not in apart][:_LISTED]),
        "repealing": cards(citing.repealing),
        "amending": cards(citing.amending),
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
