"""Joining the rows of sheets of metadata to the files that they name."""

import posixpath
import unicodedata
from collections import defaultdict
from dataclasses import fields

from django.utils.translation import gettext as _

from legalsearch.documents.readers.base import Description, SourceFile
from legalsearch.documents.records import Record
from legalsearch.errors import UserError


class Metadata:
    def __init__(self, files: list[SourceFile]) -> None:
        self._files = files
        self._by_name: dict[str, list[SourceFile]] = defaultdict(list)
        self._described: dict[str, list[Record]] = defaultdict(list)

    def add(self, sheet: SourceFile, row: Description) -> None:
        """A row names a file by its path from the sheet, or by as much of its end as is unique."""
        if not self._by_name:
            for file in self._files:
                for name in {file.path.name, file.path.stem}:
                    self._by_name[_comparable(name)].append(file)
        wanted = _comparable(posixpath.normpath(row.file_name))
        beside = posixpath.normpath(f"{_comparable(posixpath.dirname(sheet.place))}/{wanted}")
        named = {
            file.place: file
            for file in self._by_name.get(posixpath.basename(wanted), [])
            if file is not sheet
            and any(each == beside or each.endswith(f"/{wanted}") for each in _paths(file))
        }
        found = [file for file in named.values() if beside in _paths(file)] or list(named.values())
        if not found:
            raise UserError(_("no file named “%s” was loaded with this sheet") % row.file_name)
        if len(found) > 1:
            raise UserError(
                _("several files are named “%s”: give the folder and extension too") % row.file_name
            )
        self._described[found[0].place].append(row.fields)

    def apply(self, file: SourceFile, record: Record, may_rename: bool) -> None:
        """What a librarian wrote in the sheet outranks what was read from the file."""
        for given in self._described.get(file.place, []):
            if not may_rename:
                given.key = ""  # The document has an id of its own, and may be one of many.
            given.extra = record.extra | given.extra
            for field in fields(Record):
                if value := getattr(given, field.name):
                    setattr(record, field.name, value)
            if given.date:
                record.date_precision = given.date_precision


def _paths(file: SourceFile) -> tuple[str, str]:
    """With its extension and without."""
    path = _comparable(file.place)
    return path, posixpath.splitext(path)[0]


def _comparable(path: str) -> str:
    return unicodedata.normalize("NFC", path).casefold()
