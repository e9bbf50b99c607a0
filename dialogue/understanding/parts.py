"""The constraint, or the words of one, that a request names or would stand in for."""

from dataclasses import dataclass, replace

from dialogue.constraints import describe
from dialogue.context import Constraint
from dialogue.understanding.expansion import constraint_for, units_of
from dialogue.understanding.limits import kind_of
from dialogue.understanding.line import Line
from dialogue.understanding.situation import Situation
from dialogue.understanding.terms import concepts_of, headings_of, stems
from dialogue.understanding.words import plain_line
from legalsearch.index.view import View

_SIBLINGS = 100  # a degree of kinship


@dataclass(frozen=True)
class Part:
    """A constraint, or some of the words of one: "milk" in "export refunds for milk"."""

    place: int
    concepts: tuple[int, ...]
    before: Line | None = None  # the words on either side, unless it is the whole constraint
    after: Line | None = None
    words: Line | None = None


def parts_of(view: View, place: int, constraint: Constraint) -> list[Part]:
    line = plain_line(view, constraint.typed) if constraint.typed else None
    if not line or not (units := units_of(view, line)):
        return [Part(place, concepts_of(view, constraint.tree))]
    if len(units) == 1:
        return [Part(place, units[0].concepts or headings_of(view, line), words=line)]
    parts = []
    for unit in units:
        words = line[unit.start : unit.end]
        concepts = unit.concepts or headings_of(view, words)
        parts.append(Part(place, concepts, line[: unit.start], line[unit.end :], words))
    return parts


def part_named(now: Situation, words: Line) -> Part | None:
    wanted = stems(words.text)
    for place, one in reversed(list(enumerate(now.context.constraints))):
        label = stems(describe(now.view, replace(one, excluded=False)))
        if wanted and wanted <= label:
            parts = parts_of(now.view, place, one) if wanted < label else []
            exact = (part for part in parts if part.words and stems(part.words.text) == wanted)
            return next(exact, Part(place, concepts_of(now.view, one.tree)))
    return None


def part_akin(now: Situation, words: Line) -> tuple[Part | None, bool]:
    """What new words would stand in for: their nearest kin in the thesaurus, else the latest."""
    units = units_of(now.view, words)
    concepts = tuple(n for one in units for n in headings_of(now.view, words[one.start : one.end]))
    parts = [
        part
        for place, one in enumerate(now.context.constraints)
        if not (one.excluded or kind_of(one.tree))
        for part in parts_of(now.view, place, one)
    ]
    if not parts:
        return None, False
    kinship, place = max(
        (_kinship(now.view, concepts, p.concepts), at) for at, p in enumerate(parts)
    )
    part = parts[place]
    # "Unfair terms" is one thing; "refunds for milk" has a last part to swap.
    if not kinship and part.before and not part.before.words[-1].is_grammar:
        part = Part(part.place, ())
    return part, kinship > 0


def reworded(now: Situation, part: Part, words: Line | None) -> tuple[Constraint, ...]:
    """The part's constraint with other words in the part's place, or none."""
    pieces = [piece for piece in (part.before, words, part.after) if piece]
    line = sum(pieces[1:], pieces[0]).trimmed() if pieces else None
    if not line:
        return ()
    old = now.context.constraints[part.place]
    new = constraint_for(now.view, line, now.profile.expands, now.holding(*now.without(part.place)))
    return (replace(new, excluded=old.excluded),)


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
