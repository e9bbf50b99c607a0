"""Writes a thesaurus as SKOS or a spreadsheet. Candidate terms, which may be private, stay out."""

import csv
import gzip
import re
from collections import Counter
from io import BytesIO, StringIO
from pathlib import PurePath

from django.utils.translation import gettext as _

from legalsearch.errors import UserError
from legalsearch.thesaurus import facts as f
from legalsearch.thesaurus import files, store, targets
from legalsearch.thesaurus.describing import name_of
from legalsearch.thesaurus.languages import is_spoken
from legalsearch.thesaurus.models import Concept, Thesaurus

_HEADINGS = {"preferred": "Term", "alternative": "UF", "hidden": "Hidden", "note": "SN"}
_FORMULA = re.compile(r"^(?='*[=+@-])")


def thesaurus_named(name: str | None) -> Thesaurus:
    """With one thesaurus, the sample's and the local terms aside, nothing needs naming."""
    every = list(Thesaurus.objects.order_by("name"))
    real = [each for each in every if not each.is_sample]
    imported = [each for each in real if not each.is_local]
    choices = targets.called(name, every) if name else imported or real or every
    if len(choices) == 1:
        return choices[0]
    if not every:
        raise UserError(_("There is no thesaurus yet."))
    names = "; ".join(each.name for each in every)
    raise UserError(_("Choose a thesaurus with --name. There are: %s.") % names)


def export(thesaurus: Thesaurus, file_name: str) -> bytes:
    """The content of a file so named."""
    if file_name.lower().endswith(".gz"):
        return gzip.compress(export(thesaurus, file_name[:-3]), compresslevel=6)
    files.check_suffix(file_name)
    suffix, concepts = PurePath(file_name).suffix.lower(), _published(thesaurus)
    if not concepts:
        reason = _("“%s” has no accepted term, and candidates are not exported.")
        raise UserError(reason % thesaurus.name)
    if suffix in files.RDF_TYPES:
        from legalsearch.thesaurus.skos_writing import write

        try:
            return write(thesaurus, concepts, files.RDF_TYPES[suffix])
        except ValueError as error:  # A URI or a language that came from a sheet or a document.
            raise UserError(_("It cannot be written as SKOS: %s") % error) from error
    rows = _rows(concepts)
    return _workbook(rows) if suffix == ".xlsx" else _text(rows, "\t" if suffix == ".tsv" else ",")


def _published(thesaurus: Thesaurus) -> f.Facts:
    """By URI. SKOS knows no merge: the term is deprecated, and its survivor gets its labels."""
    concepts = store.read(thesaurus.concepts.exclude(status=Concept.Status.CANDIDATE))
    merged = store.read(Concept.objects.filter(status=Concept.Status.MERGED))
    everything = concepts | merged
    for key, facts in merged.items():
        if (heir := f.survivor(everything, key)) in concepts and heir != key:
            held = {fact[1:] for fact in concepts[heir] if fact[0] in f.LABELS}
            concepts[heir] |= {
                (kind.replace("preferred", "alternative"), language, text)
                for kind, language, text in facts
                if kind in f.LABELS and (language, text) not in held
            }
    for key in merged.keys() & concepts.keys():
        concepts[key] = concepts[key] - {f.MERGED} | {f.DEPRECATED}
    uris = {key: uri for key, facts in concepts.items() if (uri := f.value(facts, "uri"))}
    return f.rekey(concepts, uris)


def _rows(concepts: f.Facts) -> list[list[str]]:
    slots = {fact[:2] for facts in concepts.values() for fact in facts if fact[0] in _HEADINGS}
    languages = sorted({tag for _kind, tag in slots}, key=lambda tag: (not is_spoken(tag), tag))
    columns = [
        (kind, tag)
        for tag in languages
        for kind in _HEADINGS
        if kind != "hidden" or (kind, tag) in slots
    ]
    bearers = Counter(
        name
        for facts in concepts.values()
        for name in {
            text.casefold() for kind, _tag, text in facts if kind in ("preferred", "notation")
        }
    )

    def reference(uri: str) -> str:
        label = name_of(concepts, uri)
        return label if bearers[label.casefold()] == 1 else uri

    headings = [f"{_HEADINGS[kind]} ({tag})" if tag else _HEADINGS[kind] for kind, tag in columns]
    rows = [[*headings, "BT", "RT", "Status", "Replaced by", "Notation", "URI"]]
    for uri in sorted(concepts, key=lambda uri: name_of(concepts, uri).casefold()):
        facts = concepts[uri]
        texts = [sorted(fact[2] for fact in facts if fact[:2] == slot) for slot in columns]
        row = [
            "".join(found) if kind in f.SINGLE else _several(found)
            for (kind, _tag), found in zip(columns, texts, strict=True)
        ]
        broader, related, successor = (
            _several(sorted(map(reference, f.values(facts, kind)))) for kind in f.LINKS
        )
        status, notation = f.value(facts, "status"), f.value(facts, "notation")
        rows.append([*row, broader, related, status, successor, notation, uri])
    return rows


def _several(texts: list[str]) -> str:
    cell = " | ".join(text.replace("|", "\\|") for text in texts)
    # Without a bar in the cell, a semicolon would be read as the separator.
    return f"{cell} |" if len(texts) == 1 and ";" in cell else cell


def _text(rows: list[list[str]], delimiter: str) -> bytes:
    text = StringIO()
    guarded = ([_FORMULA.sub("'", cell) for cell in row] for row in rows)
    csv.writer(text, delimiter=delimiter).writerows(guarded)
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read UTF-8.


def _workbook(rows: list[list[str]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("Thesaurus")
    for row in rows:
        cells = [WriteOnlyCell(sheet, text) if text else None for text in row]
        for cell in filter(None, cells):
            cell.data_type = "s"  # never a formula
        sheet.append(cells)
    content = BytesIO()
    workbook.save(content)
    return content.getvalue()
