"""What the admin asks to be done in the background, with the rights of whoever asked."""

from django.contrib.auth.models import User
from django.urls import reverse
from django.utils.translation import gettext as _

from legalsearch.classifier import applying, evaluation, reviewing, training, wording
from legalsearch.index.view import View, view_for
from legalsearch.jobs.queue import Report
from legalsearch.progress import Progress


def train(progress: Progress, asker: int, collections: list[str]) -> Report:
    view = _view(asker)
    lines = training.train(view, collections, progress=progress).lines(view)
    link = reverse("admin:classifier_classifier_changelist")
    return Report("\n".join(lines), link=link, link_text=_("Choose a precision and classify"))


def classify(progress: Progress, asker: int, collections: list[str]) -> Report:
    view = _view(asker)
    result = applying.classify(view, collections, progress=progress)
    only_labels = result.waiting and result.waiting == result.by_label
    return _to_queue("\n".join(result.lines(view)), "?kind=labels" if only_labels else "")


def find_term(progress: Progress, asker: int, term: str) -> Report:
    concept, count = applying.find_term(_view(asker), term, progress=progress)
    summary = _("Documents that hold its labels and lack it: %(count)s.")
    return _to_queue(summary % wording.counted(count=count), f"?kind=labels&concept={concept}")


def apply_labels(
    progress: Progress, asker: int, collections: list[str], concept: int | None
) -> Report:
    count = reviewing.apply_labels(_view(asker), collections, concept, progress)
    return _to_queue(
        _("Labels applied: %(count)s.") % wording.counted(count=count), "?kind=applied"
    )


def evaluate(progress: Progress, asker: int, collections: list[str]) -> Report:
    result = evaluation.of_collections(_view(asker), collections, progress)
    summary = "\n".join([_("Proposals were compared with people's descriptors."), *result.notes])
    return Report(summary, result.rows, (_("Measure"), _("Value")))


def _view(asker: int) -> View:
    return view_for(User.objects.get(pk=asker))


def _to_queue(summary: str, query: str) -> Report:
    link = reverse("admin:classifier_proposal_changelist") + query
    return Report(summary, link=link, link_text=_("Open the review queue"))
