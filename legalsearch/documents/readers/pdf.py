import json
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from legalsearch.documents import limits
from legalsearch.documents.readers.base import Entries, Options, Remark, SourceFile
from legalsearch.documents.readers.captions import record_of_file
from legalsearch.documents.readers.pdf_layout import Line, Page, lay_out
from legalsearch.errors import UserError

_PROGRAM = Path(__file__).with_name("pdf_lines.py")


def read(file: SourceFile, options: Options) -> Entries:
    content = file.read()
    extracted = _extract(content, options.language)
    pages = extracted["pages"]
    text, starts = lay_out(
        [Page([Line(*line) for line in page["lines"]], page["width"]) for page in pages]
    )
    if unread := _scanned(pages, "unread"):
        if shutil.which("tesseract"):
            message = _("Tesseract found no text on these scanned pages: %s") % unread
        else:
            message = _("install Tesseract to read these scanned pages: %s") % unread
        if not text:
            raise UserError(message)
        yield Remark(message, is_problem=False)
    if recognised := _scanned(pages, "read"):
        yield Remark(_("Tesseract read these scanned pages: %s") % recognised, is_problem=False)
    record = record_of_file(file, content, text, title=extracted["title"])
    record.pages = starts
    yield record


def _extract(content: bytes, language: str) -> dict[str, Any]:
    allowed = (limits.MOST_PDF_PAGES, limits.PDF_MEMORY, limits.PDF_SECONDS)
    command = [sys.executable, "-P", str(_PROGRAM), language, *map(str, allowed)]
    result = subprocess.run(command, input=content, capture_output=True, check=False)
    if result.returncode:
        raise UserError(
            _("it is damaged, or needs more than the limit of %(memory)d MB or %(seconds)d seconds")
            % {"memory": limits.PDF_MEMORY // limits.MEGABYTE, "seconds": limits.PDF_SECONDS}
        )
    extracted = json.loads(result.stdout)
    if "refused" in extracted:
        reasons = {
            "locked": _("it is locked with a password"),
            "damaged": _("it is damaged, or not a PDF"),
            "long": _("it has more than the limit of %d pages") % limits.MOST_PDF_PAGES,
        }
        raise UserError(reasons[extracted["refused"]])
    return extracted


def _scanned(pages: list[dict[str, Any]], state: str) -> str:
    """Page numbers as “1–3, 7”."""
    runs: list[list[int]] = []
    for number, page in enumerate(pages, 1):
        if page["scan"] == state:
            if runs and runs[-1][-1] == number - 1:
                runs[-1][1:] = [number]
            else:
                runs.append([number])
    return ", ".join("–".join(map(str, run)) for run in runs)
