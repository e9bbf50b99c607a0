"""Concepts near the one asked for, what it means, and the hits that others cite most."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from dialogue.constraints import concept_label
from dialogue.context import Act, Constraint
from dialogue.cooperation.offers import brief
from dialogue.notes import Note, Offer
from dialogue.turn import Turn
from dialogue.understanding.expansion import widened
from dialogue.understanding.terms import concepts_of
from dialogue.wording import number, shortened
from legalsearch.citations.graph import graph_of
from legalsearch.citations.links import cited_counts
from legalsearch.index import aids
from legalsearch.index.cards import card
from legalsearch.index.engines.base import Hits
from legalsearch.query import tree
from legalsearch.query.reading import reading
from legalsearch.text.folding import label_key
from legalsearch.thesaurus.atlas import Term
from legalsearch.thesaurus.languages import in_language

_SHOWN = 4
_COUNTED = 8
_MOST_BROADER = 2
_AUTHORITIES = 3
_MOST_HITS = 2000
_FEWEST_CITATIONS = 2
_BESIDE_THE_FIRST = 0.2  # the share of its citations that another authority needs
_LONGEST_NOTE = 320


def _is_member(concept: Term) -> bool:
    """A country is filed under every body that it belongs to, and none is a broader subject."""
    return len(concept.broader) > _MOST_BROADER


class Neighbours:
    """Around the concept that the newest constraint to name one names."""

    def __init__(self, turn: Turn) -> None:
        self._turn, self._view = turn, turn.view
        self._place, self._constraint, self._number = 0, Constraint(""), 0
        for place, one in enumerate(turn.context.constraints):
            wide = widened(turn.view, one) if place == turn.context.last_typed else one
            is_other = isinstance(wide.tree, tree.Not | tree.Quorum)
            named = () if one.excluded or is_other else concepts_of(turn.view, wide.tree)
            if named and not (self._number and _is_member(turn.view.atlas.terms[named[0]])):
                self._place, self._constraint, self._number = place, wide, named[0]

    def scope_note(self) -> Iterator[Note]:
        notes = self._view.atlas.terms[self._number].scope_notes if self._number else {}
        if note := in_language(notes, get_language()):
            if len(note) > _LONGEST_NOTE:
                note = note[:_LONGEST_NOTE].rsplit(" ", 1)[0] + " …"
            yield Note(f"{concept_label(self._view, self._number)}: {note}")

    def notes(self) -> Iterator[Note]:
        if not self._number:
            yield from self._named_alike()
            return
        concept = self._view.atlas.terms[self._number]
        if narrower := self._offers(concept.narrower, self._turn.hits, Act()):
            yield Note(_("Narrower:"), narrower)
        instead = Act(self._rest_of_it(), (self._place,))
        others = self._view.match(self._turn.context.after(instead).tree)
        broader = [] if _is_member(concept) else concept.broader
        for title, numbers in [(_("Broader:"), broader), (_("Related:"), concept.related)]:
            if offers := self._offers(numbers, others, instead):
                yield Note(title, offers)

    def _named_alike(self) -> Iterator[Note]:
        """Nobody types a long label whole: "abortion: including contraceptives"."""
        place = self._turn.context.last_typed
        found = aids.complete_terms(self._view, self._turn.typed, get_language(), _SHOWN)
        # Not for what a label only refers to, in parentheses.
        typed = label_key(self._turn.typed)
        found = [one for one in found if typed in label_key(one.synonym or one.label.split("(")[0])]
        if place is not None and found:
            instead = Act(drop=(place,))
            others = self._view.match(self._turn.context.after(instead).tree)
            if offers := self._offers([one.concept for one in found], others, instead):
                yield Note(_("Subjects so named:"), offers)

    def _rest_of_it(self) -> tuple[Constraint, ...]:
        """The constraint's other words, which stay when its concept gives way to another."""
        whole = self._constraint.tree
        parts = [
            part
            for part in (whole.operands if isinstance(whole, tree.And) else ())
            if self._number not in concepts_of(self._view, part)
        ]
        heads = [part.operands[0] if isinstance(part, tree.Or) else part for part in parts]
        label = " ".join(reading(head).strip('"') for head in heads)
        return (Constraint(reading(tree.all_of(*parts)), label),) if parts else ()

    def _offers(self, numbers: list[int], among: Hits, act: Act) -> list[Offer]:
        sizes = self._view.concept_counts
        used = sorted((one for one in numbers if sizes[one]), key=lambda one: -sizes[one])
        concepts = [tree.concept(one) for one in used[:_COUNTED]]
        counts = among.counts(list(map(self._turn.context.restricted, concepts))) if used else []
        offers = [
            Offer(
                brief(shortened(concept_label(self._view, one))),
                replace(act, add=(Constraint(reading(concept)), *act.add)),
                count,
            )
            for one, concept, count in zip(used, concepts, counts, strict=False)
            if count and count != self._turn.total
        ]
        return sorted(offers, key=lambda one: -one.count)[:_SHOWN]


def leading_authorities(turn: Turn) -> Iterator[Note]:
    """The best hits that the others cite most: a famous case mentions much in passing."""
    if not turn.context.constraints or turn.total <= _AUTHORITIES:
        return
    best = min(max(turn.total // 4, 10), 100) if turn.typed else _MOST_HITS
    rows = turn.hits.page(0, best)[0]
    counts = cited_counts(turn.view)[rows]
    cited_rows = graph_of(turn.view).links_from(rows).cited
    by_peers = np.bincount(cited_rows, minlength=turn.view.arrays.size)[rows]
    fewest = max(_BESIDE_THE_FIRST * by_peers.max(), 1)
    links: dict[str, tuple[str, str]] = {}
    for at in np.lexsort((-counts, -by_peers))[: 3 * _AUTHORITIES].tolist():
        cited, found = int(counts[at]), card(turn.view, rows[at])
        leads = by_peers[at] >= fewest and cited >= _FEWEST_CITATIONS and not found.role
        if leads and len(links) < _AUTHORITIES:
            label = ngettext("%(name)s (cited %(n)s time)", "%(name)s (cited %(n)s times)", cited)
            is_act = found.heading != found.title  # whose subject alone names many
            citation = f"{found.citation}: " if is_act and found.citation else ""
            values = {"name": citation + brief(found.heading), "n": number(cited)}
            links.setdefault(values["name"], (label % values, found.url))
    if links:
        yield Note(_("Leading authorities:"), links=list(links.values()))
