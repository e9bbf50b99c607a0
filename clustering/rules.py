"""Turns clusters into rules that can be searched for, and that between them cover the documents.

A rule is a few phrases: one of them stands in the title, or together they are used so many times.
"""

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from clustering.candidates import IN_TITLE, Evidence, Mask, Scores, Stems, find_candidates, overlap
from clustering.rows import Integers

MOST_PHRASES = 4
_LEAST_GAIN = 0.02
_LEAST_MERIT = 0.2  # of a further phrase, against the best candidate's
_LEAST_COMPANY = 0.4  # the share of a further phrase's documents that mention the first
_LARGEST_SHARE = 0.8
# A first phrase that speaks for fewer of the documents would mislead as their only label.
_ENOUGH = 0.7

Words = tuple[str, ...]


class Rule(NamedTuple):
    phrases: list[int]  # the most telling first
    times: int  # or IN_TITLE
    needs_two: bool  # phrases, for a fair label
    related: list[int]  # other phrases typical of its documents


def describe(
    evidence: Evidence, labels: Integers, words_of: Callable[[int], Words], known: Stems
) -> Iterator[Rule]:
    """Each time the rule that best describes what no earlier one has found.

    A cluster of several subjects gives several rules, and one of none gives none. No phrase
    serves two rules, and none is made only of `known` stems.
    """
    words_of = cache(words_of)
    pools = find_candidates(evidence, labels)
    places = [(one, at) for one, pool in enumerate(pools) for at in range(len(pool.phrases))]
    scores = np.concatenate([pool.scores for pool in pools])
    finds = np.concatenate([pool.members for pool in pools], dtype=np.float32)
    fresh = sizes = finds.sum(axis=1)
    covered = np.zeros(len(labels), np.bool_)
    used: set[Stems] = set()
    leading: list[Stems] = []
    while (values := scores * fresh**2 / sizes**1.5 * (2 * fresh >= sizes)).any():
        best = int(values.argmax())
        scores[best] = 0
        cluster, head = places[best]
        pool = pools[cluster]
        own = frozenset(words_of(int(pool.phrases[head])))
        if own in used or own <= known or any(overlap(own, other) for other in leading):
            continue
        level = pool.levels[head]
        in_title = evidence.levels[level] == IN_TITLE
        table = pool.in_titles if in_title else pool.in_bodies
        thresholds = np.ones(1, np.int64) if in_title else evidence.levels[level : level + 3]

        # Only a phrase that keeps the first one's company can stand under its name.
        mentions = pool.in_bodies[head] + pool.in_titles[head] > 0
        company = (pool.members & mentions).sum(axis=1) >= _LEAST_COMPANY * pool.members.sum(axis=1)
        spelt = {one: words_of(int(pool.phrases[one])) for one in np.flatnonzero(company).tolist()}
        words = {one: frozenset(some) for one, some in spelt.items()}
        free = [one for one in words if words[one] not in used and not words[one] <= known]
        options = [head, *(one for one in free if not overlap(words[one], own))]
        clashes = np.array([[overlap(words[a], words[b]) for a in options] for b in options])
        if not in_title:
            # "A tax lien notice" holds two phrases, which a search counts as one use.
            runs_on = np.array([[spelt[a][-1] in spelt[b][:-1] for a in options] for b in options])
            clashes |= runs_on | runs_on.T
        merit = evidence.merits[level if in_title else -1, pool.phrases[options]]
        table = table[options]
        chosen, times = _widen(table, labels == cluster, covered, thresholds, merit, clashes)
        members = table[chosen].sum(axis=0) >= times
        if members.mean() > _LARGEST_SHARE:
            continue

        speaks = 2 * table[:, members] >= times
        chosen[1:] = sorted(chosen[1:], key=lambda one: -(speaks[one] & ~speaks[0]).sum())
        covered |= members
        fresh = finds @ (~covered).astype(np.float32)
        used.update(words[options[one]] for one in chosen)
        leading.append(own)
        phrases = pool.phrases[options][_with_the_unlike(chosen, clashes)].tolist()
        yield Rule(
            phrases[: len(chosen)],
            IN_TITLE if in_title else times,
            len(chosen) > 1 and bool(speaks[0].mean() < _ENOUGH),
            phrases[len(chosen) :],
        )


def _widen(
    table: Scores, target: Mask, covered: Mask, thresholds: Integers, merit: Scores, clashes: Mask
) -> tuple[list[int], int]:
    """Starts from the first phrase, and adds others while the rule then fits the target better."""
    # Straying into another rule's documents costs more than taking those that none has.
    wrong = np.where(target, 0, np.where(covered, 1.5, 0.7))
    weights = np.column_stack([target, wrong]).astype(np.float32)
    size, steps = np.count_nonzero(target), thresholds.astype(np.float32)[:, None]

    def fit(uses: Scores) -> Scores:
        """Thresholds × rows of `uses`: the F1 of each against the target."""
        right, strays = ((uses[:, None] >= steps).astype(np.float32) @ weights).T
        return 2 * right / (right + strays + size)

    chosen, times, best = [0], int(thresholds[0]), fit(table[:1])[0, 0]
    worth = merit / merit.max() * (merit >= _LEAST_MERIT * merit.max())
    while len(chosen) < MOST_PHRASES:
        fits = fit(table + table[chosen].sum(axis=0))
        gains = (fits - best) * worth * ~clashes[chosen].any(axis=0)
        step, phrase = np.unravel_index(gains.argmax(), gains.shape)
        if gains[step, phrase] < _LEAST_GAIN:
            break
        chosen.append(int(phrase))
        best, times = fits[step, phrase], int(thresholds[step])
    return chosen, times


def _with_the_unlike(chosen: list[int], clashes: Mask) -> list[int]:
    """The chosen, then each other phrase that repeats none before it."""
    listed, blocked = list(chosen), clashes[chosen].any(axis=0)
    while not blocked.all():
        listed.append(int(blocked.argmin()))
        blocked |= clashes[listed[-1]]
    return listed
