"""Documents as a spreadsheet or as RIS, written a batch at a time."""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Literal, NamedTuple

from django.http import HttpRequest, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import get_language

from dialogue.keeping.mail import site_address
from legalsearch.documents.models import Descriptor, Document
from legalsearch.index.arrays import Rows
from legalsearch.index.cards import Card
from legalsearch.index.view import View

Format = Literal["csv", "ris"]

_BATCH = 500
_FORMULA_SIGNS = tuple("=+-@＝＋－＠")
_REPORTED = re.compile(r"(\d+) ([A-Z][^§]*?) (\d+)")
_LEGISLATION = re.compile(
    r"regula|directiv|diretiv|statut|legisla|decre|\b(?:act|code|lei|section)\b|^decision .*\d/\d|§"
)
_CASE = re.compile(r"opinion|judge?ment|\bcase\b|ac[oó]rd[aã]o|senten[cç]a|court|tribunal| v\.? ")


class Entry(NamedTuple):
    """Its fields are the spreadsheet's columns."""

    id: str
    collection: str
    title: str
    citation: str
    date: str
    type: str
    source: str
    language: str
    descriptors: list[str]
    assigned_by_model: list[str]  # apart, so that loading the file teaches no model its own guesses
    url: str
    link: str


def download(
    request: HttpRequest,
    view: View,
    rows: Rows,
    kind: Format,
    name: str,
    notes: Mapping[int, str] | None = None,
) -> StreamingHttpResponse:
    batches = _batches(view, rows, site_address(request), get_language())
    write, media = (
        (_csv, "text/csv") if kind == "csv" else (_ris, "application/x-research-info-systems")
    )
    filename = f"{slugify(name)[:60] or 'documents'}.{kind}"
    return StreamingHttpResponse(
        write(batches, notes),
        content_type=f"{media}; charset=utf-8",
        headers={
            "Content-Disposition": content_disposition_header(True, filename),
            "Cache-Control": "private, no-store",
        },
    )


def _batches(view: View, rows: Rows, site: str, language: str) -> Iterator[dict[int, Entry]]:
    @cache
    def label(number: int) -> str:
        term = view.atlas.get(number)
        return _line(term.label(language)) if term else ""

    for start in range(0, len(rows), _BATCH):
        batch = rows[start : start + _BATCH]
        urls = dict(Document.objects.filter(pk__in=batch.tolist()).values_list("pk", "url"))
        entries = {}
        bounds = view.arrays.tag_bounds[batch].tolist()
        for row, (first, end) in zip(batch.tolist(), bounds, strict=True):
            card = Card(view, row)
            texts = [card.id, card.collection.name, card.title, card.citation, card.iso_date]
            texts += [card.type, card.source, card.language]
            by_people: set[str] = set()
            by_model: set[str] = set()
            for concept, origin in view.arrays.tags[first:end].tolist():
                (by_model if origin == Descriptor.Origin.MODEL else by_people).add(label(concept))
            descriptors = sorted(by_people - {""}), sorted(by_model - by_people - {""})
            # `reverse` would take a third of the export's time.
            addresses = (_line(urls.get(row, "")), f"{site}/documents/{row}/")
            entries[row] = Entry._make((*map(_line, texts), *descriptors, *addresses))
        yield entries


def _line(text: str) -> str:
    return " ".join(text.split())


def _csv(batches: Iterator[dict[int, Entry]], notes: Mapping[int, str] | None) -> Iterator[str]:
    header = Entry._fields if notes is None else (*Entry._fields, "note")
    yield "\N{BYTE ORDER MARK}" + ",".join(header) + "\r\n"
    for batch in batches:
        written = io.StringIO()
        writer = csv.writer(written)
        for row, entry in batch.items():
            cells = entry if notes is None else (*entry, notes[row])
            writer.writerow(map(_inert, cells))
        yield written.getvalue()


def _inert(cell: Sequence[str]) -> str:
    """An apostrophe tells a spreadsheet that what looks like a formula is text."""
    text = cell if isinstance(cell, str) else "; ".join(cell)
    return f"'{text}" if text.startswith(_FORMULA_SIGNS) else text


def _ris(batches: Iterator[dict[int, Entry]], notes: Mapping[int, str] | None) -> Iterator[str]:
    for batch in batches:
        yield "".join(_record(entry, notes[row] if notes else "") for row, entry in batch.items())


def _record(entry: Entry, note: str) -> str:
    kind = _reference_type(entry)
    tags = [("TY", kind), ("TI", entry.title), ("PB", entry.source)]
    if kind == "CASE" and (reported := _REPORTED.fullmatch(entry.citation)):
        tags += zip(("VL", "A2", "SP"), reported.groups(), strict=True)
    else:
        tags.append(("M1", entry.citation))
    if entry.date:
        parts = [*entry.date.split("-"), "", "", ""]
        tags += [("PY", parts[0]), ("DA", "/".join(parts[:4]))]
    tags += [("AN", entry.id), ("DB", entry.collection), ("LA", entry.language)]
    tags += [("KW", descriptor) for descriptor in entry.descriptors]
    tags += [("KW", f"{descriptor} [model]") for descriptor in entry.assigned_by_model]
    tags += [("UR", entry.url or entry.link), ("N1", _line(note))]
    return "".join(f"{tag}  - {value}\r\n" for tag, value in tags if value) + "ER  - \r\n\r\n"


def _reference_type(entry: Entry) -> str:
    for clue in (entry.type, entry.citation, entry.source):
        if _LEGISLATION.search(clue.lower()):
            return "STAT"
        if _CASE.search(clue.lower()):
            return "CASE"
    return "CASE" if _REPORTED.fullmatch(entry.citation) or " v. " in entry.title else "GEN"
