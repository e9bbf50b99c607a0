"""Putting headings and phrases together into a name that repeats no word and is its own."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from clustering.rows import ranges
from legalsearch.index.arrays import Rows
from legalsearch.index.view import View
from legalsearch.related.landscape import heading
from legalsearch.related.laws import LAST_WORDS
from legalsearch.related.reading import concept_key, content_stems
from legalsearch.text.tokens import words_of

LONGEST_HEADING = 45  # characters
_HEADING_COVER = 0.4
_LAW = -1


@dataclass(frozen=True)
class Tier:
    number: int  # of a concept or a phrase; _LAW for a law's name
    stems: frozenset[int]
    is_heading: bool = False
    is_weak: bool = False  # fit only to tell two issues apart


def stems_of(words: list[str], language: str) -> frozenset[int]:
    return frozenset(content_stems(words, language)) - {0}


def law_tier(law: str) -> Tier:
    """It takes up its initials and every law's last word too, so that no law stands under it."""
    initials = "".join(word[0] for word in law.split() if word[0].isupper())
    return Tier(_LAW, stems_of(words_of(" ".join([law, initials, *LAST_WORDS])), "en"))


def displaces(upper: Tier, phrase: Tier) -> bool:
    """Whether one shared word would cost a telling phrase its place: “unfair labor practice”."""
    return bool(phrase.stems & upper.stems) and len(phrase.stems - upper.stems) > 1


def headings_for(view: View, rows: Rows, language: str) -> list[Tier]:
    """The descriptor that best marks these documents, under a wider one."""
    tagging = view.snapshot.tagging(narrower=False)
    given = tagging.concepts[ranges(tagging.bounds[rows], tagging.bounds[rows + 1])]
    numbers, counts = np.unique(given, return_counts=True)
    breadth = view.concept_counts

    def tiers(concepts: Sequence[int]) -> Iterator[Tier]:
        for number in concepts:
            text = heading(view.atlas.terms[number], language)
            stems = stems_of(words_of(text), language)
            # Until its thesaurus is imported, a descriptor may be known only by its URI.
            if stems and len(text) <= LONGEST_HEADING and "://" not in text:
                yield Tier(number, stems, is_heading=True)

    keys = [concept_key(view.atlas.terms[number]) for number in numbers.tolist()]
    order = np.lexsort((keys, -counts * np.log((view.total + 1) / breadth[numbers])))
    common = numbers[order[counts[order] >= max(2, _HEADING_COVER * len(rows))]].tolist()
    marking = list(tiers(common))
    if not marking:
        return []
    parents = view.atlas.terms[marking[0].number].broader
    # Of several parents (Italy has six), none is the heading that it stands under.
    chosen = distinct([*marking, *tiers(parents if len(parents) == 1 else [])])[:2]
    return sorted(chosen, key=lambda tier: breadth[tier.number])[::-1]


def names(upper: list[Tier], phrases: list[Tier]) -> Iterator[list[Tier]]:
    """Possible names, the best first: the upper tiers, and under them the best phrase."""
    fresh = [one for one in phrases if distinct([*upper, one])[-1] == one]
    strong = [one for one in fresh if not one.is_weak]
    if not upper:
        # One word is too little for a name, so there even a weak phrase is a gain.
        seconds = strong if len(fresh[0].stems) > 1 else fresh
        yield from ([fresh[0], other] for other in seconds[1:])
    yield from ([*upper, one] for one in strong[: 1 if len(upper) < 2 else 3])
    if any(tier.is_heading for tier in upper):
        yield upper
    if len(upper) == 1:
        yield from ([*upper, fresh[0], other] for other in strong[1:])
    if any(tier.number == _LAW for tier in upper):
        yield upper
    yield from ([*upper, one] for one in fresh)
    yield from ([*upper[-1:], one, other] for one in fresh[:3] for other in fresh)


def distinct(tiers: list[Tier]) -> list[Tier]:
    """Those that repeat no word of an earlier one."""
    kept: list[Tier] = []
    for tier in tiers:
        if not any(tier.stems & other.stems for other in kept):
            kept.append(tier)
    return kept


def varied(tiers: list[Tier]) -> list[Tier]:
    """Those that are neither part of an earlier one nor an extension of it."""
    kept: list[Tier] = []
    for tier in tiers:
        if not any(tier.stems <= other.stems or other.stems <= tier.stems for other in kept):
            kept.append(tier)
    return kept
