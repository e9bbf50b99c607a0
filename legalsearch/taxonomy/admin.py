"""The admin's entries. The pages are imported on first use: they bring the numerical libraries."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path
from django.utils.module_loading import import_string

from legalsearch.taxonomy.models import Taxonomy, Vetting


class PagesAdmin(admin.ModelAdmin):
    pages: list[tuple[str, str, str]]  # route, function and URL name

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
            return import_string(f"legalsearch.taxonomy.pages.{function}")(request, **arguments)

        return page


@admin.register(Taxonomy)
class TaxonomyAdmin(PagesAdmin):
    pages = [
        ("", "proposals.collections", "taxonomy_taxonomy_changelist"),
        ("<int:number>/", "proposals.tree", "taxonomy_tree"),
        ("topic/<int:number>/", "proposals.topic", "taxonomy_topic"),
    ]


@admin.register(Vetting)
class VettingAdmin(PagesAdmin):
    pages = [("", "vetting.findings", "taxonomy_vetting_changelist")]
