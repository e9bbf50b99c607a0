from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from legalsearch.errors import UserError
from legalsearch.index.view import View, view_for
from legalsearch.query.reading import reading
from legalsearch.query.tree import Descriptor
from legalsearch.thesaurus.languages import interface_language
from legalsearch.thesaurus.models import Thesaurus


class PastedTextForm(forms.Form):
    title = forms.CharField(label=_("Title, if it has one"), required=False)
    text = forms.CharField(label=_("Text"), widget=forms.Textarea({"rows": 9}))
    thesaurus = forms.ChoiceField(label=_("Thesaurus"), required=False)

    def __init__(self, data: Any) -> None:
        super().__init__(data, label_suffix="")
        names = (
            Thesaurus.objects.filter(is_local=False).order_by("name").values_list("name", "name")
        )
        if len(names) > 1:
            choices = [("", _("Whichever fits")), *names]
            self.fields["thesaurus"].choices = choices  # type: ignore[attr-defined]
        else:
            del self.fields["thesaurus"]


def suggest(request: HttpRequest) -> HttpResponse:
    """The pasted text is stored nowhere."""
    form = PastedTextForm(request.POST or None)
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        try:
            context |= _proposals(view_for(request.user), form.cleaned_data)
        except UserError as error:
            form.add_error("text", str(error))
    return render(request, "classifier/suggest.html", context, status=400 if form.errors else 200)


def _proposals(view: View, asked: dict[str, str]) -> dict[str, Any]:
    from legalsearch.classifier import pasted, wording

    proposer, proposals = pasted.answer(view, **asked)
    rows = [
        {
            "suggestion": one,
            "label": one.term.label(interface_language()),
            "percent": round(100 * one.score),
            "words": reasons.words,
            "query": reading(Descriptor(f"@{one.term.number}")),
            **wording.counted(documents=view.concept_counts[one.term.number]),
        }
        for one, reasons in proposals
    ]
    return {"answered": True, "rows": rows, "classifier": proposer.classifier}
