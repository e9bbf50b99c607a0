"""A stored search, as it shows to someone who may not read all that it was made from.

Typed words are the researcher's own. A group that was clicked, or a term or document that the
words named, may have come from a collection that is closed to this viewer. Such a part finds
nothing for them, so hiding it changes no count.
"""

from dataclasses import replace
from functools import lru_cache

from dialogue.context import Act, Constraint, stored_tree
from legalsearch.index.view import View
from legalsearch.query import tree
from legalsearch.query.reading import reading
from legalsearch.query.tree import Node
from legalsearch.query.walk import leaves

GONE = tree.concept(0)  # No concept has that number.


def all_open(view: View, act: Act) -> bool:
    """Whether this viewer reads every collection that was open when the act was stored."""
    return view.collections.keys() >= set(act.collections)


def discreet(view: View, act: Act) -> Act:
    if all_open(view, act):
        return act
    hide = view.remember(discreet, lambda: lru_cache(1024)(lambda one: _constraint(view, one)))
    return replace(act, add=tuple(map(hide, act.add)))


def _constraint(view: View, constraint: Constraint) -> Constraint:
    typed, literal = bool(constraint.typed), constraint.literal
    shown = _pruned(view, constraint.tree, typed)
    # An issue's name depends on who looks, so a stored one will not do.
    named_elsewhere = any(isinstance(part, tree.Member) for part in leaves(shown))
    if shown == constraint.tree and not named_elsewhere:
        return constraint
    literal = literal and reading(_pruned(view, stored_tree(literal), typed))
    return replace(constraint, query=reading(shown), label="", literal=literal)


def _pruned(view: View, node: Node, typed: bool) -> Node:
    match node:
        case tree.Or(operands):
            parts = [part for one in operands if (part := _pruned(view, one, typed)) != GONE]
            return tree.any_of(*parts) if parts else GONE
        case tree.And(operands) | tree.Quorum(_, operands):
            parts = [_pruned(view, one, typed) for one in operands]
            is_empty = GONE in parts and isinstance(node, tree.And)
            return GONE if is_empty else replace(node, operands=tuple(parts))
        case tree.Not(include, exclude):
            include, exclude = _pruned(view, include, typed), _pruned(view, exclude, typed)
            return include if GONE in (include, exclude) else tree.Not(include, exclude)
        case tree.Descriptor(term):
            return node if view.find_concepts(term) else GONE
    own = (tree.Dates, tree.Phrase) if typed else (tree.Dates,)
    is_own = all(isinstance(part, own) for part in leaves(node))
    return node if is_own or view.count(node) else GONE
