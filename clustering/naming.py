"""Chooses the phrases that name each cluster, when every one needs a name of its own."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from clustering.candidates import Candidates, Evidence, Mask, Stems, find_candidates, overlap
from clustering.rows import Integers

# One phrase is name enough when it finds this share of the cluster.
_ENOUGH = 0.55
_LEAST_ADDED = 0.35  # by a second phrase, against what the first finds


class Naming(NamedTuple):
    phrases: list[int]  # the name, then other typical phrases; empty if there are none
    needs_two: bool  # phrases, for a fair name
    share: float  # of the cluster's documents, those that use the name


def name_each(
    evidence: Evidence, labels: Integers, stems: Callable[[int], Stems], taken: set[Stems]
) -> list[Naming]:
    """The clearest cluster chooses first. Names avoid `taken`, and are added to it."""
    pools = find_candidates(evidence, labels)
    namings = {}
    for one in np.argsort([-pool.scores.max(initial=0) for pool in pools], kind="stable").tolist():
        namings[one] = _name(pools[one], labels == one, stems, taken)
    return [namings[one] for one in range(len(pools))]


def _name(
    pool: Candidates, cluster: Mask, stems: Callable[[int], Stems], taken: set[Stems]
) -> Naming:
    words = [stems(phrase) for phrase in pool.phrases.tolist()]
    listed: list[int] = []
    for one, own in enumerate(words):
        if own not in taken and not any(overlap(own, words[other]) for other in listed):
            listed.append(one)
    if not listed:
        return Naming([], False, 0.0)
    finds = pool.members[listed][:, cluster]
    added = (finds & ~finds[0]).mean(axis=1)
    second = int((added * (added >= _LEAST_ADDED * finds[0].mean()) * pool.scores[listed]).argmax())
    name = [listed[0]]
    if second and finds[0].mean() < _ENOUGH:
        name.insert(
            int(finds[second].sum() <= finds[0].sum()), listed[second]
        )  # The broader first.
    else:
        taken.add(words[listed[0]])
    mentions = (pool.in_titles[name] + pool.in_bodies[name]).sum(axis=0) > 0
    ordered = [*name, *(one for one in listed if one not in name)]
    return Naming(pool.phrases[ordered].tolist(), len(name) > 1, float(mentions[cluster].mean()))
