"""Naming issues in up to three tiers: thesaurus headings where there are any, then key phrases."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from clustering import phrases as facts
from clustering.rows import Integers
from clustering.space import Floats, best, grouping
from legalsearch.index.arrays import FIELD_NUMBER, TERM_BITS, Arrays, Mask, Rows
from legalsearch.related import tiers
from legalsearch.related.kinds import Kind
from legalsearch.related.landscape import Landscape, entries
from legalsearch.related.laws import weigh_laws
from legalsearch.related.outlines import Outlines, Parts
from legalsearch.related.universe import Label
from legalsearch.taxonomy.phrases import Phrases, count_phrases, field_spans

_PARTS_A_SEGMENT = 8
_SEGMENTS_AN_ISSUE = 40
_KEY_PHRASES = 8
_NEIGHBOURS = 8
_LEAST_SCORE = 0.006  # what no phrase marks out is a ragbag, not an issue
_OPENING_BYTES = 3000  # a law is named in full once, and mostly here
_LAW_COVER = 0.45
_FIELD_SHARE = 0.4  # of a single word's uses that lie in the issues around, if it is to head them


class _Bar(NamedTuple):
    """Shares of an issue's documents that a phrase has to be true of."""

    weak: float  # below this it only tells two issues apart
    ample: float  # below this it counts for less
    wide: float  # to head the name
    wide_cover: float  # the same, weighed by how much they dwell on it


# Chosen on American opinions, and on Portuguese summaries, which are too short to share as much.
_BARS = {"en": _Bar(0.42, 0.7, 0.55, 0.3)}
_USUAL_BAR = _Bar(0.2, 0.55, 0.2, 0.18)


class _Pool(NamedTuple):
    """The phrases that might name one issue. From `phrases` on, each field has a value for each."""

    witnesses: Integers
    language: str
    bar: _Bar
    phrases: Integers
    held_by: Floats  # the share of the witnesses that use it
    cover: Floats  # the same, weighed by how much they dwell on it
    rarity: Floats  # the share of its uses that lie in this issue
    scores: Floats
    suspect: Mask


def telling_spans(outlines: Outlines, parts: Parts) -> Integers:
    """The most typical parts of each segment, as rows of segment, first token and end token."""
    inside = np.flatnonzero((parts.segments >= 0) & (parts.sizes > 0))
    if not len(inside):
        return np.zeros((0, 3), np.int64)
    typicality = parts.typicality(outlines.segments.topics[parts.segments])[inside]
    inside = inside[_leaders(parts.segments[inside], typicality, _PARTS_A_SEGMENT)]
    return np.column_stack([parts.segments[inside], parts.spans[inside]])


def label_issues(landscape: Landscape, spans: Integers) -> list[Label | None]:
    labels = dict(_Namer(landscape, spans).labels()) if len(landscape.universe.centroids) else {}
    return [labels.get(issue) for issue in range(len(landscape.universe.centroids))]


class _Namer:
    def __init__(self, landscape: Landscape, spans: Integers) -> None:
        self._view = landscape.view
        self._taken: dict[frozenset[int], int] = {}
        universe, outlines = landscape.universe, landscape.outlines
        centroids = universe.centroids.topics
        segments = np.flatnonzero(outlines.issues >= 0)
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
        merit = self._phrases.merit * np.where(self._phrases.is_single, 0.6, 1)
        cases = np.unique(rows[landscape.kinds[rows] == Kind.CASE])
        self._merit = merit * (merit > 0.15) * ~_are_parties(self._phrases, cases)
        self._laws = _laws_by_witness(self._view.arrays, self._rows, of_span, spans[:, 1:])
        self._law_spread = _summed(self._laws)

    def labels(self) -> Iterator[tuple[int, Label]]:
        chosen = {}
        for issue in np.argsort(-self._sizes, kind="stable")[: np.count_nonzero(self._sizes >= 2)]:
            if found := self._choose(int(issue)):
                chosen[int(issue)] = found
        names = self._phrases.names([one for label, users in chosen.values() for one in users])
        for issue, (label, users) in chosen.items():
            label["phrases"] += [(names[phrase].text, rows) for phrase, rows in users.items()]
            yield issue, label

    def _choose(self, issue: int) -> tuple[Label, dict[int, list[int]]] | None:
        """The label without its key phrases' wording, and the rows that use each of those."""
        pool = self._pool(issue)
        headings = tiers.headings_for(self._view, self._rows[pool.witnesses], pool.language)
        if not headings and pool.scores.max(initial=0) < _LEAST_SCORE:
            return None
        specific = self._specific(pool, bool(headings))
        law = "" if headings else self._law(pool.witnesses, specific[0])
        upper = [tiers.law_tier(law)] if law else headings or self._wider(issue, pool, specific[0])
        name = next((one for one in tiers.names(upper, specific) if self._claim(issue, one)), None)
        if name is None:
            return None
        # Under the upper tiers, what is true of more of the documents comes first.
        covers = dict(zip(pool.phrases.tolist(), pool.cover.tolist(), strict=True))
        named = [tier for tier in name if tier.number in covers and not tier.is_heading]
        named.sort(key=lambda tier: (tier not in upper, -covers[tier.number]))
        others = tiers.varied([*name, *specific])[len(name) :]
        wanted = [tier.number for tier in named + others][:_KEY_PHRASES]
        rows, held = self._rows[pool.witnesses], self._uses[pool.witnesses][:, wanted].toarray() > 0
        naming_law = [int(self._rows[one]) for one in pool.witnesses if law in self._laws[one]]
        label = Label(
            language=pool.language,
            headings=[tier.number for tier in name if tier.is_heading],
            phrases=[(law, naming_law)] if law else [],
            tiers=len(named) + bool(law),
        )
        return label, {phrase: rows[held[:, at]].tolist() for at, phrase in enumerate(wanted)}

    def _pool(self, issue: int) -> _Pool:
        witnesses = entries(self._witnesses, issue)
        spoken = (self._view.arrays.attribute(row, "language") for row in self._rows[witnesses])
        language = Counter(spoken).most_common(1)[0][0]
        uses, count = self._uses[witnesses], len(witnesses)
        phrases, holders = np.unique(uses.indices, return_counts=True)
        support = np.bincount(phrases.searchsorted(uses.indices), uses.data)
        kept = (holders >= max(2, 0.2 * count)) & (self._merit[phrases] > 0)
        phrases, support, held_by = phrases[kept], support[kept], holders[kept] / count
        cover, rarity = support / count, support / self._spread[phrases]
        bar = _BARS.get(language, _USUAL_BAR)
        # A name has to be true of most of the documents, and of few others.
        scores = self._merit[phrases] * cover**1.5 * rarity**0.45
        scores *= np.minimum(held_by / bar.ample, 1) ** 2
        # One common word names no field of law in English ("jury"), as it does in Portuguese.
        suspect = self._phrases.is_single[phrases] & (language == "en")
        return _Pool(witnesses, language, bar, phrases, held_by, cover, rarity, scores, suspect)

    def _specific(self, pool: _Pool, under_headings: bool) -> list[tiers.Tier]:
        """The phrases that best mark this issue alone."""
        scores = pool.scores * np.where(pool.suspect, (pool.rarity / 0.15).clip(0.3, 1), 1)
        # Under a thesaurus's headings, a stray word does more harm than good.
        weak = scores < scores.max(initial=0) / (3 if under_headings else 6)
        weak |= pool.held_by < pool.bar.weak
        weak |= under_headings & self._phrases.is_single[pool.phrases]
        return [
            self._tier(pool.phrases[at], pool.language, weak[at])
            for at in best(scores, 3 * _KEY_PHRASES)
        ]

    def _wider(self, issue: int, pool: _Pool, phrase: tiers.Tier) -> list[tiers.Tier]:
        """A phrase to stand over this one, if any is wider and repeats none of its words."""
        breadth = self._merit[pool.phrases] * pool.cover * self._breadth(issue, pool)
        breadth *= (pool.held_by >= pool.bar.wide) & (pool.cover >= pool.bar.wide_cover)
        wide = [
            self._tier(pool.phrases[at], pool.language) for at in best(breadth, 5) if breadth[at]
        ]
        first = tiers.distinct([phrase, *wide])[1:2]
        return [one for one in first if self._spread[one.number] > self._spread[phrase.number]]

    def _law(self, witnesses: Integers, best_phrase: tiers.Tier) -> str:
        """The law that most of these documents are about, if there is one."""
        scores = {
            law: weight * (weight / self._law_spread[law]) ** 0.25
            for law, weight in _summed([self._laws[one] for one in witnesses]).items()
            if weight >= max(1, _LAW_COVER * len(witnesses)) and len(law) <= tiers.LONGEST_HEADING
        }
        law = max(scores, key=scores.__getitem__, default="")
        return "" if tiers.displaces(tiers.law_tier(law), best_phrase) else law

    def _claim(self, issue: int, name: list[tiers.Tier]) -> bool:
        """Two names of the same words count as one, in whatever order."""
        words = frozenset().union(*(tier.stems for tier in name))
        return tiers.distinct(name) == name and self._taken.setdefault(words, issue) == issue

    def _breadth(self, issue: int, pool: _Pool) -> Floats:
        """How well each phrase names the field that this issue shares with its neighbours."""
        near = best(self._centroids @ self._centroids[issue] + (self._sizes > 0), _NEIGHBOURS)
        support = self._support[near][:, pool.phrases].sum(0)
        share = support / self._spread[pool.phrases]
        return support * share**0.4 * (~pool.suspect | (share >= _FIELD_SHARE))

    def _tier(self, phrase: int, language: str, weak: bool = False) -> tiers.Tier:
        stems = tiers.stems_of(list(self._phrases.stems(phrase)), language)
        return tiers.Tier(int(phrase), stems, is_weak=bool(weak))


def _laws_by_witness(
    arrays: Arrays, rows: Rows, of_span: Integers, spans: Integers
) -> list[dict[str, float]]:
    """The laws that each names in its opening and in its spans."""
    opens, closes = arrays.text_bounds[rows, FIELD_NUMBER["text"] : FIELD_NUMBER["text"] + 2].T
    closes = np.minimum(closes, opens + _OPENING_BYTES)
    pieces = [[arrays.text[start:end]] for start, end in zip(opens, closes, strict=True)]
    origins, lasts = arrays.text_bounds[rows[of_span], 0], spans[:, 1] - 1
    starts = origins + arrays.starts[spans[:, 0]]
    ends = origins + arrays.starts[lasts] + arrays.lengths[lasts]
    # What the opening holds is not counted again.
    starts = np.where(starts < opens[of_span], starts, np.maximum(starts, closes[of_span]))
    for witness, start, end in zip(of_span.tolist(), starts.tolist(), ends.tolist(), strict=True):
        pieces[witness].append(arrays.text[start:end])
    # The opening may end in the middle of a character.
    return [weigh_laws(b". ".join(one).decode(errors="ignore")) for one in pieces]


def _summed(weights: list[dict[str, float]]) -> Counter[str]:
    total: Counter[str] = Counter()
    for one in weights:
        total.update(one)
    return total


def _are_parties(phrases: Phrases, cases: Rows) -> Mask:
    """By phrase: whether it names a case, which explains nothing to those who do not know it."""
    arrays, numbers, places = phrases.arrays, phrases.counts.indices, phrases.places
    versus = arrays.lexicon.numbers.get("en:v", -1)
    beside = np.zeros(len(numbers), np.bool_)
    ends = places + phrases.facts[numbers, facts.TOKENS]
    owners = phrases.rows[phrases.counts.owners()]
    first, last = arrays.token_bounds[owners, 0], arrays.token_bounds[owners, -1] - 1
    for near in (places - 1, places - 2, places - 3, ends, ends + 1):
        beside |= arrays.tokens[near.clip(first, last)] & TERM_BITS == versus
    holders = phrases.counts.frequencies()
    shares = np.bincount(numbers, beside, len(holders)) / holders
    titles = count_phrases(arrays, cases, field_spans(arrays, cases, "title"), least=1)
    in_titles = np.isin(phrases.keys, titles.keys)
    # "Acórdão Montalvo" ends in a name; "Miranda warnings" only begins with one.
    initials = arrays.files["text"][arrays.text_bounds[owners, 0] + arrays.starts[places]]
    capitals = np.bincount(numbers, initials < ord("a"), len(holders)) / holders
    named = in_titles & (capitals > 0.98)
    named |= np.append(named & phrases.is_single, False)[phrases.facts[:, facts.SUFFIX]]
    return named | (shares > np.where(in_titles & ~phrases.is_single, 0.02, 0.15))


def _leaders(groups: Integers, scores: Floats, most: int) -> Integers:
    """The places of the highest scores in each group, in their first order."""
    order = np.lexsort((-scores, groups))
    ranks = np.arange(len(order)) - np.searchsorted(groups[order], groups[order])
    return np.sort(order[ranks < most])
