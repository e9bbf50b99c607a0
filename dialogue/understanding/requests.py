"""Acts that name something to search for: refine, exclude, replace, add, or a new topic."""

from dataclasses import replace
from datetime import date
from itertools import groupby

from django.utils.translation import get_language_info
from django.utils.translation import gettext as _

from dialogue import constraints
from dialogue.context import Act, Constraint, Kind
from dialogue.understanding import changes, controls, cues, groups, restrictions
from dialogue.understanding.changes import Part
from dialogue.understanding.expansion import constraint_for, literally, units_of
from dialogue.understanding.framing import Subject, opening, subject_of, without_courtesy
from dialogue.understanding.situation import Outcome, Situation
from dialogue.understanding.terms import concepts_named
from dialogue.understanding.words import PARAGRAPH, Line
from legalsearch.citations.typed import named_rows
from legalsearch.query import tree
from legalsearch.query.reading import reading

# Words go with a set when they are this much commoner in it than in the library, or in most of it.
_ASSOCIATED = 1.8
_STRONGLY_ASSOCIATED = 4  # for a whole request, which is likelier than a fragment to start anew
_MOST_OF_IT = 0.5
_A_QUESTION = 5  # telling words


def request(now: Situation, line: Line) -> Outcome:
    following = now.within and bool(now.context.constraints)
    bare = without_courtesy(line)
    if bare.keys[:2] == ["in", "re"]:  # a case's name, though both words are also framing
        return now.take(Kind.NEW, Act((literally(now.view, bare.text),), fresh=True))
    may_pick = now.step and now.within and (bare.says("numbered") or not opening(bare, True))
    if may_pick and (picks := _picks(now, bare, partly=False)):
        return now.take(Kind.PICK, Act(picks))
    if following and (swapped := _swap(now, bare)):
        return swapped
    subject, unwanted = _subjects(now, line, following)
    now.aside = " ".join(one.aside for one in (subject, unwanted) if one).strip()
    if subject.is_empty and not unwanted:
        return _nothing_named(now, line, subject)
    if subject.is_empty and following:
        return now.take(Kind.EXCLUDE, Act(_unwanted(now, unwanted)))
    signals = subject.signals
    if "return" in signals and (returned := controls.return_to(now, subject.words)):
        return returned
    if not following or signals & {"new", "return"} or signals >= {"actually", "request"}:
        return now.take(Kind.NEW, _afresh(now, subject, unwanted))
    if signals & {"exclude", "remove"}:
        return _exclude(now, subject)
    if "also" in signals and (added := _include(now, subject)):
        return added
    if signals & {"instead", "what about", "actually"} and (replaced := _replace(now, subject)):
        return replaced
    return _refine_or_start(now, subject, unwanted)


def _subjects(now: Situation, line: Line, following: bool) -> tuple[Subject, Subject | None]:
    """What is wanted, and what follows "but not"."""
    opens_with_exclusion = following and line.opening("exclude")
    sides = None if opens_with_exclusion or len(line) >= PARAGRAPH else line.split("but not")
    wanted = subject_of(now.view, sides[0] if sides else line, following, now.profile.expands)
    unwanted = subject_of(now.view, sides[1], False) if sides else None
    return wanted, None if unwanted is None or unwanted.is_empty else unwanted


def _nothing_named(now: Situation, line: Line, subject: Subject) -> Outcome:
    """A lone word such as "will" or "list" is searched for; "show me documents" names nothing."""
    if len(line) == 1 or not subject.signals:
        act = Act((literally(now.view, line.text),), fresh=not now.within or not now.step)
        return now.take(Kind.NEW if act.fresh else Kind.REFINE, act)
    if now.step is None:
        return now.take(Kind.NEW, Act(fresh=True))
    return now.stay(Kind.HELP, _("I found no subject in that. Name one, or say “help”."))


def _picks(now: Situation, words: Line, partly: bool) -> tuple[Constraint, ...]:
    if not words or len(words) >= PARAGRAPH:
        return ()
    return tuple(groups.picked(now.view, now.shown.columns, words, partly))


def _limits(subject: Subject) -> tuple[Constraint, ...]:
    limits = []
    for name, values in groupby(subject.attributes, lambda one: one.name):
        either = list(values)
        label = get_language_info(either[0].value)["name_translated"] if name == "language" else ""
        limits.append(Constraint(reading(tree.any_of(*either)), str(label)))
    return (*limits, *([Constraint(reading(subject.period))] if subject.period else ()))


def _constraints(now: Situation, subject: Subject, *among: Constraint) -> tuple[Constraint, ...]:
    limits = _limits(subject)
    if not subject.words:
        return limits
    others = now.holding(*among, *limits)
    words = constraint_for(now.view, subject.words, now.profile.expands, others)
    # "Decisions on abortion" may mean any documents, even where Decision is also a type.
    generic = subject.types and cues.word_class("law").issuperset(subject.types.values())
    if (
        generic
        and not subject.signals & {"refine", "ones", "exclude"}
        and not now.total(words, limits[0])
    ):
        return _constraints(now, replace(subject, types={}), *among)
    return (words, *limits)


def _exclusion(now: Situation, parts: tuple[Constraint, ...]) -> tuple[Constraint, ...]:
    if len(parts) > 1:
        label = " + ".join(constraints.describe(now.view, one) for one in parts)
        parts = (Constraint(reading(tree.all_of(*(one.tree for one in parts))), label),)
    return tuple(replace(one, excluded=True) for one in parts)


def _unwanted(now: Situation, subject: Subject | None) -> tuple[Constraint, ...]:
    return _exclusion(now, _constraints(now, subject)) if subject else ()


def _afresh(now: Situation, subject: Subject, unwanted: Subject | None) -> Act:
    return Act(_constraints(now, subject) + _unwanted(now, unwanted), fresh=True)


def _superseded(now: Situation, subject: Subject) -> tuple[int, ...]:
    """A new limit takes the old one's place, but "before 2010" joins "since 2005"."""
    places = list(changes.places_of(now.context, *(one.name for one in subject.attributes)))
    for place in changes.places_of(now.context, "date") if subject.period else ():
        old, new = now.context.constraints[place].tree, subject.period
        joins = isinstance(old, tree.Dates) and new and _bound_each_other(old, new)
        places += [] if joins else [place]
    return tuple(places)


def _emptying(now: Situation, dropped: tuple[int, ...]) -> tuple[int, ...]:
    """The newest constraints, if they leave nothing: words said to an empty set are another try."""
    places = [at for at in range(len(now.context.constraints)) if at not in dropped]
    end = len(places)
    while end and not now.total(*(now.context.constraints[at] for at in places[:end])):
        end -= 1
    return tuple(places[end:])


def _bound_each_other(one: tree.Dates, other: tree.Dates) -> bool:
    firsts, lasts = [one.first, other.first], [one.last, other.last]
    if (one.first and one.last) or firsts.count(None) != 1 or lasts.count(None) != 1:
        return False
    return (one.first or other.first or date.min) <= (one.last or other.last or date.max)


def _refine_or_start(now: Situation, subject: Subject, unwanted: Subject | None) -> Outcome:
    drop = _superseded(now, subject)
    drop += _emptying(now, drop) if subject.words else ()
    kept = now.context.after(Act(drop=drop)).constraints
    if subject.words and not kept:
        return now.take(Kind.NEW, _afresh(now, subject, unwanted))
    told = bool(subject.signals & {"refine", "choose", "ones"})
    a_request = bool(subject.signals & {"request", "documents", "now"})
    picks = (
        _picks(now, subject.words, partly=subject.names_a_group) if told or not a_request else ()
    )
    added = picks + _limits(subject) if picks else _constraints(now, subject, *kept)
    refining = Act(added + _unwanted(now, unwanted), drop)
    if picks or not subject.words:
        return now.take(Kind.PICK if picks else Kind.RESTRICT, refining)
    if told or _goes_on(now, subject, kept, a_request):
        return now.take(Kind.REFINE, replace(refining, guessed=True))
    return now.take(Kind.NEW, replace(_afresh(now, subject, unwanted), guessed=True))


def _goes_on(now: Situation, subject: Subject, kept: tuple[Constraint, ...], asked: bool) -> bool:
    """Whether words with no cue belong to the present topic, judged by where their hits lie."""
    words, new = subject.words, _constraints(now, subject)[0]
    size = sum(not words.is_function_word(word) for word in words.words)
    inside, own = now.total(*kept, new), now.total(new)
    if named_rows(now.view, words.text) or len(words) >= PARAGRAPH:
        return False
    if not own:
        return not asked and size < _A_QUESTION  # Perhaps misspelt.
    if inside >= _MOST_OF_IT * own:
        return True
    if size >= _A_QUESTION or subject.signals >= {"now", "request"}:
        return False
    if size == 1 and inside and not asked:
        return True
    lift = _STRONGLY_ASSOCIATED if asked else _ASSOCIATED
    # A set that has been narrowed far may lack what its topic has plenty of.
    return any(
        _associated(now, these, new, _their_collections(now, these), lift)
        for these in {kept, kept[:1]}
    )


def _their_collections(now: Situation, these: tuple[Constraint, ...]) -> tuple[Constraint, ...]:
    """Beside many EU acts, any two American topics would seem to go together."""
    if len(now.view.collections) < 2:
        return ()
    numbers = now.view.match(now.holding(*these).tree).tally("collection")
    names = [tree.Attribute("collection", now.view.collections[one].name) for one in numbers]
    return (Constraint(reading(tree.any_of(*names))),) if names else ()


def _associated(
    now: Situation,
    these: tuple[Constraint, ...],
    new: Constraint,
    among: tuple[Constraint, ...] = (),
    lift: float = _ASSOCIATED,
) -> bool:
    shared = now.total(*these, new)
    inside = shared / max(now.total(*these), 1)
    overall = now.total(*among, new) / max(now.total(*among), 1)
    return inside >= _MOST_OF_IT or (shared > 1 and inside >= lift * overall)


def _exclude(now: Situation, subject: Subject) -> Outcome:
    limits = _limits(subject)
    if subject.words.keys == ["<nth>"]:
        found = now.shown.card_at(subject.words.numbers[0])
        hit = Constraint(reading(tree.Member("id", found.id)), found.heading, excluded=True)
        return now.take(Kind.EXCLUDE, Act((hit,)))
    if "remove" in subject.signals:
        if same := [at for at, one in enumerate(now.context.constraints) if one in limits]:
            return now.take(Kind.REMOVE, Act(drop=tuple(same)))
        if part := changes.part_named(now, subject.words):
            return now.take(Kind.REMOVE, Act(changes.reworded(now, part, None), (part.place,)))
    only_a_period = not (subject.words or subject.attributes)
    if only_a_period and subject.period and (rest := restrictions.opposite(subject.period)):
        return _refine_or_start(now, replace(subject, period=rest), None)
    picks = _picks(now, subject.words, partly=subject.names_a_group)
    if picks and not limits:
        return now.take(Kind.EXCLUDE, Act(tuple(replace(one, excluded=True) for one in picks)))
    unwanted = _exclusion(now, picks + limits) if picks else _unwanted(now, subject)
    # Excluding what was asked for takes the asking back.
    part = changes.part_named(now, subject.words)
    drop = [part.place] if part and part.place and part.before is None else []
    drop += [at for at, one in enumerate(now.context.constraints) if (one,) == limits]
    return now.take(Kind.EXCLUDE, Act(unwanted, tuple(drop)))


def _include(now: Situation, subject: Subject) -> Outcome | None:
    held = now.context.constraints
    named = changes.part_named(now, subject.words)
    if named and held[named.place].excluded:
        return now.take(Kind.WIDEN, Act(drop=(named.place,)))
    if not subject.words:
        new, places = _limits(subject)[0], _superseded(now, subject)
        if (undone := replace(new, excluded=True)) in held:
            return now.take(Kind.WIDEN, Act(drop=(held.index(undone),)))
        return _either(now, places[0], new) if places else None
    part, _kin = changes.part_akin(now, subject.words)
    if part is None:
        return None
    if part.words is None:
        return _either(now, part.place, _in_place_of(now, part, subject.words)[0])
    either = part.words + subject.words.joint() + subject.words
    if len(units_of(now.view, either)) > 1 or not now.profile.expands:
        whole = _in_place_of(now, part, subject.words)[0]
        return _either(now, part.place, whole)
    return now.take(Kind.WIDEN, Act(changes.reworded(now, part, either), (part.place,)))


def _either(now: Situation, place: int, new: Constraint) -> Outcome:
    old = now.context.constraints[place]
    label = f" {_('or')} ".join(constraints.describe(now.view, one) for one in (old, new))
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
    subject = subject_of(now.view, new, following=True)
    part = changes.part_named(now, subject_of(now.view, old, following=True).words)
    if not subject.words:
        return None if subject.is_empty else _refine_or_start(now, subject, None)
    part = part or changes.part_akin(now, subject.words)[0]
    return _put(now, part, subject) if part else None


def _correction(now: Situation, line: Line) -> tuple[Line, Line] | None:
    """The new words and the old, if "not" stands before some that were asked for."""
    sides = None if line.split("but not") else line.split("not")
    pause = next((at + 1 for at, word in enumerate(line.words[:-1]) if word.pause), 0)
    if line.opening("not") and pause > 1:
        sides = line[pause:], line[1:pause]
    part = changes.part_named(now, sides[1]) if sides and not opening(sides[0], True) else None
    return sides if part and not now.context.constraints[part.place].excluded else None


def _replace(now: Situation, subject: Subject) -> Outcome | None:
    """A bare "what about" replaces its kin, or what its hits do not go with."""
    if not subject.words:
        return None
    part, kin = changes.part_akin(now, subject.words)
    if part is None:
        return None
    if "instead" not in subject.signals and not kin:
        if "what about" not in subject.signals:
            return None
        held, new = now.context.constraints, _constraints(now, subject)[0]
        rest = changes.others(now, part) + changes.reworded(now, part, None)
        # Words that are no kin to a chosen group, or to the whole topic, add to it.
        adds = (not rest or part.words is None) and now.total(*held, new)
        if adds or (rest and _associated(now, held, new, among=rest)):
            subject.signals.add("refine")
            return None
    whole = "request" in subject.signals or not now.total(*_in_place_of(now, part, subject.words))
    if whole and not kin:
        part = Part(part.place, ())  # Not "importing beef from milk quotas".
    return _put(now, part, subject)


def _put(now: Situation, part: Part, subject: Subject) -> Outcome:
    added = _in_place_of(now, part, subject.words) + _limits(subject)
    drop = (part.place, *_superseded(now, subject))
    return now.take(Kind.REPLACE, Act(added, drop, guessed="what about" in subject.signals))


def _in_place_of(now: Situation, part: Part, words: Line) -> tuple[Constraint, ...]:
    """A group that was chosen gives way to a group, and typed words to words."""
    concepts = [n for n in concepts_named(now.view, words) if now.view.concept_counts[n]]
    if concepts and part.concepts and not now.context.constraints[part.place].typed:
        return (Constraint(reading(tree.any_of(*map(tree.concept, concepts)))),)
    return changes.reworded(now, part, words)
