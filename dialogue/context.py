"""The constraints in force, and the acts that change them. Both are plain values."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from enum import StrEnum
from functools import lru_cache
from typing import Any, Self

from django.utils.functional import cached_property

from legalsearch.query import tree
from legalsearch.query.parser import parse
from legalsearch.query.tree import Node
from legalsearch.query.walk import replace_descriptors


@lru_cache(maxsize=2048)
def stored_tree(query: str) -> Node:
    return parse(query, trusted=True).tree


class Kind(StrEnum):
    """What an utterance was taken to do."""

    NEW = "new"
    REFINE = "refine"
    RESTRICT = "restrict"
    PICK = "pick"
    EXCLUDE = "exclude"
    REPLACE = "replace"
    REMOVE = "remove"
    WIDEN = "widen"
    BACK = "back"
    RETURN = "return"
    ACCEPT = "accept"
    DECLINE = "decline"
    OPEN = "open"
    SORT = "sort"
    MORE = "more"
    WHY = "why"
    HELP = "help"
    CHAT = "chat"


@dataclass(frozen=True)
class Constraint:
    """`query` is printed query text with concepts by number, so it outlives renames and merges."""

    query: str
    label: str = ""  # when the query itself cannot supply one
    excluded: bool = False
    typed: str = ""  # the words that it was read from, unless it was clicked
    literal: str = ""  # the query before expansion, if it was expanded
    aside: str = field(default="", compare=False)  # talk around the words, not searched for

    @property
    def tree(self) -> Node:
        return stored_tree(self.query)


@dataclass(frozen=True)
class Context:
    constraints: tuple[Constraint, ...] = ()
    disjoint: bool = False
    by_people: bool = False  # leaves out the descriptors that the classifier assigned

    @cached_property
    def tree(self) -> Node:
        whole = tree.all_of(*(one.tree for one in self.constraints if not one.excluded))
        for constraint in self.constraints:
            if constraint.excluded:
                whole = tree.Not(whole, constraint.tree)
        return self.restricted(whole)

    def restricted(self, node: Node) -> Node:
        if not self.by_people:
            return node
        return replace_descriptors(node, lambda one: replace(one, by_people=True))

    @property
    def last_typed(self) -> int | None:
        """The place of the newest constraint that asks for typed words."""
        places = [at for at, one in enumerate(self.constraints) if one.typed and not one.excluded]
        return places[-1] if places else None

    def after(self, act: "Act") -> "Context":
        kept = () if act.fresh else self.constraints
        kept = tuple(one for place, one in enumerate(kept) if place not in act.drop)
        return Context(
            tuple(dict.fromkeys(kept + act.add)),
            self.disjoint if act.disjoint is None else act.disjoint,
            self.by_people if act.by_people is None else act.by_people,
        )


@dataclass(frozen=True)
class Act:
    """What a researcher did, with "yes" and "the second one" already worked out."""

    add: tuple[Constraint, ...] = ()
    drop: tuple[int, ...] = ()  # places among the parent step's constraints
    fresh: bool = False  # opens a new topic
    disjoint: bool | None = None
    by_people: bool | None = None
    said: str = ""
    kind: str = ""  # a `Kind`, if it was said and not clicked
    guessed: bool = False  # between refining and a new topic, so the other is on offer
    collections: list[int] = field(default_factory=list, compare=False)  # open when it was stored

    def as_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        added = tuple(Constraint(**one) for one in stored["add"])
        return cls(**{**stored, "add": added, "drop": tuple(stored["drop"])})
