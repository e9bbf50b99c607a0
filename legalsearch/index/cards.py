"""How a document is named in a list. A card reads the arrays only, never the database."""

import re

from django.urls import reverse
from django.utils import dates, translation
from django.utils.functional import cached_property

from legalsearch.citations.opinions import role_at, role_of
from legalsearch.citations.styles import short_citation
from legalsearch.index.arrays import FIELD_NUMBER
from legalsearch.index.view import View

# An EU title opens with its author, number and date, and closes with formalities.
_EU_OPENING = re.compile(
    r".{0,110}?(?:Regulation|Directive|Decision).{0,130}?"
    r"\b(?:of\s+)?\d{1,2}\s+[A-Z][a-z]+,?\s+\d{4}[\s,:—]+"
    r"(?:(?:on|concerning|relating to)\s+)?(?:the\s+)?(?=.{12})",
    re.DOTALL | re.IGNORECASE,
)
_EU_CLOSING = re.compile(
    r"\s*\(?\s*(?:notified under|Text with EEA|Only the \w+)", re.IGNORECASE | re.DOTALL
)


class Card:
    def __init__(self, view: View, row: int) -> None:
        self._view = view
        self._arrays = view.arrays
        self.row = row
        self.id = self._arrays.field_text(row, "id")
        self.title = self._arrays.field_text(row, "title") or self.id
        self.collection = view.collections[self._arrays.collection.item(row)]

    @cached_property
    def heading_span(self) -> tuple[int, int]:
        """The part of the title that says what the document is about."""
        opening = _EU_OPENING.match(self.title)
        if not opening:
            return 0, len(self.title)
        closing = _EU_CLOSING.search(self.title, opening.end() + 1)
        return opening.end(), closing.start() if closing else len(self.title)

    @property
    def heading(self) -> str:
        start, end = self.heading_span
        heading = self.title[start:end]
        return heading[0].upper()[0] + heading[1:] if start else heading

    @property
    def url(self) -> str:
        return reverse("read", args=[self.row])

    @property
    def type(self) -> str:
        return self._arrays.attribute(self.row, "type")

    @property
    def source(self) -> str:
        return self._arrays.attribute(self.row, "source")

    @property
    def language(self) -> str:
        return self._arrays.attribute(self.row, "language")

    @property
    def iso_date(self) -> str:
        """Only as exact as the document gave it: "1990", "1990-05" or "1990-05-17"."""
        number = self._arrays.date.item(self.row)
        if not number:
            return ""
        digits = str(number).zfill(8)
        whole = f"{digits[:4]}-{digits[4:6]}-{digits[6:]}"
        return whole[: 10 - 3 * self._arrays.entries["date_precision"].item(self.row)]

    @property
    def written_date(self) -> str:
        if not self.iso_date:
            return ""
        year, *month_and_day = map(int, self.iso_date.split("-"))
        parts = [str(year)]
        if month_and_day:
            parts[:0] = [*map(str, month_and_day[1:]), str(dates.MONTHS[month_and_day[0]])]
        in_portuguese = translation.get_language() == "pt"
        return " de ".join(parts).lower() if in_portuguese else " ".join(parts)

    @property
    def citation(self) -> str:
        return short_citation(self._view, self.row)

    @property
    def role(self) -> str:
        """Says so when the document is a dissent or a concurrence."""
        role = role_of(self._view, self.row)
        return str(role.label) if role else ""

    def role_at(self, byte: int) -> str:
        """The same, for the opinion in which this byte of the text stands."""
        start = self._arrays.text_bounds[self.row, FIELD_NUMBER["text"]]
        character = len(str(self._arrays.text[start : start + byte], "utf-8", "ignore"))
        role = role_at(self._view, self.row, character)
        return str(role.label) if role else ""

    @property
    def byline(self) -> str:
        return " · ".join(filter(None, [self.citation, self.written_date]))


def card(view: View, row: int) -> Card:
    return Card(view, int(row))
