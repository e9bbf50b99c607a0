"""Chooses the labels under which a result set is scattered.

Each label stands for the documents that bear it. A choice earns, for each label, its size times
what picking it tells the reader, and pays for each document that it lists more than once.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numba.extending import intrinsic
from numpy.typing import NDArray

STRICTLY_DISJOINT = 1e9
_MOST_CANDIDATES = 400


class Incidence(NamedTuple):
    """Document `d` bears `labels[bounds[d]:bounds[d + 1]]`, each once."""

    bounds: NDArray[np.int64]
    labels: NDArray[np.int32]
    assigned: NDArray[np.bool_]  # false where only a narrower label was assigned


class Merits(NamedTuple):
    """What is known of each label before any search."""

    allowed: NDArray[np.bool_]
    telling: NDArray[np.float64]  # from 0 to 1: how well it names the documents that bear it
    background: NDArray[np.float64]  # the share of the whole library that bears it


class Goal(NamedTuple):
    most_groups: int = 20
    overlap_cost: float = 1.8  # of listing a document again, where listing it earns about 1
    largest_share: float = 0.6
    broader_worth: float = 0.7  # of a label that no document was itself given, at the least
    revisions: int = 8  # the budget of the search; with none it is greedy


class Groups(NamedTuple):
    labels: NDArray[np.int64]
    sizes: NDArray[np.int64]
    covered: int


def choose_groups(
    incidence: Incidence, documents: NDArray[np.int64], merits: Merits, goal: Goal
) -> Groups:
    """The largest group comes first. The order of the documents does not matter."""
    labels, sizes, earnings, members = _candidates(incidence, documents, merits, goal)
    order = np.argsort(-earnings, kind="stable")
    chosen, covered = _search(members[order], sizes[order], earnings[order], goal)
    return Groups(labels[order[chosen]], sizes[order[chosen]], covered)


@intrinsic
def _popcount(typing_context: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return value(value), generate


@njit(cache=True, nogil=True)
def _candidates(incidence: Any, documents: Any, merits: Any, goal: Any) -> Any:
    """The commonest eligible labels, with their sizes, their earnings and a bit for each member."""
    bounds, labels, assigned = incidence
    total, label_count = len(documents), len(merits.allowed)
    sizes, direct = np.zeros(label_count, np.int32), np.zeros(label_count, np.int32)
    for document in documents:
        for at in range(bounds[document], bounds[document + 1]):
            sizes[labels[at]] += 1
            direct[labels[at]] += assigned[at]

    of_size = np.zeros(total + 2, np.int64)
    for label in range(label_count):
        if not merits.allowed[label] or sizes[label] > goal.largest_share * total:
            sizes[label] = 0
        of_size[sizes[label]] += 1
    smallest, count = total + 1, 0
    while smallest > 2 and count < _MOST_CANDIDATES:
        smallest -= 1
        count += of_size[smallest]

    candidates, earnings = np.empty(count, np.int64), np.empty(count)
    place = np.full(label_count, count, np.int32)  # The spare row of `members` takes the others.
    count = 0
    for label in range(label_count):
        if sizes[label] >= max(smallest, 2):
            candidates[count], place[label] = label, count
            earnings[count] = sizes[label] * _worth(
                sizes[label] / total,
                direct[label] / sizes[label],
                merits.telling[label],
                merits.background[label],
                goal.broader_worth,
                total,
            )
            count += 1
    members = np.zeros((count + 1, (total + 63) // 64), np.int64)
    for position in range(total):
        for at in range(bounds[documents[position]], bounds[documents[position] + 1]):
            members[place[labels[at]], position >> 6] |= 1 << (position & 63)
    return candidates, sizes[candidates].astype(np.int64), earnings, members


@njit(cache=True)
def _worth(
    share: float, direct: float, telling: float, background: float, broader: float, total: int
) -> float:
    # A click tells more the smaller its group, until the group fits on a page.
    information = min(-np.log(share), np.log(max(total / 10, 20.0)))
    distinctive = np.log2(min(max(share / max(background, 1e-9), 0.5), 8.0))
    # An ancestor that titles never use, and that is as common here as anywhere, is a vague one.
    broader = min(broader * (1 + 0.1 * distinctive + 0.3 * telling), 0.97)
    name = (broader + (1 - broader) * direct) * (0.85 + 0.3 * telling) * (1 + distinctive / 30)
    return name * (3 + information) / 5.5


@njit(cache=True, nogil=True)
def _search(members: Any, sizes: Any, earnings: Any, goal: Any) -> Any:
    """Fills a choice greedily, then revises it: each large group in turn is struck out together
    with the small ones, the rest is filled anew, and the better choice is kept."""
    best, trial = np.empty(goal.most_groups, np.int64), np.empty(goal.most_groups, np.int64)
    best_count = best_covered = 0
    best_value, struck = 0.0, 0
    for revision in range(goal.revisions + 1):
        barred = np.zeros(len(sizes), np.bool_)
        count = 0
        for place in range(max(best_count * 3 // 5, min(struck + 1, best_count))):
            barred[best[place]] = True
            if place != struck:
                trial[count] = best[place]
                count += 1
        count, covered, value = _fill(members, sizes, earnings, goal, barred, trial, count)
        if value > best_value + 1e-9:
            best, trial = trial, best
            best_count, best_covered, best_value = count, covered, value
        elif revision:
            struck += 1
        if struck >= best_count * 3 // 5:
            break
    return best[:best_count], best_covered


@njit(cache=True)
def _fill(
    members: Any, sizes: Any, earnings: Any, goal: Any, barred: Any, chosen: Any, kept: int
) -> tuple[int, int, float]:
    """Extends `chosen[:kept]`, keeping it by falling size; returns its length, cover and value."""
    cover = np.zeros(members.shape[1], np.int64)
    # A gain only falls as more is covered, so the last one counted bounds it.
    bounds = earnings.copy()
    count, covered, value = 0, 0, 0.0
    while count < len(chosen):
        leader, gain = (chosen[count], 0.0) if count < kept else (-1, 0.0)
        for candidate in range(len(sizes) if count >= kept else 0):
            if earnings[candidate] <= gain:
                break
            if bounds[candidate] > gain and not barred[candidate]:
                shared = _shared(members, candidate, cover)
                bounds[candidate] = earnings[candidate] - goal.overlap_cost * shared
                if 2 * shared > sizes[candidate]:
                    barred[candidate] = True
                elif bounds[candidate] > gain:
                    leader, gain = candidate, bounds[candidate]
        if leader < 0:
            break
        shared = _shared(members, leader, cover)
        covered += sizes[leader] - shared
        value += earnings[leader] - goal.overlap_cost * shared
        barred[leader] = True
        for word in range(len(cover)):
            cover[word] |= members[leader, word]
        place = count
        while place and sizes[chosen[place - 1]] < sizes[leader]:
            chosen[place] = chosen[place - 1]
            place -= 1
        chosen[place] = leader
        count += 1
    return count, covered, value


@njit(cache=True)
def _shared(members: Any, candidate: int, cover: Any) -> int:
    shared = 0
    for word in range(len(cover)):
        shared += _popcount(members[candidate, word] & cover[word])
    return shared
