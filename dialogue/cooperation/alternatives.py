"""Other searches to be made of the same constraints, most of them wider."""

from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import get_language

from dialogue.context import Act, Constraint, Context
from dialogue.models import Step
from dialogue.research import Research
from dialogue.understanding.expansion import constraint_for, widened
from dialogue.understanding.parts import parts_of
from dialogue.understanding.terms import concepts_of
from legalsearch.index.view import View
from legalsearch.query import tree
from legalsearch.query.reading import reading


def wider(view: View, context: Context) -> Iterator[Act]:
    """Those that give up least come first."""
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
    for number in concepts_of(view, first.tree):
        for above in filter(view.shows, view.atlas.ancestors(number)[1:]):
            query = reading(tree.any_of(tree.concept(above), first.tree))
            label = view.atlas.terms[above].label(get_language())
            yield Act((Constraint(query, label),), (0,))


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
    for part in [] if isinstance(old.tree, tree.Quorum) else parts_of(view, place, old):
        if part.words and part.before is not None and part.after is not None:
            line = (part.before.trimmed() + part.after).trimmed()
            new = constraint_for(view, line, bool(old.literal), rest)
            yield part.words.text, Act((new,), (place,))
