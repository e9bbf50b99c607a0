"""Building the universe of issues in the background."""

from typing import Any

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext as _

from legalsearch.jobs.models import Job
from legalsearch.jobs.queue import Report, enqueue
from legalsearch.progress import Progress


def request_build(user: Any = None) -> Job:
    return enqueue(build_issues, _("Finding related issues"), user)


def build_issues(progress: Progress) -> Report:
    from legalsearch.related.building import build

    made = build(progress)
    summary = _("Found %(issues)s issues in %(documents)s documents.")
    return Report(
        summary % {"issues": intcomma(made.issues), "documents": intcomma(made.documents)}
    )
