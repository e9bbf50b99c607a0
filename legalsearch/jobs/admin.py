from typing import Any, cast

from django.contrib import admin
from django.contrib.auth.models import User
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from legalsearch.jobs.models import Job

_ROWS_A_PAGE = 500


@admin.register(Job)
class JobAdmin(admin.ModelAdmin):
    """Read-only. A report can name private documents, so it is its owner's alone."""

    list_display = ["title", "state", "outcome", "user", "created"]
    list_filter = ["state"]
    list_select_related = ["user"]
    ordering = ["-pk"]

    @admin.display(description=_("outcome"))
    def outcome(self, job: Job) -> str:
        return Truncator(job.summary or job.stage).chars(120)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Job]:
        jobs = Job.objects.defer("rows", "arguments")
        return jobs if request.user.is_superuser else jobs.filter(user=cast(User, request.user))

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        job = self.get_object(request, object_id)
        if job is None:
            raise Http404
        context = self.admin_site.each_context(request) | {
            "title": job.title,
            "job": job,
            "ahead": Job.objects.filter(pk__lt=job.pk, finished=None).count(),
            "page": Paginator(job.rows, _ROWS_A_PAGE).get_page(request.GET.get("page")),
        }
        headers = {} if job.finished else {"Refresh": "2"}
        return TemplateResponse(request, "admin/jobs/job.html", context, headers=headers)

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_active and request.user.is_staff

    def has_view_permission(self, request: HttpRequest, obj: Job | None = None) -> bool:
        return self.has_module_permission(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Job | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Job | None = None) -> bool:
        return False
