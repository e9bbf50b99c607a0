"""An empty set: which constraint emptied it, and the nearest sets that are not empty."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from dialogue.constraints import describe
from dialogue.context import Act, Context
from dialogue.cooperation import alternatives, readings
from dialogue.cooperation.offers import brief, counted
from dialogue.models import Step
from dialogue.notes import Note, Offer
from dialogue.research import Research, total_of
from dialogue.turn import Turn
from dialogue.wording import documents, number

_MOST_OFFERS = 4
_MOST_TRIED = 6  # of each kind

Way = tuple[Offer, str]  # with the question that proposes it


@dataclass
class DeadEnd:
    cause: str
    question: str  # proposes the first offer
    offers: list[Offer]
    misspelt: bool  # the first offer mends the spelling

    @property
    def notes(self) -> list[Note]:
        mended, others = self.offers[: self.misspelt], self.offers[self.misspelt :]
        notes = [Note(_("Did you mean"), mended), Note(_("Nearest:"), others)]
        return [note for note in notes if note.offers]


def dead_end(turn: Turn, research: Research, step: Step, mended: Offer | None) -> DeadEnd:
    """`mended` is the same search with its spelling mended, if that finds anything."""
    culprit = _culprit(turn)
    ways: dict[Context, Way] = {}
    for offer, question in _ways_out(turn, research, step, mended, culprit):
        if offer.count:
            ways.setdefault(turn.context.after(offer.act), (offer, question))
        if len(ways) == _MOST_OFFERS - 1:
            break
    if culprit:
        undo = _without(turn, tuple(range(culprit, len(turn.context.constraints))))
        ways.setdefault(turn.context.after(undo.act), (undo, _proposing(undo)))
    if not ways:
        everything = counted(turn, _("Browse everything"), Act(fresh=True))
        ways[Context()] = everything, _("Browse the whole library by subject?")
    offers, questions = zip(*ways.values(), strict=True)
    return DeadEnd(_cause(turn, culprit), questions[0], list(offers), misspelt=bool(mended))


def _culprit(turn: Turn) -> int:
    """The place of the first constraint after which nothing is left."""
    places = range(len(turn.context.constraints))
    return next(place for place in places if not _total_of_first(turn, place + 1))


def _total_of_first(turn: Turn, count: int) -> int:
    return total_of(turn.view, replace(turn.context, constraints=turn.context.constraints[:count]))


def _cause(turn: Turn, culprit: int) -> str:
    constraint, before = turn.context.constraints[culprit], _total_of_first(turn, culprit)
    words = brief(describe(turn.view, replace(constraint, excluded=False)))
    if constraint.excluded:
        text = _("Excluding “%(words)s” leaves none of the %(n)s.")
    elif culprit:
        text = ngettext(
            "The %(n)s document does not match “%(words)s”.",
            "None of the %(n)s documents matches “%(words)s”.",
            before,
        )
    else:
        text = _("No document matches “%(words)s”.")
    return text % {"words": words, "n": number(before)}


def _ways_out(
    turn: Turn, research: Research, step: Step, mended: Offer | None, culprit: int
) -> Iterator[Way]:
    """The nearest first: those that give up least of what was asked."""
    held = turn.context.constraints
    if mended:
        yield mended, _("Did you mean “%(words)s”?") % {"words": mended.label}
    for note in readings.without_framing(turn):
        yield note.offers[0], _proposing(note.offers[0])
    if expansion := readings.expansion_on_offer(turn):
        question = _("The thesaurus and other forms find %(documents)s. See those?")
        yield expansion, question % {"documents": documents(expansion.count)}
    if held[culprit].excluded:
        return
    for note in readings.words_apart(turn):
        yield note.offers[0], _proposing(note.offers[0])
    if held[culprit] in research.acts[step.pk].add:
        yield from islice(_at_earlier_steps(turn, research, step), _MOST_TRIED)
    for place in range(culprit - 1, 0, -1)[:_MOST_TRIED]:
        offer = _without(turn, (place,))
        yield offer, _proposing(offer)
    if culprit:
        alone = counted(turn, _("In everything"), Act(held[culprit:], fresh=True))
        yield alone, _proposing(alone)
    fewer = islice(alternatives.with_fewer_words(turn.view, turn.context, culprit), _MOST_TRIED)
    offers = [counted(turn, _("Without “%(words)s”") % {"words": w}, act) for w, act in fewer]
    yield from ((offer, _proposing(offer)) for offer in sorted(offers, key=lambda one: one.count))


def _at_earlier_steps(turn: Turn, research: Research, step: Step) -> Iterator[Way]:
    """The newest constraints, applied to each earlier set of the topic."""
    added, path = research.acts[step.pk].add, research.topic_path(step)
    for earlier in reversed(path[:-2]):
        wanted = research.context(earlier).constraints + added
        held = turn.context.constraints
        drop = tuple(place for place, one in enumerate(held) if one not in wanted)
        act = Act(tuple(one for one in wanted if one not in held), drop)
        values = {
            "step": path.index(earlier) + 1,
            "label": brief(research.label(turn.view, earlier)),
            "total": number(total_of(turn.view, research.context(earlier))),
        }
        offer = counted(turn, _("Within step %(step)d: %(label)s") % values, act)
        question = ngettext(
            "But %(n)s of the %(total)s at step %(step)d (“%(label)s”) does. See it?",
            "But %(n)s of the %(total)s at step %(step)d (“%(label)s”) do. See those?",
            offer.count,
        )
        yield offer, question % {**values, "n": number(offer.count)}


def _without(turn: Turn, places: tuple[int, ...]) -> Offer:
    dropped = [turn.context.constraints[place] for place in places]
    label = _("Without “%(words)s”")
    if all(one.excluded for one in dropped):
        label, dropped = _("With “%(words)s”"), [replace(one, excluded=False) for one in dropped]
    words = " + ".join(describe(turn.view, one) for one in dropped)
    return counted(turn, label % {"words": brief(words)}, Act(drop=places))


def _proposing(offer: Offer) -> str:
    values = {"change": offer.label, "documents": documents(offer.count)}
    return _("%(change)s: %(documents)s. See those?") % values
