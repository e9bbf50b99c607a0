from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils.translation import gettext as _

from legalsearch.index.view import view_for
from legalsearch.related.jobs import request_build
from legalsearch.related.models import Build


@admin.register(Build)
class BuildAdmin(admin.ModelAdmin):
    """One page: the state of the librarian's own universe, and a button that builds all anew."""

    def get_urls(self) -> list[URLPattern]:
        page = self.admin_site.admin_view(self.changelist_view)
        return [path("", page, name="related_build_changelist")]

    def get_model_perms(self, request: HttpRequest) -> dict[str, bool]:
        return {"view": self.has_add_permission(request)}

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        if request.method == "POST":
            return redirect(request_build(request.user))
        view = view_for(request.user)
        context = self.admin_site.each_context(request) | {"title": _("Related issues")}
        if build := Build.serving(view.collections):
            joined = max(view.total - build.documents, 0)
            context |= {"build": build, "joined": joined, "outgrown": joined > build.documents / 5}
        return TemplateResponse(request, "admin/related/build.html", context)
