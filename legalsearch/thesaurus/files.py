"""Opens a thesaurus file within limits. Nothing that a file points to is ever fetched."""

import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePath
from typing import NamedTuple

from django.utils.translation import gettext as _

from legalsearch.documents.readers import tables, unpacking
from legalsearch.documents.readers.base import SourceFile, read_limited
from legalsearch.errors import UserError

MOST_CONCEPTS = 200_000
MOST_LEVELS = 100

RDF_XML = "application/rdf+xml"
RDF_TYPES = {
    ".ttl": "text/turtle",
    ".nt": "application/n-triples",
    **dict.fromkeys([".rdf", ".xml", ".owl", ".skos"], RDF_XML),
}
SUFFIXES = (*RDF_TYPES, *tables.EXTENSIONS)
PACKED = (".gz", ".zip")


class Source(NamedTuple):
    name: str
    content: bytes

    @property
    def suffix(self) -> str:
        return PurePath(self.name).suffix.lower()


@contextmanager
def naming(name: str) -> Iterator[None]:
    """The readers shared with documents say "it", and leave the file to be named."""
    try:
        yield
    except UserError as error:
        raise UserError(f"{name}: {error}") from error


def unpack(file: SourceFile) -> Source:
    """The file itself, or what its gzip or ZIP holds."""
    with naming(file.name), unpacking.explaining_damage():
        if file.extension == ".gz":
            file = unpacking.gunzipped(file)
        source = _only_member(file) if file.extension == ".zip" else Source(file.name, file.read())
    check_suffix(source.name)
    return source


def check_count(name: str, count: int) -> None:
    if count > MOST_CONCEPTS:
        reason = _("%(file)s is refused: it holds more than %(limit)d concepts or rows.")
        raise UserError(reason % {"file": name, "limit": MOST_CONCEPTS})


def check_suffix(name: str) -> None:
    if not name.lower().endswith(SUFFIXES):
        reason = _("%(file)s is not a kind of thesaurus file that is known here: %(kinds)s.")
        raise UserError(reason % {"file": name, "kinds": ", ".join(SUFFIXES)})


def _only_member(file: SourceFile) -> Source:
    with file.open() as packed, zipfile.ZipFile(packed) as archive:
        members = [
            member
            for member in unpacking.members_of(archive, file.size)
            if member.filename.lower().endswith(SUFFIXES)
            and not member.filename.startswith("__MACOSX/")
        ]
        if len(members) != 1:
            raise UserError(_("it should hold one thesaurus file, and holds %d") % len(members))
        with unpacking.open_member(archive, members[0]) as stream:
            return Source(PurePath(members[0].filename).name, read_limited(stream))
