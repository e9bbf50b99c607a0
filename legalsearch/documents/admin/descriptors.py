"""Naming descriptors in a form, for one document or for many."""

from typing import Any

from django import forms
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from legalsearch.documents.models import Collection
from legalsearch.errors import UserError
from legalsearch.index import revisions
from legalsearch.index.view import View
from legalsearch.thesaurus.languages import interface_language
from legalsearch.thesaurus.models import Concept
from legalsearch.thesaurus.resolving import Resolver

_MOST_SUGGESTIONS = 20_000


class SuggestingInput(forms.TextInput):
    """The browser completes from the list by itself, with no script."""

    suggestions: list[str] = []

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        attrs = (attrs or {}) | {"list": f"{name}-terms", "autocomplete": "off", "class": "wide"}
        options = format_html_join("", '<option value="{}">', zip(self.suggestions))
        box = super().render(name, value, attrs, renderer)
        return format_html('{}<datalist id="{}-terms">{}</datalist>', box, name, options)


class NamesDescriptors(forms.Form):
    view: View

    terms = forms.CharField(
        label=_("Add descriptors"),
        required=False,
        widget=SuggestingInput,
        help_text=_("Labels, notations or URIs, with semicolons between them."),
    )
    allow_new = forms.BooleanField(
        label=_("Keep terms that the thesaurus lacks, as candidates"), required=False
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        language = interface_language()
        labels = {
            term.label(language)
            for number, term in self.view.atlas.terms.items()
            if term.status != Concept.Status.DEPRECATED and self.view.shows(number)
        }
        self.fields["terms"].widget.suggestions = sorted(labels)[:_MOST_SUGGESTIONS]

    def clean_terms(self) -> list[str]:
        written = self.cleaned_data["terms"]
        parts = [written] if self.view.find_concepts(written) else written.split(";")
        return [part.strip() for part in parts if part.strip()]

    def refuse_unknown(self) -> None:
        for text in self.cleaned_data.get("terms", []):
            try:
                self.view.require_concepts(text)
            except UserError as error:
                self.add_error("terms", str(error))

    def refuse_unusable(self) -> None:
        for text in self.cleaned_data.get("terms", []):
            if self.view.find_concepts(text) and not self._usable(text):
                self.add_error("terms", _("“%s” is deprecated.") % text)
        if not self.cleaned_data.get("allow_new"):
            self.refuse_unknown()

    def concepts_for(self, collection: Collection) -> list[int]:
        """Where two thesauri have a label, the collection's own wins."""
        concepts = []
        for text in self.cleaned_data["terms"]:
            if terms := self._usable(text):
                own = [term for term in terms if term.thesaurus == collection.thesaurus_id]
                concepts.append((own or terms)[0].number)
            else:
                with revisions.write():
                    concepts += Resolver(collection).resolve([text], collection.language).values()
        return concepts

    def _usable(self, text: str) -> list[Any]:
        terms = (self.view.atlas.terms[number] for number in self.view.find_concepts(text))
        usable = [term for term in terms if term.status != Concept.Status.DEPRECATED]
        # A concept's preferred label outranks another's synonym.
        return sorted(usable, key=lambda term: text not in term.preferred.values())


class BulkForm(NamesDescriptors):
    def __init__(self, data: Any, view: View, removing: bool) -> None:
        self.view, self._removing = view, removing
        super().__init__(data)
        self.fields["terms"].required = True
        self.fields["terms"].label = _("Descriptors")
        if removing:
            del self.fields["allow_new"]

    def clean(self) -> None:
        if self._removing:
            self.refuse_unknown()
        else:
            self.refuse_unusable()
