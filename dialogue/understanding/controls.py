"""Acts that search for nothing: yes, no, back, why, help. Each must be the whole line."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from django.utils.translation import gettext as _

from dialogue.context import Act, Constraint, Kind
from dialogue.cooperation.neighbours import leading_authorities
from dialogue.models import Step
from dialogue.notes import Offer
from dialogue.understanding import changes, cues
from dialogue.understanding.framing import without_courtesy
from dialogue.understanding.gist import gist, intent
from dialogue.understanding.situation import Outcome, Situation
from dialogue.understanding.terms import stems
from dialogue.understanding.words import Line
from legalsearch.errors import UserError
from legalsearch.index.engines.base import Order
from legalsearch.query import tree
from legalsearch.query.reading import reading


def control(now: Situation, line: Line) -> Outcome | None:
    controls = _ANY_TIME | _IN_A_SEARCH if now.step else _ANY_TIME
    bare = without_courtesy(line)
    after_no = [without_courtesy(bare[1:])] if bare.keys[0] in ("no", "nao") and bare[1:] else []
    for said in dict.fromkeys([line, bare, *after_no]):
        for cue, act in controls.items():
            # "No, go back" goes back, but "no more" and "no, please" agree to nothing.
            if said.says(cue) and not (said in after_no and cue in ("accept", "more", "hit")):
                return act(now, said)
    return controls[cue](now, line) if (cue := gist(now.view, line)) in controls else None


def return_to(now: Situation, named: Line) -> Outcome | None:
    """The step whose label has those words: the one that says least besides, then the latest."""
    wanted = stems(named.text) - stems(" ".join(cues.word_class("topic") | cues.word_class("doc")))
    found = []
    for step in now.research.steps.values():
        act = now.research.acts[step.pk]
        label = stems(now.research.label(now.view, step))
        if wanted and act.add and wanted <= label:
            found.append((step != now.step, act.fresh, -len(label), step.pk))
    return _arrive(now, Kind.RETURN, now.research.steps[max(found)[-1]]) if found else None


def _arrive(now: Situation, kind: Kind, step: Step) -> Outcome:
    label = now.research.label(now.view, step)
    return now.go(kind, step, _("Back at “%(step)s”.") % {"step": label})


def _accept(now: Situation, line: Line) -> Outcome:
    offer = now.shown.proposal if now.step else None
    if offer is None:
        return now.stay(
            Kind.ACCEPT, _("Nothing is on offer just now. Say what you are looking for.")
        )
    return now.take(Kind.ACCEPT, offer.act)


def _decline(now: Situation, line: Line) -> Outcome:
    """Nobody is left in an empty set."""
    if now.step and not now.total(*now.context.constraints):
        for step in reversed(now.research.path(now.step)):
            if now.total(*now.research.context(step).constraints):
                return _arrive(now, Kind.DECLINE, step)
    return now.stay(Kind.DECLINE, _("Very well: nothing has changed."))


def _offer(now: Situation, line: Line) -> Outcome:
    return _take_offer(now, now.shown.offers, line.numbers[0] if line.numbers else 1)


def _take_offer(now: Situation, offers: list[Offer], number: int) -> Outcome:
    if number > len(offers) or not offers:
        message = _("There is no offer %(number)d: %(count)d are shown.")
        raise UserError(message % {"number": abs(number), "count": len(offers)})
    return now.take(Kind.ACCEPT, offers[number - 1 if number > 0 else -1].act)


def _back(now: Situation, line: Line) -> Outcome:
    earlier = now.research.path(now.step)[:-1]
    if not earlier:
        return now.stay(Kind.BACK, _("There is no earlier step."))
    steps = max([1, *(word.number for word in line.words if word.key == "<n>")])
    return _arrive(now, Kind.BACK, earlier[-min(steps, len(earlier))])


def _step(now: Situation, line: Line) -> Outcome:
    path = now.research.topic_path(now.step) if now.step else []
    number = max([0, *line.numbers])
    if not 0 < number <= len(path):
        message = _("There is no step %(number)d: this is step %(here)d.")
        raise UserError(message % {"number": number, "here": len(path)})
    return _arrive(now, Kind.RETURN, path[number - 1])


def _earlier_topic(now: Situation, line: Line) -> Outcome:
    """A topic is resumed where it was left; "the start" is the first step of this one."""
    research, path = now.research, now.research.path(now.step)
    opening = next(step for step in reversed(path) if research.opens_topic(step))
    if {"start", "started", "beginning", "inicio", "principio"} & set(line.keys):
        return _arrive(now, Kind.RETURN, opening)
    topics = [step for step in research.steps.values() if research.opens_topic(step)]
    number = 1 if {"original", "inicial"} & set(line.keys) else max([0, *line.numbers])
    if 0 < number <= len(topics):
        return _arrive(now, Kind.RETURN, topics[number - 1])
    left = research.parent(opening) or next((one for one in topics[::-1] if one != opening), None)
    if number or left is None:
        return now.stay(Kind.RETURN, _("There is no such earlier topic."))
    return _arrive(now, Kind.RETURN, left)


def _restart(now: Situation, line: Line) -> Outcome:
    outcome = now.take(Kind.NEW, Act(fresh=True)) if now.step else now.stay(Kind.NEW)
    return replace(outcome, message=_("Starting afresh. What are you looking for?"))


def _narrow(now: Situation, line: Line) -> Outcome:
    return now.stay(Kind.HELP, _("Choose a group, add some words, or give a period or a type."))


def _lift(limits: tuple[str, ...], now: Situation, line: Line) -> Outcome:
    places = changes.places_of(now.context, *limits)
    if not places:
        return now.stay(Kind.WIDEN, _("There is no such limit to lift."))
    return now.take(Kind.WIDEN, Act(drop=places))


def _separate_opinions(now: Situation, line: Line) -> Outcome:
    """Excluding the word "dissent" would lose every majority opinion that answers one."""
    kinds = [one for one in ("dissent", "concurrence") if cues.word_class(one) & set(line.keys)]
    named = [Constraint(reading(tree.Member("opinion", one))) for one in kinds or ["court"]]
    held = now.context.constraints
    same = tuple(at for at, one in enumerate(held) if replace(one, excluded=False) in named)
    bare, meant = without_courtesy(line), intent(line)
    unwanted = meant in ("exclude", "remove") or bare.find("exclude") or bare.find("no")
    if not unwanted and (meant == "return" or bare.opening("also") or bare.closing("too")):
        return now.take(Kind.WIDEN, Act(drop=same)) if same else _lift((), now, line)
    if unwanted:
        return now.take(Kind.EXCLUDE, Act(tuple(replace(o, excluded=True) for o in named), same))
    others = (at for at, one in enumerate(held) if one.query.startswith("opinion("))
    either = Constraint(reading(tree.any_of(*(one.tree for one in named))))
    return now.take(Kind.RESTRICT, Act((either,), tuple(others)))


def _everywhere(now: Situation, line: Line) -> Outcome:
    added = now.research.acts[now.step.pk].add if now.step else ()
    return now.take(Kind.NEW, Act(added or now.context.constraints[-1:], fresh=True))


def _within(now: Situation, line: Line) -> Outcome:
    act = changes.within_the_previous(now.research, now.step)
    if act is None:
        return now.stay(Kind.REFINE, _("Type the words to look for within these."))
    return now.take(Kind.REFINE, act)


def _more(now: Situation, line: Line) -> Outcome:
    return replace(now.stay(Kind.MORE), turned=1)


def _page(now: Situation, line: Line) -> Outcome:
    """By its number, or else the one before."""
    number, turn = max([0, *line.numbers]), now.shown.turn
    goes_back = {"back", "atras"} & set(line.keys) and not {"to", "a", "para"} & set(line.keys)
    if goes_back or not number:
        return replace(now.stay(Kind.MORE), turned=-(number or 1))
    if number > max(turn.total, 1):
        message = _("There is no page %(number)d: the list holds %(count)d.")
        raise UserError(message % {"number": number, "count": turn.total})
    return replace(now.stay(Kind.MORE), page=number)


def _sort(order: Order, now: Situation, line: Line) -> Outcome:
    return replace(now.stay(Kind.SORT), order=order)


def _authorities(now: Situation, line: Line) -> Outcome:
    """Named whatever the profile; if none stands out, the best matches must serve."""
    notes = leading_authorities(now.shown.turn)
    named = [f"{one.text} {'; '.join(label for label, _url in one.links)}." for one in notes]
    return replace(now.stay(Kind.SORT, "".join(named)), order="relevance")


def _open(now: Situation, line: Line) -> Outcome:
    """With no documents listed, a bare "the second one" can only mean an offer."""
    if not now.shown.turn.total and line.trimmed().keys[0] == "<nth>":
        return _take_offer(now, now.shown.offers, line.numbers[0])
    return replace(now.stay(Kind.OPEN), opened=_position(now, line))


def _why(now: Situation, line: Line) -> Outcome:
    if line.numbers or {"one", "this", "este", "esse"} & set(line.keys):
        return now.stay(Kind.WHY, now.shown.why_hit(_position(now, line)))
    return now.stay(Kind.WHY, now.shown.why_these())


def _position(now: Situation, line: Line) -> int:
    turn, number = now.shown.turn, line.numbers[0] if line.numbers else 1
    if number == -1:
        number = min(turn.total, turn.limit)
    now.shown.card_at(number)
    return number


def _help(now: Situation, line: Line) -> Outcome:
    message = _(
        "Ask in your own words, or with connectors such as AND, /s and quotes. Then add words, "
        "name a group, or say “only since 2005”, “not the military ones”, “what about wine "
        "instead”, “go back”, “start over”, “the second one” or “why”."
    )
    return now.stay(Kind.HELP, message)


def _chat(now: Situation, line: Line) -> Outcome:
    return now.stay(Kind.CHAT, _("Say what you are looking for, or “help”."))


Control = Callable[[Situation, Line], Outcome]

_ANY_TIME: dict[str, Control] = {
    "accept": _accept,
    "decline": _decline,
    "back": _back,
    "restart": _restart,
    "help": _help,
    "chat": _chat,
}
_IN_A_SEARCH: dict[str, Control] = {
    "offer": _offer,
    "step": _step,
    "earlier topic": _earlier_topic,
    "widen": lambda now, line: changes.widen(now),
    "narrow": _narrow,
    "any time": partial(_lift, ("date",)),
    "any type": partial(_lift, ("type",)),
    "any court": partial(_lift, ("source", "collection")),
    "any language": partial(_lift, ("language",)),
    "separate opinions": _separate_opinions,
    "everywhere": _everywhere,
    "within": _within,
    "more": _more,
    "page": _page,
    "hit": _open,
    "newest": partial(_sort, "newest"),
    "oldest": partial(_sort, "oldest"),
    "relevance": partial(_sort, "relevance"),
    "authorities": _authorities,
    "why": _why,
}
