"""A stored conversation: its tree of steps, and the context at each."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Self

from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils.translation import gettext as _

from dialogue.constraints import describe
from dialogue.context import Act, Constraint, Context
from dialogue.discretion import all_open, discreet
from dialogue.models import Conversation, Step
from dialogue.ownership import Owner
from legalsearch.errors import UserError
from legalsearch.index.view import View, view_for

MOST_STEPS = 1000
MOST_CONSTRAINTS = 40
_STEPS_IN_THE_TRAIL = 25


def total_of(view: View, context: Context) -> int:
    """Remembered until the library changes, since the trail shows every step's total each turn."""
    count = view.remember(total_of, lambda: lru_cache(1024)(view.count))
    return count(context.tree)


@dataclass
class Stop:
    """A step as the trail shows it."""

    step: Step
    number: int  # on its path, as replies count
    label: str
    total: int | None  # None if it can no longer be run
    on_path: bool
    branch: bool  # it does not follow from the stop listed before it


class Research:
    def __init__(self, owner: Owner, conversation: Conversation | None = None) -> None:
        """Without a conversation, one is stored with the first step."""
        self.owner = owner
        self.conversation = conversation
        self.steps: dict[int, Step] = {}
        self.acts: dict[int, Act] = {}
        self._contexts: dict[int | None, Context] = {None: Context()}
        self._as_stored = dict(self._contexts)  # with what the owner may no longer see
        self._shown: dict[Constraint, Constraint] = {}
        if conversation:
            view = view_for(owner.user or AnonymousUser())
            for step in conversation.steps.order_by("pk"):
                self._learn(view, step)

    @classmethod
    def holding(cls, step: int, owner: Owner) -> Self | None:
        conversation = Conversation.objects.filter(owner.owns(), steps__pk=step).first()
        return cls(owner, conversation) if conversation else None

    def context(self, step: Step | None) -> Context:
        return self._contexts[step.pk if step else None]

    def parent(self, step: Step) -> Step | None:
        return self.steps[step.parent_id] if step.parent_id else None

    def opens_topic(self, step: Step) -> bool:
        return not step.parent_id or self.acts[step.pk].fresh

    def path(self, step: Step | None) -> list[Step]:
        """From the first step to this one."""
        path = []
        while step:
            path.append(step)
            step = self.parent(step)
        return path[::-1]

    def take(self, view: View, parent: Step | None, act: Act) -> Step:
        """Stores a step, unless it changes nothing or has been taken from here before."""
        act = replace(act, collections=sorted({*act.collections, *view.collections}))
        context = self.context(parent).after(act)
        if parent and context == self.context(parent):
            return parent
        for step in self.steps.values():
            if self.parent(step) == parent and self.acts[step.pk] == act:
                return step
        if len(self.steps) >= MOST_STEPS:
            raise UserError(
                _("A conversation holds %(n)d steps. Start another.") % {"n": MOST_STEPS}
            )
        if len(context.constraints) > MOST_CONSTRAINTS:
            message = _("A search holds %(n)d constraints at most. Remove one first.")
            raise UserError(message % {"n": MOST_CONSTRAINTS})
        total = total_of(view, context)
        with transaction.atomic():
            if self.conversation is None:
                self.conversation = Conversation(
                    name=_label(view, act, Context())[:200] if _is_typed(act) else "",
                    sample=next((one for one in view.collections.values() if one.is_sample), None),
                    **self.owner.fields(),
                )
                self.conversation.save()
            else:
                self.conversation.save(update_fields=["last_used"])
            step = self.conversation.steps.create(parent=parent, act=act.as_json(), total=total)
        self._learn(view, step)
        return step

    def label(self, view: View, step: Step) -> str:
        return _label(view, self.acts[step.pk], self.context(self.parent(step)))

    def total_then(self, view: View, step: Step) -> int | None:
        """The stored count, unless it covered a collection that has since been closed."""
        return step.total if all_open(view, self.acts[step.pk]) else None

    def trail(self, view: View, current: Step) -> list[list[Stop]]:
        """The topics in the order they were opened, each with its steps, branch after branch."""
        on_path = {step.pk for step in self.path(current)}
        recent = [*list(self.steps)[-_STEPS_IN_THE_TRAIL:], current.pk]
        shown = {step.pk for pk in recent for step in self.topic_path(self.steps[pk])}
        topics: dict[int, list[Stop]] = {}
        routes = sorted([step.pk for step in self.topic_path(self.steps[pk])] for pk in shown)
        for route in routes:
            step, stops = self.steps[route[-1]], topics.setdefault(route[0], [])
            try:
                total = total_of(view, self.context(step))
            except UserError:
                total = None
            branch = bool(stops) and step.parent_id != stops[-1].step.pk
            number, label = len(self.path(step)), self.label(view, step)
            stops.append(Stop(step, number, label, total, step.pk in on_path, branch))
        return list(topics.values())

    def topic_path(self, step: Step) -> list[Step]:
        path = [step]
        while not self.opens_topic(path[-1]) and (parent := self.parent(path[-1])):
            path.append(parent)
        return path[::-1]

    def _learn(self, view: View, step: Step) -> None:
        self.steps[step.pk], act = step, Act.from_json(step.act)
        self.acts[step.pk] = discreet(view, act)
        self._shown.update(zip(act.add, self.acts[step.pk].add, strict=True))
        # Hidden last: two hidden constraints can look alike, and an act drops them by place.
        stored = self._as_stored[step.pk] = self._as_stored[step.parent_id].after(act)
        shown = tuple(self._shown[one] for one in stored.constraints)
        self._contexts[step.pk] = replace(stored, constraints=shown)


def conversations_of(owner: Owner) -> QuerySet[Conversation]:
    """The most recently used first, each with the key of its `last_step`."""
    theirs = Conversation.objects.filter(owner.owns())
    return theirs.annotate(last_step=Max("steps")).order_by("-last_used", "-pk")


def title_of(view: View, conversation: Conversation) -> str:
    """One that began with a click has no name stored, since the group may yet be closed."""
    if conversation.name:
        return conversation.name
    first = Act.from_json(conversation.steps.earliest("pk").act)
    return _label(view, discreet(view, first), Context())[:200]


def _is_typed(act: Act) -> bool:
    return bool(act.add) and all(one.typed and not one.label for one in act.add)


def _label(view: View, act: Act, before: Context) -> str:
    if act.add:
        return " + ".join(describe(view, constraint) for constraint in act.add)
    if act.drop:
        dropped = [one for place, one in enumerate(before.constraints) if place in act.drop]
        return _("removed %(what)s") % {"what": ", ".join(describe(view, one) for one in dropped)}
    if act.disjoint is not None:
        return _("strictly disjoint groups") if act.disjoint else _("groups may overlap")
    if act.by_people is not None:
        return _("people’s descriptors only") if act.by_people else _("the model’s descriptors too")
    return _("Everything")
