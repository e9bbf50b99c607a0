"""JSON Lines and JSON, holding our own records or a publisher's."""

import io
import json
import re
from collections.abc import Iterator
from itertools import count
from typing import Any

from django.utils.translation import gettext as _

from legalsearch.documents import limits
from legalsearch.documents.readers.base import Entries, Options, Remark, SourceFile
from legalsearch.documents.readers.fields import field_names, with_lists
from legalsearch.documents.readers.publishers import from_publisher
from legalsearch.documents.records import Record, record_from
from legalsearch.errors import UserError

# Python and pandas write NaN for a missing value, and exports leave raw tabs in strings.
_DECODER = json.JSONDecoder(parse_constant=lambda name: None, strict=False)
_SPACE = re.compile(r"[\s\ufeff]*")
_MOST_STRANGERS = 500  # lines in a row that are no record at all
_WRAPPERS = ("results", "documents", "records", "data", "items")


def read(file: SourceFile, options: Options) -> Entries:
    return _read_lines(file, options) if _is_by_line(file) else _read_whole(file, options)


def _is_by_line(file: SourceFile) -> bool:
    """The extension is believed unless the opening lines contradict it, as exports often do."""
    opening = (line for _number, line in _lines(file))
    first, second = next(opening, ""), next(opening, "")
    if file.extension == ".json":
        return first.startswith("{") and first.endswith("}") and bool(second)
    is_indented = first in ("{", "[")
    is_array = first.startswith("[{") and not second.startswith("{")
    return not (is_indented or is_array)


def _text_of(file: SourceFile) -> io.TextIOWrapper:
    with file.open() as stream:
        encoding = json.detect_encoding(stream.read(4))
    # Bad bytes pass here so that the record holding them can be named.
    errors = "surrogateescape" if encoding.startswith("utf-8") else "surrogatepass"
    return io.TextIOWrapper(file.open(), encoding, errors)


def _lines(file: SourceFile) -> Iterator[tuple[int, str]]:
    is_streamed = file.extension != ".json"
    longest = limits.LONGEST_TEXT if is_streamed else limits.LARGEST_FILE
    with _text_of(file) as text:
        for number in count(1):
            line = text.readline(longest + 1)
            if not line:
                return
            if len(line) > longest:
                raise UserError(
                    _("line %(line)d is longer than the limit of %(limit)d characters")
                    % {"line": number, "limit": longest}
                )
            if line := line.strip(" \t\n\ufeff\x1a"):
                yield number, line


def _read_lines(file: SourceFile, options: Options) -> Entries:
    strangers = 0
    for number, line in _lines(file):
        strangers = 0 if line.startswith("{") else strangers + 1
        if strangers > _MOST_STRANGERS:
            raise UserError(_("it is not JSON Lines, so reading stopped at line %d") % number)
        try:
            yield _record(_DECODER.decode(line), options)
        except (UserError, ValueError, RecursionError) as error:
            yield Remark(_explained(error), _("line %d") % number)


def _read_whole(file: SourceFile, options: Options) -> Entries:
    content = file.read()
    with _text_of(SourceFile.of(file.name, content)) as stream:
        text = stream.read()
    if sum(map(text.count, "{[,")) > limits.MOST_TAGS:
        raise UserError(_("it holds too many records for one JSON value: use JSON Lines"))
    try:
        values = [record for value in _values(text) for record in _unwrapped(value)]
    except (ValueError, RecursionError) as error:
        place = _("line %d") % error.lineno if isinstance(error, json.JSONDecodeError) else ""
        yield Remark(_explained(error), place)
        return
    for number, value in enumerate(values, 1):
        try:
            record = _record(value, options)
        except UserError as error:
            yield Remark(str(error), _("record %d") % number if len(values) > 1 else "")
        else:
            record.original = file.original(content) if len(values) == 1 else None
            yield record


def _values(text: str) -> Iterator[Any]:
    end = 0
    while (gap := _SPACE.match(text, end)) and gap.end() < len(text):
        value, end = _DECODER.raw_decode(text, gap.end())
        yield value


def _unwrapped(value: Any) -> list[Any]:
    if isinstance(value, dict) and "text" not in value:
        lists = (value[name] for name in _WRAPPERS if isinstance(value.get(name), list))
        value = next(lists, value)
    return value if isinstance(value, list) else [value]


def _record(value: Any, options: Options) -> Record:
    if isinstance(value, dict):
        is_ours = "id" in value and "text" in value
        value = (
            with_lists(value) if is_ours else from_publisher(value) or with_lists(_renamed(value))
        )
    return record_from(value, options.date_order)


def _renamed(value: dict[str, Any]) -> dict[str, Any]:
    """Under our names, except that an object called, say, “court” or “data” stays as it is."""
    names = field_names(tuple(value))
    return {
        given if isinstance(item, dict) else name: item
        for name, (given, item) in zip(names, value.items(), strict=True)
    }


def _explained(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return _("this is not valid JSON (%(reason)s, column %(column)d)") % {
            "reason": error.msg.removesuffix(" at"),
            "column": error.colno,
        }
    if isinstance(error, RecursionError):
        return _("this JSON is nested too deeply")
    return str(error)
