from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Func, OuterRef, QuerySet, Subquery
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.formats import number_format
from django.utils.html import format_html
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from legalsearch.documents.access import keep_access
from legalsearch.documents.admin.pages import admin_page
from legalsearch.documents.deleting import delete_collection
from legalsearch.documents.loading import collection_named
from legalsearch.documents.models import Collection, Document
from legalsearch.documents.saving import refuse_if_many_collections
from legalsearch.errors import UserError
from legalsearch.index import revisions
from legalsearch.index.view import readable_collections
from legalsearch.thesaurus.models import Thesaurus


class CollectionForm(forms.ModelForm):
    thesaurus = forms.ModelChoiceField(
        Thesaurus.objects.filter(is_sample=False),
        label=_("Thesaurus"),
        required=False,
        empty_label=_("Whichever fits the descriptors"),
    )

    class Meta:
        model = Collection
        fields = ["name", "noun", "language", "thesaurus", "public", "readers"]
        widgets = {"readers": forms.CheckboxSelectMultiple}
        labels = {"readers": _("Readers")}
        help_texts = {"public": _("Everyone can search and read it, without signing in.")}

    def clean_name(self) -> str:
        name = self.cleaned_data["name"]
        if collection_named(name).pk not in (None, self.instance.pk):
            raise forms.ValidationError(_("That name is taken."))
        return name

    def clean(self) -> dict[str, Any] | None:
        if self.instance.pk is None:
            try:
                refuse_if_many_collections()
            except UserError as error:
                raise forms.ValidationError(str(error)) from None
        return super().clean()


@admin.register(Collection)
class CollectionAdmin(admin.ModelAdmin):
    form = CollectionForm
    list_display = ["name", "size", "seen_by", "thesaurus", "language"]
    ordering = ["name"]
    actions = None

    def get_queryset(self, request: HttpRequest) -> QuerySet[Collection]:
        # A subquery, which Django leaves out when it only counts the collections.
        documents = Document.objects.filter(collection=OuterRef("pk"))
        size = Subquery(documents.values(size=Func("pk", function="COUNT")))
        return readable_collections(request.user).prefetch_related("readers").annotate(size=size)

    def has_change_permission(self, request: HttpRequest, obj: Collection | None = None) -> bool:
        return super().has_change_permission(request, obj) and not (obj and obj.is_sample)

    @admin.display(description=_("documents"), ordering="size")
    def size(self, collection: Any) -> str:
        return format_html(
            '<a href="{}?collection={}">{}</a>',
            reverse("admin:documents_document_changelist"),
            collection.pk,
            number_format(collection.size, force_grouping=True),
        )

    @admin.display(description=_("seen by"))
    def seen_by(self, collection: Collection) -> str:
        if collection.public:
            return gettext("Everyone")
        return ", ".join([gettext("Administrators"), *map(str, collection.readers.all())])

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        # The admin's transaction holds the collection's own row too, so both show together.
        with revisions.write():
            super().save_related(request, form, formsets, change)
            keep_access(form.instance, request.user)

    def delete_view(
        self, request: HttpRequest, object_id: str, extra_context: Any = None
    ) -> HttpResponse:
        """Django's would list every document, and delete them all in one long transaction."""
        collection = self.get_object(request, object_id)
        if collection is None:
            raise Http404
        may_empty = request.user.has_perm("documents.delete_document") or not collection.size
        if not (self.has_delete_permission(request, collection) and may_empty):
            raise PermissionDenied
        if request.method != "POST":
            title = ngettext(
                "Delete “%(name)s” and its %(count)d document?",
                "Delete “%(name)s” and its %(count)d documents?",
                collection.size,
            ) % {"name": collection.name, "count": collection.size}
            back = reverse("admin:documents_collection_changelist")
            return admin_page(request, "delete", title, back=back)
        self.log_deletions(request, Collection.objects.filter(pk=collection.pk))
        delete_collection(collection)
        self.message_user(request, gettext("“%s” was deleted.") % collection.name)
        return redirect("admin:documents_collection_changelist")
