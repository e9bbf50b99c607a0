"""The start screen, and the way from it into a conversation."""

from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET

from dialogue.columns import Group, Scatter
from dialogue.constraints import chosen, readable
from dialogue.context import Act, Context
from dialogue.exchange import hear
from dialogue.guidance.models import Profile
from dialogue.ownership import Owner
from dialogue.research import Research, conversations_of, title_of
from dialogue.views.common import Refusal, address, profile_of
from dialogue.wording import documents, number
from legalsearch.documents.models import Collection
from legalsearch.errors import Unavailable, UserError
from legalsearch.index.view import View, view_for
from legalsearch.query import tree
from legalsearch.query.examples import sections_with
from legalsearch.query.parser import parse
from legalsearch.query.reading import reading

_TILES = 12
_RECENT = 5
_QUESTIONS_SHOWN = 4
_ENOUGH_FOR_A_QUESTION = 8
# The start screen shows the first few whose words find something here.
_QUESTIONS = {
    "en": [
        ("Documents about pensions for relevant services?", '"relevant services" pension'),
        ("search and seizure", '"search and seizure"'),
        ("state aid", '"state aid"'),
        ("anti-dumping duties on steel", "anti-dumping steel"),
        ("cod /s quota & baltic", "cod /s quota & baltic"),
        ("negligen! /p duty", "negligen! /p duty"),
        ("unfair dismissal", '"unfair dismissal"'),
        ("right /s counsel & waive!", "right /s counsel & waive!"),
        ("breach of contract", '"breach of contract"'),
    ],
    "pt": [
        ("Pensões por serviços relevantes?", '"serviços relevantes" pensão'),
        ("despedimento com justa causa", 'despedimento "justa causa"'),
        ("acidente de viação", '"acidente de viação"'),
        ("arrendamento /p despejo", "arrendamento /p despejo"),
    ],
}


@dataclass
class Shelf:
    collection: Collection
    holds: str
    years: str

    @property
    def query(self) -> str:
        return reading(tree.Attribute("collection", self.collection.name))


@require_GET
def start(request: HttpRequest, refusal: Refusal | None = None) -> HttpResponse:
    view = view_for(request.user)
    recent = conversations_of(Owner.of(request))[:_RECENT]
    context: dict[str, Any] = {
        **view.remember((start, get_language()), lambda: _overview(view)),
        "view": view,
        "recent": [(one, title_of(view, one)) for one in recent],
        "refusal": refusal,
        "profile": Profile.named(profile_of(request)),
    }
    return render(request, "start.html", context)


@require_GET
def explore(request: HttpRequest) -> HttpResponse:
    """Opens a new conversation on typed words (`q`) or on a group (`choose`)."""
    view, text = view_for(request.user), request.GET.get("q", "")
    research = Research(Owner.of(request, to_keep=True))
    try:
        if "choose" in request.GET:
            added = tuple(map(chosen, request.GET.getlist("choose")))
            return redirect(research.take(view, None, Act(added, fresh=True)))
        outcome = hear(view, research, None, text, False, profile_of(request))
    except Unavailable:
        raise
    except UserError as error:
        return start(request, Refusal(text, error))
    if outcome.message:
        messages.info(request, outcome.message)
    if outcome.step is None:
        return redirect("start")
    return redirect(address(outcome.step.get_absolute_url(), sort=outcome.order or "relevance"))


@require_GET
def help_page(request: HttpRequest) -> HttpResponse:
    view = view_for(request.user)
    term = view.remember((help_page, get_language()), lambda: _a_term(view))
    return render(request, "help.html", {"sections": sections_with(term)})


def _a_term(view: View) -> str | None:
    """A query for a term that this library has, if it has any."""
    return next((readable(view, tile.tree) for tile in _tiles(view)), None)


def _overview(view: View) -> dict[str, Any]:
    shelves = [_shelf(view, collection) for collection in view.collections.values()]
    return {"shelves": shelves, "tiles": _tiles(view), "questions": _questions(view)}


def _shelf(view: View, collection: Collection) -> Shelf:
    years = view.arrays.year[view.arrays.collection == collection.pk]
    holds = f"{number(len(years))} {collection.noun}" if collection.noun else documents(len(years))
    if collection.is_sample:
        holds = _("%(n)s invented opinions, judgments and statutes") % {"n": number(len(years))}
    dated = np.unique(years[years > 0])
    span = "–".join(dict.fromkeys(map(str, dated[[0, -1]]))) if len(dated) else ""
    return Shelf(collection, holds, span)


def _tiles(view: View) -> list[Group]:
    return Scatter(view, Context(), view.match(tree.Everything())).subjects().groups[:_TILES]


def _questions(view: View) -> list[str]:
    languages = dict.fromkeys([get_language(), *_QUESTIONS])
    questions = [one for language in languages for one in _QUESTIONS.get(language, [])]
    answerable = (
        question
        for question, words in questions
        if view.count(parse(words).tree) >= _ENOUGH_FOR_A_QUESTION
    )
    return list(islice(answerable, _QUESTIONS_SHOWN))
