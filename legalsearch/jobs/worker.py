"""Runs the jobs, oldest first and one at a time, however many workers there are."""

import logging
import threading
import time
from typing import Any, Protocol

from django.conf import settings
from django.db import DatabaseError, InterfaceError, connection
from django.db.models import F
from django.utils import timezone, translation
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from legalsearch.errors import UserError
from legalsearch.jobs.locks import library_lock
from legalsearch.jobs.models import Job
from legalsearch.jobs.queue import Report

MOST_ATTEMPTS = 3
_POLL_SECONDS = 0.5

logger = logging.getLogger(__name__)


class Stop(Protocol):
    """An event of `threading` or of `multiprocessing`."""

    def is_set(self) -> bool: ...

    def wait(self, timeout: float, /) -> bool: ...


class _Stopping(BaseException):
    """Not an `Exception`, so that a job which survives a bad file does not survive this."""


def work(stop: Stop) -> None:
    """Run jobs as they come. Once `stop` is set, a job gives way at its next word of progress."""
    due: dict[str, float] = {}
    while not stop.wait(_POLL_SECONDS):
        try:
            run_pending(stop)
            run_periodic(due)
        except (DatabaseError, InterfaceError) as error:
            logger.error("Background jobs are waiting for the database: %s", error)
            connection.close()
            stop.wait(10 * _POLL_SECONDS)


def run_periodic(due: dict[str, float]) -> None:
    """Calls what is due in `PERIODIC`. Every worker does, so a function may run twice at once."""
    for path, seconds in settings.PERIODIC.items():
        if time.monotonic() >= due.get(path, 0):
            due[path] = time.monotonic() + seconds
            try:
                import_string(path)()
            except (DatabaseError, InterfaceError):
                raise
            except Exception:
                logger.exception("%s failed, and will run again in %d s", path, seconds)


def run_pending(stop: Stop | None = None) -> None:
    stop = stop or threading.Event()
    unfinished = Job.objects.filter(state__in=[Job.State.WAITING, Job.State.RUNNING])
    while not stop.is_set() and unfinished.exists():
        # A job that is still "running" when we get the lock has lost its worker.
        with library_lock("jobs"):
            if not stop.is_set() and (job := unfinished.order_by("pk").first()):
                with translation.override(job.language):
                    _run(job, stop)


def _run(job: Job, stop: Stop) -> None:
    if job.attempts >= MOST_ATTEMPTS:
        message = _(
            "This job was cut short %(count)d times and has been given up. "
            "The server may have run out of memory."
        )
        _finish(job, Job.State.FAILED, Report(message % {"count": job.attempts}))
        return
    _update(job, state=Job.State.RUNNING, attempts=F("attempts") + 1, stage="", done=0, total=0)
    try:
        report = import_string(job.function)(_Progress(job, stop), **job.arguments)
        _finish(job, Job.State.DONE if report.complete else Job.State.PARTIAL, report)
    except _Stopping:
        _update(job, state=Job.State.WAITING, attempts=job.attempts)
    except UserError as error:
        _finish(job, Job.State.FAILED, Report(str(error)))
    except Exception as error:
        logger.exception("Job %d failed", job.pk)
        message = _("The job met an unexpected error (%(kind)s). The server's log has the details.")
        _finish(job, Job.State.FAILED, Report(message % {"kind": type(error).__name__}))


def _finish(job: Job, state: str, report: Report) -> None:
    _update(
        job,
        state=state,
        finished=timezone.now(),
        summary=_storable(report.summary),
        link=report.link,
        link_text=_storable(report.link_text),
        columns=[_storable(column) for column in report.columns],
        rows=[[_storable(cell) for cell in row] for row in report.rows],
    )


def _storable(value: object) -> str:
    """A report quotes file names, which may hold what no database takes as text."""
    return str(value).encode(errors="replace").decode().replace("\0", "?")


def _update(job: Job, **values: Any) -> None:
    Job.objects.filter(pk=job.pk).update(**values)


class _Progress:
    def __init__(self, job: Job, stop: Stop) -> None:
        self._job = job
        self._stop = stop
        self._stage = ""
        self._due = 0.0

    def __call__(self, stage: str, done: int, total: int) -> None:
        if self._stop.is_set():
            raise _Stopping
        if stage != self._stage or time.monotonic() >= self._due:
            self._stage, self._due = stage, time.monotonic() + _POLL_SECONDS
            _update(self._job, stage=_storable(stage), done=done, total=total)
