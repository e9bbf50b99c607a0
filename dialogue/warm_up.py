"""Does once, before the server listens, what would make the first turns slow."""

from django.contrib.auth.models import AnonymousUser
from django.template.loader import get_template
from django.urls import reverse

from dialogue.payload import as_json, literal_turn
from legalsearch.index.view import view_for
from legalsearch.query.tree import Everything
from legalsearch.taxonomy import themes


def warm_up() -> None:
    view = view_for(AnonymousUser())
    for query in ("", "state aid", "contract! /s the"):
        as_json(literal_turn(view, query))
    themes.themes(view, view.match(Everything()).sample(20), frozenset())
    view.term_counts  # noqa: B018
    view.find_concepts("law")
    reverse("start")
    for name in ("start.html", "research/step.html", "reader.html"):
        get_template(name)
