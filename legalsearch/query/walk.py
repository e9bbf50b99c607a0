"""Ways through a query tree."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from legalsearch.query.tree import (
    And,
    AtLeast,
    Descriptor,
    Field,
    Near,
    Node,
    Not,
    Or,
    Quorum,
    Window,
)


def children(node: Node) -> tuple[Node, ...]:
    match node:
        case And() | Or() | Quorum() | Window():
            return node.operands
        case Near():
            return node.left, node.right
        case Not():
            return node.include, node.exclude
        case Field() | AtLeast():
            return (node.operand,)
    return ()


def leaves(tree: Node, positive_only: bool = False) -> Iterator[Node]:
    """From left to right. `positive_only` leaves out what stands after NOT or `NOT /n`."""
    pending = [tree]
    while pending:
        node = pending.pop()
        below = children(node)
        if positive_only and (isinstance(node, Not) or (isinstance(node, Near) and node.negated)):
            below = below[:1]
        if below:
            pending += reversed(below)
        else:
            yield node


def replace_descriptors(tree: Node, replacement: Callable[[Descriptor], Node]) -> Node:
    match tree:
        case Descriptor():
            return replacement(tree)
        case And() | Or() | Quorum():
            operands = tuple(replace_descriptors(each, replacement) for each in tree.operands)
            return replace(tree, operands=operands)
        case Not():
            return Not(*(replace_descriptors(each, replacement) for each in children(tree)))
        case Field():
            return Field(tree.name, replace_descriptors(tree.operand, replacement))
    return tree
