"""Dates as people and spreadsheets write them, in English and Portuguese."""

import datetime
import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from django.utils.translation import gettext as _

from legalsearch.documents.models import Document
from legalsearch.errors import UserError
from legalsearch.text.folding import fold

DateOrder = Literal["dmy", "mdy"]

_NAMES = (
    "january janeiro, february fevereiro, march marco, april abril, may maio, june junho, "
    "july julho, august agosto, september setembro, october outubro, november novembro, "
    "december dezembro"
)
_MONTHS = {
    spelling: number
    for number, names in enumerate(_NAMES.split(","), 1)
    for name in names.split()
    for spelling in (name, name[:3])
} | {"sept": 9}
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})\b\.?"
_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th|\.?o)?"
_YEAR = r"(?P<year>\d{4})"
_GAP = r"(?:\s+(?:of|de|day of)\s+|[\s,./-]+)"
_TIME = r"(?:(?:t|,?\s+)\d{1,2}:\d\d.*|z)?"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,?\s+)?"
_SPELLED = (_DAY + _GAP + _MONTH + _GAP + _YEAR, _MONTH + _GAP + _DAY + _GAP + _YEAR)
_UNAMBIGUOUS = [
    re.compile(_WEEKDAY + form + _TIME)
    for form in (
        _YEAR + r"(?:[-/.](?P<month>\d{1,2})(?:[-/.](?P<day>\d{1,2}))?)?",
        _YEAR + r"(?P<month>\d\d)(?P<day>\d\d)",
        r"(?P<month>\d{1,2})[-/.]" + _YEAR,
        _MONTH + _GAP + _YEAR,
        *_SPELLED,
    )
]
_IN_PROSE = [re.compile(rf"\b{form}\b") for form in _SPELLED]
_YEAR_LAST = re.compile(r"(\d{1,2})[-/.] ?(\d{1,2})[-/.] ?(\d{4})" + _TIME)


class Dated(NamedTuple):
    date: datetime.date  # the first day, if only a month or year is known
    precision: int


def parse_date(written: str, order: DateOrder | None = None) -> Dated:
    """Refuses to guess: 01/02/2024 needs an `order`, and a year needs four digits."""
    plain = fold(written).strip()
    try:
        for form in _UNAMBIGUOUS:
            if found := form.fullmatch(plain):
                return _dated(found)
        if found := _YEAR_LAST.fullmatch(plain):
            day, month, year = map(int, found.groups())
            order = order or order_of([plain])
            if order is None and day != month:
                raise UserError(
                    _(
                        "the date “%s” could have its day or its month first: "
                        "write it as YYYY-MM-DD, or choose the order of dates (--dates)"
                    )
                    % written
                )
            if order == "mdy":
                day, month = month, day
            return Dated(datetime.date(year, month, day), Document.Precision.DAY)
    except ValueError:
        raise UserError(_("the date “%s” does not exist") % written) from None
    raise UserError(_("the date “%s” cannot be read: write it as YYYY-MM-DD") % written[:60])


def order_of(dates: Iterable[str]) -> DateOrder | None:
    """The order that a column of dates proves, by a number too large to be a month."""
    proven: set[DateOrder] = set()
    for written in dates:
        if found := _YEAR_LAST.fullmatch(fold(written).strip()):
            if int(found[1]) > 12:
                proven.add("dmy")
            elif int(found[2]) > 12:
                proven.add("mdy")
    return proven.pop() if len(proven) == 1 else None


def dates_in(prose: str) -> list[Dated]:
    """The days that a title or caption spells out, in their order."""
    plain = fold(prose)
    dates = []
    matches = (found for form in _IN_PROSE for found in form.finditer(plain))
    for found in sorted(matches, key=re.Match.start):
        try:
            dates.append(_dated(found))
        except ValueError:  # "31 June": a misprint, and no date
            continue
    return dates


def _dated(found: re.Match[str]) -> Dated:
    month, day = found["month"], found.groupdict().get("day")
    date = datetime.date(int(found["year"]), _MONTHS.get(month) or int(month or 1), int(day or 1))
    if day:
        return Dated(date, Document.Precision.DAY)
    return Dated(date, Document.Precision.MONTH if month else Document.Precision.YEAR)
