"""Choosing the documents to show under an issue, and saying why each is offered."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass

import numpy as np
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from clustering.space import Floats, Vectors
from legalsearch.index.arrays import Rows
from legalsearch.index.cards import Card, card
from legalsearch.related import ranking
from legalsearch.related.kinds import HEADINGS, Kind
from legalsearch.related.landscape import Landscape, Name, entries

_NONE = np.zeros(0, np.int64)
_LEAST_FIT = 0.2


@dataclass(frozen=True)
class Offer:
    card: Card
    reasons: list[str]
    passage: tuple[int, int] | None  # where it treats the issue

    @property
    def url(self) -> str:
        if self.passage is None:
            return self.card.url
        return f"{self.card.url}?passage={self.passage[0]}-{self.passage[1]}#passage"


@dataclass(frozen=True)
class Shelf:
    heading: str
    offers: list[Offer]


def identity(document: Card) -> Hashable:
    """The same for a document and for its copy in another collection."""
    return document.id, document.title


def discusses(phrases: list[str]) -> str:
    quoted = ", ".join(_("“%s”") % phrase for phrase in phrases)
    return _("Discusses %(phrases)s") % {"phrases": quoted} if phrases else ""


class Offering:
    """Makes the offers of one page, on which nothing is offered twice."""

    def __init__(
        self,
        landscape: Landscape,
        row: int = 0,
        cited: Rows = _NONE,
        excluded: Rows = _NONE,
        folder: Rows = _NONE,
    ) -> None:
        self.landscape, self._row, self._folder = landscape, row, folder
        self._cited = set(cited.tolist())
        self._excluded = excluded
        self._seen: set[Hashable] = {identity(card(landscape.view, row))} if row else set()

    def shelves(self, issue: int, segment: Vectors, most: int = 4, fewer: int = 2) -> list[Shelf]:
        """By kind of authority. The kind of the best document has `most` places."""
        found = ranking.within(self.landscape, issue, segment, self._row)
        name = self.landscape.name(issue)
        by_kind: dict[Kind, list[Offer]] = {}
        # Citations teach what is authoritative; under an issue, being on point counts as much.
        weights = (self.landscape.universe.ranking_weights + ranking.PRIOR_WEIGHTS) / 2
        for at in self._ranked(found, weights, 0.6):
            kind = Kind(self.landscape.kinds[found.rows[at]])
            offers = by_kind.setdefault(kind, [])
            room = most if kind == Kind.CASE or kind == next(iter(by_kind)) else fewer
            if len(offers) < room and (document := self._unseen(found.rows[at])):
                reasons = [*self._citation_reasons(document.row, int(found.citing[at]))]
                reasons.append(self._subject_reason(name, document.row, bool(reasons)))
                offers.append(
                    Offer(document, list(filter(None, reasons)), self._passage(found, at))
                )
        return [
            Shelf(str(HEADINGS[kind]), offers) for kind, offers in sorted(by_kind.items()) if offers
        ]

    def authorities(self, found: ranking.Candidates, most: int) -> list[Offer]:
        offers: list[Offer] = []
        for at in self._ranked(found, self.landscape.universe.ranking_weights, 0.4):
            if len(offers) < most and (document := self._unseen(found.rows[at])):
                reasons = list(self._authority_reasons(found, at))
                offers.append(Offer(document, reasons, self._passage(found, at)))
        return offers

    def _ranked(self, found: ranking.Candidates, weights: Floats, strictness: float) -> list[int]:
        allowed = ~np.isin(found.rows, self._excluded)
        least_fit = max(_LEAST_FIT, strictness * found.fits[allowed].max(initial=0))
        return found.ranked(
            weights, allowed & ((found.fits >= least_fit) | (found.citing >= 2))
        ).tolist()

    def _unseen(self, row: int) -> Card | None:
        """Thousands of EU acts repeat a title; the best of them stands for the rest."""
        document = card(self.landscape.view, row)
        recurring = document.heading != document.title
        keys = {identity(document), *([document.heading.casefold()] if recurring else [])}
        if keys & self._seen:
            return None
        self._seen |= keys
        return document

    def _passage(self, found: ranking.Candidates, at: int) -> tuple[int, int] | None:
        if found.segments[at] < 0 or not self.landscape.is_current(found.rows[at]):
            return None
        start, end = self.landscape.outlines.passages[found.segments[at]].tolist()
        return (start, end) if end else None

    def _citation_reasons(self, row: int, citing: int) -> Iterator[str]:
        its_citations = set(entries(self.landscape.cites, row).tolist())
        if row in self._cited:
            yield _("Cited in this document")
        elif self._row in its_citations:
            yield _("Cites this document")
        elif (shared := len(self._cited & its_citations)) > 1:
            yield _("Cites %(count)d of the same authorities") % {"count": shared}
        if citing > 1:
            yield _("Cited by %(count)d documents on this issue") % {"count": citing}

    def _subject_reason(self, name: Name | None, row: int, explained: bool) -> str:
        phrases = [(text, rows) for text, rows in (name.phrases if name else []) if row in rows]
        # Best are phrases that both documents use and that the issue's name has not just said.
        said = str(name).casefold()
        phrases.sort(key=lambda one: (self._row not in one[1], one[0].casefold() in said))
        if phrases:
            return discusses([text for text, _rows in phrases[: 1 if explained else 2]])
        return "" if explained else _("Has a passage on this issue")

    def _authority_reasons(self, found: ranking.Candidates, at: int) -> Iterator[str]:
        row, landscape = int(found.rows[at]), self.landscape
        saved = sum(row in entries(landscape.cites, one) for one in self._folder)
        if saved:
            message = ngettext(
                "Cited by %(count)d document in this folder",
                "Cited by %(count)d documents in this folder",
                saved,
            )
            yield message % {"count": saved}
        elif (citing := int(found.citing[at])) > 1:
            yield _("Cited by %(count)d of the most similar documents") % {"count": citing}
        issue = landscape.outlines.issues[found.segments[at]] if found.segments[at] >= 0 else -1
        if issue >= 0 and (name := landscape.name(int(issue))):
            yield _("On %(issue)s") % {"issue": name}
        elif not saved and found.citing[at] < 2:
            yield _("Similar in wording")
