"""A query as a tree of plain values. It knows no engine and no database."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from enum import IntEnum

TEXT_FIELDS = ("title", "text", "headnote", "citation", "docket", "source", "type")
DEFAULT_FIELDS = TEXT_FIELDS[:5]


class Unit(IntEnum):
    WORD = 0
    SENTENCE = 1
    PARAGRAPH = 2


@dataclass(frozen=True, slots=True)
class Everything:
    pass


@dataclass(frozen=True, slots=True)
class Phrase:
    """Folded words in order; one word is a phrase of one. A word may hold `!`, `*`, `?` or `-`."""

    words: tuple[str, ...]
    exact: bool = False  # `#`: only the form typed


@dataclass(frozen=True, slots=True)
class Near:
    left: "Node"
    right: "Node"
    unit: Unit
    distance: int = 0  # for Unit.WORD only
    ordered: bool = False
    negated: bool = False


@dataclass(frozen=True, slots=True)
class Window:
    """`"a b c"~n`: three or more words in any order, the outer two at most `width` apart."""

    operands: tuple[Phrase, ...]
    width: int


@dataclass(frozen=True, slots=True)
class AtLeast:
    """`atleastN(x)`: so many occurrences in one field."""

    count: int
    operand: "Node"


@dataclass(frozen=True, slots=True)
class And:
    operands: tuple["Node", ...]


@dataclass(frozen=True, slots=True)
class Or:
    operands: tuple["Node", ...]


@dataclass(frozen=True, slots=True)
class Quorum:
    """`anyN(a b c)`: at least so many of the operands."""

    count: int
    operands: tuple["Node", ...]


@dataclass(frozen=True, slots=True)
class Not:
    include: "Node"
    exclude: "Node"


@dataclass(frozen=True, slots=True)
class Field:
    name: str  # one of TEXT_FIELDS
    operand: "Node"


@dataclass(frozen=True, slots=True)
class Descriptor:
    """`term` is a label, a notation, a URI, or `@` and a concept's number."""

    term: str
    narrower: bool = True
    by_people: bool = False  # `indexed(...)`: leaves out what the classifier assigned


@dataclass(frozen=True, slots=True)
class Dates:
    """Both ends are included; None leaves one open. Undated documents never match."""

    first: date | None
    last: date | None


@dataclass(frozen=True, slots=True)
class Attribute:
    """A whole value, letter case aside: `type(=Regulation)`, `collection(eurlex)`, `lang(pt)`."""

    name: str  # type, source, folder, language or collection
    value: str


@dataclass(frozen=True, slots=True)
class Member:
    """Documents that another part of the library lists: `cites(@12)`, `issue(@3)`, `id(x)`."""

    kind: str
    key: str


Node = (
    Everything
    | Phrase
    | Near
    | Window
    | AtLeast
    | And
    | Or
    | Quorum
    | Not
    | Field
    | Descriptor
    | Dates
    | Attribute
    | Member
)


def all_of(*operands: Node) -> Node:
    kept = tuple(operand for operand in operands if not isinstance(operand, Everything))
    if not kept:
        return Everything()
    return kept[0] if len(kept) == 1 else And(kept)


def none_of(trees: Sequence[Node]) -> Node:
    return Not(Everything(), any_of(*trees)) if trees else Everything()


def any_of(first: Node, *others: Node) -> Node:
    return Or((first, *others)) if others else first


def concept(number: int) -> Descriptor:
    """A concept named by its number, which a rename or a merge does not disturb."""
    return Descriptor(f"@{number}")
