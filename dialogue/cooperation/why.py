"""Why a document is among the hits, constraint by constraint."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _

from dialogue.constraints import concept_label, describe, name_of, readable
from dialogue.context import Constraint, Context, stored_tree
from legalsearch.documents.models import Descriptor
from legalsearch.index.cards import card
from legalsearch.index.view import View
from legalsearch.query import tree
from legalsearch.query.tree import Node
from legalsearch.query.walk import leaves

_MOST_PARTS = 200


@dataclass
class Reason:
    constraint: str
    met: bool
    grounds: list[str]

    def __str__(self) -> str:
        return _("“%s”") % self.constraint + f": {'; '.join(self.grounds)}."


def reasons(view: View, context: Context, row: int) -> list[Reason]:
    """The engine is asked about each part, so a reason cannot disagree with the search."""
    found = card(view, row)
    itself = view.match(
        tree.And((tree.Member("id", found.id), tree.Attribute("collection", found.collection.name)))
    )
    explained = []
    for constraint in context.constraints:
        whole = context.restricted(constraint.tree)
        parts = list(dict.fromkeys(_parts(whole)))[:_MOST_PARTS]
        matches, *counts = itself.counts([whole, *parts])
        met = bool(matches) != constraint.excluded
        if not met:
            grounds = [_("it no longer meets this")]
        else:
            held = [part for part, count in zip(parts, counts, strict=True) if count and matches]
            grounds = [one for part in held for one in _grounds(view, constraint, part, row)]
        grounds = list(dict.fromkeys(grounds)) or [_("it is none of those left out")]
        explained.append(Reason(describe(view, constraint), met, grounds))
    return explained


def _parts(node: Node) -> Iterator[Node]:
    match node:
        case tree.And(operands) | tree.Or(operands) | tree.Quorum(_, operands):
            for operand in operands:
                yield from _parts(operand)
        case tree.Not(include):
            yield from _parts(include)
        case tree.Everything():
            pass
        case _:
            yield node


def _grounds(view: View, constraint: Constraint, part: Node, row: int) -> Iterator[str]:
    match part:
        case tree.Phrase(words):
            own = not constraint.literal or part in leaves(stored_tree(constraint.literal))
            text = _("has “%(words)s”") if own else _("has “%(words)s”, added to your words")
            yield text % {"words": " ".join(words)}
        case tree.Descriptor():
            yield from _descriptors(view, part, row)
        case tree.Dates():
            yield _("dated %(date)s") % {"date": card(view, row).written_date}
        case tree.Attribute():
            yield _("filed as “%(value)s”") % {"value": name_of(view, part)}
        case _:
            yield _("matches %(query)s") % {"query": readable(view, part)}


def _descriptors(view: View, wanted: tree.Descriptor, row: int) -> Iterator[str]:
    numbers, (first, end) = view.find_concepts(wanted.term), view.arrays.tag_bounds[row]
    for concept, origin in view.arrays.tags[first:end].tolist():
        tag, by_model = view.atlas.get(concept), origin == Descriptor.Origin.MODEL
        if tag is None or (by_model and wanted.by_people):
            continue
        above = view.atlas.ancestors(tag.number) if wanted.narrower else [tag.number]
        for number in (one for one in numbers if one in above):
            if number == tag.number:
                text = _("indexed under “%(tag)s”")
            else:
                text = _("indexed under “%(tag)s”, which is narrower than “%(asked)s”")
            labels = {"tag": concept_label(view, tag.number), "asked": concept_label(view, number)}
            yield text % labels + (" " + _("(assigned by the model)") if by_model else "")
