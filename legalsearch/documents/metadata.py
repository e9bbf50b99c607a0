"""Joining the rows of sheets of metadata to the files that they name."""

import datetime
import io
import posixpath
import unicodedata
from collections import defaultdict
from dataclasses import asdict
from functools import cached_property, partial
from typing import Any

from django.utils.translation import gettext as _

from legalsearch.documents.models import Collection, Original, SheetRow
from legalsearch.documents.readers.base import Description, SourceFile
from legalsearch.documents.records import Record
from legalsearch.documents.sources import UPLOADED
from legalsearch.errors import UserError


class Metadata:
    """A sheet and its files may come together, or in either order, and each may come again."""

    def __init__(self, files: list[SourceFile], collection: Collection) -> None:
        self._files, self._collection = files, collection
        self._described: dict[str, dict[str, Any]] = {}
        self._earlier: dict[str, SourceFile] = {}

    def add(self, sheet: SourceFile, row: Description) -> None:
        found = _named(row.file_name, sheet, self._given)
        if not found:
            found = _named(row.file_name, sheet, self._stored)
            if len(found) == 1:
                self._earlier[found[0].place] = found[0]
        if not found:
            raise UserError(_("no file named “%s” has been loaded") % row.file_name)
        if len(found) > 1:
            raise UserError(
                _("several files are named “%s”: give the folder and extension too") % row.file_name
            )
        stated = {name: value for name, value in asdict(row.fields).items() if value}
        if row.fields.date:
            stated |= {
                "date": row.fields.date.isoformat(),
                "date_precision": int(row.fields.date_precision),
            }
        before = self._described.get(found[0].place, {})
        extra = before.get("extra", {}) | row.fields.extra
        self._described[found[0].place] = before | stated | {"extra": extra}

    def earlier_files(self) -> list[SourceFile]:
        """The stored originals that a sheet has described, to be read again."""
        return list(self._earlier.values())

    def apply(self, file: SourceFile, record: Record, may_rename: bool) -> None:
        """What a librarian wrote in the sheet outranks what was read from the file."""
        stated = self._described.get(file.place)
        if record.original:
            record.sheet_row = stated
            stated = stated or self._remembered.get(record.key)
        for name, value in (stated or {}).items():
            if name == "date":
                record.date = datetime.date.fromisoformat(value)
            elif name == "extra":
                record.extra = record.extra | value
            elif name != "key" or may_rename:  # else it has an id of its own, or is one of many
                setattr(record, name, value)

    @cached_property
    def _remembered(self) -> dict[str, dict[str, Any]]:
        rows = SheetRow.objects.filter(document__collection=self._collection.pk)
        return dict(rows.values_list("document__key", "fields"))

    @cached_property
    def _given(self) -> dict[str, list[SourceFile]]:
        return _by_name(self._files)

    @cached_property
    def _stored(self) -> dict[str, list[SourceFile]]:
        originals = Original.objects.filter(document__collection=self._collection.pk)
        rows = originals.values_list("pk", "name", "document__loaded_from", "document__folder")
        return _by_name(
            [
                SourceFile(
                    name, 0, partial(_open, pk), place, place.removeprefix(f"{UPLOADED}/"), folder
                )
                for pk, name, place, folder in rows
            ]
        )


def _open(row: int) -> io.BytesIO:
    return io.BytesIO(Original.objects.get(pk=row).content)


def _by_name(files: list[SourceFile]) -> dict[str, list[SourceFile]]:
    by_name = defaultdict(list)
    for file in files:
        for name in {file.path.name, file.path.stem}:
            by_name[_comparable(name)].append(file)
    return by_name


def _named(name: str, sheet: SourceFile, by_name: dict[str, list[SourceFile]]) -> list[SourceFile]:
    """A row names a file by its path from the sheet, or by as much of its end as is unique."""
    wanted = _comparable(posixpath.normpath(name))
    beside = posixpath.normpath(f"{_comparable(posixpath.dirname(sheet.place))}/{wanted}")
    named = {
        file.place: file
        for file in by_name.get(posixpath.basename(wanted), [])
        if file is not sheet
        and any(each == beside or each.endswith(f"/{wanted}") for each in _paths(file))
    }
    return [file for file in named.values() if beside in _paths(file)] or list(named.values())


def _paths(file: SourceFile) -> tuple[str, str]:
    """With its extension and without."""
    path = _comparable(file.place)
    return path, posixpath.splitext(path)[0]


def _comparable(path: str) -> str:
    return unicodedata.normalize("NFC", path).casefold()
