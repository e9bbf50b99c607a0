"""What a turn says besides its hits: what was left out, and what else could be asked."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from dialogue import constraints
from dialogue.context import Act, Constraint, Context
from dialogue.turn import Turn
from dialogue.wording import documents, number
from legalsearch.citations.typed import names_unknown_parties, unheld
from legalsearch.errors import UserError
from legalsearch.index.members import rows_missing
from legalsearch.query import tree
from legalsearch.query.reading import reading
from legalsearch.query.tree import Node


@dataclass(frozen=True)
class Offer:
    """One click away: an act on the present step, and exactly how many documents it gives."""

    label: str
    act: Act
    count: int


@dataclass(frozen=True)
class Note:
    text: str
    offers: list[Offer] = field(default_factory=list)
    links: list[tuple[str, str]] = field(default_factory=list)  # labels and addresses


def offer(turn: Turn, label: str, act: Act) -> Offer:
    return Offer(label, act, turn.view.count(turn.context.after(act).tree))


def retyped(turn: Turn, label: str, text: str) -> list[Offer]:
    """The offer of other words in place of the newest typed ones, unless they cannot be run."""
    try:
        constraint = constraints.typed(turn.view, text)
        if constraint is None or turn.context.last_typed is None:
            return []
        return [offer(turn, label, Act(add=(constraint,), drop=(turn.context.last_typed,)))]
    except UserError:
        return []


def gaps(turn: Turn) -> Iterator[Note]:
    """Whatever the set silently lacks otherwise. Every interface shows these."""
    if turn.view.snapshot.behind:
        yield Note(_("The newest changes are still being indexed, so they are not counted yet."))
    yield from _exclusions(turn)
    yield from _undated(turn)
    yield from _textless(turn)
    yield from _citations_not_held(turn)
    if turn.newest and turn.parsed and not turn.newest.literal:
        for hint in turn.parsed.hints:
            offers = retyped(turn, hint.query, hint.query) if hint.query else []
            if not hint.widens or any(one.count > turn.total for one in offers):
                yield Note(hint.message, offers)


def _exclusions(turn: Turn) -> Iterator[Note]:
    whole = turn.context.tree
    if not any(one.typed or one.excluded for one in turn.context.constraints):
        return
    unexcluded = _without_exclusions(turn.context)
    if unexcluded != whole:
        removed = turn.view.count(unexcluded) - turn.total
        yield Note(_("Excluding removed %(documents)s.") % {"documents": documents(removed)})


def _without_exclusions(context: Context) -> Node:
    def kept(node: Node) -> Node:
        match node:
            case tree.Not(include):
                return kept(include)
            case tree.And(operands) | tree.Or(operands):
                return replace(node, operands=tuple(map(kept, operands)))
            case tree.Field(name, operand):
                return tree.Field(name, kept(operand))
        return node

    # "Other" is a NOT too, but nobody asked for it as an exclusion.
    wanted = (one for one in context.constraints if not one.excluded)
    return context.restricted(
        tree.all_of(*(kept(one.tree) if one.typed else one.tree for one in wanted))
    )


def _undated(turn: Turn) -> Iterator[Note]:
    def undated(node: Node) -> Node:
        match node:
            case tree.Dates():
                return tree.Member("missing", "date")
            case tree.Not(include, exclude):
                return tree.Not(undated(include), exclude)
            case tree.And(operands) | tree.Or(operands):
                return replace(node, operands=tuple(map(undated, operands)))
        return node

    whole = turn.context.tree
    if undated(whole) == whole:
        return
    missed = reading(tree.Not(undated(whole), whole))
    act = Act(add=(Constraint(missed, _("undated, otherwise the same")),), fresh=True)
    see = offer(turn, _("See them"), act)
    if see.count:
        text = ngettext(
            "%(n)s otherwise matching document has no date, so the date limit left it out.",
            "%(n)s otherwise matching documents have no date, so the date limit left them out.",
            see.count,
        )
        yield Note(text % {"n": number(see.count)}, [see])


def _textless(turn: Turn) -> Iterator[Note]:
    count = len(rows_missing(turn.view, "text")) if turn.typed else 0
    if count:
        text = ngettext(
            "%(n)s document has no text, so only its title and other fields were searched.",
            "%(n)s documents have no text, so only their titles and other fields were searched.",
            count,
        )
        listed = Constraint(reading(tree.Member("missing", "text")), _("without text"))
        see = Offer(_("See them"), Act(add=(listed,), fresh=True), count)
        yield Note(text % {"n": number(count)}, [see])


def _citations_not_held(turn: Turn) -> Iterator[Note]:
    plain = turn.parsed and turn.parsed.plain
    if plain and names_unknown_parties(turn.view, turn.typed):
        yield Note(_("No title here names these parties, so the case itself may not be held."))
    for missing in unheld(turn.view, turn.typed) if turn.typed else ():
        values = {"citation": missing.citation}
        citing = Constraint(reading(missing.query), _("citing %(citation)s") % values)
        see = Offer(_("Documents that cite it"), Act(add=(citing,), fresh=True), missing.citing)
        text = _("%(citation)s is not in the collections.") % values
        yield Note(text, [see] if missing.citing else [])
