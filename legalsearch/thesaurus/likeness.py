"""Finds the terms that a candidate, or a fruitless query, is likely to mean."""

from collections import defaultdict
from math import log

from rapidfuzz import fuzz, process

from legalsearch.index.view import View
from legalsearch.text.folding import label_key
from legalsearch.thesaurus.atlas import Status, Term
from legalsearch.thesaurus.models import Thesaurus
from legalsearch.thesaurus.outline import Node, outline_of

_SAME_BUT_FOR_A_SLIP = 89.5  # of rapidfuzz's 100
_LEAST_SHARED = 0.66  # of two labels' words, weighed by rarity
_MOST_OFFERED = 3
_NEGATIONS = ("i", "il", "im", "in", "ir", "un", "non", "dis", "des")


def likely_matches(view: View, text: str, candidate: Node | None = None) -> list[Node]:
    term = candidate.term if candidate else None
    scope = term.thesaurus if term and term.thesaurus not in _local_thesauri(view) else None
    labels = view.remember((_Labels, scope), lambda: _Labels(view, scope))
    nodes = outline_of(view).nodes
    scores: dict[Node, float] = {}
    for score, key in sorted(labels.like(label_key(text)), reverse=True):
        for other in labels.terms[key]:
            node = nodes[str(other.number)]
            # Of two candidates, the less used is merged into the other.
            more_used = candidate and (node.count, node.key) > (candidate.count, candidate.key)
            if other.status == Status.ACCEPTED or (
                more_used and 100 * score >= _SAME_BUT_FOR_A_SLIP
            ):
                scores.setdefault(node, score)
    best = max(scores.values(), default=0)
    # Beside a near twin, the merely similar are noise.
    return [node for node, score in scores.items() if score >= best - 0.1][:_MOST_OFFERED]


def _local_thesauri(view: View) -> set[int]:
    local = Thesaurus.objects.filter(is_local=True).values_list("pk", flat=True)
    return view.remember(_local_thesauri, lambda: set(local))


def _stems(key: str) -> set[str]:
    """Rough, so as to serve any language: no short words, no plural s, no long endings."""
    return {
        word.removesuffix("s")[:12] for word in key.split() if len(word) > 2 or word.isdecimal()
    }


def _are_opposites(one: str, other: str) -> bool:
    """“Lawful” and “unlawful” are spelled alike, and must not be merged."""
    differing = set(one.split()) ^ set(other.split())
    return any(prefix + word in differing for word in differing for prefix in _NEGATIONS)


class _Labels:
    def __init__(self, view: View, thesaurus: int | None) -> None:
        self.terms: dict[str, list[Term]] = defaultdict(list)
        for key, numbers in view.atlas.by_label.items():
            for term in (view.atlas.terms[number] for number in numbers if view.shows(number)):
                if thesaurus in (None, term.thesaurus) and term.status != Status.DEPRECATED:
                    self.terms[key].append(term)
        self._keys = list(self.terms)
        self._holding: dict[str, list[str]] = defaultdict(list)
        for key in self._keys:
            for stem in _stems(key):
                self._holding[stem].append(key)
        self._weights = {key: sum(map(self._rarity, _stems(key))) for key in self._keys}

    def like(self, key: str) -> list[tuple[float, str]]:
        """Labels spelled almost the same, or made of much the same words, scored from 0 to 1."""
        slips = process.extract(
            key, self._keys, scorer=fuzz.ratio, score_cutoff=_SAME_BUT_FOR_A_SLIP
        )
        shared: dict[str, float] = defaultdict(float)
        for stem in _stems(key):
            rarity = self._rarity(stem)
            for other in self._holding.get(stem, ()):
                shared[other] += rarity
        weight = sum(map(self._rarity, _stems(key)))
        scored = ((2 * both / (weight + self._weights[k]), k) for k, both in shared.items())
        similar = [pair for pair in scored if pair[0] >= _LEAST_SHARED]
        similar += [(score / 100, other) for other, score, _place in slips]
        return [pair for pair in similar if not _are_opposites(key, pair[1])]

    def _rarity(self, stem: str) -> float:
        return log(1 + len(self._keys) / (1 + len(self._holding.get(stem, ()))))
