"""Where a conversation stands when something is said, and where that leads."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from django.utils.functional import cached_property

from dialogue.context import Act, Constraint, Context, Kind
from dialogue.guidance.models import Profile
from dialogue.models import Step
from dialogue.research import Research, total_of
from legalsearch.index.engines.base import Order
from legalsearch.index.view import View

if TYPE_CHECKING:
    from dialogue.exchange import Exchange


@dataclass
class Outcome:
    """Where an utterance leads."""

    step: Step | None
    message: str = ""  # said once, about the utterance rather than the step
    opened: int | None = None  # the position of a hit to read, from 1
    order: Order | None = None  # another order for the hits
    turned: int = 0  # pages of hits, forwards or back
    page: int | None = None  # or the page to turn to, from 1
    kind: str = ""  # what the utterance was taken to do
    said: str = ""

    def offset(self, shown: int, limit: int) -> int:
        """Where the hits now begin, given where they did."""
        return max((self.page - 1) * limit if self.page else shown + self.turned * limit, 0)


@dataclass
class Situation:
    view: View
    research: Research
    step: Step | None
    said: str
    within: bool  # the visible switch
    profile: Profile
    show: Callable[[], "Exchange"]
    aside: str = ""  # the words of the utterance that were taken for talk

    @cached_property
    def shown(self) -> "Exchange":
        """What the researcher has before them. Most utterances can be read without it."""
        return self.show()

    @property
    def context(self) -> Context:
        return self.research.context(self.step)

    def total(self, *constraints: Constraint) -> int:
        return total_of(self.view, self.holding(*constraints))

    def holding(self, *constraints: Constraint) -> Context:
        return replace(self.context, constraints=constraints)

    def without(self, *places: int) -> tuple[Constraint, ...]:
        return self.context.after(Act(drop=places)).constraints

    def take(self, kind: Kind, act: Act) -> Outcome:
        if self.aside and act.add:
            act = replace(act, add=(*act.add[:-1], replace(act.add[-1], aside=self.aside)))
        step = self.research.take(self.view, self.step, replace(act, kind=kind, said=self.said))
        return self.go(kind, step)

    def go(self, kind: Kind, step: Step | None, message: str = "") -> Outcome:
        return Outcome(step, message, kind=kind, said=self.said)

    def stay(self, kind: Kind, message: str = "") -> Outcome:
        return self.go(kind, self.step, message)
