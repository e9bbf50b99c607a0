"""Changes to the constraints in force: which one is meant, and what takes its place."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from dialogue.constraints import describe
from dialogue.context import Act, Constraint, Context, Kind
from dialogue.models import Step
from dialogue.research import Research
from dialogue.understanding.expansion import Unit, constraint_for, units_of, widened
from dialogue.understanding.situation import Outcome, Situation
from dialogue.understanding.terms import headings_of, stems
from dialogue.understanding.words import Line, plain_line
from legalsearch.index.view import View
from legalsearch.query import tree
from legalsearch.query.reading import reading
from legalsearch.query.walk import leaves

_SIBLINGS = 100  # a degree of kinship


@dataclass(frozen=True)
class Part:
    """A constraint, or some of the words of one: "milk" in "export refunds for milk"."""

    place: int
    concepts: tuple[int, ...]
    before: Line | None = None  # the words on either side, unless it is the whole constraint
    after: Line | None = None
    words: Line | None = None


def places_of(context: Context, *limits: str) -> tuple[int, ...]:
    """Of the constraints that limit only one of these: "date", "type", "source" and so on."""
    return tuple(
        place
        for place, one in enumerate(context.constraints)
        if not one.excluded and _limited(one) in limits
    )


def concepts_of(view: View, constraint: Constraint) -> tuple[int, ...]:
    found = leaves(constraint.tree, positive_only=True)
    named = (one.term for one in found if isinstance(one, tree.Descriptor))
    return tuple(dict.fromkeys(number for term in named for number in view.find_concepts(term)))


def part_named(now: Situation, words: Line) -> Part | None:
    wanted = stems(words.text)
    for place, one in reversed(list(enumerate(now.context.constraints))):
        label = stems(describe(now.view, replace(one, excluded=False)))
        if wanted and wanted <= label:
            parts = _parts_of(now.view, place, one) if wanted < label else []
            exact = (part for part in parts if part.words and stems(part.words.text) == wanted)
            return next(exact, Part(place, concepts_of(now.view, one)))
    return None


def part_akin(now: Situation, words: Line) -> tuple[Part | None, bool]:
    """What new words would stand in for: their nearest kin in the thesaurus, else the latest."""
    units = units_of(now.view, words)
    concepts = tuple(n for one in units for n in headings_of(now.view, words[one.start : one.end]))
    parts = [
        part
        for place, one in enumerate(now.context.constraints)
        if not (one.excluded or _limited(one))
        for part in _parts_of(now.view, place, one)
    ]
    if not parts:
        return None, False
    kinship, place = max(
        (_kinship(now.view, concepts, p.concepts), at) for at, p in enumerate(parts)
    )
    part = parts[place]
    # "Unfair terms" is one thing; "refunds for milk" has a last part to swap.
    if not kinship and part.before and not part.before.is_function_word(part.before.words[-1]):
        part = Part(part.place, ())
    return part, kinship > 0


def others(now: Situation, part: Part) -> tuple[Constraint, ...]:
    return tuple(one for at, one in enumerate(now.context.constraints) if at != part.place)


def reworded(now: Situation, part: Part, words: Line | None) -> tuple[Constraint, ...]:
    """The part's constraint with other words in the part's place, or none."""
    pieces = [piece for piece in (part.before, words, part.after) if piece]
    line = sum(pieces[1:], pieces[0]).trimmed() if pieces else None
    if not line:
        return ()
    old = now.context.constraints[part.place]
    new = constraint_for(now.view, line, now.profile.expands, now.holding(*others(now, part)))
    return (replace(new, excluded=old.excluded),)


def widen(now: Situation) -> Outcome:
    """By the first way that finds more."""
    total = now.total(*now.context.constraints)
    for act in _wider(now):
        if now.total(*now.context.after(act).constraints) > total:
            return now.take(Kind.WIDEN, act)
    return now.stay(Kind.WIDEN, _("I know no wider search. Try other words."))


def expanding(view: View, context: Context) -> Act | None:
    """The act that expands whatever was matched literally."""
    wide = [one if one.excluded else widened(view, one) for one in context.constraints]
    return swapping(context, wide)


def swapping(context: Context, new: list[Constraint]) -> Act | None:
    places = [at for at, one in enumerate(context.constraints) if one != new[at]]
    return Act(tuple(new[at] for at in places), tuple(places)) if places else None


def within_the_previous(research: Research, step: Step | None) -> Act | None:
    """Turns a new topic into a refinement of the one before it."""
    if step is None or not research.acts[step.pk].fresh:
        return None
    before, now = research.context(research.parent(step)), research.context(step)
    if not before.constraints:
        return None
    return Act(before.constraints + now.constraints, tuple(range(len(now.constraints))))


def with_fewer_words(view: View, context: Context, place: int) -> Iterator[tuple[str, Act]]:
    """Each word or term of a typed constraint, with the act that does without it."""
    old = context.constraints[place]
    rest = replace(context, constraints=context.constraints[:place])
    for part in [] if isinstance(old.tree, tree.Quorum) else _parts_of(view, place, old):
        if part.words and part.before is not None and part.after is not None:
            line = (part.before.trimmed() + part.after).trimmed()
            new = constraint_for(view, line, bool(old.literal), rest)
            yield part.words.text, Act((new,), (place,))


def _wider(now: Situation) -> Iterator[Act]:
    view, context = now.view, now.context
    if not context.constraints:
        return
    last = len(context.constraints) - 1
    if act := expanding(view, context):
        yield act
    for place in range(last, 0, -1):
        yield Act(drop=(place,))
    first = context.constraints[0]
    if isinstance(first.tree, tree.Quorum) and first.tree.count > 1:
        fewer = reading(replace(first.tree, count=first.tree.count - 1))
        yield Act((replace(first, query=fewer, literal=""),), (0,))
    yield from reversed([act for _word, act in with_fewer_words(view, context, 0)])
    for number in concepts_of(view, first):
        for above in filter(view.shows, view.atlas.ancestors(number)[1:]):
            query = reading(tree.any_of(tree.concept(above), first.tree))
            label = view.atlas.terms[above].label(get_language())
            yield Act((Constraint(query, label),), (0,))


def _parts_of(view: View, place: int, constraint: Constraint) -> list[Part]:
    line = plain_line(view, constraint.typed) if constraint.typed else None
    units: list[Unit] = units_of(view, line) if line else []
    if not line or not units:
        return [Part(place, concepts_of(view, constraint))]
    if len(units) == 1:
        return [Part(place, units[0].concepts or headings_of(view, line), words=line)]
    return [
        Part(
            place,
            one.concepts or headings_of(view, words),
            line[: one.start],
            line[one.end :],
            words,
        )
        for one in units
        for words in [line[one.start : one.end]]
    ]


def _limited(constraint: Constraint) -> str:
    """The date or the one attribute that it limits, if it does nothing else."""
    names = {
        one.name if isinstance(one, tree.Attribute) else "date" * isinstance(one, tree.Dates)
        for one in leaves(constraint.tree)
    }
    return names.pop() if len(names) == 1 else ""


def _kinship(view: View, ours: tuple[int, ...], theirs: tuple[int, ...]) -> int:
    """How many broader terms they share, and far more if they share the nearest."""
    one, other = (
        {above for number in numbers for above in view.atlas.ancestors(number)}
        for numbers in (ours, theirs)
    )
    near, also_near = (
        {above for number in numbers for above in (number, *view.atlas.terms[number].broader)}
        for numbers in (ours, theirs)
    )
    return len(one & other) + _SIBLINGS * bool(near & also_near)
