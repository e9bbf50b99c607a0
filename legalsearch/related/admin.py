from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from legalsearch.admin_pages import PagesAdmin, render
from legalsearch.index.view import view_for
from legalsearch.related.jobs import request_build
from legalsearch.related.models import Build


@admin.register(Build)
class BuildAdmin(PagesAdmin):
    pages = [("", "admin.page", "related_build_changelist")]

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("related.add_build")

    has_view_permission = has_change_permission


def page(request: HttpRequest) -> HttpResponse:
    """The state of the librarian's own universe, and a button that builds them all anew."""
    if request.method == "POST":
        return redirect(request_build(request.user))
    view = view_for(request.user)
    context: dict[str, Any] = {}
    if build := Build.serving(view.collections):
        joined = max(view.total - build.documents, 0)
        context = {"build": build, "joined": joined, "outgrown": joined > build.documents / 5}
    return render(request, "related/build", _("Related issues"), **context)
