"""Admin entries that are pages of our own, in place of Django's lists and forms."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils.module_loading import import_string


class PagesAdmin(admin.ModelAdmin):
    """The pages are imported on first use, since they bring the numerical libraries."""

    pages: list[tuple[str, str, str]]  # route, function within the app, and URL name

    def get_urls(self) -> list[URLPattern]:
        return [
            path(route, self.admin_site.admin_view(self._guarded(function)), name=name)
            for route, function, name in self.pages
        ]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def _guarded(self, function: str) -> Callable[..., HttpResponse]:
        def page(request: HttpRequest, **arguments: Any) -> HttpResponse:
            changing = request.method == "POST"
            if not (self.has_change_permission if changing else self.has_view_permission)(request):
                raise PermissionDenied
            return import_string(f"{self.opts.app_config.name}.{function}")(request, **arguments)

        return page


def render(request: HttpRequest, template: str, title: str, **context: Any) -> TemplateResponse:
    shared = admin.site.each_context(request) | {"title": title}
    return TemplateResponse(request, f"admin/{template}.html", shared | context)
