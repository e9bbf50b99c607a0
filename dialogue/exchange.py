"""A turn inside a conversation: how an utterance is answered, and what is said about a step."""

from collections.abc import Iterator

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from dialogue.columns import Column, Scatter
from dialogue.constraints import describe
from dialogue.context import Kind
from dialogue.cooperation import readings, replies, why
from dialogue.cooperation.dead_ends import DeadEnd, dead_end
from dialogue.cooperation.neighbours import Neighbours, leading_authorities
from dialogue.guidance import rules
from dialogue.guidance.models import Profile
from dialogue.models import Step
from dialogue.notes import Note, Offer, gaps
from dialogue.research import Research, total_of
from dialogue.turn import Turn
from dialogue.understanding.listening import listen
from dialogue.understanding.situation import Outcome, Situation
from dialogue.wider import wider_words
from dialogue.wording import number
from legalsearch.errors import UserError
from legalsearch.index.cards import Card, card
from legalsearch.index.engines.base import Order
from legalsearch.index.view import View
from legalsearch.thesaurus.misses import count_miss

__all__ = ["Exchange", "Outcome", "hear"]

_MOST_NOTES = 3


def hear(
    view: View,
    research: Research,
    step: Step | None,
    text: str,
    within: bool,
    profile: Profile | str,
    order: Order = "relevance",
) -> Outcome:
    """`within` is the visible switch between these documents and everything."""
    profile = Profile.named(profile) if isinstance(profile, str) else profile

    def show() -> Exchange:
        return Exchange(Turn(view, research.context(step), order), research, step, profile)

    outcome = listen(Situation(view, research, step, text, within, profile, show))
    context = research.context(outcome.step)
    if outcome.kind == Kind.NEW and len(context.constraints) == 1 and not total_of(view, context):
        owner = research.owner
        count_miss(
            context.constraints[0].typed, view, str(owner.user.pk if owner.user else owner.token)
        )
    return outcome


class Exchange:
    def __init__(
        self, turn: Turn, research: Research, step: Step | None, profile: Profile | str
    ) -> None:
        """Puts the columns of domain rules at the head of the turn's."""
        self.turn = turn
        self.research = research
        self.step = step
        self.profile = Profile.named(profile) if isinstance(profile, str) else profile
        self._questions = rules.questions(turn.view, turn.context, turn.hits, self.profile)
        taken = [number for question in self._questions for number in question.concepts]
        scattered = Scatter(turn.view, turn.context, turn.hits, taken).columns()
        turn.columns = [*(question.column for question in self._questions), *scattered]

    @property
    def columns(self) -> list[Column]:
        return self.turn.columns

    @property
    def reply(self) -> str:
        turn = self.turn
        if self._dead_end:
            sentences = [self._dead_end.cause, self._dead_end.question]
            if len(turn.context.constraints) == 1:
                sentences.insert(1, turn.next_sentence)
        elif not turn.total or self.step is None:
            return turn.reply
        else:
            sentences = [
                replies.what_was_done(turn, self.research, self.step),
                replies.what_there_is(turn, self.profile),
                replies.what_next(turn, self.profile, self._questions),
            ]
        return " ".join(filter(None, sentences))

    @property
    def notes(self) -> list[Note]:
        """Shown above the hits: what the set lacks, and a few remarks."""
        return self._needed + self._remarks[: self._room]

    @property
    def suggestions(self) -> list[Note]:
        return self.primer + self.nearby

    @cached_property
    def primer(self) -> list[Note]:
        """Shown above the groups: what the subject means, and what to read first."""
        if not self.turn.total:
            return []
        return [
            *(self._neighbours.scope_note() if self.profile.scope_notes else ()),
            *(leading_authorities(self.turn) if self.profile.authorities else ()),
        ]

    @cached_property
    def nearby(self) -> list[Note]:
        """Shown under the groups: other sets that may serve better."""
        if not self.turn.total:
            return []
        remarks = self._remarks[self._room :]
        return [*remarks, *self._neighbours.notes(), *readings.words_apart(self.turn)]

    @property
    def offers(self) -> list[Offer]:
        """In the order in which "offer 2" counts them."""
        return [offer for note in self.notes + self.suggestions for offer in note.offers]

    @property
    def proposal(self) -> Offer | None:
        """What "yes" accepts."""
        return self._dead_end.offers[0] if self._dead_end else self._respelt or self._expansion

    def card_at(self, position: int) -> Card:
        """From 1."""
        turn = self.turn
        if not 0 < position <= turn.total:
            message = _("There is no document %(number)d: the list holds %(count)d.")
            raise UserError(message % {"number": position or 1, "count": turn.total})
        return card(turn.view, turn.search.rows(position - 1, 1, turn.order)[0])

    def why_hit(self, position: int) -> str:
        found = self.card_at(position)
        reasons = why.reasons(self.turn.view, self.turn.context, found.row)
        heading = _("Document %(n)d, “%(title)s”.") % {"n": position, "title": found.heading}
        return " ".join([heading, *map(str, reasons)])

    def why_these(self) -> str:
        turn = self.turn
        if not turn.context.constraints:
            return _("Nothing has been asked yet, so these are all the documents.")
        asked = ", ".join(_("“%s”") % describe(turn.view, one) for one in turn.context.constraints)
        text = _("You asked for %(asked)s, read as %(reading)s, which finds %(n)s.")
        text %= {"asked": asked, "reading": turn.reading, "n": number(turn.total)}
        return f"{text} {self.why_hit(1)}" if turn.total else text

    @cached_property
    def _neighbours(self) -> Neighbours:
        return Neighbours(self.turn)

    @cached_property
    def _dead_end(self) -> DeadEnd | None:
        turn = self.turn
        if turn.total or not (self.step and turn.context.constraints and turn.view.total):
            return None
        return dead_end(turn, self.research, self.step, self._respelt)

    @cached_property
    def _respelt(self) -> Offer | None:
        return readings.respelt(self.turn, self.profile.expands)

    @cached_property
    def _expansion(self) -> Offer | None:
        return readings.expansion_on_offer(self.turn)

    @cached_property
    def _needed(self) -> list[Note]:
        return [*(self._dead_end.notes if self._dead_end else ()), *gaps(self.turn)]

    @property
    def _room(self) -> int:
        return max(_MOST_NOTES - len(self._needed), 1)

    @cached_property
    def _remarks(self) -> list[Note]:
        return list(self._other_readings()) if self.step else []

    def _other_readings(self) -> Iterator[Note]:
        turn = self.turn
        yield from readings.not_as_an_exclusion(turn)
        if turn.total and self.step:
            if self._respelt:
                yield Note(_("Did you mean"), [self._respelt])
            yield from readings.without_framing(turn)
            yield from readings.other_scope(turn, self.research, self.step)
            yield from readings.words_required(turn)
            yield from readings.words_together(turn)
            yield from readings.expansion_applied(turn, self.profile.plain_wording)
            if self._expansion:
                yield readings.expansion_offered(turn, self._expansion)
        if not (self.profile.expands and turn.parsed and turn.parsed.plain):
            yield from wider_words(turn)
