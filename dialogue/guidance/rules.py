"""Which domain rules a set of hits calls for, and the columns that they make."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
from django.db.models import Q

from dialogue.columns import Column, Group, counted_column
from dialogue.context import Context
from dialogue.guidance.models import Option, Profile, Rule, spoken
from legalsearch.errors import UserError
from legalsearch.index.engines.base import Hits
from legalsearch.index.view import View
from legalsearch.query import tree
from legalsearch.query.parser import parse
from legalsearch.query.tree import Node
from legalsearch.query.walk import leaves, replace_descriptors

# A set is about a concept that its query names, or that this share of its documents bear.
_ABOUT = 0.5
_SAMPLE = 256
_MOST_QUESTIONS = 3


@dataclass
class Question:
    text: str
    column: Column

    @property
    def concepts(self) -> list[int]:
        """Those that an option offers by themselves, which Subject need not offer again."""
        trees = (group.tree for group in self.column.groups)
        return [int(one.term[1:]) for one in trees if isinstance(one, tree.Descriptor)]


def questions(view: View, context: Context, hits: Hits, profile: Profile) -> list[Question]:
    """Those that still tell the hits apart."""
    if not context.constraints or hits.total < 2:
        return []
    chosen = _applicable(view, context, hits, profile)
    by_rule = defaultdict(list)
    for option in Option.objects.filter(rule__in=chosen).select_related("rule") if chosen else ():
        by_rule[option.rule].append(option)
    asked = (ask(view, context, hits, rule, options) for rule, options in by_rule.items())
    return [one for one in asked if _is_open(one.column, hits.total)][:_MOST_QUESTIONS]


def ask(
    view: View, context: Context, hits: Hits, rule: Rule, options: Iterable[Option]
) -> Question:
    groups = [
        Group(str(option), 0, context.restricted(node), own_label=True)
        for option in options
        if (node := tree_of(view, option))
    ]
    title = spoken(rule.heading, rule.heading_pt)
    try:
        return Question(str(rule), counted_column(rule.heading, title, groups, hits))
    except UserError:  # A wildcard may outgrow its limit; that is not the researcher's fault.
        return Question(str(rule), Column(rule.heading, title, [], hits.total))


def tree_of(view: View, option: Option) -> Node | None:
    """With its concepts by number; None if the thesaurus lacks one of them."""

    def pinned(descriptor: tree.Descriptor) -> Node:
        numbers = concepts_called(view, descriptor.term)
        if not numbers:
            raise LookupError(descriptor.term)
        return tree.any_of(*(replace(descriptor, term=f"@{number}") for number in numbers))

    def read() -> Node | None:
        try:
            return replace_descriptors(parse(option.query).tree, pinned)
        except LookupError:
            return None

    return view.remember((tree_of, option.query), read)


def concepts_called(view: View, name: str) -> list[int]:
    return view.remember((concepts_called, name), lambda: view.find_concepts(name))


def _applicable(view: View, context: Context, hits: Hits, profile: Profile) -> list[int]:
    """Under each heading the rule on the narrowest concept wins, then one for this very profile."""
    rules = Rule.objects.filter(Q(profiles=None) | Q(profiles=profile))
    found = leaves(context.tree, positive_only=True)
    named = [one.term for one in found if isinstance(one, tree.Descriptor)]
    asked = {
        above
        for term in named
        for number in view.find_concepts(term)
        for above in view.atlas.ancestors(number)
    }
    sample, tagging = hits.sample(_SAMPLE), view.snapshot.tagging()
    ranked = defaultdict(list)
    for pk, name, heading, own in rules.values_list("pk", "concept", "heading", "profiles"):
        for number in concepts_called(view, name):
            if number in asked or _share(sample, tagging.rows_of(number)) >= _ABOUT:
                depth = len(view.atlas.ancestors(number))
                ranked[heading.casefold()].append((depth, own is not None, pk))
    return [max(rivals)[-1] for rivals in ranked.values()]


def _share(sample: np.ndarray, rows: np.ndarray) -> float:
    if not len(rows):
        return 0
    return float(np.mean(rows.take(rows.searchsorted(sample), mode="clip") == sample))


def _is_open(column: Column, total: int) -> bool:
    return len(column.groups) > 1 and all(group.count < total for group in column.groups)
