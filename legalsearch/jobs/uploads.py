"""Uploaded files, which wait in the database because their worker may be on another machine."""

import io
from datetime import timedelta
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils import timezone
from django.utils.translation import gettext as _

from legalsearch.documents import limits
from legalsearch.documents.readers.base import SourceFile
from legalsearch.errors import UserError
from legalsearch.jobs.models import Upload

LARGEST_MB = limits.LARGEST_FILE // limits.MEGABYTE
_KEPT = timedelta(days=7)


def validate_size(file: UploadedFile) -> None:
    if (file.size or 0) > limits.LARGEST_FILE:
        raise forms.ValidationError(
            _("%(name)s is larger than the limit of %(limit)d MB for an uploaded file.")
            % {"name": file.name, "limit": LARGEST_MB}
        )


def keep(file: UploadedFile, user: Any) -> Upload:
    """A job deletes what it has used. What none came for is cleared here."""
    Upload.objects.filter(created__lt=timezone.now() - _KEPT).delete()
    content = file.read()
    return Upload.objects.create(name=str(file), user=user, size=len(content), content=content)


def kept_file(pk: int) -> SourceFile:
    """Its content is fetched when it is opened."""
    upload = Upload.objects.filter(pk=pk).defer("content").first()
    if upload is None:
        raise UserError(_("The uploaded file is no longer kept. Upload it again."))
    return SourceFile(
        upload.name, upload.size, lambda: io.BytesIO(Upload.objects.get(pk=pk).content)
    )


def discard(*pks: int) -> None:
    Upload.objects.filter(pk__in=pks).delete()
