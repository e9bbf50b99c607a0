"""What the thesaurus pages of the admin share."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _

from legalsearch.responses import back_to
from legalsearch.thesaurus.models import Edit

_ROWS_A_PAGE = 50


def page(request: HttpRequest, template: str, title: str, **context: Any) -> HttpResponse:
    context = admin.site.each_context(request) | {"title": title, "section": template, **context}
    return TemplateResponse(request, f"admin/thesaurus/{template}.html", context)


def require(request: HttpRequest, action: str) -> None:
    """Whoever may change concepts may also view them, as everywhere in the admin."""
    actions = {action, "change"} if action == "view" else {action}
    if not any(request.user.has_perm(f"thesaurus.{each}_concept") for each in actions):
        raise PermissionDenied


def paginate(request: HttpRequest, rows: Any) -> Page:
    return Paginator(rows, _ROWS_A_PAGE).get_page(request.GET.get("page"))


def announce(request: HttpRequest, edit: Edit | None) -> None:
    if edit is None:
        messages.info(request, _("Nothing was changed."))
        return
    link = reverse("admin:thesaurus_undo", args=[edit.pk])
    messages.success(
        request, format_html('{}. <a href="{}">{}</a>', edit.summary, link, _("Undo…"))
    )


def go_on(request: HttpRequest, number: int | str) -> HttpResponse:
    """Back to the list that the librarian was working through, else to the concept."""
    concept = reverse("admin:thesaurus_concept_change", args=[number])
    return back_to(request.GET.get("next", ""), concept)
