"""Taking in a draft, pasted or uploaded, without letting it touch the disk."""

from typing import Any

from django import forms
from django.core.files.uploadhandler import MemoryFileUploadHandler
from django.utils.translation import gettext_lazy as _

from legalsearch.documents.limits import MEGABYTE
from legalsearch.documents.reading import read_records
from legalsearch.errors import UserError

LARGEST_UPLOAD = 20 * MEGABYTE


class InMemory(MemoryFileUploadHandler):
    """Django's own handlers write any upload over 2.5 MB to a temporary file."""

    def handle_raw_input(self, *args: Any, **kwargs: Any) -> None:
        self.activated = True


class DraftForm(forms.Form):
    text = forms.CharField(
        label=_("Paste the text"), required=False, widget=forms.Textarea({"rows": 10})
    )
    file = forms.FileField(
        label=_("Or choose a file"),
        required=False,
        help_text=_("PDF, Word (.docx), HTML or plain text, up to 20 MB."),
        widget=forms.FileInput({"accept": ".pdf,.docx,.html,.htm,.txt,.md,.xml"}),
    )

    def draft(self) -> str:
        """A chosen file counts before whatever is left in the box."""
        if not (file := self.cleaned_data["file"]):
            return self.cleaned_data["text"]
        records = read_records(file.name, file.read())
        if len(records) > 1:
            raise UserError(_("%s holds several documents. Check one at a time.") % file.name)
        if not records[0].text.strip():
            raise UserError(_("No text could be read from %s.") % file.name)
        return records[0].text
