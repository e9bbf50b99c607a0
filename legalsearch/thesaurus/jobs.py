"""Importing an uploaded thesaurus in the background."""

from django.urls import reverse
from django.utils.translation import gettext as _

from legalsearch.jobs import uploads
from legalsearch.jobs.queue import Report
from legalsearch.progress import Progress
from legalsearch.thesaurus.importing import import_source


def import_upload(
    progress: Progress, upload: int, name: str, importer: int, dry_run: bool
) -> Report:
    """After a dry run the upload is kept, so that one click imports it."""
    file = uploads.kept_file(upload)
    report = import_source(file, name, progress, dry_run=dry_run, user=importer)
    rows = [(_("Warning"), warning) for warning in report.warnings]
    if dry_run or len(report.added) < report.concepts:
        rows += [(heading, line) for heading, lines in report.differences() for line in lines]
    if dry_run:
        link = reverse("admin:thesaurus_confirm", args=[upload], query={"name": name})
        text = _("Import this file…")
    else:
        link, text = reverse("admin:thesaurus_concept_changelist"), _("Open the thesaurus")
        uploads.discard(upload)
    return Report(report.summary(), rows, (_("Difference"), _("Concept")), link, text)
