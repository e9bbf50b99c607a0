"""Choosing the reader for a file."""

import logging
from importlib import import_module

from django.utils.translation import gettext as _

from legalsearch.documents.readers.base import Entries, Options, Remark, SourceFile
from legalsearch.documents.readers.unpacking import explaining_damage, gunzipped
from legalsearch.documents.records import Record
from legalsearch.errors import UserError

# Modules under readers/, imported on first use.
READERS = {
    extension: module
    for module, extensions in {
        "pdf": ".pdf",
        "word": ".docx",
        "webpages": ".html .htm .xhtml",
        "plain_text": ".txt .text .md",
        "legal_xml": ".xml .akn",
        "json_records": ".jsonl .ndjson .json",
        "spreadsheets": ".csv .tsv .xlsx",
    }.items()
    for extension in extensions.split()
}
_SAVE_AS = {".doc": ".docx", ".rtf": ".docx", ".odt": ".docx", ".xls": ".xlsx", ".ods": ".xlsx"}
_THESAURI = (".ttl", ".rdf", ".nt", ".skos")


def read_records(name: str, content: bytes) -> list[Record]:
    """The documents in one file, without storing them. Any problem is a `UserError`."""
    records = []
    for entry in read_file(SourceFile.of(name, content), Options()):
        if isinstance(entry, Record):
            records.append(entry)
        elif isinstance(entry, Remark) and entry.is_problem:
            raise UserError(located(name, entry))
    if not records:
        raise UserError(f"{name}: " + _("it holds no documents"))
    return records


def read_file(file: SourceFile, options: Options) -> Entries:
    """Never raises for what a file holds: whatever stops the reader is the last entry."""
    try:
        with explaining_damage():
            if file.extension == ".gz":
                file = gunzipped(file)
            if file.extension not in READERS:
                raise UserError(why_unreadable(file.name))
            module = import_module(f"legalsearch.documents.readers.{READERS[file.extension]}")
            yield from module.read(file, options)
    except UserError as error:
        yield Remark(str(error))
    except UnicodeError:
        yield Remark(_("it is not text in a known encoding: save it as UTF-8"))
    except Exception as error:  # One malformed file must not stop the other thousand.
        logging.getLogger(__name__).info("Cannot read %s", file.name, exc_info=True)
        yield Remark(_("it is damaged, or not what its name says (%s)") % repr(error)[:200])


def extension_of(name: str) -> str:
    """Looking through “.gz”."""
    _stem, dot, extension = name.lower().removesuffix(".gz").rpartition("/")[2].rpartition(".")
    return dot + extension if dot else ""


def why_unreadable(name: str) -> str:
    extension = extension_of(name)
    if extension in _THESAURI:
        return _("it is a thesaurus: use “Import and export”, or “thesaurus import”")
    if extension in _SAVE_AS:
        return _("this format is not read: save it as %s") % _SAVE_AS[extension]
    if extension == ".zip":
        return _("a ZIP file cannot be read here: unpack it first")
    return _("only these formats are read: %s") % " ".join(READERS)


def located(name: str, remark: Remark) -> str:
    return f"{name}, {remark}" if remark.place else f"{name}: {remark}"
