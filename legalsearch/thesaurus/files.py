"""Opens a thesaurus file within limits. Nothing that a file points to is ever fetched."""

import gzip
import re
import zipfile
import zlib
from collections import Counter
from io import BufferedIOBase, BytesIO
from pathlib import PurePath
from typing import IO, NamedTuple
from xml.parsers import expat

from django.utils.translation import gettext as _

from legalsearch.errors import UserError

MEGABYTE = 1_000_000
LARGEST_FILE = 200 * MEGABYTE  # packed or unpacked
LARGEST_EXPANSION = 50 * MEGABYTE
MOST_ENTITIES = 200
DEEPEST_NESTING = 500
MOST_CONCEPTS = 200_000
MOST_LEVELS = 100

RDF_XML = "application/rdf+xml"
RDF_TYPES = {
    ".ttl": "text/turtle",
    ".nt": "application/n-triples",
    **dict.fromkeys([".rdf", ".xml", ".owl", ".skos"], RDF_XML),
}
TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx")
SUFFIXES = (*RDF_TYPES, *TABLE_SUFFIXES)

_ENTITY = re.compile(rb"""<!ENTITY\s+([\w.:-]+)\s+(?:"([^"<]*)"|'([^'<]*)')\s*>""")
_REFERENCE = re.compile(rb"&([\w.:-]+);")


class Source(NamedTuple):
    name: str
    content: bytes

    @property
    def suffix(self) -> str:
        return PurePath(self.name).suffix.lower()


def unpack(name: str, stream: IO[bytes]) -> Source:
    """The file itself, or what its gzip or ZIP holds."""
    source = Source(name, _read(name, stream))
    try:
        if source.content.startswith(b"\x1f\x8b"):
            inner = name[:-3] if source.suffix == ".gz" else name
            source = Source(inner, _read(name, gzip.GzipFile(fileobj=BytesIO(source.content))))
        elif source.suffix == ".gz":
            source = Source(name[:-3], source.content)  # A browser has unpacked it already.
        elif source.suffix == ".zip":
            source = _only_member(source)
    except (OSError, EOFError, zlib.error, zipfile.BadZipFile, RuntimeError) as error:
        reason = _("%(file)s cannot be unpacked: %(error)s")
        raise UserError(reason % {"file": name, "error": error}) from error
    check_suffix(source.name)
    return source


def check_size(name: str, size: int) -> None:
    if size > LARGEST_FILE:
        reason = _("%(file)s is refused: it holds more than %(limit)d MB.")
        raise UserError(reason % {"file": name, "limit": LARGEST_FILE // MEGABYTE})


def check_count(name: str, count: int) -> None:
    if count > MOST_CONCEPTS:
        reason = _("%(file)s is refused: it holds more than %(limit)d concepts or rows.")
        raise UserError(reason % {"file": name, "limit": MOST_CONCEPTS})


def check_suffix(name: str) -> None:
    if not name.lower().endswith(SUFFIXES):
        reason = _("%(file)s is not a kind of thesaurus file that is known here: %(kinds)s.")
        raise UserError(reason % {"file": name, "kinds": ", ".join(SUFFIXES)})


def check_xml(source: Source) -> None:
    """The RDF parser has no limits, and would take a file that breaks off for a whole one."""
    _check_entities(source)
    depth = 0

    def descend(name: str, attributes: object) -> None:
        nonlocal depth
        depth += 1
        check_nesting(source.name, depth)

    def ascend(name: str) -> None:
        nonlocal depth
        depth -= 1

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = descend, ascend
    try:
        parser.Parse(source.content, True)
    except expat.ExpatError as error:
        raise SyntaxError(str(error)) from error


def check_nesting(name: str, depth: int) -> None:
    if depth > DEEPEST_NESTING:
        reason = _("%(file)s is refused: it holds more than %(limit)d nested statements.")
        raise UserError(reason % {"file": name, "limit": DEEPEST_NESTING})


def _check_entities(source: Source) -> None:
    """Ontology editors abbreviate URIs with XML entities, so modest ones are let through."""
    declared = source.content.count(b"<!ENTITY")
    if not declared:
        return
    too_large = _("%(file)s is refused: its XML entities are too many or expand past %(limit)d MB.")
    too_large %= {"file": source.name, "limit": LARGEST_EXPANSION // MEGABYTE}
    if declared > MOST_ENTITIES:
        raise UserError(too_large)
    entities = _ENTITY.findall(source.content)
    if len(entities) < declared:
        reason = _("%(file)s is refused: it declares an XML entity that is external or not plain.")
        raise UserError(reason % {"file": source.name})
    sizes: Counter[bytes] = Counter()
    for name, *quoted in entities:
        text = b"".join(quoted)
        size = len(text) + sum(sizes[inner] for inner in _REFERENCE.findall(text))
        sizes[name] = max(size, sizes[name])
    uses = {name: source.content.count(b"&%s;" % name) or 1 for name in sizes}
    if sum(sizes[name] * uses[name] for name in sizes) > LARGEST_EXPANSION:
        raise UserError(too_large)


def _read(name: str, stream: IO[bytes] | BufferedIOBase) -> bytes:
    content = BytesIO()
    while piece := stream.read(MEGABYTE):
        content.write(piece)
        check_size(name, content.tell())
    return content.getvalue()


def _only_member(source: Source) -> Source:
    with zipfile.ZipFile(BytesIO(source.content)) as archive:
        names = [name for name in archive.namelist() if not name.startswith("__MACOSX/")]
        names = [name for name in names if name.lower().endswith(SUFFIXES)]
        if len(names) != 1:
            reason = _("%(file)s should hold one thesaurus file, and holds %(count)d.")
            raise UserError(reason % {"file": source.name, "count": len(names)})
        with archive.open(names[0]) as member:
            return Source(PurePath(names[0]).name, _read(source.name, member))
