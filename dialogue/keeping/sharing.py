"""A search passed on by link. It runs with the rights of whoever opens it."""

from dataclasses import replace

from dialogue import constraints
from dialogue.context import Act, Constraint, Context
from dialogue.keeping.models import Share
from dialogue.models import Step
from dialogue.ownership import Owner
from dialogue.research import Research
from legalsearch.errors import Unavailable, UserError
from legalsearch.index.view import View
from legalsearch.query import tree
from legalsearch.query.walk import leaves


def opening_act(context: Context) -> Act:
    """Leads to the context in one step, and tells nothing of the way there."""
    return Act(
        context.constraints, fresh=True, disjoint=context.disjoint, by_people=context.by_people
    )


def share(view: View, research: Research, step: Step) -> Share:
    contexts = {research.context(one) for one in research.path(step)}
    collections = {pk for one in contexts for pk in view.match(one.tree).tally("collection")}
    shared, _new = Share.objects.get_or_create(
        step=step, defaults={"collections": sorted(collections)}
    )
    return shared


def received(view: View, shared: Share) -> tuple[Context, bool]:
    """The search as this viewer may see it, and whether that is the whole of it."""
    context = Research(Owner(), shared.step.conversation).context(shared.step)
    if view.collections.keys() >= set(shared.collections):
        return context, True
    kept = tuple(filter(None, (_discreet(view, one) for one in context.constraints)))
    discreet = replace(context, constraints=kept)
    return discreet, discreet.tree == context.tree


def _discreet(view: View, constraint: Constraint) -> Constraint | None:
    """Typed words are the sender's to pass on. A group that they clicked, or a document that their
    words named, may have come from a collection that is closed to this viewer."""
    parts = list(leaves(constraint.tree))
    own = (tree.Dates, tree.Phrase) if constraint.typed else (tree.Dates,)
    if all(isinstance(part, own) or _known(view, part) for part in parts):
        named_elsewhere = any(isinstance(part, tree.Member) for part in parts)
        return replace(constraint, label="") if named_elsewhere else constraint
    if constraint.literal:
        return _discreet(view, replace(constraint, query=constraint.literal, literal=""))
    try:
        retyped = constraints.typed(view, constraint.typed)
    except Unavailable:
        raise
    except UserError:
        return None
    return retyped and replace(retyped, excluded=constraint.excluded)


def _known(view: View, part: tree.Node) -> bool:
    if isinstance(part, tree.Descriptor):
        return bool(view.find_concepts(part.term))
    return bool(view.match(part).total)
