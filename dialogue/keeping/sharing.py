"""A search passed on by link. It runs with the rights of whoever opens it."""

from dataclasses import replace

from dialogue.context import Act, Context
from dialogue.discretion import GONE
from dialogue.keeping.models import Share
from dialogue.ownership import Owner
from dialogue.research import Research


def opening_act(context: Context) -> Act:
    """Leads to the context in one step, and tells nothing of the way there."""
    return Act(
        context.constraints, fresh=True, disjoint=context.disjoint, by_people=context.by_people
    )


def received(receiver: Owner, shared: Share) -> tuple[Context, bool]:
    """The search as the receiver may see it, and whether that is the whole of it."""
    context = Research(receiver, shared.step.conversation).context(shared.step)
    kept = tuple(one for one in context.constraints if one.tree != GONE)
    return replace(context, constraints=kept), kept == context.constraints
