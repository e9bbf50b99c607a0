"""A document as a file gives it, checked and ready to store."""

import datetime
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any, NamedTuple

import orjson
from django.utils.translation import gettext as _

from legalsearch.documents.dates import DateOrder, parse_date
from legalsearch.documents.limits import LONGEST_TEXT
from legalsearch.documents.models import Document
from legalsearch.errors import UserError
from legalsearch.text.folding import fold

LONGEST_ID = 500
LINE_FIELDS = ("title", "type", "source", "folder", "citation", "docket")
LIST_FIELDS = ("descriptors", "headnotes", "parallel_citations", "cites")
FIELDS = frozenset({"id", "text", "date", "language", "url", *LINE_FIELDS, *LIST_FIELDS})

_WEB_ADDRESS = re.compile(r"https?://[^\s/]\S*", re.IGNORECASE)
_LANGUAGE_TAG = re.compile(r"([a-z]{2,3})(?:[-_][a-z0-9]+)*")


class OriginalFile(NamedTuple):
    name: str
    content: bytes


@dataclass(slots=True)
class Record:
    """The fields of `Document` under the same names, with its descriptors and original."""

    key: str
    text: str
    title: str = ""
    date: datetime.date | None = None
    date_precision: int = Document.Precision.DAY
    type: str = ""
    source: str = ""
    folder: str = ""
    language: str = ""  # blank for the collection's default
    citation: str = ""
    parallel_citations: list[str] = field(default_factory=list)
    docket: str = ""
    url: str = ""
    cites: list[str] = field(default_factory=list)
    extra: dict[str, Any] = field(default_factory=dict)
    headnotes: list[str] = field(default_factory=list)
    pages: list[int] = field(default_factory=list)
    loaded_from: str = ""
    descriptors: list[str] = field(default_factory=list)  # notations, URIs or labels
    original: OriginalFile | None = None
    sheet_row: dict[str, Any] | None = None  # if a sheet of metadata has just described its file


def record_from(mapping: object, date_order: DateOrder | None = None) -> Record:
    """Check one JSON record. Only `id` and `text` are required; unknown fields are kept."""
    if not isinstance(mapping, Mapping):
        raise UserError(_("a record must be an object with “id” and “text”"))
    key = _string("id", mapping.get("id")).strip()
    if not key:
        raise UserError(_("“id” is missing"))
    if len(key) > LONGEST_ID:
        raise UserError(_("“id” is longer than %d characters") % LONGEST_ID)
    record = Record(key, _text(mapping.get("text")))
    for name, value in mapping.items():
        if value is None or value == "":
            continue
        if name in LINE_FIELDS:
            setattr(record, name, " ".join(_string(name, value).split()))
        elif name in LIST_FIELDS:
            setattr(record, name, _strings(name, value))
        elif name == "date" and (written := _string(name, value).strip()):
            record.date, record.date_precision = parse_date(written, date_order)
        elif name == "language":
            record.language = language_code(_string(name, value))
        elif name == "url" and is_web_address(url := _string(name, value).strip()):
            record.url = url
        elif name == "url" or name not in FIELDS:
            record.extra[name] = value
    if mapping.get("text") is None or not (record.text or record.title or record.headnotes):
        raise UserError(_("“text” is missing"))
    record.extra = _storable(record.extra)
    return record


def is_web_address(url: str) -> bool:
    return _WEB_ADDRESS.fullmatch(url) is not None


@lru_cache(maxsize=256)
def language_code(written: str) -> str:
    """“en” for “en-GB”, “eng” or “English”."""
    plain = fold(written).strip()
    tag = _LANGUAGE_TAG.fullmatch(plain)
    if not plain or (tag and len(tag[1]) == 2):
        return plain[:2]
    if code := _languages_by_name().get(tag[1] if tag else plain):
        return code
    if tag:
        return tag[1]
    raise UserError(_("the language “%s” is unknown: give a code such as “en”") % written[:60])


@cache
def _languages_by_name() -> dict[str, str]:
    from babel.core import Locale, get_global

    codes = {
        fold(name): code for own in ("pt", "en") for code, name in Locale(own).languages.items()
    }
    codes |= get_global("language_aliases")
    return {name: code.partition("_")[0] for name, code in codes.items()}


def _text(value: object) -> str:
    if isinstance(value, list):
        value = "\n\n".join(_string("text", paragraph) for paragraph in value)
    text = _string("text", value)
    if len(text) > LONGEST_TEXT:
        raise UserError(_("the text is longer than the limit of %d characters") % LONGEST_TEXT)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.strip()


def _strings(name: str, value: object) -> list[str]:
    items = value if isinstance(value, list) else [value]
    return list(dict.fromkeys(filter(None, (_string(name, item).strip() for item in items))))


def _string(name: str, value: object) -> str:
    if isinstance(value, str):
        if not value.isascii():
            try:
                value.encode()
            except UnicodeEncodeError:
                raise UserError(_("“%s” is not valid UTF-8 text") % name) from None
        # PostgreSQL cannot hold a NUL.
        return value.replace("\0", " ")
    if value is None:
        return ""
    if isinstance(value, int | float) and not isinstance(value, bool):
        return str(value).removesuffix(".0")
    raise UserError(_("“%s” must be text") % name)


def _storable(extra: dict[str, Any]) -> dict[str, Any]:
    if not extra:
        return extra
    try:
        encoded = orjson.dumps(extra)
    except orjson.JSONEncodeError as error:
        raise UserError(_("the record cannot be stored: %s") % error) from None
    return orjson.loads(re.sub(rb"(\\\\)|\\u0000", rb"\1", encoded))
