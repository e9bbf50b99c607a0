"""The admin page on which a librarian trains, picks a precision, classifies and evaluates."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from legalsearch.admin_pages import render
from legalsearch.classifier import jobs, reviewing, sources, storage, wording
from legalsearch.classifier.models import PRECISIONS, Classifier
from legalsearch.errors import UserError
from legalsearch.index.view import View, view_for
from legalsearch.jobs.queue import enqueue

# The chart's plotting area, in the units of its viewBox.
_LEFT, _WIDTH, _BOTTOM, _HEIGHT = 50, 350, 210, 200


def page(request: HttpRequest) -> HttpResponse:
    view = view_for(request.user)
    if request.method == "POST":
        try:
            return _act(request, view, request.POST.get("action", ""))
        except UserError as error:
            messages.error(request, str(error))
            return redirect(request.path)
    labelled = sources.labelled(view)
    collections = []
    for key, collection in view.collections.items():
        own = view.arrays.collection == key
        indexed = int((own & labelled).sum())
        counts = wording.counted(labelled=indexed, unlabelled=int(own.sum()) - indexed)
        collections.append({"name": collection.name, "public": collection.public, **counts})
    waiting = sum(reviewing.queue(view, kind).count() for kind in ("waiting", "labels"))
    return render(
        request,
        "classifier/overview",
        _("Classifier"),
        classifiers=[_described(view, one) for one in storage.readable(view)],
        collections=collections,
        may_change=request.user.has_perm("classifier.change_classifier"),
        **wording.counted(waiting=waiting),
    )


def _act(request: HttpRequest, view: View, action: str) -> HttpResponse:
    def start(function: Any, title: str, **arguments: Any) -> HttpResponse:
        return redirect(enqueue(function, title, request.user, asker=request.user.pk, **arguments))

    if action == "find":
        term = request.POST.get("term", "").strip()
        sources.term_named(view, term)
        return start(jobs.find_term, _("Search for the labels of “%s”") % term[:100], term=term)
    if action == "delete":
        _chosen(request, view).delete()
        messages.success(request, _("The model is deleted. The descriptors that it gave remain."))
        return redirect(request.path)
    if action == "precision":
        precision = request.POST.get("precision", "")
        if precision not in map(str, PRECISIONS):
            raise UserError(_("Choose a precision from the list."))
        Classifier.objects.filter(pk=_chosen(request, view).pk).update(precision=int(precision))
        return start(jobs.classify, _("Classification"), collections=[])
    work = {
        "train": (jobs.train, _("Training of the classifier")),
        "classify": (jobs.classify, _("Classification")),
        "evaluate": (jobs.evaluate, _("Evaluation of the classifier")),
    }
    names = request.POST.getlist("collection")
    if action not in work or not names:
        raise UserError(_("Tick at least one collection, then choose what to do with it."))
    sources.in_collections(view, names)
    return start(*work[action], collections=names)


def _chosen(request: HttpRequest, view: View) -> Classifier:
    for classifier in storage.readable(view):
        if str(classifier.pk) == request.POST.get("classifier"):
            return classifier
    raise UserError(_("That model has since been replaced or deleted."))


def _described(view: View, classifier: Classifier) -> dict[str, Any]:
    def x(precision: float) -> int:
        return round(_LEFT + _WIDTH * (precision - 50) / 50)

    def y(recall: float) -> int:
        return round(_BOTTOM - _HEIGHT * recall)

    point = classifier.point
    return {
        "model": classifier,
        "name": wording.name_of(view, classifier),
        "outdated": classifier.version != storage.VERSION,
        "sources": ", ".join(sorted(one.name for one in classifier.collections.all())),
        "private": not all(one.public for one in classifier.collections.all()),
        "trade_off": wording.trade_off(classifier),
        "offer": wording.offer(classifier),
        "choices": [(p.precision, round(100 * p.recall)) for p in classifier.points][::-1],
        "line": " ".join(f"{x(p.precision)},{y(p.recall)}" for p in classifier.points),
        "dot": point and (x(point.precision), y(point.recall)),
        "precisions": [(percent, x(percent)) for percent in range(50, 101, 10)],
        "recalls": [(percent, y(percent / 100)) for percent in range(0, 101, 25)],
        **wording.counted(documents=classifier.documents, descriptors=classifier.descriptors),
    }
