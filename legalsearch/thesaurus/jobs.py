"""Importing an uploaded thesaurus in the background."""

from io import BytesIO

from django.urls import reverse
from django.utils.translation import gettext as _

from legalsearch.errors import UserError
from legalsearch.jobs.queue import Report
from legalsearch.progress import Progress
from legalsearch.thesaurus import files
from legalsearch.thesaurus.importing import import_source
from legalsearch.thesaurus.models import Upload


def import_upload(progress: Progress, upload: int, dry_run: bool) -> Report:
    """After a dry run the upload is kept, so that one click imports it."""
    file = Upload.objects.filter(pk=upload).first()
    if file is None:
        raise UserError(_("The uploaded file is no longer kept. Upload it again."))
    source = files.unpack(file.file_name, BytesIO(file.content))
    report = import_source(
        source, file.thesaurus_name, progress, dry_run=dry_run, user=file.user_id
    )
    rows = [(_("Warning"), warning) for warning in report.warnings]
    if dry_run or len(report.added) < report.concepts:
        rows += [(heading, line) for heading, lines in report.differences() for line in lines]
    if dry_run:
        link, text = reverse("admin:thesaurus_confirm", args=[upload]), _("Import this file…")
    else:
        link, text = reverse("admin:thesaurus_concept_changelist"), _("Open the thesaurus")
        file.delete()
    return Report(report.summary(), rows, (_("Difference"), _("Concept")), link, text)
