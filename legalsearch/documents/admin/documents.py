from typing import Any

from django.contrib import admin
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html
from django.utils.text import Truncator
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from legalsearch.documents import tagging
from legalsearch.documents.admin.descriptors import BulkForm
from legalsearch.documents.admin.editing import DocumentForm
from legalsearch.documents.admin.pages import admin_page
from legalsearch.documents.deleting import delete_documents
from legalsearch.documents.models import Collection, Descriptor, Document, Original
from legalsearch.documents.signals import documents_saved
from legalsearch.index import revisions
from legalsearch.index.view import readable_collections, view_for
from legalsearch.thesaurus.languages import interface_language

Documents = QuerySet[Document]

# Django refuses a form of more than 2.5 MB, and an accented letter takes six bytes in one.
_LONGEST_EDITABLE = 400_000
_LIVE = Descriptor.objects.filter(document=OuterRef("pk"), rejected=False)


class CollectionFilter(admin.SimpleListFilter):
    title = _("collection")
    parameter_name = "collection"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[Any, str]]:
        return list(readable_collections(request.user).order_by("name").values_list("pk", "name"))

    def queryset(self, request: HttpRequest, queryset: Documents) -> Documents:
        return queryset.filter(collection=_number(self.value())) if self.value() else queryset


class TaggedFilter(admin.SimpleListFilter):
    title = _("descriptors")
    parameter_name = "tagged"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("yes", _("Has some")), ("no", _("Has none"))]

    def queryset(self, request: HttpRequest, queryset: Documents) -> Documents:
        if not self.value():
            return queryset
        return queryset.filter(Exists(_LIVE) if self.value() == "yes" else ~Exists(_LIVE))


class ConceptFilter(admin.SimpleListFilter):
    """Reached by links from the thesaurus, so it offers only the concept that was linked."""

    title = _("descriptor")
    parameter_name = "concept"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[Any, str]]:
        if not self.value():
            return []
        view, number = view_for(request.user), _number(self.value())
        term = view.atlas.get(number) if view.shows(number) else None
        return [(self.value(), term.label(interface_language()) if term else gettext("Unknown"))]

    def queryset(self, request: HttpRequest, queryset: Documents) -> Documents:
        if not self.value():
            return queryset
        concepts = tagging.with_those_merged_into(_number(self.value()))
        return queryset.filter(Exists(_LIVE.filter(concept__in=concepts)))


class FolderFilter(admin.SimpleListFilter):
    title = _("folder")
    parameter_name = "folder"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        # A range, unlike "not blank", is read from the index alone.
        filed = model_admin.get_queryset(request).filter(folder__gt="").order_by("folder")
        folders = list(filed.values_list("folder", flat=True).distinct()[:100])
        if self.value() and self.value() not in folders:
            folders.append(self.value())
        return [(folder, folder) for folder in folders]

    def queryset(self, request: HttpRequest, queryset: Documents) -> Documents:
        return queryset.filter(folder=self.value()) if self.value() else queryset


def _number(value: str | None) -> int:
    return int(value) if value and value.isdecimal() and len(value) < 18 else 0


@admin.register(Document)
class DocumentAdmin(admin.ModelAdmin):
    form = DocumentForm
    list_display = ["short_title", "key", "known_date", "type", "collection"]
    list_filter = [CollectionFilter, TaggedFilter, ConceptFilter, FolderFilter]
    list_select_related = ["collection"]
    search_fields = ["key", "title", "citation"]
    ordering = ["-pk"]
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    actions = ["tag", "untag", "delete_selected"]
    readonly_fields = ["key", "collection", "original_file"]

    class Media:
        css = {"all": ["admin/documents.css"]}

    def get_queryset(self, request: HttpRequest) -> Documents:
        readable = Document.objects.filter(collection__in=readable_collections(request.user))
        return readable.defer("text", "headnotes", "extra", "cites").order_by("-pk")

    def view_on_site(self, document: Document) -> str:
        return reverse("read", args=[document.pk])

    @admin.display(description=_("title"), ordering="title")
    def short_title(self, document: Document) -> str:
        return Truncator(str(document)).chars(140)

    @admin.display(description=_("date"), ordering="date")
    def known_date(self, document: Document) -> str:
        return document.iso_date

    @admin.display(description=_("original"))
    def original_file(self, document: Document) -> str:
        name = Original.objects.filter(pk=document.pk).values_list("name", flat=True).first()
        link = reverse("original", args=[document.pk])
        return format_html('<a href="{}">{}</a>', link, name) if name else "–"

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        about = ["title", "citation", "parallel_citations", "docket", "type", "source", "folder"]
        about += ["language", "url"]
        fieldsets = [(None, {"fields": [*self.readonly_fields]})]
        if not self.has_change_permission(request, obj):
            return [*fieldsets, (None, {"fields": ["known_date", *about]})]
        about.insert(1, "written_date")
        editable = ["headnotes", "text"] if len(obj.text) <= _LONGEST_EDITABLE else ["headnotes"]
        return [
            *fieldsets,
            (_("Descriptors"), {"fields": ["kept", "terms", "allow_new", "offered"]}),
            (_("Description"), {"fields": about}),
            (_("Text"), {"fields": editable}),
        ]

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any
    ) -> Any:
        form = super().get_form(request, obj, change, **kwargs)
        form.view = view_for(request.user)  # type: ignore[attr-defined]  # a class for this request
        return form

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> Any:
        return redirect("upload")

    def save_model(self, request: HttpRequest, obj: Document, form: Any, change: bool) -> None:
        with revisions.write() as touched:
            obj.save()
            touched.documents.append(obj.pk)
            form.save_descriptors()
            documents_saved.send(Document, documents=[obj])

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django would list every descriptor and citation, even those of private documents."""
        return [str(each) for each in objs], {gettext("documents"): len(objs)}, set(), []

    def delete_model(self, request: HttpRequest, obj: Document) -> None:
        delete_documents([obj.pk])

    @admin.action(description=_("Add descriptors…"), permissions=["change"])
    def tag(self, request: HttpRequest, documents: Documents) -> HttpResponse | None:
        form, count = _bulk_form(request, removing=False), documents.count()
        if not form.is_valid():
            title = ngettext(
                "Add descriptors to %d document", "Add descriptors to %d documents", count
            )
            return _ask(request, "tag", title % count, documents, form=form)
        # Listed first, as tagging takes documents out of a filter such as "has none".
        chosen = list(documents.values_list("collection", "pk"))
        for collection in Collection.objects.filter(pk__in={each for each, _row in chosen}):
            rows = [row for each, row in chosen if each == collection.pk]
            for concept in form.concepts_for(collection):
                tagging.add_descriptor(rows, concept)
        self.message_user(
            request, ngettext("Tagged %d document.", "Tagged %d documents.", count) % count
        )
        return None

    @admin.action(description=_("Remove descriptors…"), permissions=["change"])
    def untag(self, request: HttpRequest, documents: Documents) -> HttpResponse | None:
        form, rows = (
            _bulk_form(request, removing=True),
            list(documents.values_list("pk", flat=True)),
        )
        if not form.is_valid():
            title = ngettext(
                "Remove descriptors from %d document",
                "Remove descriptors from %d documents",
                len(rows),
            )
            return _ask(request, "tag", title % len(rows), documents, form=form)
        for text in form.cleaned_data["terms"]:
            count = sum(
                tagging.remove_descriptor(rows, each) for each in form.view.find_concepts(text)
            )
            message = ngettext(
                "Removed “%(term)s” from %(count)d document.",
                "Removed “%(term)s” from %(count)d documents.",
                count,
            )
            self.message_user(request, message % {"term": text, "count": count})
        return None

    @admin.action(description=_("Delete…"), permissions=["delete"])
    def delete_selected(self, request: HttpRequest, documents: Documents) -> HttpResponse | None:
        rows = list(documents.values_list("pk", flat=True))
        if "confirmed" not in request.POST:
            title = ngettext("Delete %d document?", "Delete %d documents?", len(rows))
            return _ask(request, "delete", title % len(rows), documents)
        self.log_deletions(request, documents.select_related(None).only("key", "title"))
        delete_documents(rows)
        message = ngettext("Deleted %d document.", "Deleted %d documents.", len(rows))
        self.message_user(request, message % len(rows))
        return None


def _bulk_form(request: HttpRequest, removing: bool) -> BulkForm:
    data = request.POST if "confirmed" in request.POST else None
    return BulkForm(data, view_for(request.user), removing)


def _ask(
    request: HttpRequest, template: str, title: str, documents: Documents, **context: Any
) -> HttpResponse:
    """A page that posts the same selection back, however many documents "select all" covers."""
    names = ("action", "select_across", ACTION_CHECKBOX_NAME)
    selection = [(name, value) for name in names for value in request.POST.getlist(name)]
    examples = list(documents[:11])
    return admin_page(
        request,
        template,
        title,
        selection=selection,
        examples=examples[:10],
        has_more=len(examples) > 10,
        back=request.get_full_path(),
        **context,
    )
