"""Proposing a taxonomy, and reviewing it."""

from typing import Any

import numpy as np
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from legalsearch.admin_pages import render
from legalsearch.errors import UserError
from legalsearch.index.view import View, view_for
from legalsearch.jobs.queue import enqueue
from legalsearch.taxonomy import editing
from legalsearch.taxonomy.accepting import accept
from legalsearch.taxonomy.growing import FEWEST_DOCUMENTS
from legalsearch.taxonomy.models import LONGEST_LABEL, Taxonomy, Topic
from legalsearch.taxonomy.outline import Node, Outline
from legalsearch.taxonomy.pages.common import PAGE_SIZE, listed
from legalsearch.taxonomy.proposing import propose
from legalsearch.thesaurus.models import Concept

_TO_EDIT = "taxonomy.change_taxonomy"
_TO_ACCEPT = ("thesaurus.add_concept", "documents.change_document")


def collections(request: HttpRequest) -> HttpResponse:
    view = view_for(request.user)
    if request.method == "POST":
        chosen = {str(pk): pk for pk in view.collections}.get(request.POST.get("collection", ""))
        if chosen is None:
            raise Http404
        return redirect(enqueue(propose, _("Propose a taxonomy"), request.user, collection=chosen))
    proposals = {one.collection_id: one for one in Taxonomy.objects.all()}
    rows = [
        (collection, np.count_nonzero(view.arrays.collection == pk), proposals.get(pk))
        for pk, collection in view.collections.items()
    ]
    return render(
        request,
        "taxonomy/collections",
        _("Propose a taxonomy"),
        rows=rows,
        fewest=FEWEST_DOCUMENTS,
        may_change=request.user.has_perm(_TO_EDIT),
    )


def tree(request: HttpRequest, number: int) -> HttpResponse:
    view = view_for(request.user)
    readable = Taxonomy.objects.filter(collection__in=view.collections)
    typed: dict[int, str] = {}
    if request.method == "POST":
        try:
            with transaction.atomic():
                taxonomy = get_object_or_404(readable.select_for_update(), pk=number)
                outline = Outline(taxonomy, view)
                typed = _typed_names(request, outline)
                editing.rename(outline, typed)
                return _act(request, taxonomy, outline)
        except UserError as error:
            messages.error(request, str(error))  # The page comes back with what was typed.
    taxonomy = get_object_or_404(readable, pk=number)
    outline = Outline(taxonomy, view)
    kept = outline.kept()
    ticked = {node.topic.pk for node in _ticked(request, outline)}
    concepts = (view.atlas.get(node.topic.concept_id or 0) for node in kept)
    return render(
        request,
        "taxonomy/tree",
        _("Proposed taxonomy for %s") % taxonomy,
        taxonomy=taxonomy,
        branches=_drawn(outline.roots, view, typed, ticked),
        topic_count=len(kept),
        total=outline.total,
        unplaced=outline.total - sum(root.size for root in outline.roots if root in kept),
        largest=max((node.size for node in kept), default=1),
        tightest=max((node.coherence for node in kept), default=1),
        dropped=_restorable(outline),
        unpublished=any(one and one.status == Concept.Status.CANDIDATE for one in concepts),
        longest_label=LONGEST_LABEL,
        may_change=request.user.has_perm(_TO_EDIT),
        may_accept=request.user.has_perms(_TO_ACCEPT),
    )


def topic(request: HttpRequest, number: int) -> HttpResponse:
    view = view_for(request.user)
    shown = get_object_or_404(Topic, pk=number, taxonomy__collection__in=view.collections)
    rows = Outline(shown.taxonomy, view).nodes[number].rows.tolist()
    page = Paginator(rows, PAGE_SIZE).get_page(request.GET.get("page"))
    documents = [listed(view, row) for row in page]
    return render(
        request,
        "taxonomy/topic",
        shown.label,
        taxonomy=shown.taxonomy,
        page=page,
        documents=documents,
    )


def _typed_names(request: HttpRequest, outline: Outline) -> dict[int, str]:
    """Only names changed on this page, so that an old tab does not undo a newer one's work."""
    return {
        number: name
        for number in outline.nodes
        if (name := request.POST.get(f"name-{number}")) is not None
        and name != request.POST.get(f"was-{number}")
    }


def _ticked(request: HttpRequest, outline: Outline) -> list[Node]:
    numbers = set(request.POST.getlist("topic"))
    return [node for node in outline.kept() if str(node.topic.pk) in numbers]


def _restorable(outline: Outline) -> list[Node]:
    levels = (outline.roots, *(node.children for node in outline.kept()))
    return [node for siblings in levels for node in siblings if node.topic.dropped]


def _act(request: HttpRequest, taxonomy: Taxonomy, outline: Outline) -> HttpResponse:
    ticked, action = _ticked(request, outline), request.POST.get("action", "")
    if action in ("accept", "accept-all", "publish"):
        if not request.user.has_perms(_TO_ACCEPT):
            raise PermissionDenied
        if action == "accept" and not ticked:
            raise UserError(_("Tick the topics to accept."))
        chosen = {"accept": ticked, "accept-all": outline.kept(), "publish": []}[action]
        job = enqueue(
            accept,
            _("Publish accepted topics") if action == "publish" else _("Accept proposed topics"),
            request.user,
            taxonomy=taxonomy.pk,
            topics=[node.topic.pk for node in chosen if not node.topic.concept_id],
            publish=action == "publish",
            librarian=request.user.pk,
        )
        return redirect(job)
    if action == "merge":
        messages.success(request, _("Merged into “%s”.") % editing.merge(ticked).label)
    elif action == "drop":
        editing.drop(ticked)
        messages.success(request, _("Dropped. They can be restored at the foot of this page."))
    elif back := [one for one in _restorable(outline) if action == f"restore-{one.topic.pk}"]:
        editing.restore(outline, back[0])
        messages.success(request, _("Restored “%s”.") % back[0].topic.label)
    else:
        messages.success(request, _("The names are saved."))
    return redirect(taxonomy)


def _drawn(
    nodes: list[Node], view: View, typed: dict[int, str], ticked: set[int]
) -> list[dict[str, Any]]:
    return [
        {
            "node": node,
            "topic": node.topic,
            "name": typed.get(node.topic.pk, node.topic.label),
            "ticked": node.topic.pk in ticked,
            "concept": view.atlas.get(node.topic.concept_id or 0),
            "typical": [listed(view, row) for row in node.rows[:1].tolist()],
            "branches": _drawn(node.children, view, typed, ticked),
        }
        for node in nodes
        if not node.topic.dropped
    ]
