from typing import Any, NamedTuple

from django.contrib import admin
from django.http import HttpRequest
from django.template.response import TemplateResponse

from legalsearch.index.view import View

PAGE_SIZE = 50


class Listed(NamedTuple):
    row: int
    title: str
    key: str
    words: int


def listed(view: View, row: int) -> Listed:
    title, key = (view.arrays.field_text(row, field) for field in ("title", "id"))
    return Listed(row, title or key, key, len(view.arrays.field_tokens(row, "text")))


def render(request: HttpRequest, template: str, title: str, **context: Any) -> TemplateResponse:
    shared = admin.site.each_context(request) | {"title": title}
    return TemplateResponse(request, f"admin/taxonomy/{template}.html", shared | context)
