"""The research screen: one step, and the acts that lead on from it."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_GET, require_http_methods
from django_htmx.http import HttpResponseClientRedirect, push_url
from django_htmx.middleware import HtmxDetails

from dialogue.constraints import chosen, describe, typed
from dialogue.context import Act, Context, Kind
from dialogue.exchange import Exchange, hear
from dialogue.models import Step
from dialogue.research import Research
from dialogue.turn import PAGE_SIZE, Turn
from dialogue.typical import typical_cards
from dialogue.views.clicks import clicked
from dialogue.views.common import (
    Refusal,
    address,
    hit_address,
    order_of,
    owned_step,
    personal,
    profile_of,
    whole_number,
)
from dialogue.views.hit_list import hit_list
from legalsearch.errors import Unavailable, UserError
from legalsearch.index.view import View, view_for
from legalsearch.responses import fragment_or_page

_ORDERS = [("relevance", _("Best match")), ("newest", _("Newest")), ("oldest", _("Oldest"))]


@require_http_methods(["GET", "POST"])
@personal
def step(request: HttpRequest, pk: int) -> HttpResponse:
    research, current = owned_step(request, pk)
    view = view_for(request.user)
    if request.method == "GET":
        return _page(request, view, research, current)
    try:
        return _answer(request, view, research, current)
    except Unavailable:
        raise
    except UserError as error:
        refusal = Refusal(request.POST.get("q", ""), error)
        return push_url(_page(request, view, research, current, refusal), False)


@require_GET
@personal
def typical(request: HttpRequest, pk: int) -> HttpResponse:
    research, current = owned_step(request, pk)
    view, group = view_for(request.user), chosen(request.GET.get("choice", ""))
    cards = typical_cards(view, research.context(current).after(Act(add=(group,))).tree)
    values = {"cards": cards, "label": describe(view, group), "step": current}
    return fragment_or_page(request, "research/cards.html", "research/typical.html", values)


def _answer(request: HttpRequest, view: View, research: Research, current: Step) -> HttpResponse:
    order = order_of(request)
    text, scope = request.POST.get("q"), _scope(request)
    if text is None or scope == "instead":
        context = research.context(current)
        act = clicked(view, request.POST) if text is None else _edit(view, context, text)
        return redirect(address(research.take(view, current, act).get_absolute_url(), sort=order))
    outcome = hear(view, research, current, text, scope == "within", profile_of(request), order)
    order = outcome.order or order
    if outcome.message:
        messages.info(request, outcome.message)
    target = outcome.step or current
    if outcome.opened:
        turn = Turn(view, research.context(target), order, outcome.opened - 1, 1)
        for row in turn.rows.tolist():
            reader = hit_address(row, target, outcome.opened, order)
            return HttpResponseClientRedirect(reader) if HtmxDetails(request) else redirect(reader)
    shown = max(whole_number(request, "page", 1), 1) - 1
    page = outcome.offset(shown, 1) + 1 if outcome.kind == Kind.MORE else 1
    return redirect(address(target.get_absolute_url(), sort=order, page=page))


def _scope(request: HttpRequest) -> str:
    """The switch beside the box. With "instead", the line replaces the words last typed."""
    scope = (request.POST or request.GET).get("scope", "")
    return scope if scope in ("everything", "instead") else "within"


def _edit(view: View, context: Context, text: str) -> Act:
    constraint, place = typed(view, text), context.last_typed
    return Act(
        add=(constraint,) if constraint else (),
        drop=() if place is None else (place,),
        said=text.strip(),
    )


def _page(
    request: HttpRequest,
    view: View,
    research: Research,
    current: Step,
    refusal: Refusal | None = None,
) -> HttpResponse:
    order, page = order_of(request), max(whole_number(request, "page", 1), 1)
    context, here = research.context(current), current.get_absolute_url()
    turn = Turn(view, context, order, (page - 1) * PAGE_SIZE)
    pages = Paginator(range(turn.total), PAGE_SIZE)
    if page > pages.num_pages:
        return redirect(address(here, sort=order, page=pages.num_pages))
    values: dict[str, Any] = {
        "view": view,
        "step": current,
        "turn": turn,
        "exchange": Exchange(turn, research, current, profile_of(request)),
        "scope": _scope(request),
        "title": research.label(view, current),
        "chips": [(one, describe(view, one)) for one in context.constraints],
        "trail": research.trail(view, current),
        "hits": hit_list(turn, current, research.owner),
        "refusal": refusal,
        "here": address(here, sort=order, page=page),
        "orders": [(label, address(here, sort=one), one == order) for one, label in _ORDERS],
        "page": pages.page(page),
    }
    return render(request, "research/step.html", values)
