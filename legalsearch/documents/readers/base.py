"""What every reader is given, and what it yields."""

import io
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO

from django.utils.translation import gettext as _

from legalsearch.documents import limits
from legalsearch.documents.dates import DateOrder
from legalsearch.documents.records import OriginalFile, Record
from legalsearch.errors import UserError


@dataclass(frozen=True)
class SourceFile:
    name: str  # its path within the folder or ZIP file that was given
    size: int
    open: Callable[[], IO[bytes]]
    place: str = ""  # its whole path, which no other file has
    shown: str = ""  # its path as reports give it
    folder: str = ""  # blank unless it was found in a folder or ZIP file

    @classmethod
    def of(cls, name: str, content: bytes) -> "SourceFile":
        return cls(name, len(content), lambda: io.BytesIO(content))

    @classmethod
    def at(cls, path: Path) -> "SourceFile":
        return cls(path.name, path.stat().st_size if path.is_file() else 0, lambda: path.open("rb"))

    @property
    def path(self) -> PurePosixPath:
        return PurePosixPath(self.name)

    @property
    def extension(self) -> str:
        return self.path.suffix.lower()

    def read(self) -> bytes:
        refuse_if_large(self.size)
        with self.open() as stream:
            return read_limited(stream)

    def original(self, content: bytes) -> OriginalFile:
        return OriginalFile(self.path.name, content)


@dataclass(frozen=True)
class Options:
    date_order: DateOrder | None = None
    language: str = ""  # the collection's default, if it has one yet


@dataclass(frozen=True)
class Remark:
    """Something that whoever loads a file should know. A problem is something left unloaded."""

    message: str
    place: str = ""  # such as "line 3"
    is_problem: bool = True

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message


@dataclass(frozen=True)
class Description:
    """A row of a sheet of metadata: fields for the file that it names."""

    file_name: str
    fields: Record
    place: str


Entries = Iterator[Record | Remark | Description]


def read_limited(stream: IO[bytes]) -> bytes:
    """In pieces, since the size that an archive declares may be false."""
    content = io.BytesIO()
    while piece := stream.read(limits.MEGABYTE):
        content.write(piece)
        refuse_if_large(content.tell())
    return content.getvalue()


def refuse_if_large(size: int) -> None:
    if size > limits.LARGEST_FILE:
        raise UserError(
            _("it is larger than the limit of %d MB") % (limits.LARGEST_FILE // limits.MEGABYTE)
        )
