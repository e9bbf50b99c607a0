"""Chooses the labels under which a result set is scattered.

Each label stands for the documents that bear it. A good choice covers the documents with little
overlap, in groups small enough that picking one tells a lot.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numba.extending import intrinsic
from numpy.typing import NDArray

STRICTLY_DISJOINT = 1e9
_MOST_CANDIDATES = 448


class Incidence(NamedTuple):
    """Document `d` bears `labels[bounds[d]:bounds[d + 1]]`, each once."""

    bounds: NDArray[np.int64]
    labels: NDArray[np.int32]
    assigned: NDArray[np.bool_]  # false where only a narrower label was assigned


class Goal(NamedTuple):
    most_groups: int = 20
    overlap_cost: float = 1.0  # of a document already covered, where a new one is worth 1
    largest_share: float = 0.6
    broader_worth: float = 0.5  # of a label that no document was itself given
    distinctiveness: float = 0.15  # power of how much commoner a label is here than overall


class Groups(NamedTuple):
    labels: NDArray[np.int64]
    sizes: NDArray[np.int64]
    covered: int


def choose_groups(
    incidence: Incidence,
    documents: NDArray[np.int64],
    worth: NDArray[np.float64],
    background: NDArray[np.float64],
    goal: Goal,
) -> Groups:
    """`worth` says how good a name each label makes, 0 barring it; `background` is the share of
    the whole library that bears it. Ties go to the lower label."""
    return Groups(*_choose(incidence, documents, worth, background, goal))


@intrinsic
def _popcount(typing_context: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return value(value), generate


@njit(cache=True, nogil=True)
def _choose(incidence: Any, documents: Any, worth: Any, background: Any, goal: Any) -> Any:
    bounds, labels, assigned = incidence
    total = len(documents)
    sizes, direct = np.zeros(len(worth), np.int32), np.zeros(len(worth), np.int32)
    for document in documents:
        for at in range(bounds[document], bounds[document + 1]):
            sizes[labels[at]] += 1
            direct[labels[at]] += assigned[at]

    eligible = (sizes >= 2) & (sizes <= goal.largest_share * total) & (worth > 0)
    by_size = np.bincount(sizes[eligible])
    smallest, count = len(by_size), 0
    while smallest > 2 and count < _MOST_CANDIDATES:
        smallest -= 1
        count += by_size[smallest]
    candidates = np.flatnonzero(eligible & (sizes >= smallest))
    place = np.full(len(worth), len(candidates), np.int32)  # The spare row takes all the others.
    value = np.empty(len(candidates))
    for candidate, label in enumerate(candidates):
        place[label], share = candidate, sizes[label] / total
        specific = goal.broader_worth + (1 - goal.broader_worth) * direct[label] / sizes[label]
        lift = min(max(share / max(background[label], 1e-9), 0.25), 16.0)
        value[candidate] = worth[label] * specific * lift**goal.distinctiveness * -np.log(share)

    members = np.zeros((len(candidates) + 1, (total + 63) // 64), np.int64)
    for position, document in enumerate(documents):
        for at in range(bounds[document], bounds[document + 1]):
            members[place[labels[at]], position >> 6] |= 1 << (position & 63)

    chosen, covered = _best_first(members, sizes[candidates], value, goal)
    return candidates[chosen], sizes[candidates[chosen]], covered


@njit(cache=True)
def _best_first(members: Any, sizes: Any, value: Any, goal: Any) -> Any:
    """Always extends the choice by the label that gains most. A gain only falls as more is
    covered, so the last one computed bounds it, and only the leader needs counting again."""
    covered = np.zeros(members.shape[1], np.int64)
    gains = value * sizes
    chosen = np.empty(goal.most_groups, np.int64)
    count = total = 0
    while count < goal.most_groups and len(gains):
        leader = np.argmax(gains)
        if gains[leader] <= 0:
            break
        shared = 0
        for word in range(len(covered)):
            shared += _popcount(members[leader, word] & covered[word])
        fresh = sizes[leader] - shared
        gain = value[leader] * (fresh - goal.overlap_cost * shared)
        if gain < gains[leader]:
            gains[leader] = gain
            continue
        for word in range(len(covered)):
            covered[word] |= members[leader, word]
        chosen[count], gains[leader] = leader, 0
        count, total = count + 1, total + fresh
    return chosen[:count], total
