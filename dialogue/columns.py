"""Scatters a set of hits into columns of groups. Each group is a query, counted exactly."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from functools import lru_cache

from django.utils.functional import cached_property
from django.utils.translation import get_language, gettext_noop
from django.utils.translation import gettext as _

from clustering.groups import (
    STRICTLY_DISJOINT,
    Goal,
    Incidence,
    Merits,
    Spread,
    choose_groups,
    spread_of,
)
from dialogue.constraints import capitalised, choice_of, name_of
from dialogue.context import Context
from dialogue.merits import merits_by_column
from legalsearch.index.engines.base import Hits
from legalsearch.index.view import View
from legalsearch.query import tree
from legalsearch.query.reading import reading
from legalsearch.query.tree import Node, none_of
from legalsearch.query.walk import leaves
from legalsearch.text.folding import label_key
from legalsearch.thesaurus.languages import in_language

SUBJECT = gettext_noop("Subject")
THEMES = gettext_noop("Themes")
SUBJECT_GOAL = Goal()
# Labels are chosen on this many hits at most. Counts are always of all.
SAMPLE_SIZE = 2048

_RULE_GOAL = Goal(8, overlap_cost=0.3, largest_share=0.9, broader_worth=0.03, revisions=0)
_ATTRIBUTES = {
    "type": gettext_noop("Type"),
    "folder": gettext_noop("Folder"),
    "source": gettext_noop("Source"),
}
_FEWEST_FOR_THEMES = 8
_MOST_VALUES = 10
_MOST_PERIODS = 7
_KEPT = 1 << 14  # The same concepts name groups turn after turn.


@dataclass(slots=True)
class Group:
    label: str
    count: int
    tree: Node
    own_label: bool = False  # The tree cannot supply the label, so the choice carries it.
    terms: tuple[str, ...] = ()

    @property
    def choice(self) -> str:
        return choice_of(reading(self.tree), self.label) if self.own_label else _choice(self.tree)


@dataclass
class Column:
    name: str  # the same in every language
    title: str
    groups: list[Group]
    others: int
    years: dict[int, int] = field(default_factory=dict)
    rest: str = ""  # a better name than "Other"

    @cached_property
    def other(self) -> Group:
        label = self.rest or _("Other (%(column)s)") % {"column": self.title.lower()}
        return Group(label, self.others, none_of([group.tree for group in self.groups]), True)


@lru_cache(_KEPT)
def _choice(node: Node) -> str:
    return choice_of(reading(node))


@lru_cache(_KEPT)
def _descriptor(number: int, by_people: bool) -> Node:
    return tree.Descriptor(f"@{number}", by_people=by_people)


def counted_column(name: str, title: str, groups: list[Group], hits: Hits) -> Column:
    """A column of whichever of these groups hold any of the hits, with their counts filled in."""
    *counts, others = hits.divide([group.tree for group in groups])
    for group, count in zip(groups, counts, strict=True):
        group.count = count
    return Column(name, title, [group for group in groups if group.count], others)


class Scatter:
    def __init__(self, view: View, context: Context, hits: Hits, taken: Iterable[int] = ()) -> None:
        """`taken` are concepts that another column offers already."""
        self._taken = list(taken)
        self._view = view
        self._context = context
        self._hits = hits
        self._sample = hits.sample(SAMPLE_SIZE)

    def columns(self) -> list[Column]:
        """Subject, then each other column that divides the set."""
        subjects = self.subjects()
        mostly_left_over = 2 * subjects.others > self._hits.total >= _FEWEST_FOR_THEMES
        others = [*([self._themes()] if mostly_left_over else []), *self._others()]
        return [subjects, *filter(_divides, others)]

    def subjects(self, goal: Goal = SUBJECT_GOAL) -> Column:
        merits = merits_by_column(self._view)[0]
        goal = goal._replace(most_groups=min(goal.most_groups, max(self._hits.total // 2, 2)))
        column = self._concepts(SUBJECT, _(SUBJECT), merits, goal)
        if len(column.groups) < 2:
            column = self._concepts(SUBJECT, _(SUBJECT), merits, goal._replace(largest_share=0.999))
        if len(column.groups) < 2:
            return Column(SUBJECT, _(SUBJECT), [], self._hits.total)
        return column

    def _others(self) -> Iterator[Column]:
        if self._hits.total < 2:
            return
        by_rule = merits_by_column(self._view)[1:]
        for (names, _concepts), merits in zip(self._view.atlas.column_rules, by_rule, strict=True):
            title = in_language(names, get_language())
            yield self._concepts(in_language(names, "en"), title, merits, _RULE_GOAL)
        for attribute, name in _ATTRIBUTES.items():
            if attribute in self._view.varying_attributes:
                yield self._values(attribute, name)
        yield self._periods()
        if len(self._view.collections) > 1:
            yield self._values("collection", gettext_noop("Collection"))

    def _concepts(self, name: str, title: str, merits: Merits, goal: Goal) -> Column:
        view, context = self._view, self._context
        if context.disjoint:
            goal = goal._replace(overlap_cost=STRICTLY_DISJOINT)
        language, terms, barred = get_language(), view.atlas.terms, self._taken
        while True:
            merits = _barring(merits, barred)
            chosen = choose_groups(self._spread, merits, goal)
            labels = {number: terms[number].label(language) for number in chosen.labels.tolist()}
            barred = [number for number, label in labels.items() if self._repeats_query(label)]
            if not barred:
                break
        groups = [
            Group(label, count, _descriptor(number, context.by_people))
            for (number, label), count in zip(labels.items(), chosen.sizes.tolist(), strict=True)
        ]
        if len(self._sample) == self._hits.total or not groups:
            column = Column(name, title, groups, self._hits.total - chosen.covered)
        else:
            column = counted_column(name, title, groups, self._hits)
            if context.disjoint and sum(g.count for g in groups) + column.others > self._hits.total:
                column = counted_column(name, title, _set_apart(groups), self._hits)
        column.groups.sort(key=lambda group: (-group.count, group.label))
        return column

    @cached_property
    def _spread(self) -> Spread:
        tagging = self._view.snapshot.tagging(by_people=self._context.by_people)
        incidence = Incidence(tagging.bounds, tagging.concepts, tagging.assigned)
        return spread_of(incidence, self._sample, tagging.size)

    def _themes(self) -> Column:
        from legalsearch.taxonomy import themes

        phrases = (leaf for leaf in leaves(self._context.tree) if isinstance(leaf, tree.Phrase))
        asked = frozenset(word for phrase in phrases for word in phrase.words)
        found = themes.themes(self._view, self._hits.sample(themes.SAMPLE_SIZE), asked)
        groups = [Group(one.label, 0, one.tree, True, tuple(one.terms)) for one in found]
        if self._context.disjoint:
            groups = _set_apart(groups)
        column = counted_column(THEMES, _(THEMES), groups, self._hits)
        telling = [group for group in column.groups if 1 < group.count < self._hits.total]
        if len(telling) < len(column.groups):
            column = counted_column(THEMES, _(THEMES), telling, self._hits)
        column.groups.sort(key=lambda group: (-group.count, group.label))
        return column

    def _repeats_query(self, label: str) -> bool:
        return bool(self._asked) and _singular_key(label) in self._asked

    @cached_property
    def _asked(self) -> set[str]:
        return {_singular_key(one.typed) for one in self._context.constraints if one.typed}

    def _values(self, attribute: str, name: str) -> Column:
        tally = self._hits.tally(attribute)
        counts: Counter[str] = Counter()
        spellings: dict[str, str] = {}
        for code, count in tally.items():
            if attribute == "collection":
                value = self._view.collections[code].name
            else:
                value = self._view.arrays.values[code]
            if value:
                counts[spellings.setdefault(value.casefold(), value)] += count
        largest = sorted(counts.items(), key=lambda item: (-item[1], item[0]))[:_MOST_VALUES]
        groups = [
            Group(capitalised(value), count, tree.Attribute(attribute, value))
            for value, count in largest
        ]
        return Column(name, _(name), groups, self._hits.total - sum(dict(largest).values()))

    def _periods(self) -> Column:
        years = self._hits.tally("year")
        undated = years.pop(0, 0)
        counts: Counter[int] = Counter()
        for width in (1, 5, 10, 25, 100, 1000, 10_000):
            if len({year // width for year in years}) <= _MOST_PERIODS:
                break
        for year, count in years.items():
            counts[year - year % width] += count
        groups = []
        for start, count in sorted(counts.items(), reverse=True):
            first, last = max(start, min(years)), min(start + width - 1, max(years))
            period = tree.Dates(date(first, 1, 1), date(last, 12, 31))
            groups.append(Group(name_of(self._view, period), count, period))
        name = gettext_noop("Period")
        return Column(name, _(name), groups, undated, years, _("Undated"))


def _barring(merits: Merits, concepts: list[int]) -> Merits:
    if concepts:
        merits = merits._replace(allowed=merits.allowed.copy())
        merits.allowed[concepts] = False
    return merits


def _divides(column: Column) -> bool:
    return len(column.groups) > 1 or (len(column.groups) == 1 and column.others > 0)


def _set_apart(groups: list[Group]) -> list[Group]:
    """Makes groups disjoint: a document stays only in the first that holds it."""
    trees = [group.tree for group in groups]
    return groups[:1] + [
        replace(group, tree=tree.Not(group.tree, tree.any_of(*trees[:place])), own_label=True)
        for place, group in enumerate(groups[1:], 1)
    ]


@lru_cache(_KEPT)
def _singular_key(label: str) -> str:
    return label_key(label).removesuffix("s")
