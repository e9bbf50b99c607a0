"""Thesauri and column rules, in the admin's ordinary pages."""

from typing import Any

from django.contrib import admin
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from legalsearch.index import revisions
from legalsearch.thesaurus.models import ColumnRule, Concept, Thesaurus


class SeenAtOnce(admin.ModelAdmin):
    """Searchers see each change on their next turn."""

    actions = None

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        with revisions.write() as touched:
            super().save_model(request, obj, form, change)
            touched.thesaurus = True

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        with revisions.write() as touched:
            super().delete_model(request, obj)
            touched.thesaurus = True


@admin.register(ColumnRule)
class ColumnRuleAdmin(SeenAtOnce):
    list_display = ["name", "name_pt"]


@admin.register(Thesaurus)
class ThesaurusAdmin(SeenAtOnce):
    list_display = ["name", "size"]
    ordering = ["name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Thesaurus]:
        accepted = Q(concepts__status=Concept.Status.ACCEPTED)
        return Thesaurus.objects.annotate(size=Count("concepts", filter=accepted))

    @admin.display(description=_("accepted concepts"))
    def size(self, thesaurus: Any) -> int:
        return thesaurus.size

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """One line instead of every concept, and a refusal while documents rely on it."""
        (thesaurus,) = objs
        used = Q(uses__isnull=False) | Q(predecessors__uses__isnull=False)
        protected = []
        if thesaurus.is_sample or thesaurus.concepts.filter(used).exists():
            protected.append(gettext("The documents that bear its concepts"))
        return [str(thesaurus)], {gettext("concepts"): thesaurus.size}, set(), protected

    def has_delete_permission(self, request: HttpRequest, obj: Thesaurus | None = None) -> bool:
        return request.user.is_superuser  # A refusal tells of documents in any collection.

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False  # It comes from an import, or with the first local term.
