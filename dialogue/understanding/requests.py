"""What a line asks for: a subject, limits, and the cues that say what to do with them."""

from dataclasses import dataclass, replace

from dialogue.context import Constraint
from dialogue.understanding import cues, limits, origins
from dialogue.understanding.talk import parted
from dialogue.understanding.words import PARAGRAPH, Line
from legalsearch.index.view import View
from legalsearch.query import tree


@dataclass(frozen=True)
class Request:
    words: Line
    cues: frozenset[str]
    limits: tuple[Constraint, ...] = ()  # one of each kind
    aside: str = ""
    vague_type: bool = False  # the first limit may mean any documents: "decisions on abortion"
    unwanted: "Request | None" = None  # what follows "but not"

    def __bool__(self) -> bool:
        return bool(self.words or self.limits)

    @property
    def is_whole(self) -> bool:
        """Unlike a fragment such as "in a river", it could open a conversation."""
        return self.says("request", "documents", "lead-in", "course", "now")

    def says(self, *names: str) -> bool:
        return not self.cues.isdisjoint(names)


def request_in(view: View, line: Line, following: bool, loosely: bool = True) -> Request:
    """`following` says that there is a set to act on; with `loosely`, a type may come last."""
    is_whole = len(line) >= PARAGRAPH or (following and line.opening("exclude"))
    sides = None if is_whole else line.split("but not")
    if not sides:
        return _request(view, line, following, loosely)
    wanted, unwanted = _request(view, sides[0], following, loosely), _request(view, sides[1])
    aside = f"{wanted.aside} {unwanted.aside}".strip()
    return replace(wanted, aside=aside, unwanted=unwanted or None)


def _request(view: View, line: Line, following: bool = False, loosely: bool = True) -> Request:
    if len(line) >= PARAGRAPH:
        found = parted(view, line, following)
        return Request(found.subject, found.cues)
    line, period = limits.without_period(line)
    line, opinions = limits.without_opinions(line, following)
    line, types = limits.without_types(view, line, at_the_end=loosely)
    line, sources = origins.without_origins(view, line, following)
    found = parted(view, line, following)
    words = found.subject
    if sides := words.split("cases about"):
        words = sides[0] + sides[1]  # "Tax cases about gifts."
    if words.keys == ["<year>"] and not period and (following or types or found.cues):
        words, period = words[:0], limits.period(words.numbers[0], words.numbers[0])
    if words:  # Naming the only court is talk.
        sources = [one for one in sources if view.count(one) < view.total]
    if words or period or sources or opinions:
        # Beside anything else, "cases" are any documents, even where Case is also a type.
        types = {value: word for value, word in types.items() if word not in cues.word_class("doc")}
    nodes = [*(tree.Attribute("type", value) for value in types), *sources, *opinions, *period]
    vague = bool(types) and cues.word_class("law").issuperset(types.values())
    return Request(words, found.cues, limits.as_constraints(nodes), found.aside, vague)
