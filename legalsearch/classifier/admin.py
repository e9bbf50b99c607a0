from collections.abc import Callable
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern
from django.utils.module_loading import import_string

from legalsearch.classifier.models import Classifier, Proposal


class OnePageAdmin(admin.ModelAdmin):
    """A page of our own in place of the list, and none of Django's forms for single rows.

    `page` names a module with `show(request) -> context` and `act(request) -> response`. It is
    imported on first use, since it brings the numerical libraries.
    """

    page: str

    def get_urls(self) -> list[URLPattern]:
        return [url for url in super().get_urls() if str(url.name).endswith("_changelist")]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        may_change = self.has_change_permission(request)
        if not (may_change or (request.method != "POST" and self.has_view_permission(request))):
            raise PermissionDenied
        if request.method == "POST":
            return self._function("act")(request)
        context = self.admin_site.each_context(request) | {"may_change": may_change}
        context |= self._function("show")(request)
        return TemplateResponse(request, f"admin/classifier/{self.page}.html", context)

    def _function(self, name: str) -> Callable[[HttpRequest], Any]:
        return import_string(f"legalsearch.classifier.pages.{self.page}.{name}")


@admin.register(Classifier)
class ClassifierAdmin(OnePageAdmin):
    page = "overview"


@admin.register(Proposal)
class ProposalAdmin(OnePageAdmin):
    page = "queue"
