"""The admin page on which a librarian accepts and rejects proposals."""

from collections import defaultdict
from typing import Any, NamedTuple, get_args

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from legalsearch.admin_pages import render
from legalsearch.classifier import explaining, jobs, reviewing, sources, wording
from legalsearch.classifier.models import Proposal
from legalsearch.classifier.reviewing import Kind, Verdict
from legalsearch.errors import UserError
from legalsearch.index.cards import card
from legalsearch.index.view import View, view_for
from legalsearch.jobs.queue import enqueue
from legalsearch.thesaurus.languages import in_language, interface_language

_A_PAGE = 20
_LARGEST_KEY = 2**63 - 1


class _Parameters(forms.Form):
    kind = forms.ChoiceField(choices=[(kind, kind) for kind in get_args(Kind)], required=False)
    collection = forms.CharField(required=False)
    concept = forms.IntegerField(min_value=1, max_value=_LARGEST_KEY, required=False)


class _Decision(forms.Form):
    proposal = forms.IntegerField(min_value=1, max_value=_LARGEST_KEY)
    verdict = forms.ChoiceField(choices=[(verdict, verdict) for verdict in get_args(Verdict)])


class _Filter(NamedTuple):
    kind: Kind
    collections: list[str]
    concept: int | None


def page(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _act(request)
    return render(request, "classifier/queue", _("Review queue"), **_shown(request))


def _shown(request: HttpRequest) -> dict[str, Any]:
    view = view_for(request.user)
    kind, collections, concept = _filter(request)
    names: dict[Kind, str] = {
        "waiting": _("Proposed by the model"),
        "labels": _("Labels found in the text"),
        "applied": _("Applied, not yet checked"),
    }
    queues = {one: reviewing.queue(view, one, collections, concept) for one in names}
    pages = {one: Paginator(queue, _A_PAGE) for one, queue in queues.items()}
    page = pages[kind].get_page(request.GET.get("page"))
    term = view.atlas.get(concept) if concept and view.shows(concept) else None
    return {
        "may_change": request.user.has_perm("classifier.change_proposal"),
        "kind": kind,
        "tabs": [
            {"kind": one, "name": name, **wording.counted(count=pages[one].count)}
            for one, name in names.items()
        ],
        "collections": [collection.name for collection in view.collections.values()],
        "collection": next(iter(collections), ""),
        "term": term and {"number": concept, "label": term.label(interface_language())},
        "page": page,
        "items": _items(view, list(page), kind),
        **wording.counted(total=page.paginator.count),
    }


def _act(request: HttpRequest) -> HttpResponse:
    _kind, collections, concept = _filter(request)
    if "apply_labels" in request.POST:
        arguments = {"asker": request.user.pk, "collections": collections, "concept": concept}
        return redirect(enqueue(jobs.apply_labels, _("Applying labels"), request.user, **arguments))
    decision = _cleaned(_Decision(request.POST))
    view = view_for(request.user)
    proposal = get_object_or_404(reviewing.visible(view), pk=decision["proposal"])
    reviewing.decide(view, proposal, decision["verdict"])
    if request.headers.get("X-Requested-With") == "fetch":
        return HttpResponse(status=204)
    return redirect(request.get_full_path())


def _cleaned(form: forms.Form) -> dict[str, Any]:
    if not form.is_valid():
        raise UserError(_("This request has a wrong value for: %s.") % ", ".join(form.errors))
    return form.cleaned_data


def _filter(request: HttpRequest) -> _Filter:
    asked = _cleaned(_Parameters(request.GET))
    collections = [asked["collection"]] if asked["collection"] else []
    return _Filter(asked["kind"] or "waiting", collections, asked["concept"])


def _items(view: View, proposals: list[Proposal], kind: Kind) -> list[dict[str, Any]]:
    arrays, language = view.arrays, interface_language()
    items = []
    asked = defaultdict(list)
    for proposal in proposals:
        row, term = proposal.document_id, view.atlas.get(proposal.concept_id)
        if term is None or not view.can_read(row):  # Only while the index is catching up.
            continue
        borne = map(view.atlas.get, arrays.tags["concept"][slice(*arrays.tag_bounds[row])].tolist())
        others = {one.number: one.label(language) for one in borne if one and one is not term}
        by_people = {one.number for one in sources.given_by_people(view, row)}
        item = {
            "proposal": proposal,
            "card": card(view, row),
            "label": term.label(language),
            "note": in_language(term.scope_notes, language),
            "percent": round(100 * proposal.score),
            "from_people": [label for number, label in others.items() if number in by_people],
            "from_model": [label for number, label in others.items() if number not in by_people],
        }
        items.append(item)
        question = arrays.field_text(row, "title"), arrays.field_text(row, "text"), term
        asked[arrays.attribute(row, "language")].append((item, question))
    for spoken, pairs in asked.items():
        own, questions = zip(*pairs, strict=True)
        answers = explaining.explain(view, spoken, questions, by_model=kind != "labels")
        for item, reasons in zip(own, answers, strict=True):
            item["reasons"] = reasons
    return items
