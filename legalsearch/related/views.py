"""The reader's panel, an issue's page and the draft check. SciPy loads with the first of them."""

from collections.abc import Sequence
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_GET, require_http_methods

from legalsearch.errors import UserError
from legalsearch.index.cards import card
from legalsearch.index.view import View, view_for
from legalsearch.related.drafts import LARGEST_UPLOAD, DraftForm, InMemory
from legalsearch.related.issues import find_issue
from legalsearch.related.models import Build
from legalsearch.responses import fragment_or_page

_ON_AN_ISSUE_PAGE = 15


@require_GET
@cache_control(private=True, no_cache=True)
def panel(request: HttpRequest, row: int) -> HttpResponse:
    from legalsearch.related.landscape import landscape_of
    from legalsearch.related.recommending import for_document

    view = view_for(request.user)
    if not view.can_read(row):
        raise Http404
    landscape = landscape_of(view)
    values = {"card": card(view, row), "related": landscape and for_document(landscape, row)}
    return fragment_or_page(request, "related/panel.html", "related/panel_page.html", values)


@require_GET
@cache_control(private=True, no_cache=True)
def issue(request: HttpRequest, number: int) -> HttpResponse:
    from legalsearch.related.ranking import documents_of
    from legalsearch.related.recommending import for_issue, neighbouring_issues

    found = find_issue(view_for(request.user), f"@{number}")
    if found is None:
        return render(request, "related/issue_gone.html", status=404)
    landscape, place = found
    values = {
        "name": landscape.name(place),
        "total": len(documents_of(landscape, place)),
        "shelves": for_issue(landscape, place, _ON_AN_ISSUE_PAGE),
        "neighbours": neighbouring_issues(landscape, place),
    }
    return render(request, "related/issue.html", values)


@csrf_exempt  # Only until the upload handler is set: the check reads the body.
@never_cache
@require_http_methods(["GET", "POST"])
def draft(request: HttpRequest) -> HttpResponse:
    size = request.headers.get("Content-Length", "")
    if size.isdecimal() and int(size) > LARGEST_UPLOAD:
        refusal = _("The draft is larger than 20 MB. Paste its text instead.")
        return _draft_page(request, DraftForm(), {"refusal": refusal}, 413)
    request.upload_handlers = [InMemory(request)]
    return _check_draft(request)


@csrf_protect
def _check_draft(request: HttpRequest) -> HttpResponse:
    from legalsearch.related.answers import require_landscape
    from legalsearch.related.recommending import for_draft

    if request.method == "GET":
        return _draft_page(request, DraftForm(), {})
    form = DraftForm(request.POST, request.FILES)
    if not form.is_valid():
        return _draft_page(request, form, {}, 400)
    try:
        landscape, text = require_landscape(view_for(request.user)), form.draft()
        advice = for_draft(landscape, text)
    except UserError as error:
        return _draft_page(request, form, {"refusal": error}, 400)
    issues = [(one, text[slice(*one.passage)] if one.passage else "") for one in advice.issues]
    values = {"advice": advice, "issues": issues, "file": form.cleaned_data["file"]}
    return _draft_page(request, form, values)


def _draft_page(
    request: HttpRequest, form: DraftForm, values: dict[str, Any], status: int = 200
) -> HttpResponse:
    values = {"form": form, "built": Build.serving(view_for(request.user).collections), **values}
    return render(request, "related/draft.html", values, status=status)


def folder_context(view: View, rows: Sequence[int]) -> dict[str, Any]:
    """What templates/related/folder.html needs to show a research folder's common thread."""
    from legalsearch.related.landscape import landscape_of
    from legalsearch.related.recommending import for_folder

    landscape = landscape_of(view)
    return {"thread": landscape and for_folder(landscape, rows)}
