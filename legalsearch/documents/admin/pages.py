from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.template.response import TemplateResponse

from legalsearch.documents.models import Document


def admin_page(request: HttpRequest, template: str, title: str, **context: Any) -> TemplateResponse:
    shared = admin.site.each_context(request) | {"title": title, "opts": Document._meta}
    return TemplateResponse(request, f"admin/documents/{template}.html", shared | context)
