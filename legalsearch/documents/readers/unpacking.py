"""ZIP and gzip, within the limits."""

import gzip
import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from django.utils.translation import gettext as _

from legalsearch.documents import limits
from legalsearch.documents.readers.base import SourceFile, read_limited
from legalsearch.errors import UserError

_OLD_OR_LOCKED_OFFICE = b"\xd0\xcf\x11\xe0"
_ENCRYPTED = 0x1
_DAMAGE = (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, EOFError, NotImplementedError)


@contextmanager
def explaining_damage() -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise UserError(_("it is damaged, or not what its name says (%s)") % error) from None
    except OSError as error:
        raise UserError(_("it cannot be read (%s)") % (error.strerror or error)) from None


def gunzip(content: bytes) -> bytes:
    with explaining_damage():
        return gunzipped(SourceFile.of("", content)).read()


def gunzipped(file: SourceFile) -> SourceFile:
    """The file inside a gzip file."""
    with file.open() as stream:
        if stream.read(2) != b"\x1f\x8b":
            raise gzip.BadGzipFile("not gzip")
        stream.seek(max(file.size - 4, 0))
        declared = int.from_bytes(stream.read(4), "little")
    # Deflate cannot expand further than this, so a larger figure is the ragged end of a cut file.
    size = declared if declared <= file.size * 1032 else file.size
    _refuse_if_inflated(size, file.size)
    return SourceFile(file.name[:-3], size, lambda: io.BufferedReader(_Gunzip(file), 1 << 16))


class _Gunzip(io.RawIOBase):
    """Counts what it unpacks, since the size that gzip declares may be false."""

    def __init__(self, file: SourceFile) -> None:
        self._packed_size = file.size
        self._packed = file.open()
        self._unpacked = gzip.GzipFile(fileobj=self._packed)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        count = self._unpacked.readinto1(buffer)
        _refuse_if_inflated(self._unpacked.tell(), self._packed_size)
        return count

    def close(self) -> None:
        self._packed.close()
        super().close()


def members_of(archive: zipfile.ZipFile, packed_size: int) -> list[zipfile.ZipInfo]:
    members = [member for member in archive.infolist() if not member.filename.endswith("/")]
    if len(members) > limits.MOST_ZIP_MEMBERS:
        raise UserError(_("it holds more than the limit of %d files") % limits.MOST_ZIP_MEMBERS)
    _refuse_if_inflated(sum(member.file_size for member in members), packed_size)
    return members


def open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    if member.flag_bits & _ENCRYPTED:
        raise UserError(_("it is locked with a password"))
    # Python cannot unpack the other methods a piece at a time.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise UserError(_("it is packed by an unusual method: make the ZIP file with Deflate"))
    return archive.open(member)


def office_parts(content: bytes) -> dict[str, bytes]:
    """The XML parts of a Word or Excel file, by name."""
    if content.startswith(_OLD_OR_LOCKED_OFFICE):
        raise UserError(_("it is locked with a password, or in the format of Office 97–2003"))
    with explaining_damage(), zipfile.ZipFile(io.BytesIO(content)) as archive:
        members = members_of(archive, packed_size=0)  # Read whole, so no ratio earns more room.
        members = [member for member in members if member.filename.endswith((".xml", ".rels"))]
        parts = {}
        for member in members:
            with open_member(archive, member) as stream:
                parts[member.filename] = read_limited(stream)
    if any(b"<!ENTITY" in part for part in parts.values()):
        raise UserError(_("it declares XML entities, which Office files never do"))
    return parts


def _refuse_if_inflated(size: int, packed_size: int) -> None:
    limit = max(limits.LARGEST_FILE, packed_size * limits.GREATEST_EXPANSION)
    if size > limit:
        raise UserError(
            _("it unpacks to more than the limit of %d MB") % (limit // limits.MEGABYTE)
        )
