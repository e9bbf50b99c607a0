"""Naming issues in up to three tiers: thesaurus headings where there are any, then key phrases."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from django.utils.translation import gettext as _

from clustering import phrases as facts
from clustering.space import Floats, Integers, best, grouping
from legalsearch.index.arrays import TERM_BITS, Mask, Rows
from legalsearch.index.view import View
from legalsearch.progress import Progress
from legalsearch.related.kinds import Kind
from legalsearch.related.landscape import Landscape, entries, heading
from legalsearch.related.outlines import Outlines, Parts
from legalsearch.related.reading import content_stems
from legalsearch.related.universe import Label
from legalsearch.taxonomy.phrases import Phrases, count_phrases, field_spans
from legalsearch.text.tokens import words_of

_PARTS_A_SEGMENT = 8
_SEGMENTS_AN_ISSUE = 40
_KEY_PHRASES = 8
_NEIGHBOURS = 8
_LONGEST_HEADING = 45  # characters
_HEADING_COVER = 0.4
_LEAST_SCORE = 0.008  # what no phrase marks out is a ragbag, not an issue


def telling_spans(view: View, outlines: Outlines, parts: Parts) -> Integers:
    """The most typical parts of each segment, as rows of segment, first token and end token."""
    inside = np.flatnonzero((parts.segments >= 0) & (parts.sizes > 0))
    if not len(inside):
        return np.zeros((0, 3), np.int64)
    typicality = parts.typicality(outlines.segments.topics[parts.segments])[inside]
    inside = inside[_leaders(parts.segments[inside], typicality, _PARTS_A_SEGMENT)]
    return np.column_stack([parts.segments[inside], parts.spans[inside]])


def label_issues(landscape: Landscape, spans: Integers, progress: Progress) -> list[list[Label]]:
    """Each issue is named from the whole library, and again from each collection alone.

    So whoever may read only some collections sees a name that owes nothing to the others.
    """
    universe, outlines = landscape.universe, landscape.outlines
    labels: list[list[Label]] = [[] for _issue in range(len(universe.centroids))]
    placed = np.flatnonzero(outlines.issues >= 0)
    homes = landscape.view.arrays.collection[universe.segment_rows[placed]]
    largest_first = [home for home, _count in Counter(homes.tolist()).most_common()]
    audiences = [largest_first] * (len(largest_first) > 1) + [[home] for home in largest_first]
    taken: dict[frozenset[int], int] = {}
    for done, collections in enumerate(audiences):
        progress(_("Naming issues"), done, len(audiences))
        segments = placed[np.isin(homes, collections)]
        for issue, label in _Namer(landscape, segments, spans, taken).labels():
            if all(label["collections"] != other["collections"] for other in labels[issue]):
                labels[issue].append(label)
    return labels


@dataclass(frozen=True)
class _Tier:
    number: int  # of a concept or a phrase
    stems: frozenset[int]


class _Namer:
    def __init__(
        self,
        landscape: Landscape,
        segments: Integers,
        spans: Integers,
        taken: dict[frozenset[int], int],
    ) -> None:
        self._view, self._taken = landscape.view, taken
        universe, outlines = landscape.universe, landscape.outlines
        centroids = universe.centroids.topics
        issues = outlines.issues[segments]
        fits = np.einsum("st,st->s", outlines.segments.topics[segments], centroids[issues])
        segments = segments[_leaders(issues, fits, _SEGMENTS_AN_ISSUE)]
        spans = spans[np.isin(spans[:, 0], segments)]
        rows = universe.segment_rows[spans[:, 0]]
        # A witness is one document speaking on one issue.
        witnesses, of_span = np.unique(
            outlines.issues[spans[:, 0]] << 32 | rows, return_inverse=True
        )
        self._rows = witnesses & 0xFFFFFFFF
        self._witnesses = grouping(witnesses >> 32, len(centroids))
        self._phrases: Phrases = count_phrases(self._view.arrays, rows, spans[:, 1:])
        self._uses = grouping(of_span, len(witnesses)) @ self._phrases.counts.to_scipy()
        # A phrase said once in passing counts for less than one that a passage dwells on.
        self._uses.data = self._uses.data**2 / (self._uses.data**2 + 4)
        self._support = self._witnesses @ self._uses
        self._spread = self._uses.sum(0)
        self._sizes = np.diff(self._witnesses.indptr)
        self._centroids = centroids
        lengths = self._phrases.facts[:, facts.TOKENS]
        self._merit = self._phrases.merit * np.where(lengths == 1, 0.6, 1)
        self._merit *= (self._merit > 0.15) & ~_are_parties(
            self._phrases, np.unique(rows[landscape.kinds[rows] == Kind.CASE])
        )

    def labels(self) -> Iterator[tuple[int, Label]]:
        chosen = {}
        for issue in np.argsort(-self._sizes, kind="stable")[: np.count_nonzero(self._sizes >= 2)]:
            if found := self._choose(int(issue)):
                chosen[int(issue)] = found
        names = self._phrases.names([one for label, users in chosen.values() for one in users])
        for issue, (label, users) in chosen.items():
            label["phrases"] = [(names[phrase].text, rows) for phrase, rows in users.items()]
            yield issue, label

    def _choose(self, issue: int) -> tuple[Label, dict[int, list[int]]] | None:
        witnesses = entries(self._witnesses, issue)
        rows, arrays = self._rows[witnesses], self._view.arrays
        language = Counter(arrays.attribute(row, "language") for row in rows).most_common(1)[0][0]
        uses = self._uses[witnesses]
        phrases, holders = np.unique(uses.indices, return_counts=True)
        support = np.bincount(phrases.searchsorted(uses.indices), uses.data)
        kept = (holders >= max(2, 0.2 * len(rows))) & (self._merit[phrases] > 0)
        phrases, support = phrases[kept], support[kept]
        cover, merit = support / len(rows), self._merit[phrases]
        # A name has to be true of most of the documents, and of few others.
        scores = merit * cover**1.5 * (support / self._spread[phrases]) ** 0.45
        specific = [self._tier(phrases[at], language) for at in best(scores, 3 * _KEY_PHRASES)]
        if not specific or scores.max() < _LEAST_SCORE:
            return None

        headings = self._headings(rows, language)
        upper = list(headings)
        if not headings:
            breadth = merit * self._breadth(issue, phrases, cover)
            upper = [
                self._tier(phrases[at], language) for at in best(breadth, 5) if cover[at] >= 0.18
            ]
            upper = _distinct([specific[0], *upper])[1:2]
        tiers = self._unused(issue, upper, specific)
        if tiers is None:
            return None
        named = [tier.number for tier in tiers if tier not in headings]
        named.sort(key=lambda phrase: -self._spread[phrase])
        others = [tier.number for tier in _distinct([*tiers, *specific], partly=True)[len(tiers) :]]
        wanted = (named + others)[:_KEY_PHRASES]
        held = uses[:, wanted].toarray() > 0
        label = Label(
            collections=np.unique(arrays.collection[rows]).tolist(),
            language=language,
            headings=[tier.number for tier in tiers if tier in headings],
            phrases=[],
            tiers=len(named),
        )
        return label, {phrase: rows[held[:, at]].tolist() for at, phrase in enumerate(wanted)}

    def _unused(self, issue: int, upper: list[_Tier], specific: list[_Tier]) -> list[_Tier] | None:
        """The best name that repeats no word and that no other issue has."""
        fresh = [one for one in specific if not any(one.stems & other.stems for other in upper)]
        if len(upper) < 2:
            names = [[*upper, *fresh[:1]], *([*upper, fresh[0], other] for other in fresh[1:])]
        else:
            names = [[*upper, one] for one in fresh[:8]]
        names += [upper] * bool(upper) + [
            [*upper[-1:], one, other] for one in fresh[1:4] for other in fresh
        ]
        for tiers in names:
            if tiers and _distinct(tiers) == tiers:
                words = frozenset().union(*(tier.stems for tier in tiers))
                if self._taken.setdefault(words, issue) == issue:
                    return tiers
        return None

    def _breadth(self, issue: int, phrases: Integers, cover: Floats) -> Floats:
        """How well each phrase names the field that this issue shares with its neighbours."""
        near = best(self._centroids @ self._centroids[issue] + (self._sizes > 0), _NEIGHBOURS)
        support = self._support[near][:, phrases].sum(0)
        return cover * support * (support / self._spread[phrases]) ** 0.4

    def _headings(self, rows: Integers, language: str) -> list[_Tier]:
        """The descriptor that best marks these documents, under a wider one."""
        view, tagging = self._view, self._view.snapshot.tagging()
        spans = [slice(*tagging.bounds[row : row + 2]) for row in rows]
        concepts = np.concatenate([tagging.concepts[span] for span in spans])
        assigned = np.concatenate([tagging.assigned[span] for span in spans])
        numbers, which, counts = np.unique(concepts, return_inverse=True, return_counts=True)
        rarity = np.log((view.total + 1) / view.concept_counts[numbers])
        direct = np.bincount(which, assigned, len(numbers))
        tiers = {}
        for at in np.flatnonzero(counts >= max(2, _HEADING_COVER * len(rows))):
            text = heading(view.atlas.terms[numbers[at]], language)
            if len(text) <= _LONGEST_HEADING and (stems := _stems(words_of(text), language)):
                tiers[at] = _Tier(int(numbers[at]), stems)
        marking = [at for at in tiers if direct[at] >= _HEADING_COVER * len(rows)]
        if not marking:
            return [tiers[max(tiers, key=lambda at: counts[at] * rarity[at])]] if tiers else []
        narrow = max(marking, key=lambda at: direct[at] * rarity[at])
        wider = [
            at
            for at in tiers
            if rarity[at] <= rarity[narrow] and not tiers[at].stems & tiers[narrow].stems
        ]
        wide = sorted(wider, key=lambda at: -(counts[at] + direct[at]) * rarity[at])[:1]
        return [tiers[at] for at in [*wide, narrow]]

    def _tier(self, phrase: int, language: str) -> _Tier:
        return _Tier(int(phrase), _stems(list(self._phrases.stems(phrase)), language))


def _are_parties(phrases: Phrases, cases: Rows) -> Mask:
    """By phrase: whether it names a case, which explains nothing to those who do not know it."""
    arrays, numbers, places = phrases.arrays, phrases.counts.indices, phrases.places
    versus = arrays.lexicon.numbers.get("en:v", -1)
    beside = np.zeros(len(numbers), np.bool_)
    ends = places + phrases.facts[numbers, facts.TOKENS]
    for near in (places - 1, places - 2, places - 3, ends, ends + 1):
        beside |= arrays.tokens.take(near, mode="clip") & TERM_BITS == versus
    shares = np.bincount(numbers, beside, len(phrases.facts)) / phrases.counts.frequencies()
    in_titles = count_phrases(arrays, cases, field_spans(arrays, cases, "title"), least=1).keys
    return shares > np.where(np.isin(phrases.keys, in_titles) & ~phrases.is_single, 0.02, 0.15)


def _stems(words: list[str], language: str) -> frozenset[int]:
    return frozenset(content_stems(words, language)) - {0}


def _distinct(tiers: list[_Tier], partly: bool = False) -> list[_Tier]:
    """Those that repeat no word of an earlier one, or (`partly`) that add a word to each."""
    kept: list[_Tier] = []
    for tier in tiers:
        shared = ((len(tier.stems & other.stems), other) for other in kept)
        if not any(
            count >= (min(len(tier.stems), len(other.stems)) if partly else 1)
            for count, other in shared
        ):
            kept.append(tier)
    return kept


def _leaders(groups: Integers, scores: Floats, most: int) -> Integers:
    """The places of the highest scores in each group, in their first order."""
    order = np.lexsort((-scores, groups))
    ranks = np.arange(len(order)) - np.searchsorted(groups[order], groups[order])
    return np.sort(order[ranks < most])
