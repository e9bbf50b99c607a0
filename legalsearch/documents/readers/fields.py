"""The names that people give to our fields, in column headings and JSON keys."""

import ast
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from legalsearch.text.folding import label_key

# Where a file has several names for one field, the earliest here wins and the rest are kept aside.
_NAMES = {
    "id": "id, identifier, document id, doc id, case id, identificador, key",
    "text": "text, full text, fulltext, body, content, contents, opinion, opinion text, "
    "texto, texto integral",
    "title": "title, case name, caption, name, titulo",
    "date": "date, decision date, date decided, date filed, decided, data, year, ano",
    "type": "type, document type, tipo",
    "source": "source, court, fonte, tribunal",
    "folder": "folder, pasta",
    "language": "language, lang, lingua, idioma",
    "citation": "citation, cite, citacao",
    "parallel_citations": "parallel citations",
    "docket": "docket, docket number, case number, case no, processo",
    "url": "url, link",
    "cites": "cites",
    "descriptors": "descriptors, descriptor, subjects, keywords, tags, topics, descritores",
    "headnotes": "headnotes, headnote, summary, sumario",
    "file": "file, file name, filename, path, ficheiro, arquivo, nome do ficheiro",
}
_FIELDS = {
    name.replace(" ", ""): (field, rank)
    for field, names in _NAMES.items()
    for rank, name in enumerate(names.split(", "))
}
# Not the comma, which many descriptors contain, except between numbers.
_BETWEEN_ITEMS = re.compile(r"[;|\n]")
_NUMBERS = re.compile(r"\d+(?:, ?\d+)+")


def is_field(heading: str) -> bool:
    return _squeezed(heading) in _FIELDS


@lru_cache(maxsize=64)
def field_names(headings: tuple[str, ...]) -> tuple[str, ...]:
    """The headings, with the best name for each of our fields replaced by the field's own."""
    best: dict[str, tuple[int, bool, int]] = {}
    for column, heading in enumerate(headings):
        if known := _FIELDS.get(_squeezed(heading)):
            field, rank = known
            claim = (rank, heading != field, column)
            best[field] = min(best.get(field, claim), claim)
    renamed = {claim[-1]: field for field, claim in best.items()}
    return tuple(renamed.get(column, heading) for column, heading in enumerate(headings))


def with_lists(fields: Mapping[str, Any]) -> dict[str, Any]:
    """The fields, with lists that were written as one piece of text taken apart."""
    result = dict(fields)
    for name in ("descriptors", "parallel_citations", "cites", "headnotes"):
        if isinstance(written := result.get(name), str):
            result[name] = _items(written.strip(), is_prose=name == "headnotes")
    return result


def _items(written: str, is_prose: bool) -> list[Any]:
    if written[:2] in ('["', "['", "[]") and written.endswith("]") and len(written) < 100_000:
        try:
            return list(ast.literal_eval(written))  # as pandas writes a list
        except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
            pass
    if is_prose:
        return written.splitlines()
    return written.split(",") if _NUMBERS.fullmatch(written) else _BETWEEN_ITEMS.split(written)


def _squeezed(heading: str) -> str:
    return label_key(heading).replace(" ", "")
