"""Limits of time, type and opinion, and how a line names them: "only directives since 2005"."""

from collections.abc import Iterable
from datetime import date
from itertools import groupby

import numpy as np
from django.utils import timezone
from django.utils.translation import get_language_info
from django.utils.translation import gettext as _

from dialogue.context import Constraint, Context
from dialogue.understanding import cues, portuguese
from dialogue.understanding.line import Line
from legalsearch.errors import UserError
from legalsearch.index.engines.base import Order
from legalsearch.index.view import View
from legalsearch.query import tree
from legalsearch.query.reading import reading
from legalsearch.query.tree import Node
from legalsearch.query.walk import leaves
from legalsearch.text.folding import label_key
from legalsearch.text.forms import forms

PERIODS = ("between", "since", "after", "before", "until", "during", "lately")
OPINIONS = ("dissent", "concurrence", "court")
_ORDERS: tuple[Order, ...] = ("newest", "oldest")

Years = tuple[int | None, int | None]


def kind_of(node: Node) -> str:
    """What the query limits, if it does nothing else: "date", "opinion", "type", "source", …"""

    def kind(leaf: Node) -> str:
        match leaf:
            case tree.Dates():
                return "date"
            case tree.Attribute(name, _) | tree.Member("opinion" as name, _):
                return name
        return ""

    kinds = set(map(kind, leaves(node)))
    return kinds.pop() if len(kinds) == 1 else ""


def as_constraints(nodes: Iterable[Node]) -> tuple[Constraint, ...]:
    """Limits of one kind are alternatives."""
    either = (tree.any_of(*group) for _kind, group in groupby(nodes, kind_of))
    return tuple(Constraint(reading(one), _label(one)) for one in either)


def places_of(context: Context, *kinds: str) -> tuple[int, ...]:
    held = enumerate(context.constraints)
    return tuple(at for at, one in held if not one.excluded and kind_of(one.tree) in kinds)


def superseded(context: Context, limits: tuple[Constraint, ...]) -> tuple[int, ...]:
    """A new limit takes the place of the old ones of its kind."""
    return tuple(
        at
        for at, old in enumerate(context.constraints)
        for new in limits
        if kind_of(old.tree) == kind_of(new.tree) and not _make_a_period(old.tree, new.tree)
    )


def without_period(line: Line) -> tuple[Line, list[tree.Dates]]:
    first = last = None
    while line.numbers and (spans := line.spans(*PERIODS)):
        cue, start, end, _words = spans[0]
        since, until = _years(cue, line[start:end])
        start -= line[:start].closing("dated")
        if not (since and until) and (negation := _negation(line[:start])) is not None:
            # "Nothing before 2003" is "since 2003".
            start, since, until = negation, until and until + 1, since and since - 1
        first, last = since or first, until or last
        rest = line[:start] + line[end:]
        line = line.standing_in(start, end) if rest.is_everyday else rest
    if first and last and first > last:
        message = _("That period ends in %(last)d, before it begins in %(first)d.")
        raise UserError(message % {"first": first, "last": last})
    return line, period(first, last) if first or last else []


def period(first: int | None, last: int | None) -> list[tree.Dates]:
    return [tree.Dates(date(first, 1, 1) if first else None, date(last, 12, 31) if last else None)]


def without_order(view: View, line: Line) -> tuple[Line, Order | None]:
    """ "Milk, newest first" and "the latest cases on milk", but not "latest technology"."""
    listed = {*cues.word_class("doc", "law", "about"), *type_words(view)}
    for order in _ORDERS:
        if 0 < (length := line.closing(f"… {order}")) < len(line):
            return line[:-length], order
        for span in line.spans(f"{order} …"):
            before, after = line[: span.start], line[span.end :]
            if before.is_everyday and listed.intersection(after.keys[:1]):
                return before + after, order
    return line, None


def without_opinions(line: Line, following: bool) -> tuple[Line, list[tree.Member]]:
    """Excluding the word "dissent" would lose every majority opinion that answers one."""
    opinions: list[tree.Member] = []
    while spans := line.spans(*OPINIONS):
        cue, start, end, _words = spans[0]
        before = line[:start]
        if not before.is_everyday or before.closing("lead-in") or not (following or line[end:]):
            break
        opinions.append(tree.Member("opinion", cue))
        line = line.standing_in(start, end)
    return line, opinions


def without_types(view: View, line: Line, at_the_end: bool) -> tuple[Line, dict[str, str]]:
    """Gives each type that heads the line, with the word that named it.

    With `at_the_end`, also one that closes the line in the plural: "wine regulations".
    """
    known, types = type_words(view), {}
    for at, word in enumerate(line.words):
        if word.key not in known or not line.stands_apart(at, at + 1):
            continue
        after = line[at + 1 : at + 2]
        is_named = after.keys == ["of"] or after.numbers or not after.is_everyday
        heads = line[:at].is_everyday and (word.pause or not is_named)
        if heads or (at_the_end and not after and word.key.endswith("s")):
            types[known[word.key]] = word.key
            line = line.standing_in(at, at + 1)
    return line, types


def type_words(view: View) -> dict[str, str]:
    """Each type that tells some visible documents from others, under every word for it."""

    def find() -> dict[str, str]:
        values = {label_key(value): value for value in visible_values(view, "type")}
        translated = {word: values[en] for word, en in portuguese.TYPES.items() if en in values}
        return {
            form: value
            for word, value in (translated | values).items()
            for language in cues.PHRASEBOOKS
            for form in forms(word, language)
            if len(values) > 1
        }

    return view.remember(type_words, find)


def visible_values(view: View, attribute: str) -> list[str]:
    def find() -> list[str]:
        codes = np.unique(view.arrays.attributes[attribute][view.visible]).tolist()
        return [view.arrays.values[code] for code in codes]

    return view.remember((visible_values, attribute), find)


def _label(node: Node) -> str:
    if isinstance(node, tree.Attribute) and node.name == "language":
        return str(get_language_info(node.value)["name_translated"])
    return ""


def _make_a_period(one: Node, other: Node) -> bool:
    """As "since 2005" and "before 2010" do."""
    if not isinstance(one, tree.Dates) or not isinstance(other, tree.Dates):
        return False
    return any(
        since.first and until.last and since.first <= until.last and not (since.last or until.first)
        for since, until in [(one, other), (other, one)]
    )


def _negation(line: Line) -> int | None:
    """Where "nothing" or "leave out anything from" begins, if the line ends with it."""
    for span in line.spans("exclude", "no"):
        rest = line[span.end :]
        is_idle = (w.is_grammar or w.key in cues.word_class("doc") for w in rest.words)
        if all(is_idle) and not any(word.pause for word in line.words[span.start :]):
            return span.start
    return None


def _years(cue: str, said: Line) -> Years:
    numbers = [number for number in said.numbers if number > 0]
    is_decade = bool(said.spans("decade"))
    if cue == "lately":
        return timezone.now().year - (numbers[0] if numbers else 10 if is_decade else 1), None
    year = numbers[0] if numbers else 0
    match cue:
        case "between":
            ends = numbers if len(numbers) > 1 else [year, int(said.words[-1].folded[-4:])]
            return min(ends), max(ends)
        case "since" | "after":
            return year + (cue == "after"), None
        case "until" | "before":
            return None, year - (cue == "before")
    if year < 1000:
        year += 2000 if year < 30 else 1900
    return year, year + 9 * is_decade
