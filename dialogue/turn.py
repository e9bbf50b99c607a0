"""One turn: a context evaluated live. The page, the API and the commands all render this."""

from dataclasses import dataclass
from functools import partial
from textwrap import shorten

from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from dialogue.columns import SUBJECT, THEMES, Column, Scatter
from dialogue.constraints import readable
from dialogue.context import Context
from dialogue.understanding.cues import FUNCTION_WORDS
from dialogue.wording import number, shortened
from legalsearch.citations.typed import named_outright, named_ranks
from legalsearch.index.aids import other_spelling
from legalsearch.index.arrays import Rows
from legalsearch.index.cards import Card
from legalsearch.index.engines.base import Order
from legalsearch.index.highlights import Marked
from legalsearch.index.search import Search
from legalsearch.index.snippets import Excerpt, opening
from legalsearch.index.view import View
from legalsearch.query.errors import QueryError
from legalsearch.query.parser import Parsed, parse
from legalsearch.query.reading import reading
from legalsearch.query.tree import Phrase
from legalsearch.query.walk import leaves
from legalsearch.text.folding import fold

PAGE_SIZE = 20
_LONGEST_QUOTED = 60  # characters of a label in the reply


@dataclass(slots=True)
class Result:
    position: int  # from 1
    card: Card
    excerpt: Excerpt

    @property
    def heading(self) -> Marked:
        start, end = self.card.heading_span
        spans = [(max(a, start), min(b, end)) for a, b in self.excerpt.title_spans]
        return Marked(self.card.heading, [(a - start, b - start) for a, b in spans if a < b])

    @property
    def role(self) -> str:
        """One text may hold the majority and its dissents, so the snippet's place decides."""
        return self.card.role_at(self.excerpt.start)


def _quotable(label: str) -> str:
    if len(label) <= _LONGEST_QUOTED:
        return label
    return shorten(shortened(label), _LONGEST_QUOTED, placeholder=" …")


def asked_by_name(view: View, context: Context) -> list[int]:
    """Such a document is shown from its start, not at some stray "v." that it holds."""
    typed = [one.typed for one in context.constraints if one.typed and not one.excluded]
    return named_outright(view, typed[0]) if len(typed) == 1 else []


class Turn:
    def __init__(
        self,
        view: View,
        context: Context,
        order: Order = "relevance",
        offset: int = 0,
        limit: int = PAGE_SIZE,
    ) -> None:
        """A `limit` of 0 lists every hit."""
        self.view = view
        self.context = context
        self.order = order
        self.offset = offset
        place = context.last_typed
        self.newest = None if place is None else context.constraints[place]  # of the typed ones
        self.typed = self.newest.typed if self.newest else ""
        together = self.parsed.typed_order if self.parsed else None
        named = named_ranks(view, self.typed) if self.typed else None
        self.search = Search(view, context.tree, together, named)
        self.hits = self.search.hits
        self.total = self.hits.total
        self.limit = limit or self.total

    @cached_property
    def parsed(self) -> Parsed | None:
        """The newest typed words as the query language reads them, if it can."""
        try:
            respelt = partial(other_spelling, self.view)
            return parse(self.typed, respelt=respelt) if self.typed else None
        except QueryError:
            return None

    @property
    def set_aside(self) -> list[str]:
        """Of the last constraint only: what was said before it has been answered."""
        if not self.context.constraints:
            return []
        last = self.context.constraints[-1]
        return last.aside.split() + (self._unsearched() if last is self.newest else [])

    def _unsearched(self) -> list[str]:
        """The typed words that the query does without. Nobody expects an expanded one's grammar."""
        if not self.newest or not self.parsed or not self.parsed.plain:
            return []
        if self.newest.query == reading(self.parsed.tree):
            return list(self.parsed.set_aside)
        phrases = (one for one in leaves(self.newest.tree) if isinstance(one, Phrase))
        kept = {word for one in phrases for word in one.words}.union(*FUNCTION_WORDS.values())
        words = (word for word in self.typed.split() if word.isalpha())
        return list(dict.fromkeys(word for word in words if fold(word) not in kept))

    @cached_property
    def rows(self) -> Rows:
        return self.search.rows(self.offset, self.limit, self.order)

    @cached_property
    def results(self) -> list[Result]:
        found = dict(zip(self.rows.tolist(), self.search.excerpts(self.rows), strict=True))
        for row in found.keys() & asked_by_name(self.view, self.context):
            found[row] = Excerpt(found[row].title_spans, opening(self.view.arrays, row))
        return [
            Result(position, Card(self.view, row), excerpt)
            for position, (row, excerpt) in enumerate(found.items(), self.offset + 1)
        ]

    @cached_property
    def columns(self) -> list[Column]:
        return Scatter(self.view, self.context, self.hits).columns()

    @cached_property
    def reading(self) -> str:
        return readable(self.view, self.context.tree)

    @property
    def reply(self) -> str:
        return f"{self.count_sentence} {self.next_sentence}".strip()

    @property
    def count_sentence(self) -> str:
        if not self.total:
            return _("No documents match.")
        sentence = ngettext("There is %(n)s document.", "There are %(n)s documents.", self.total)
        return sentence % {"n": number(self.total)}

    @property
    def next_sentence(self) -> str:
        if not self.total and self.view.is_sample:
            sentence = _("This is only a sample of %(n)s fictional documents, not real law.")
            return sentence % {"n": number(self.view.total)}
        if not self.view.total:
            return _("No collection is open to you.")
        topical = (one for one in self.columns if one.name in (SUBJECT, THEMES))
        groups = min(topical, key=lambda one: one.others).groups
        if len(groups) < 2:
            return (
                _("Choose a group or add words to narrow them.") if self.total > PAGE_SIZE else ""
            )
        labels = {"first": _quotable(groups[0].label), "second": _quotable(groups[1].label)}
        return _("The largest groups are “%(first)s” and “%(second)s”.") % labels
