"""Who changed what, and undo."""

from functools import cache

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from legalsearch.errors import UserError
from legalsearch.index.view import View, view_for
from legalsearch.thesaurus import editing
from legalsearch.thesaurus.admin.pages import announce, page, paginate, require
from legalsearch.thesaurus.describing import describe, stored_name
from legalsearch.thesaurus.facts import Change
from legalsearch.thesaurus.models import Edit
from legalsearch.thesaurus.views import node_or_404

_MOST_CONCEPTS_LISTED = 12


def history(request: HttpRequest, number: int | None = None) -> HttpResponse:
    require(request, "view")
    view = view_for(request.user)
    edits, title, node = _visible_edits(view), _("History"), None
    if number is not None:
        node = node_or_404(view, number)
        edits, title = edits.filter(concepts=number), _("History of “%s”") % node.label
    listed = paginate(request, edits.select_related("user", "undone_by").order_by("-pk"))
    rows = [(edit, changes_in_words(editing.edit_changes(edit))) for edit in listed]
    return page(request, "history", title, rows=rows, page=listed, node=node)


def undo(request: HttpRequest, pk: int) -> HttpResponse:
    require(request, "change")
    edit = get_object_or_404(_visible_edits(view_for(request.user)), pk=pk)
    refusal = ""
    if request.method == "POST":
        try:
            announce(request, editing.undo(edit, request.user))
            return redirect("admin:thesaurus_history")
        except UserError as error:
            refusal = str(error)
    backwards = {key: Change(*change[::-1]) for key, change in editing.edit_changes(edit).items()}
    context = {"edit": edit, "changes": changes_in_words(backwards), "refusal": refusal}
    return page(request, "undo", _("Undo"), section="history", **context)


def changes_in_words(changes: dict[str, Change]) -> list[tuple[str, list[str]]]:
    """Each concept's name and what changes in it, the most changed first."""
    name = cache(stored_name)
    keys = sorted(changes, key=lambda key: -sum(map(len, changes[key])))
    listed = [(name(key), describe(changes[key], name)) for key in keys[:_MOST_CONCEPTS_LISTED]]
    if more := len(keys) - len(listed):
        listed.append((_("Further concepts"), [str(more)]))
    return listed


def _visible_edits(view: View) -> QuerySet[Edit]:
    """Not those that name a candidate from a collection closed to the viewer."""
    pairs = Edit.concepts.through.objects.values_list("edit", "concept")
    return Edit.objects.exclude(pk__in={edit for edit, number in pairs if not view.shows(number)})
