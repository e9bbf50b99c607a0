"""A turn inside a conversation: how an utterance is answered, and what is said about a step."""

from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _

from dialogue import constraints
from dialogue.columns import Column
from dialogue.context import Act
from dialogue.models import Step
from dialogue.notes import Note, gaps
from dialogue.research import Research
from dialogue.turn import Turn
from dialogue.wider import wider_words
from legalsearch.index.view import View


@dataclass
class Outcome:
    """Where an utterance leads."""

    step: Step | None
    message: str = ""  # said once, about the utterance rather than the step
    opened: int | None = None  # the position of a hit to read, from 1


def hear(
    view: View, research: Research, step: Step | None, text: str, within: bool, profile: str
) -> Outcome:
    """`within` is the visible switch between these documents and everything."""
    constraint = constraints.typed(view, text)
    if constraint is None and step:
        return Outcome(step, _("Type some words, or choose a group."))
    added = (constraint,) if constraint else ()
    return Outcome(research.take(view, step, Act(added, fresh=not within, said=text)))


class Exchange:
    def __init__(self, turn: Turn, research: Research, step: Step, profile: str) -> None:
        self.turn = turn
        self.research = research
        self.step = step
        self.profile = profile

    @property
    def reply(self) -> str:
        return self.turn.reply

    @cached_property
    def columns(self) -> list[Column]:
        return self.turn.columns

    @cached_property
    def notes(self) -> list[Note]:
        """Shown above the hits: keep them few."""
        return [*gaps(self.turn), *wider_words(self.turn)]

    @cached_property
    def suggestions(self) -> list[Note]:
        """Shown beside the hits, under the groups."""
        return []
