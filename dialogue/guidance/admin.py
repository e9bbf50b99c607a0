from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import models
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from dialogue.constraints import concept_label
from dialogue.guidance import files, previews
from dialogue.guidance.models import DEFAULT_PROFILE, Option, Profile, Rule
from dialogue.guidance.rules import concepts_called
from legalsearch.errors import UserError
from legalsearch.index.view import View, view_for

_TO_IMPORT = [
    f"guidance.{verb}_{model}" for verb in ("add", "change") for model in ("profile", "rule")
]


class GuidanceAdmin(admin.ModelAdmin):
    """Adds a preview of the unsaved form, and the file of all profiles and rules."""

    change_form_template = "admin/guidance/change_form.html"
    change_list_template = "admin/guidance/change_list.html"

    def get_urls(self) -> list[URLPattern]:
        pages = {
            "preview": require_POST(self.preview_page),
            "import": self.import_page,
            "export": self.export,
        }
        prefix, guarded = f"guidance_{self.opts.model_name}", self.admin_site.admin_view
        own = [path(f"{n}/", guarded(page), name=f"{prefix}_{n}") for n, page in pages.items()]
        return own + super().get_urls()

    def preview(self, view: View, request: HttpRequest) -> dict[str, Any]:
        raise NotImplementedError

    def preview_page(self, request: HttpRequest) -> HttpResponse:
        if not (self.has_add_permission(request) or self.has_change_permission(request)):
            raise PermissionDenied
        try:
            values = self.preview(view_for(request.user), request)
        except UserError as error:
            values = {"fault": str(error)}
        return self._page(request, "preview", gettext("Preview"), values)

    def import_page(self, request: HttpRequest) -> HttpResponse:
        if not request.user.has_perms(_TO_IMPORT):
            raise PermissionDenied
        fault = ""
        if upload := request.FILES.get("file"):
            try:
                profiles, rules = files.import_file(upload.read(files.LARGEST_FILE + 1))
            except UserError as error:
                fault = gettext("Nothing was imported. %(fault)s") % {"fault": error}
            else:
                done = gettext("Imported. Profiles: %(profiles)d; rules: %(rules)d.")
                messages.success(request, done % {"profiles": profiles, "rules": rules})
                return redirect(f"admin:guidance_{self.opts.model_name}_changelist")
        return self._page(request, "import", gettext("Import profiles and rules"), {"fault": fault})

    def export(self, request: HttpRequest) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        download = {"Content-Disposition": 'attachment; filename="profiles-and-rules.json"'}
        return HttpResponse(files.export(), "application/json", headers=download)

    def _page(
        self, request: HttpRequest, name: str, title: str, values: dict[str, Any]
    ) -> HttpResponse:
        shared = self.admin_site.each_context(request) | {"title": title, "opts": self.opts}
        return TemplateResponse(request, f"admin/guidance/{name}.html", shared | values)


@admin.register(Profile)
class ProfileAdmin(GuidanceAdmin):
    list_display = ["name", "key", "expands", "citations_first", "scope_notes", "guiding_questions"]
    actions = None

    def get_readonly_fields(self, request: HttpRequest, obj: Profile | None = None) -> list[str]:
        return ["key"] if obj else []

    def has_delete_permission(self, request: HttpRequest, obj: Profile | None = None) -> bool:
        """A rule whose only profile went would begin to apply to everyone."""
        needed = obj and (obj.key == DEFAULT_PROFILE or obj.rule_set.exists())
        return super().has_delete_permission(request, obj) and not needed

    def preview(self, view: View, request: HttpRequest) -> dict[str, Any]:
        return previews.of_profile(view, request.POST)


class OptionInline(admin.TabularInline):
    model = Option
    extra = 1
    min_num = 2
    max_num = files.MOST_OPTIONS

    def get_formset(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> Any:
        return super().get_formset(request, obj, validate_min=True, validate_max=True, **kwargs)


@admin.register(Rule)
class RuleAdmin(GuidanceAdmin):
    inlines = [OptionInline]
    search_fields = ["concept", "heading", "question"]
    list_filter = ["profiles"]
    formfield_overrides = {models.ManyToManyField: {"widget": forms.CheckboxSelectMultiple}}

    def get_queryset(self, request: HttpRequest) -> models.QuerySet[Rule]:
        return super().get_queryset(request).prefetch_related("profiles")

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        view = view_for(request.user)

        @admin.display(description=_("in a context about"))
        def about(rule: Rule) -> str:
            if numbers := concepts_called(view, rule.concept):
                return concept_label(view, numbers[0])
            return gettext("%(concept)s (not loaded)") % {"concept": rule.concept}

        return ["__str__", "heading", about, "audience"]

    @admin.display(description=_("profiles"))
    def audience(self, rule: Rule) -> str:
        return ", ".join(map(str, rule.profiles.all())) or gettext("everyone")

    def save_model(self, request: HttpRequest, obj: Rule, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if not concepts_called(view_for(request.user), obj.concept):
            warning = gettext("No thesaurus has “%(concept)s” yet, so the rule is not asked.")
            messages.warning(request, warning % {"concept": obj.concept})

    def preview(self, view: View, request: HttpRequest) -> dict[str, Any]:
        return previews.of_rule(view, request.POST)
