"""Prints a tree, fully parenthesised, as a query that finds the same documents."""

from legalsearch.query.fields import written_value
from legalsearch.query.lexer import further_words
from legalsearch.query.tree import (
    And,
    AtLeast,
    Attribute,
    Dates,
    Descriptor,
    Everything,
    Field,
    Member,
    Near,
    Node,
    Not,
    Or,
    Phrase,
    Quorum,
    Unit,
    Window,
)

_EVERYTHING = "everything()"
_NOTHING = f"(NOT {_EVERYTHING})"
_READ_AS_OPERATORS = frozenset({"and", "or", "not", "but"})
_UNITS = {Unit.SENTENCE: "s", Unit.PARAGRAPH: "p"}


def reading(tree: Node) -> str:
    match tree:
        case Phrase():
            bare = len(tree.words) == 1 and tree.words[0] not in _READ_AS_OPERATORS
            return "#" * tree.exact + tree.words[0] if bare else _quoted(tree)
        case Descriptor():
            name = "indexed" if tree.by_people else "descriptor"
            return f"{name}({'' if tree.narrower else '#'}{written_value(name, tree.term)})"
        case And():
            return _joined(" AND ", tree.operands) or _EVERYTHING
        case Or():
            return _joined(" OR ", tree.operands) or _NOTHING
        case Not(Everything()):
            return f"(NOT {reading(tree.exclude)})"
        case Not():
            return f"({reading(tree.include)} NOT {reading(tree.exclude)})"
        case Attribute():
            sign = "" if tree.name in ("language", "collection") else "="
            return f"{tree.name}({sign}{written_value(tree.name, tree.value)})"
        case Dates():
            return f"date:[{tree.first or '*'} TO {tree.last or '*'}]"
        case Near():
            sign = "NOT " * tree.negated + ("+" if tree.ordered else "/")
            reach = _UNITS.get(tree.unit, tree.distance)
            return f"({reading(tree.left)} {sign}{reach} {reading(tree.right)})"
        case Window():
            words = tuple(word for operand in tree.operands for word in operand.words)
            distance = tree.width - further_words(tree.operands)
            return f"{_quoted(Phrase(words, tree.operands[0].exact))}~{distance}"
        case Field():
            return tree.name + _enclosed(tree.operand)
        case AtLeast():
            return f"atleast{tree.count}{_enclosed(tree.operand)}"
        case Quorum():
            return f"any{tree.count}({' '.join(map(_listed, tree.operands))})"
        case Member():
            return f"{tree.kind}({written_value(tree.kind, tree.key)})"
        case Everything():
            return _EVERYTHING


def _quoted(phrase: Phrase) -> str:
    return "#" * phrase.exact + f'"{" ".join(phrase.words)}"'


def _joined(operator: str, operands: tuple[Node, ...]) -> str:
    printed = operator.join(map(reading, operands))
    return f"({printed})" if len(operands) > 1 else printed


def _enclosed(operand: Node) -> str:
    printed = reading(operand)
    return printed if printed.startswith("(") else f"({printed})"


def _listed(operand: Node) -> str:
    """With only a space before it, a bare number could end a citation: `art 5`."""
    if isinstance(operand, Phrase) and operand.words[0][0].isdigit():
        return _quoted(operand)
    return reading(operand)
