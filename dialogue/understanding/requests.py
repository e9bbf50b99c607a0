"""What a line asks for: a subject, limits, and the cues that say what to do with them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from dialogue.context import Constraint
from dialogue.understanding import cues, limits, origins
from dialogue.understanding.line import PARAGRAPH, Line
from dialogue.understanding.talk import parted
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
    if len(line) >= PARAGRAPH:
        found = parted(view, line, following)
        return Request(found.subject, found.cues, aside=found.aside)
    read = partial(_request, view, loosely)
    if both := next(_in_two(read, line, following), None):
        wanted, unwanted = both
        aside = f"{wanted.aside} {unwanted.aside}".strip()
        return replace(wanted, aside=aside, unwanted=unwanted or None)
    return read(line, following)


def _in_two(
    read: Callable[[Line, bool], Request], line: Line, following: bool
) -> Iterator[tuple[Request, Request]]:
    """The ways to part what is wanted from what is not, the surest first."""
    if (sides := line.split("but not")) and ((first := read(sides[0], following)) or not following):
        yield first, read(sides[1], False)
    negations = {span.start for span in line.spans("exclude", "no")}
    for start in sorted(negations.union(line.clauses[1:])):
        first, second = read(line[:start], following), read(line[start:], True)
        if not second or (following and not first):
            continue
        # "Milk, no sugar" has two parts, but "dismissal without notice" is one subject.
        is_break = following and (start in line.clauses or line[:start].closing(*limits.PERIODS))
        is_order = start in line.clauses and line[start:].opening("leave out")
        if second.says("exclude") and (is_break or is_order or not second.words):
            yield first, second
        if is_break and first.says("exclude", "remove") and not _goes_on_listing(first, second):
            yield second, first


def _goes_on_listing(first: Request, second: Request) -> bool:
    """As "no milk, sugar or wine" does, but not "no milk, since 2000" or "no milk, only sugar"."""
    ours, theirs = ({limits.kind_of(c.tree) for c in one.limits} for one in (first, second))
    return bool(second.words or ours & theirs) and not second.says("request", "refine", "instead")


def _request(view: View, loosely: bool, line: Line, following: bool) -> Request:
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
    nodes: list[tree.Node] = [tree.Attribute("type", value) for value in types]
    nodes += [*sources, *opinions, *period]
    vague = bool(types) and cues.word_class("law").issuperset(types.values())
    return Request(words, found.cues, limits.as_constraints(nodes), found.aside, vague)
