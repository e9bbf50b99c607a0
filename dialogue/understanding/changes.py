"""What a request does to the constraints in force: start anew, refine, exclude, add or replace."""

from dataclasses import replace

from django.utils.translation import gettext as _

from dialogue.constraints import describe
from dialogue.context import Act, Constraint, Kind
from dialogue.understanding import controls, groups, topics
from dialogue.understanding.expansion import constraint_for, literally, units_of
from dialogue.understanding.limits import kind_of, places_of, superseded
from dialogue.understanding.line import Line
from dialogue.understanding.parts import Part, part_akin, part_named, reworded
from dialogue.understanding.requests import Request, request_in
from dialogue.understanding.situation import Outcome, Situation
from dialogue.understanding.talk import FOLLOW_UPS, OPENINGS, without_courtesy
from dialogue.understanding.terms import concepts_named
from legalsearch.query import tree
from legalsearch.query.reading import reading

Constraints = tuple[Constraint, ...]


def change(now: Situation, line: Line) -> Outcome:
    following = now.within and bool(now.context.constraints)
    bare = without_courtesy(line)
    if bare.keys[:2] == ["in", "re"]:  # a case's name, though both words are also cues
        return now.take(Kind.NEW, Act((literally(now.view, bare.text),), fresh=True))
    may_pick = now.step and now.within and (bare.says("numbered") or not _opens_with_a_cue(bare))
    if may_pick and (picks := groups.picked(now, bare)):
        return now.take(Kind.PICK, Act(picks))
    if following and (swapped := _swap(now, bare)):
        return swapped
    request = request_in(now.view, line, following, now.profile.expands)
    now.aside = request.aside
    if not request and not request.unwanted:
        return _nothing_named(now, line, request)
    if request.says("return") and (returned := controls.return_to(now, request.words)):
        return returned
    if not following or request.says("new", "return") or request.cues >= {"actually", "request"}:
        return now.take(Kind.NEW, _afresh(now, request))
    if request.says("exclude", "remove"):
        return _remove(now, request) or _exclude(now, request)
    return _add(now, request) or _replace(now, request) or _refine_or_start(now, request)


def _opens_with_a_cue(line: Line) -> bool:
    return bool(line.opening(*OPENINGS, *FOLLOW_UPS))


def _nothing_named(now: Situation, line: Line, request: Request) -> Outcome:
    """A lone word such as "will" or "list" is searched for; "show me documents" names nothing."""
    if len(line) == 1 or not (request.cues or request.aside):
        act = Act((literally(now.view, line.text),), fresh=not now.within or not now.step)
        return now.take(Kind.NEW if act.fresh else Kind.REFINE, act)
    if now.step is None:
        return now.take(Kind.NEW, Act(fresh=True))
    return now.stay(Kind.HELP, _("I found no subject in that. Name one, or say “help”."))


def _wanted(now: Situation, request: Request, among: Constraints = ()) -> Constraints:
    """Its words first, then its limits."""
    if not request.words:
        return request.limits
    others = now.holding(*among, *request.limits)
    words = constraint_for(now.view, request.words, now.profile.expands, others)
    is_vague = request.vague_type and not request.says("refine", "ones", "exclude")
    if is_vague and not now.total(words, request.limits[0]):
        return _wanted(now, replace(request, limits=request.limits[1:], vague_type=False), among)
    return (words, *request.limits)


def _unwanted(now: Situation, request: Request | None) -> Constraints:
    return _excluded(now, _wanted(now, request)) if request else ()


def _excluded(now: Situation, parts: Constraints) -> Constraints:
    """ "No Italian directives" leaves out what is both."""
    if len(parts) > 1:
        label = " + ".join(describe(now.view, one) for one in parts)
        parts = (Constraint(reading(tree.all_of(*(one.tree for one in parts))), label),)
    return tuple(replace(one, excluded=True) for one in parts)


def _places(now: Situation, constraints: Constraints) -> tuple[int, ...]:
    return tuple(at for at, one in enumerate(now.context.constraints) if one in constraints)


def _picks(now: Situation, request: Request) -> Constraints:
    return groups.picked(now, request.words, partly=request.says("ones", "choose"))


def _afresh(now: Situation, request: Request) -> Act:
    return Act(_wanted(now, request) + _unwanted(now, request.unwanted), fresh=True)


def _refine_or_start(now: Situation, request: Request) -> Outcome:
    drop = superseded(now.context, request.limits)
    unwanted = _unwanted(now, request.unwanted)
    if not request.words:
        return now.take(Kind.RESTRICT, Act(request.limits + unwanted, drop))
    drop += _emptying(now, drop)
    if not (kept := now.without(*drop)):
        return now.take(Kind.NEW, _afresh(now, request))
    told = request.says("refine", "choose", "ones")
    if (told or not request.is_whole) and (picks := _picks(now, request)):
        return now.take(Kind.PICK, Act(picks + request.limits + unwanted, drop))
    if not told:
        afresh = replace(_afresh(now, request), guessed=True)
        if not topics.goes_on(now, request, afresh.add[0], kept):
            return now.take(Kind.NEW, afresh)
    return now.take(Kind.REFINE, Act(_wanted(now, request, kept) + unwanted, drop, guessed=True))


def _emptying(now: Situation, dropped: tuple[int, ...]) -> tuple[int, ...]:
    """The newest constraints, if they leave nothing: words said to an empty set are another try."""
    places = [at for at in range(len(now.context.constraints)) if at not in dropped]
    end = len(places)
    while end and not now.total(*now.without(*dropped, *places[end:])):
        end -= 1
    return tuple(places[end:])


def _remove(now: Situation, request: Request) -> Outcome | None:
    """Takes back what was asked for, if it was."""
    if not request.says("remove"):
        return None
    if places := _places(now, request.limits):
        return now.take(Kind.REMOVE, Act(drop=places))
    if part := part_named(now, request.words):
        return now.take(Kind.REMOVE, Act(reworded(now, part, None), (part.place,)))
    return None


def _exclude(now: Situation, request: Request) -> Outcome:
    if request.words.keys == ["<nth>"]:
        found = now.shown.card_at(request.words.numbers[0])
        hit = Constraint(reading(tree.Member("id", found.id)), found.heading, excluded=True)
        return now.take(Kind.EXCLUDE, Act((hit,)))
    picks, besides = _picks(now, request), _unwanted(now, request.unwanted)
    if picks and not request.limits:
        each = tuple(replace(one, excluded=True) for one in picks)
        return now.take(Kind.EXCLUDE, Act(each + besides))
    unwanted = _excluded(now, picks + request.limits if picks else _wanted(now, request))
    # Excluding what was asked for takes the asking back.
    part = part_named(now, request.words)
    drop = (part.place,) if part and part.place and part.before is None else ()
    asked = _places(now, request.limits) if len(request.limits) == 1 else ()
    return now.take(Kind.EXCLUDE, Act(unwanted + besides, drop + asked))


def _add(now: Situation, request: Request) -> Outcome | None:
    """ "Military too" lifts its exclusion, or becomes an alternative to its kin."""
    if not request.says("also"):
        return None
    named, words = part_named(now, request.words), request.words
    if named and now.context.constraints[named.place].excluded:
        return now.take(Kind.WIDEN, Act(drop=(named.place,)))
    if not words:
        if undone := _places(now, _excluded(now, request.limits[:1])):
            return now.take(Kind.WIDEN, Act(drop=undone))
        if places := places_of(now.context, kind_of(request.limits[0].tree)):
            return _either(now, places[0], request.limits[0])
        return now.stay(Kind.WIDEN, _("There is no such limit to lift."))
    part, _is_kin = part_akin(now, words)
    if part is None:
        return None
    either = part.words and part.words.either(words)
    if either and now.profile.expands and len(units_of(now.view, either)) == 1:
        return now.take(Kind.WIDEN, Act(reworded(now, part, either), (part.place,)))
    return _either(now, part.place, _in_place_of(now, part, words)[0])


def _either(now: Situation, place: int, new: Constraint) -> Outcome:
    old = now.context.constraints[place]
    label = f" {_('or')} ".join(describe(now.view, one) for one in (old, new))
    both = Constraint(reading(tree.any_of(old.tree, new.tree)), label)
    return now.take(Kind.WIDEN, Act((both,), (place,)))


def _swap(now: Situation, line: Line) -> Outcome | None:
    """ "Wine instead of milk", "replace milk with wine", or "not milk, wine"."""
    if sides := line.split("instead of") or _correction(now, line):
        new, old = sides
    elif (length := line.opening("swap")) and (sides := line[length:].split("swap for")):
        old, new = sides
    else:
        return None
    request = request_in(now.view, new, following=True)
    if not request.words:
        return _refine_or_start(now, request) if request else None
    part = part_named(now, request_in(now.view, old, following=True).words)
    part = part or part_akin(now, request.words)[0]
    return _put(now, part, request) if part else None


def _correction(now: Situation, line: Line) -> tuple[Line, Line] | None:
    """The new words and the old, if "not" stands before some that were asked for."""
    sides = None if line.split("but not") else line.split("not")
    pause = min(line.clauses[1:], default=0)
    if line.opening("not") and pause > 1:
        sides = line[pause:], line[1:pause]
    part = part_named(now, sides[1]) if sides and not _opens_with_a_cue(sides[0]) else None
    return sides if part and not now.context.constraints[part.place].excluded else None


def _replace(now: Situation, request: Request) -> Outcome | None:
    """ "Instead" always replaces, and "actually" its kin. "What about" may also refine."""
    if not request.words or not request.says("instead", "what about", "actually"):
        return None
    part, is_kin = part_akin(now, request.words)
    if part is None or not (is_kin or request.says("instead", "what about")):
        return None
    if is_kin:
        return _put(now, part, request)
    if not request.says("instead") and _goes_with(now, part, _wanted(now, request)[0]):
        return _refine_or_start(now, replace(request, cues=request.cues | {"refine"}))
    if request.says("request") or not now.total(*_in_place_of(now, part, request.words)):
        part = Part(part.place, ())  # Not "importing beef from milk quotas".
    return _put(now, part, request)


def _goes_with(now: Situation, part: Part, new: Constraint) -> bool:
    """Words add to a chosen group or a whole topic that has them, and to words they go with."""
    held, rest = now.context.constraints, now.without(part.place) + reworded(now, part, None)
    if (not rest or part.words is None) and now.total(*held, new):
        return True
    return bool(rest) and topics.associated(now, held, new, among=rest)


def _put(now: Situation, part: Part, request: Request) -> Outcome:
    added = _in_place_of(now, part, request.words) + request.limits
    drop = (part.place, *superseded(now.context, request.limits))
    return now.take(Kind.REPLACE, Act(added, drop, guessed=request.says("what about")))


def _in_place_of(now: Situation, part: Part, words: Line) -> Constraints:
    """A group that was chosen gives way to a group, and typed words to words."""
    concepts = [n for n in concepts_named(now.view, words) if now.view.concept_counts[n]]
    if concepts and part.concepts and not now.context.constraints[part.place].typed:
        return (Constraint(reading(tree.any_of(*map(tree.concept, concepts)))),)
    return reworded(now, part, words)
