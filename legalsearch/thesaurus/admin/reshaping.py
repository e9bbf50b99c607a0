"""Move, merge and deprecate: each is previewed, then confirmed."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from legalsearch.errors import UserError
from legalsearch.index.view import View, view_for
from legalsearch.thesaurus.admin.forms import ConceptField
from legalsearch.thesaurus.admin.history import changes_in_words
from legalsearch.thesaurus.admin.pages import announce, go_on, page, require
from legalsearch.thesaurus.atlas import Status, Term
from legalsearch.thesaurus.editing import Draft, editing
from legalsearch.thesaurus.models import Concept
from legalsearch.thesaurus.outline import outline_of
from legalsearch.thesaurus.previews import preview
from legalsearch.thesaurus.views import node_or_404


class _Reshaping:
    """The form is sent by GET to be previewed, and by POST to be carried out."""

    def __init__(self, request: HttpRequest, number: int) -> None:
        require(request, "change")
        self.request, self.view = request, view_for(request.user)
        self.term = _unmerged(self.view, number)
        self.node = node_or_404(self.view, number)
        asked = request.GET if "target" in request.GET else None
        self.form = forms.Form(request.POST if request.method == "POST" else asked, label_suffix="")

    def ask(self, label: str, help_text: str = "", required: bool = False) -> None:
        self.form.fields["target"] = ConceptField(
            self.view,
            self.term.thesaurus,
            self.term.number,
            label=label,
            help_text=help_text,
            required=required,
        )

    def respond(
        self, action: Callable[[Draft, dict[str, Any]], None], **words: str
    ) -> HttpResponse:
        context: dict[str, Any] = {"form": self.form, "node": self.node, "section": "tree"}
        concept = Concept.objects.get(pk=self.term.number)
        try:
            if self.form.is_valid() and self.request.method == "POST":
                with editing(concept, self.request.user) as draft:
                    action(draft, self.form.cleaned_data)
                announce(self.request, draft.edit)
                return go_on(self.request, concept.pk)
            if self.form.is_valid():
                draft = Draft(concept)
                action(draft, self.form.cleaned_data)
                context["changes"] = changes_in_words(draft.check())
                target = self.form.cleaned_data["target"]
                context["target"] = Concept.objects.filter(pk=target).first()
                context["preview"] = preview(self.view, draft)
        except UserError as error:
            self.form.add_error(None, str(error))
        return page(
            self.request, "reshape", words.pop("title") % self.node.label, **context, **words
        )


def move(request: HttpRequest, number: int) -> HttpResponse:
    work = _Reshaping(request, number)
    work.ask(_("New broader term"), _("Leave it blank to make this a top term."))
    parents = outline_of(work.view).of(work.term.broader)
    if len(parents) > 1:
        work.form.fields["leaving"] = forms.MultipleChoiceField(
            label=_("Instead of"),
            choices=[(parent.key, parent.label) for parent in parents],
            initial=[parent.key for parent in parents],
            widget=forms.CheckboxSelectMultiple,
            required=False,
        )
    return work.respond(
        lambda draft, data: draft.move(data["target"], data.get("leaving", work.term.broader)),
        title=_("Move “%s”"),
        button=_("Move"),
        explanation=_("Its narrower terms and its documents go with it."),
    )


def merge(request: HttpRequest, number: int) -> HttpResponse:
    work = _Reshaping(request, number)
    work.ask(_("Merge into"), required=True)
    explanation = _(
        "The concept that you name takes over its documents and its broader, narrower and "
        "related terms, and gets its labels as synonyms."
    )
    if work.term.status == Status.CANDIDATE:
        explanation += " " + _("Everyone who sees that concept will then see this label.")
    return work.respond(
        lambda draft, data: draft.merge(data["target"]),
        title=_("Merge “%s”"),
        button=_("Merge"),
        explanation=explanation,
    )


def deprecate(request: HttpRequest, number: int) -> HttpResponse:
    work = _Reshaping(request, number)
    work.ask(_("Successor"), _("The term to use from now on, if there is one."))
    return work.respond(
        lambda draft, data: draft.deprecate(data["target"]),
        title=_("Deprecate “%s”"),
        button=_("Deprecate"),
        explanation=_(
            "Documents keep the term, but it is marked and no longer offered for tagging. "
            "To hand them to the successor, merge instead."
        ),
    )


@require_POST
def accept(request: HttpRequest, number: int) -> HttpResponse:
    require(request, "change")
    term = _unmerged(view_for(request.user), number)
    try:
        with editing(Concept.objects.get(pk=term.number), request.user) as draft:
            draft.accept()
        announce(request, draft.edit)
    except UserError as error:
        messages.error(request, str(error))
    return go_on(request, number)


def _unmerged(view: View, number: int) -> Term:
    term = node_or_404(view, number).term
    if term is None or term.number != number:
        raise Http404
    return term
