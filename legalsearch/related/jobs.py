"""Building the universes of issues in the background."""

from typing import Any

from django.contrib.auth.models import User
from django.contrib.humanize.templatetags.humanize import intcomma
from django.db import transaction
from django.utils.translation import gettext as _

from legalsearch.jobs.models import Job
from legalsearch.jobs.queue import Report, enqueue
from legalsearch.progress import Progress


def request_build(user: Any = None) -> Job:
    return enqueue(build_issues, _("Finding related issues"), user, asker=user and user.pk)


def request_update() -> None:
    """Once the change of access is committed, so that a job which is still waiting will see it."""

    def request() -> None:
        if not Job.objects.filter(state=Job.State.WAITING, function__startswith=__name__).exists():
            enqueue(follow_access, _("Finding related issues"))

    transaction.on_commit(request)


def build_issues(progress: Progress, asker: int | None = None) -> Report:
    """For every audience. The report tells only of the asker's."""
    from legalsearch.related.building import build

    made = build(progress, User.objects.get(pk=asker) if asker else None)
    summary = _("Found %(issues)s issues in %(documents)s documents.")
    return Report(
        summary % {"issues": intcomma(made.issues), "documents": intcomma(made.documents)}
    )


def follow_access(progress: Progress) -> Report:
    from legalsearch.related.building import update

    update(progress)
    return Report(_("The issues now follow who may read each collection."))
