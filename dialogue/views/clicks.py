"""The act that a button on the research screen stands for."""

from collections import defaultdict

from django.core import signing
from django.http import QueryDict
from django.utils.translation import gettext as _

from dialogue.constraints import chosen, gathered
from dialogue.context import Act
from legalsearch.errors import UserError
from legalsearch.index.view import View

_SALT = "dialogue.act"


def signed(act: Act) -> str:
    return signing.Signer(salt=_SALT).sign_object(act.as_json())


def clicked(view: View, form: QueryDict) -> Act:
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
