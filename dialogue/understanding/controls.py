"""Acts that search for nothing: yes, no, back, why, help."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from django.utils.translation import gettext as _

from dialogue.context import Act, Kind
from dialogue.cooperation import alternatives
from dialogue.cooperation.neighbours import leading_authorities
from dialogue.models import Step
from dialogue.notes import Offer
from dialogue.understanding import cues, limits, talk
from dialogue.understanding.cues import Span
from dialogue.understanding.line import PARAGRAPH, Line, Role
from dialogue.understanding.situation import Outcome, Situation
from dialogue.understanding.terms import stems
from legalsearch.errors import UserError
from legalsearch.index.engines.base import Order
from legalsearch.index.view import View


def control(now: Situation, line: Line) -> Outcome | None:
    cue = control_in(now.view, line) if len(line) < PARAGRAPH else ""
    return _CONTROLS[cue](now, line) if cue and (now.step or cue in _ANY_TIME) else None


def control_in(view: View, line: Line) -> str:
    """The cue of a control, if the line holds one and is otherwise only talk."""
    others = {word.key for word in line.words if word.role is Role.OTHER}
    if others <= cues.word_class("tool") and line.spans("how to"):
        return "help"
    for said in dict.fromkeys([line, talk.without_courtesy(line), talk.after_a_remark(view, line)]):
        spans = said.spans(*_CONTROLS)
        if spans and talk.is_only_talk(view, said, spans) and not _asks_for_more(view, said, spans):
            # "Go back to step 2" holds "back" too, and "why not" holds "why".
            outer = {a.cue for a in spans if not any({*a.places} < {*b.places} for b in spans)}
            return next(cue for cue in _CONTROLS if cue in outer)
    return ""


def _asks_for_more(view: View, line: Line, spans: list[Span]) -> bool:
    """Whether it also names a limit or a group, or opens with a refusal: "not the first one"."""
    covered, named = (
        talk.covered_by(line, spans),
        {*limits.type_words(view), *cues.word_class("group")},
    )
    return (
        any(key in named for at, key in enumerate(line.keys) if at not in covered)
        or any(one.end <= spans[0].start for one in line.spans("exclude", "remove", "negation"))
        or bool(line.spans(*limits.PERIODS, *limits.OPINIONS))
    )


def return_to(now: Situation, named: Line) -> Outcome | None:
    """The step whose label has those words: the one that says least besides, then the latest."""
    wanted = stems(named.text) - stems(" ".join(cues.word_class("topic", "doc")))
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


def _topic_start(now: Situation, line: Line) -> Outcome:
    return _arrive(now, Kind.RETURN, _opening(now))


def _earlier_topic(now: Situation, line: Line) -> Outcome:
    """By its number, or else the one before this, where it was left."""
    research, opening = now.research, _opening(now)
    topics = [step for step in research.steps.values() if research.opens_topic(step)]
    number = 1 if line.spans("first topic") else max([0, *line.numbers])
    if 0 < number <= len(topics):
        return _arrive(now, Kind.RETURN, topics[number - 1])
    left = research.parent(opening) or next((one for one in topics[::-1] if one != opening), None)
    if number or left is None:
        return now.stay(Kind.RETURN, _("There is no such earlier topic."))
    return _arrive(now, Kind.RETURN, left)


def _opening(now: Situation) -> Step:
    return next(filter(now.research.opens_topic, reversed(now.research.path(now.step))))


def _widen(now: Situation, line: Line) -> Outcome:
    """By the first way that finds more."""
    total = now.total(*now.context.constraints)
    for act in alternatives.wider(now.view, now.context):
        if now.total(*now.context.after(act).constraints) > total:
            return now.take(Kind.WIDEN, act)
    return now.stay(Kind.WIDEN, _("I know no wider search. Try other words."))


def _restart(now: Situation, line: Line) -> Outcome:
    outcome = now.take(Kind.NEW, Act(fresh=True)) if now.step else now.stay(Kind.NEW)
    return replace(outcome, message=_("Starting afresh. What are you looking for?"))


def _narrow(now: Situation, line: Line) -> Outcome:
    return now.stay(Kind.HELP, _("Choose a group, add some words, or give a period or a type."))


def _lift(kinds: tuple[str, ...], now: Situation, line: Line) -> Outcome:
    places = limits.places_of(now.context, *kinds)
    if not places:
        return now.stay(Kind.WIDEN, _("There is no such limit to lift."))
    return now.take(Kind.WIDEN, Act(drop=places))


def _everywhere(now: Situation, line: Line) -> Outcome:
    added = now.research.acts[now.step.pk].add if now.step else ()
    return now.take(Kind.NEW, Act(added or now.context.constraints[-1:], fresh=True))


def _within(now: Situation, line: Line) -> Outcome:
    act = alternatives.within_the_previous(now.research, now.step)
    if act is None:
        return now.stay(Kind.REFINE, _("Type the words to look for within these."))
    return now.take(Kind.REFINE, act)


def _more(now: Situation, line: Line) -> Outcome:
    return replace(now.stay(Kind.MORE), turned=1)


def _pages_back(now: Situation, line: Line) -> Outcome:
    return replace(now.stay(Kind.MORE), turned=-max([1, *line.numbers]))


def _page(now: Situation, line: Line) -> Outcome:
    number, turn = max([1, *line.numbers]), now.shown.turn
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
    if line.numbers or line.spans("this one"):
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


# Of two that a line holds, the earlier counts: "why is the first one here" opens nothing.
_CONTROLS: dict[str, Callable[[Situation, Line], Outcome]] = {
    "offer": _offer,
    "step": _step,
    "pages back": _pages_back,
    "page": _page,
    "why": _why,
    "any time": partial(_lift, ("date",)),
    "any type": partial(_lift, ("type",)),
    "any court": partial(_lift, ("source", "collection")),
    "any language": partial(_lift, ("language",)),
    "topic start": _topic_start,
    "first topic": _earlier_topic,
    "earlier topic": _earlier_topic,
    "restart": _restart,
    "everywhere": _everywhere,
    "within": _within,
    "newest": partial(_sort, "newest"),
    "oldest": partial(_sort, "oldest"),
    "relevance": partial(_sort, "relevance"),
    "authorities": _authorities,
    "back": _back,
    "widen": _widen,
    "narrow": _narrow,
    "hit": _open,
    "help": _help,
    "more": _more,
    "decline": _decline,
    "accept": _accept,
    "chat": _chat,
}
_ANY_TIME = ("accept", "decline", "back", "restart", "help", "chat")
