"""Uploads and downloads, as background jobs."""

from dataclasses import replace
from typing import Any

from django.contrib.auth.models import User
from django.urls import reverse
from django.utils.translation import gettext as _

from legalsearch.documents.dates import DateOrder
from legalsearch.documents.downloads.eurlex import download_eurlex
from legalsearch.documents.loading import collection_named, load
from legalsearch.documents.readers.base import SourceFile
from legalsearch.documents.report import LoadReport
from legalsearch.documents.sources import UPLOADED, Sources
from legalsearch.errors import UserError
from legalsearch.index.view import readable_collections
from legalsearch.jobs import uploads
from legalsearch.jobs.queue import Report
from legalsearch.progress import Progress

_MOST_ROWS = 5000


def load_upload(
    progress: Progress,
    files: list[int],
    uploader: int,
    collection: dict[str, Any],
    folder: str,
    date_order: DateOrder | None,
) -> Report:
    """`collection` is a name, and the settings to give it if it is new."""
    try:
        user = User.objects.filter(pk=uploader).first()
        target = collection_named(**collection)
        if user is None or (target.pk and target not in readable_collections(user)):
            raise UserError(_("You no longer have access to “%s”.") % target.name)
        if target.public and collection.get("public") is False:  # made while the upload waited
            raise UserError(_("“%s” now exists, and is public: choose again.") % target.name)
        sources = Sources()
        for file in _uploaded(files, folder):
            sources.add(file)
        report = load(target, sources, progress, date_order=date_order, creator=user)
    except Exception:  # but not a shutdown, after which the job starts over
        uploads.discard(*files)
        raise
    uploads.discard(*files)
    return _job_report(report)


def fetch_eurlex(progress: Progress) -> Report:
    return _job_report(download_eurlex(progress))


def _uploaded(files: list[int], folder: str) -> list[SourceFile]:
    sources: dict[str, SourceFile] = {}
    for file in map(uploads.kept_file, files):
        name = f"{folder}/{file.name}" if folder else file.name
        place = f"{UPLOADED}/{name}"
        while place in sources:  # Browsers drop the folders that told two files apart.
            place += "+"
        sources[place] = replace(file, name=name, place=place, shown=name, folder=folder)
    return list(sources.values())


def _job_report(report: LoadReport) -> Report:
    # What needs attention comes first.
    files = sorted(report.files, key=lambda file: (not file.problems, not file.remarks))
    rows = [(path, _("vanished"), fate) for path, fate in report.vanished_files()]
    for file in files[:_MOST_ROWS]:
        first, *others = [str(remark) for remark in file.all_remarks()] or [""]
        rows += [(file.shown, file.outcome(), first), *((file.shown, "", each) for each in others)]
    sentences = [
        report.summary(),
        *([report.shortfall()] if report.problems else []),
        *report.all_notes(),
    ]
    if len(rows) > _MOST_ROWS or len(files) > _MOST_ROWS:
        sentences.append(_("The table shows its first %d rows.") % _MOST_ROWS)
    return Report(
        " ".join(sentences),
        rows[:_MOST_ROWS],
        (_("File"), _("Outcome"), _("Remarks")),
        link=reverse("start" if report.saved.total else "upload"),
        link_text=_("Search the documents") if report.saved.total else _("Upload other files"),
        complete=not report.problems,
    )
