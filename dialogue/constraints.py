"""Makes constraints from typed queries and from clicks, and says them in words."""

import base64
from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from dialogue.context import Constraint, stored_tree
from legalsearch.citations.opinions import Role
from legalsearch.citations.typed import named_outright
from legalsearch.errors import UserError
from legalsearch.index.cards import card
from legalsearch.index.view import View
from legalsearch.query import tree
from legalsearch.query.parser import parse
from legalsearch.query.reading import reading
from legalsearch.query.tree import Node
from legalsearch.query.walk import replace_descriptors
from legalsearch.related.issues import issue_label

_LONGEST_LABEL = 200


def typed(view: View, text: str) -> Constraint | None:
    """The text's literal reading; None if it asks for nothing."""
    parsed = parse(text).tree
    if isinstance(parsed, tree.Everything):
        return None
    query = reading(_with_named(view, pinned(view, parsed), text))
    if isinstance(parsed, tree.Descriptor | tree.Member | tree.Attribute):
        return Constraint(query)
    return Constraint(query, typed=text.strip())


def _with_named(view: View, node: Node, text: str) -> Node:
    """A document need not contain the name that it was asked for by, such as its CELEX number."""
    named = [_just(view, row) for row in named_outright(view, text)]
    if not named or not view.count(tree.Not(tree.any_of(*named), node)):
        return node
    return tree.any_of(node, *named)


def _just(view: View, row: int) -> Node:
    document = card(view, row)
    by_id = tree.Member("id", document.id)
    if view.count(by_id) == 1:
        return by_id
    return tree.And((by_id, tree.Attribute("collection", document.collection.name)))


def pinned(view: View, node: Node) -> Node:
    """With each descriptor named by number."""

    def by_number(descriptor: tree.Descriptor) -> Node:
        numbers = view.require_concepts(descriptor.term)
        pins = [replace(descriptor, term=f"@{number}") for number in numbers]
        return tree.any_of(*pins) if pins else descriptor

    return replace_descriptors(node, by_number)


def choice_of(query: str, label: str = "") -> str:
    text = f"{query}\n{label}" if label else query
    return base64.urlsafe_b64encode(text.encode()).rstrip(b"=").decode()


def chosen(choice: str, excluded: bool = False) -> Constraint:
    try:
        text = base64.b64decode(choice + "=" * (-len(choice) % 4), b"-_", validate=True).decode()
        query, _newline, label = text.partition("\n")
        if not query.strip() or "\0" in text:
            raise ValueError(choice)
        stored_tree(query)
    except (ValueError, UserError):
        message = _("“%(choice)s” is not a choice that a search has offered.")
        raise UserError(message % {"choice": choice[:60]}) from None
    return Constraint(query, label[:_LONGEST_LABEL], excluded)


def gathered(view: View, choices: Sequence[str]) -> Constraint:
    """One constraint for the documents in any of the groups."""
    groups = [chosen(choice) for choice in dict.fromkeys(choices)]
    if len(groups) == 1:
        return groups[0]
    query = reading(tree.any_of(*(group.tree for group in groups)))
    if any(group.label for group in groups):
        return Constraint(query, _either([describe(view, group) for group in groups]))
    return Constraint(query)


def describe(view: View, constraint: Constraint) -> str:
    words = constraint.label or constraint.typed or name_of(view, constraint.tree)
    return _("not %(words)s") % {"words": words} if constraint.excluded else words


def name_of(view: View, node: Node) -> str:
    match node:
        case tree.Descriptor(term):
            labels = [concept_label(view, number) for number in view.find_concepts(term)]
            return labels[0] if labels else _("a term that is no longer available")
        case tree.Attribute(_name, value):
            return capitalised(value)
        case tree.Dates(first, last) if first and last and _whole_years(node):
            return str(first.year) if first.year == last.year else f"{first.year}–{last.year}"
        case tree.Dates(first, None) if first and _whole_years(node):
            return _("since %(year)d") % {"year": first.year}
        case tree.Dates(None, last) if last and _whole_years(node):
            return _("until %(year)d") % {"year": last.year}
        case tree.Member("cites", key) if key[1:].isdecimal() and view.can_read(int(key[1:])):
            cited = card(view, int(key[1:]))
            return _("citing %(document)s") % {"document": cited.citation or cited.heading}
        case tree.Member("issue", key):
            return issue_label(view, key) or _("an issue that is no longer available")
        case tree.Member("opinion", key):
            return _("Opinion of the court") if key == "court" else str(Role(key).label)
        case tree.Or(operands):
            return _either([name_of(view, operand) for operand in operands])
    return readable(view, node)


def readable(view: View, node: Node) -> str:
    """The reading, with each concept by its label unless another concept shares that."""

    def by_label(descriptor: tree.Descriptor) -> Node:
        numbers = view.find_concepts(descriptor.term) if descriptor.term.startswith("@") else []
        if not numbers:
            return descriptor
        term = view.atlas.terms[numbers[0]]
        names = (term.label(get_language()), term.notation, term.uri)
        name = next((one for one in names if one and view.find_concepts(one) == numbers), None)
        return replace(descriptor, term=name) if name else descriptor

    return reading(replace_descriptors(node, by_label))


def concept_label(view: View, number: int) -> str:
    return view.atlas.terms[number].label(get_language())


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _either(names: list[str]) -> str:
    return f" {_('or')} ".join(names)


def _whole_years(dates: tree.Dates) -> bool:
    first, last = dates.first, dates.last
    return (not first or (first.month, first.day) == (1, 1)) and (
        not last or (last.month, last.day) == (12, 31)
    )
