"""The form in which a librarian corrects one document."""

from itertools import pairwise
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from legalsearch.documents import tagging
from legalsearch.documents.admin.descriptors import NamesDescriptors
from legalsearch.documents.dates import parse_date
from legalsearch.documents.models import Descriptor, Document
from legalsearch.documents.records import is_web_address, language_code
from legalsearch.errors import UserError
from legalsearch.thesaurus.languages import interface_language

_LINE = forms.TextInput({"class": "wide"})


class LinesField(forms.CharField):
    """A list, with one item a line."""

    def __init__(self, label: Any, rows: int) -> None:
        widget = forms.Textarea({"rows": rows, "class": "wide"})
        super().__init__(label=label, required=False, widget=widget, help_text=_("One a line."))

    def prepare_value(self, value: Any) -> Any:
        if isinstance(value, list):
            return "\n".join(" ".join(item.split()) for item in value)
        return value

    def clean(self, value: Any) -> list[str]:
        return [line.strip() for line in super().clean(value).splitlines() if line.strip()]

    def has_changed(self, initial: Any, data: Any) -> bool:
        return self.prepare_value(initial or []).splitlines() != (data or "").splitlines()


class DocumentForm(NamesDescriptors, forms.ModelForm):
    written_date = forms.CharField(
        label=_("Date"), required=False, help_text=_("Such as 2024-03-31, 2024-03 or 2024.")
    )
    parallel_citations = LinesField(_("Parallel citations"), rows=2)
    headnotes = LinesField(_("Headnotes"), rows=4)
    kept = forms.TypedMultipleChoiceField(
        label=_("Descriptors"),
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_("Untick one to remove it. Loading the file again does not bring it back."),
    )
    offered = forms.CharField(required=False, widget=forms.HiddenInput)

    class Meta:
        model = Document
        fields = [
            *("title", "citation", "parallel_citations", "docket", "type", "source", "folder"),
            *("language", "url", "headnotes", "text"),
        ]
        widgets = {
            **dict.fromkeys(("citation", "docket", "type", "source", "folder", "url"), _LINE),
            "title": forms.Textarea({"rows": 2, "class": "wide"}),
            "text": forms.Textarea({"rows": 25, "class": "wide"}),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        document = self.instance
        self._text_before = document.text
        self.initial["written_date"] = document.iso_date
        choices = {}
        for descriptor in document.descriptors.filter(rejected=False).order_by("pk"):
            if term := self.view.atlas.get(descriptor.concept_id):
                origin = Descriptor.Origin(descriptor.origin).label
                choices[term.number] = f"{term.label(interface_language())} ({origin})"
        self.fields["kept"].choices = list(choices.items())  # type: ignore[attr-defined]
        if not choices:
            self.fields["kept"].help_text = _("It has none yet.")
        self.initial.update(kept=list(choices), offered=" ".join(map(str, choices)))

    def clean_written_date(self) -> str:
        written = self.cleaned_data["written_date"]
        try:
            dated = parse_date(written) if written else (None, Document.Precision.DAY)
        except UserError:
            raise forms.ValidationError(_("Write a real date as YYYY-MM-DD.")) from None
        self.instance.date, self.instance.date_precision = dated
        return written

    def clean_title(self) -> str:
        return " ".join(self.cleaned_data["title"].split())

    def clean_language(self) -> str:
        try:
            return language_code(self.cleaned_data["language"])
        except UserError as error:
            raise forms.ValidationError(str(error)) from None

    def clean_url(self) -> str:
        url = self.cleaned_data["url"]
        if url and not is_web_address(url):
            raise forms.ValidationError(_("The address must begin with http:// or https://."))
        return url

    def clean_text(self) -> str:
        text = self.cleaned_data["text"].replace("\r\n", "\n")
        self.instance.pages = _moved_pages(self.instance.pages, self._text_before, text)
        return text

    def clean(self) -> dict[str, Any] | None:
        self.refuse_unusable()
        return super().clean()

    def save_descriptors(self) -> None:
        rows = [self.instance.pk]
        offered = self.cleaned_data["offered"].split()
        for concept in set(self.initial["kept"]) - set(self.cleaned_data["kept"]):
            # One that was added while the page was open has not been unticked.
            if str(concept) in offered:
                tagging.remove_descriptor(rows, concept)
        for concept in self.concepts_for(self.instance.collection):
            tagging.add_descriptor(rows, concept)


def _moved_pages(starts: list[int], before: str, after: str) -> list[int]:
    """Finds each page again by its first words, nearest to where its length would put it."""
    moved = starts[:1]
    for previous, start in pairwise(starts):
        opening = before[start : start + 60]
        expected = min(moved[-1] + start - previous, len(after))
        found = (
            after.rfind(opening, moved[-1], expected + len(opening)),
            after.find(opening, expected),
        )
        near = [at for at in found if at >= 0]
        moved.append(min(near, key=lambda at: abs(at - expected), default=expected))
    return moved
