"""The research screen: one step, and the acts that lead on from it."""

from collections import defaultdict
from typing import Any

from django.contrib import messages
from django.core import signing
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_GET, require_http_methods
from django_htmx.http import HttpResponseClientRedirect, push_url
from django_htmx.middleware import HtmxDetails

from dialogue.constraints import chosen, describe, gathered
from dialogue.context import Act, Kind
from dialogue.exchange import Exchange, hear
from dialogue.models import Step
from dialogue.research import Research
from dialogue.turn import PAGE_SIZE, Result, Turn
from dialogue.typical import typical_cards
from dialogue.views.common import Refusal, address, order_of, owned_step, profile_of, whole_number
from dialogue.views.reader import hit_address
from legalsearch.errors import Unavailable, UserError
from legalsearch.index.view import View, view_for
from legalsearch.responses import fragment_or_page
from legalsearch.taxonomy.duplicates import fold

_SALT = "dialogue.act"


def signed(act: Act) -> str:
    return signing.Signer(salt=_SALT).sign_object(act.as_json())


@require_http_methods(["GET", "POST"])
@cache_control(private=True, no_cache=True)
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
@cache_control(private=True, no_cache=True)
def typical(request: HttpRequest, pk: int) -> HttpResponse:
    research, current = owned_step(request, pk)
    view, group = view_for(request.user), chosen(request.GET.get("choice", ""))
    cards = typical_cards(view, research.context(current).after(Act(add=(group,))).tree)
    values = {"cards": cards, "label": describe(view, group), "step": current}
    return fragment_or_page(request, "research/cards.html", "research/typical.html", values)


def _answer(request: HttpRequest, view: View, research: Research, current: Step) -> HttpResponse:
    order = order_of(request)
    if "q" not in request.POST:
        taken = research.take(view, current, _clicked(view, request.POST))
        return redirect(address(taken.get_absolute_url(), sort=order))
    within = request.POST.get("scope") != "everything"
    outcome = hear(view, research, current, request.POST["q"], within, profile_of(request), order)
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


def _clicked(view: View, form: QueryDict) -> Act:
    if "act" in form:
        try:
            return Act.from_json(signing.Signer(salt=_SALT).unsign_object(form.get("act", "")))
        except signing.BadSignature:
            raise UserError(_("That offer is no longer valid.")) from None
    if "choose" in form:
        return Act(add=(chosen(form.get("choose", "")),))
    if "exclude" in form:
        return Act(add=(chosen(form.get("exclude", ""), excluded=True),))
    if form.get("drop", "").isdecimal():
        return Act(drop=(int(form.get("drop", "")[:4]),))
    if "disjoint" in form:
        return Act(disjoint=form["disjoint"] == "on")
    if "by_people" in form:
        return Act(by_people=form["by_people"] == "on")
    # Ticks in one column are gathered; the columns then all apply.
    ticked = defaultdict(list)
    for tick in form.getlist("pick"):
        column, _colon, choice = tick.partition(":")
        ticked[column].append(choice)
    if not ticked:
        raise UserError(_("Tick one or more groups first."))
    return Act(add=tuple(gathered(view, choices) for choices in ticked.values()))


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
    last_page = max(-(-turn.total // PAGE_SIZE), 1)
    if page > last_page:
        return redirect(address(here, sort=order, page=last_page))
    values: dict[str, Any] = {
        "view": view,
        "step": current,
        "turn": turn,
        "exchange": Exchange(turn, research, current, profile_of(request)),
        "profile": profile_of(request),
        "title": research.label(view, current),
        "chips": [(one, describe(view, one)) for one in context.constraints],
        "trail": research.trail(view, current),
        "entries": _entries(turn, current),
        "refusal": refusal,
        "here": address(here, sort=order, page=page),
        "orders": [
            (label, address(here, sort=one), one == order)
            for one, label in [
                ("relevance", _("Best match")),
                ("newest", _("Newest")),
                ("oldest", _("Oldest")),
            ]
        ],
        "page": page,
        "last_page": last_page,
        "previous_page": address(here, sort=order, page=page - 1),
        "next_page": address(here, sort=order, page=page + 1),
    }
    return render(request, "research/step.html", values)


def _entries(turn: Turn, current: Step) -> list[list[tuple[Result, str]]]:
    """Each hit with its address; near-duplicates share the entry of the first."""
    hits = {
        one.card.row: (one, hit_address(one.card.row, current, one.position, turn.order))
        for one in turn.results
    }
    return [[hits[row] for row in rows] for rows in fold(turn.view, list(hits))]
