"""What the search box offers while someone types."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.http import require_GET

from dialogue.constraints import readable
from legalsearch.index import aids
from legalsearch.index.cards import Card
from legalsearch.index.view import view_for
from legalsearch.query import tree

_LONGEST = 120


@require_GET
def completions(request: HttpRequest) -> HttpResponse:
    view, typed = view_for(request.user), request.GET.get("q", "")
    if len(typed) > _LONGEST:
        return HttpResponse(status=204)
    terms = [
        (term, readable(view, tree.concept(term.concept)))
        for term in aids.complete_terms(view, typed, get_language())
    ]
    cards = [Card(view, int(row)) for row in aids.complete_titles(view, typed)]
    if not terms and not cards:
        return HttpResponse(status=204)
    return render(request, "research/completions.html", {"terms": terms, "cards": cards})
