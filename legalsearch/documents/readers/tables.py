"""CSV and Excel files as rows of text."""

import csv
import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from legalsearch.documents import limits
from legalsearch.documents.readers.decoding import decode
from legalsearch.documents.readers.unpacking import office_parts
from legalsearch.errors import UserError

EXTENSIONS = (".csv", ".tsv", ".xlsx")

_DELIMITERS = ",;\t|"
_ROWS_ABOVE_HEADER = 30
_EXCEL_HINT = re.compile(r"sep=(.)\r?\n")
_EXCEL_ESCAPE = re.compile(r"_x(00[01][0-9A-F])_")

HeadingTest = Callable[[str], bool]


class Row(NamedTuple):
    line: int
    cells: list[str]  # at least as many as the header has


@dataclass
class Table:
    header: list[str]
    rows: list[Row]
    sheet: str = ""


def read_table(name: str, content: bytes, is_heading: HeadingTest | None = None) -> Table:
    """The first table with a known heading, else the first of all."""
    tables = read_tables(name, content, is_heading)
    known = (table for table in tables if is_heading and any(map(is_heading, table.header)))
    return next(known, tables[0])


def read_tables(name: str, content: bytes, is_heading: HeadingTest | None = None) -> list[Table]:
    """One table a visible sheet. Its header is the early row with most known headings."""
    is_heading = is_heading or (lambda cell: False)
    if name.lower().endswith(".xlsx"):
        sheets = _excel_sheets(content)
    else:
        sheets = {"": _csv_rows(decode(content).replace("\0", " "), is_heading)}
    tables = [_table(sheet, rows, is_heading) for sheet, rows in sheets.items() if rows]
    if not tables:
        raise UserError(_("it is empty"))
    return tables


def _table(sheet: str, rows: list[Row], is_heading: HeadingTest) -> Table:
    header = max(rows[:_ROWS_ABOVE_HEADER], key=lambda row: _headings(row.cells, is_heading))
    body = [row for row in rows if row.line > header.line and row.cells != header.cells]
    _refuse_if_many(len(body) * len(header.cells))
    for row in body:
        row.cells.extend([""] * (len(header.cells) - len(row.cells)))
    return Table(header.cells, body, sheet)


def _headings(cells: list[str], is_heading: HeadingTest) -> int:
    return sum(is_heading(cell.strip()) for cell in cells if len(cell) < 100)


def _filled(rows: Iterable[Row]) -> list[Row]:
    """Without blank rows, and without blank cells at the end of a row."""
    filled = []
    cell_count = characters = 0
    for line, cells in rows:
        cell_count += len(cells) + 1
        characters += sum(map(len, cells))
        _refuse_if_many(cell_count, characters)
        cells = [cell.strip() for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            filled.append(Row(line, cells))
    return filled


def _refuse_if_many(cells: int, characters: int = 0) -> None:
    if cells > limits.MOST_CELLS or characters > limits.LARGEST_FILE:
        raise UserError(
            _("it has more than the limit of %(cells)d cells or %(characters)d characters")
            % {"cells": limits.MOST_CELLS, "characters": limits.LARGEST_FILE}
        )


def _csv_rows(text: str, is_heading: HeadingTest) -> list[Row]:
    csv.field_size_limit(limits.LARGEST_FILE)
    if hint := _EXCEL_HINT.match(text):
        text, delimiter = "\n" + text[hint.end() :], hint[1]
    else:
        delimiter = max(_DELIMITERS, key=lambda each: _fit(text[:100_000], each, is_heading))
    # Refused before the rows are built: a line of nothing but commas would be one huge list.
    _refuse_if_many(text.count(delimiter * 2))
    return _filled(_split(text, delimiter))


def _fit(opening: str, delimiter: str, is_heading: HeadingTest) -> tuple[int, int]:
    """Prose is full of commas, which misleads `csv.Sniffer`; the header is a surer guide."""
    rows = list(islice(filter(None, _reader(opening, delimiter)), _ROWS_ABOVE_HEADER)) or [[]]
    return max(_headings(row, is_heading) for row in rows), len(rows[0])


def _reader(text: str, delimiter: str) -> Any:
    return csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)


def _split(text: str, delimiter: str) -> Iterator[Row]:
    # A last line that only an unclosed quotation mark can swallow. (`strict` would also refuse
    # a harmless space after a closing one.)
    end = "\0"
    reader = _reader(f"{text}\n{end}", delimiter)
    line = 1
    for cells in reader:
        if cells == [end]:
            return
        if cells and cells[-1].endswith(end):
            raise UserError(_("line %d: a quotation mark is never closed") % line)
        yield Row(line, cells)
        line = reader.line_num + 1


def _excel_sheets(content: bytes) -> dict[str, list[Row]]:
    import openpyxl

    # openpyxl unpacks without limits, so it gets a copy that has passed ours.
    checked = io.BytesIO()
    with zipfile.ZipFile(checked, "w") as archive:
        for name, part in office_parts(content).items():
            archive.writestr(name, part)
    try:
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(checked, read_only=True, data_only=True, keep_links=False)
            sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            return {sheet.title: _filled(_excel_rows(sheet)) for sheet in sheets}
    except (KeyError, IndexError, ValueError, TypeError, SyntaxError, OSError) as error:
        raise UserError(_("it is damaged, or not an Excel workbook (%s)") % error) from None


def _excel_rows(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # Some programs declare too few rows.
    for line, cells in enumerate(sheet.iter_rows(), 1):
        yield Row(line, [_shown(cell) for cell in cells])


def _shown(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, str):
        return _EXCEL_ESCAPE.sub(lambda code: chr(int(code[1], 16)), value)
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    shown = str(value).removesuffix(".0")
    padded = re.fullmatch("0+", cell.number_format or "")  # as for the docket number 047836
    return shown.zfill(len(padded[0])) if padded else shown
