from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_GET
from django.views.decorators.vary import vary_on_headers

from dialogue.cooperation.why import reasons
from dialogue.views.common import owned_step
from legalsearch.index.cards import card
from legalsearch.index.view import view_for


@require_GET
@cache_control(private=True, no_cache=True)
@vary_on_headers("HX-Request")
def why(request: HttpRequest, pk: int, row: int) -> HttpResponse:
    research, step = owned_step(request, pk)
    view = view_for(request.user)
    if not view.can_read(row):
        raise Http404
    values = {"reasons": reasons(view, research.context(step), row), "card": card(view, row)}
    template = "why_reasons" if request.headers.get("HX-Request") else "why"
    return render(request, f"research/{template}.html", {**values, "step": step})
