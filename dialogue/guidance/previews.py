"""What an unsaved profile or rule would do, on the documents that the librarian may read."""

from typing import Any

from django.db import transaction
from django.http import QueryDict
from django.utils.translation import gettext as _

from dialogue import constraints
from dialogue.exchange import Exchange, hear
from dialogue.guidance.files import MOST_OPTIONS
from dialogue.guidance.models import Profile
from dialogue.ownership import Owner
from dialogue.research import Research
from dialogue.turn import Turn
from legalsearch.errors import UserError
from legalsearch.index.cards import card
from legalsearch.index.view import View
from legalsearch.query import tree
from legalsearch.query.parser import parse

_EXAMPLES = 3


def of_rule(view: View, form: QueryDict) -> dict[str, Any]:
    numbers = view.require_concepts(form.get("concept", ""))
    if not numbers:
        raise UserError(_("Name a term of the thesaurus first."))
    about = tree.any_of(*map(tree.concept, numbers))
    options = []
    for place in range(MOST_OPTIONS):
        label, query = (form.get(f"options-{place}-{name}", "") for name in ("label", "query"))
        if query.strip() and not form.get(f"options-{place}-DELETE"):
            options.append({"label": label, "query": query, **_answer(view, about, query)})
    return {
        "concept": constraints.name_of(view, about),
        "total": view.count(about),
        "question": form.get("question", ""),
        "options": options,
    }


def _answer(view: View, about: tree.Node, query: str) -> dict[str, Any]:
    try:
        hits = view.match(tree.all_of(about, parse(query).tree))
    except UserError as error:
        return {"fault": str(error)}
    return {"count": hits.total, "cards": [card(view, row) for row in hits.page(0, _EXAMPLES)[0]]}


def of_profile(view: View, form: QueryDict) -> dict[str, Any]:
    """The first turn of a conversation, which is not kept."""
    flags = (one.name for one in Profile._meta.fields if one.get_internal_type() == "BooleanField")
    stored = form.get("stored", "")
    profile = Profile(pk=int(stored[:9]) if stored.isdecimal() else 0)
    for name in flags:
        setattr(profile, name, name in form)
    words = form.get("words", "").strip()
    if not words:
        raise UserError(_("Type a question to preview the profile with."))
    with transaction.atomic():
        research = Research(Owner())
        step = hear(view, research, None, words, False, profile).step
        turn = Turn(view, research.context(step), limit=_EXAMPLES)
        exchange = Exchange(turn, research, step, profile)
        values = {"reply": exchange.reply, "notes": exchange.notes + exchange.suggestions}
        transaction.set_rollback(True)
    return {**values, "words": words, "turn": turn, "profile": profile}
