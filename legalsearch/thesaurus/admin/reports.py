"""Candidate terms and the three reports, each with the action that mends it."""

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from legalsearch.errors import UserError
from legalsearch.index.view import view_for
from legalsearch.text.folding import label_key
from legalsearch.thesaurus import reports
from legalsearch.thesaurus.admin.forms import ConceptField
from legalsearch.thesaurus.admin.pages import announce, page, paginate, require
from legalsearch.thesaurus.editing import editing
from legalsearch.thesaurus.languages import interface_language
from legalsearch.thesaurus.likeness import likely_matches
from legalsearch.thesaurus.misses import shown_misses
from legalsearch.thesaurus.models import Concept
from legalsearch.thesaurus.outline import outline_of

_DOCUMENTS_SHOWN = 10


def candidates(request: HttpRequest) -> HttpResponse:
    require(request, "view")
    view, wanted = view_for(request.user), label_key(request.GET.get("q", ""))
    nodes = [node for node in reports.candidates(view) if wanted in label_key(node.label)]
    listed = paginate(request, nodes)
    rows = [(node, likely_matches(view, node.label, node)) for node in listed]
    return page(request, "candidates", _("Candidate terms"), rows=rows, page=listed)


def untagged(request: HttpRequest) -> HttpResponse:
    require(request, "view")
    rows = reports.untagged(view_for(request.user), _DOCUMENTS_SHOWN)
    return page(request, "untagged", _("Documents with no descriptors"), rows=rows)


def usage(request: HttpRequest) -> HttpResponse:
    require(request, "view")
    view = view_for(request.user)
    listed = paginate(request, reports.unused(view))
    context = {
        "overused": reports.overused(view),
        "percent": round(100 * reports.OVERUSED_SHARE),
        "unused": [(node, outline_of(view).paths(node)[0]) for node in listed],
        "page": listed,
    }
    return page(request, "usage", _("Overused and unused terms"), **context)


def misses(request: HttpRequest) -> HttpResponse:
    require(request, "view")
    view = view_for(request.user)
    listed = paginate(request, shown_misses(view))
    rows = [(miss, likely_matches(view, miss.words)) for miss in listed]
    return page(request, "misses", _("Queries that found nothing"), rows=rows, page=listed)


def mend_miss(request: HttpRequest, pk: int) -> HttpResponse:
    """Makes the words a synonym of a concept, or dismisses them."""
    require(request, "change")
    view = view_for(request.user)
    miss = next((each for each in shown_misses(view) if each.pk == pk), None)
    if miss is None:
        raise Http404
    if "dismiss" in request.POST:
        miss.delete()
        messages.success(request, _("Dismissed “%s”.") % miss.words)
        return redirect("admin:thesaurus_misses")
    initial = {"synonym": miss.words, "target": request.GET.get("target", "")}
    form = forms.Form(request.POST or None, initial=initial, label_suffix="")
    form.fields["synonym"] = forms.CharField(label=_("Synonym"), max_length=200)
    form.fields["target"] = ConceptField(view, None, label=_("Of the concept"))
    if form.is_valid():
        concept = Concept.objects.get(pk=form.cleaned_data["target"])
        try:
            with editing(concept, request.user) as draft:
                draft.add_synonym(form.cleaned_data["synonym"], interface_language())
        except UserError as error:
            form.add_error(None, str(error))
        else:
            miss.delete()
            announce(request, draft.edit)
            return redirect("admin:thesaurus_misses")
    title = _("Lead “%s” to a concept") % miss.words
    return page(request, "miss", title, section="misses", form=form, miss=miss)
