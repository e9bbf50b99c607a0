"""What stands in `date(...)`: periods, ranges and comparisons."""

import re
from datetime import date, timedelta

from django.utils.translation import gettext as _

from legalsearch.query.errors import QueryError, splice
from legalsearch.query.tree import Dates, Node, any_of

_DATE = r"\d+(?:[-/]\d+){0,2}"
_END = rf"{_DATE}|\*"
_RANGE = re.compile(
    rf"\[?\s*(?P<first>{_END})?\s*(?:\.\.|\bto\b|\bat[eé]\b)\s*(?P<last>{_END})?\s*\]?", re.I
)
_CONDITION = re.compile(
    rf"(?P<sign>aft(?:er)?|bef(?:ore)?|is|[<>]=?|=)?\s*(?P<date>{_DATE})(?:\s*(?:and\b|e\b|&))?\s*",
    re.I,
)
_OR = re.compile(r"\s(?:or|ou|\|)\s", re.I)
_YEARS = re.compile(r"(\d{4})-(\d{4})")
_YEAR_DIGITS = 4
_DAY = timedelta(days=1)


def read_dates(text: str, start: int, end: int) -> Node:
    """The dates that `text[start:end]` asks for."""
    choices = []
    for separator in _OR.finditer(text, start, end):
        choices.append(_choice(text, start, separator.start()))
        start = separator.end()
    return any_of(*choices, _choice(text, start, end))


def _choice(text: str, start: int, end: int) -> Dates:
    written = text[start:end]
    start += len(written) - len(written.lstrip())
    end = start + len(written.strip())
    if found := _RANGE.fullmatch(text, start, end):
        return _range(found)
    first = last = None
    at = start
    while True:
        found = _CONDITION.match(text, at, end)
        if not found:
            raise _not_a_date(at)
        since, until = _condition(found)
        first = max(filter(None, (first, since)), default=None)
        last = min(filter(None, (last, until)), default=None)
        at = found.end()
        if at == end:
            break
    if first and last and first > last:
        years = sorted(re.findall(_DATE, written))
        mended = splice(text, start, end, f"{years[0]}..{years[-1]}")
        raise QueryError(start + 1, _("no date meets all these conditions"), [mended])
    return Dates(first, last)


def _range(found: re.Match[str]) -> Dates:
    text = found.string
    first, last = (
        None if found[name] in (None, "*") else _period(text, *found.span(name))[side]
        for side, name in enumerate(("first", "last"))
    )
    if first and last and first > last:
        swapped = found["last"] + text[found.end("first") : found.start("last")] + found["first"]
        mended = splice(text, found.start("first"), found.end("last"), swapped)
        raise QueryError(found.start("first") + 1, _("this range ends before it begins"), [mended])
    return Dates(first, last)


def _condition(found: re.Match[str]) -> tuple[date | None, date | None]:
    first, last = _period(found.string, *found.span("date"))
    try:
        match (found["sign"] or "=").lower()[:3]:
            case "aft" | ">":
                return last + _DAY, None
            case "bef" | "<":
                return None, first - _DAY
            case ">=":
                return first, None
            case "<=":
                return None, last
    except OverflowError:
        raise QueryError(found.start("date") + 1, _("there is no such date")) from None
    return first, last


def _period(text: str, start: int, end: int) -> tuple[date, date]:
    """The first and last day of a year, a month or a day."""
    written = text[start:end]
    if years := _YEARS.fullmatch(written):
        mended = splice(text, start, end, f"{years[1]}..{years[2]}")
        raise QueryError(start + 1, _("a range of years is written with `..`"), [mended])
    pieces = re.split("[-/]", written)
    if max(map(len, pieces)) > _YEAR_DIGITS:
        raise _not_a_date(start)
    numbers = tuple(map(int, pieces))
    year_first = len(pieces[0]) == _YEAR_DIGITS
    orders = [numbers] if year_first else [(numbers[-1], *numbers[:-1]), numbers[::-1]]
    if not year_first and len(pieces[-1]) < _YEAR_DIGITS:
        fault = _("a date needs a four-digit year")
        centuries = (1900, 2000) if len(pieces[-1]) == 2 else ()
        meant = [(century + year, *rest) for century in centuries for year, *rest in orders]
    elif len(periods := {period for order in orders if (period := _days(*order))}) == 1:
        return periods.pop()
    elif periods:
        fault, meant = _("two readings"), orders
    else:
        fault = _("there is no such date")
        meant = [order[:2] for order in orders if _days(*order[:2])] or [orders[0][:1]]
    spellings = ("-".join(f"{n:02}" for n in order) for order in sorted(meant) if _days(*order))
    raise QueryError(start + 1, fault, [splice(text, start, end, each) for each in spellings])


def _days(year: int, month: int | None = None, day: int | None = None) -> tuple[date, date] | None:
    try:
        if month is None:
            return date(year, 1, 1), date(year, 12, 31)
        if day is not None:
            return date(year, month, day), date(year, month, day)
        first = date(year, month, 1)
    except ValueError:
        return None
    return first, date(year, 12, 31) if month == 12 else date(year, month + 1, 1) - _DAY


def _not_a_date(at: int) -> QueryError:
    return QueryError(at + 1, _("write a date as 1990, 1990-05 or 1990-05-17"))
