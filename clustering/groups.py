"""Chooses the labels under which a result set is scattered.

Each label stands for the documents that bear it. A choice earns, for each label, its size times
what picking it tells the reader, and pays for each document that it lists more than once.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from clustering.instructions import popcount, prefetch

STRICTLY_DISJOINT = 1e9
_MOST_CANDIDATES = 400
_READ_AHEAD = 8  # documents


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
    sizes: NDArray[np.int32]
    covered: int


class Spread(NamedTuple):
    """How the labels fall over one set of documents. Several choices can be made from it."""

    total: int
    labels: NDArray[np.int64]  # those on two documents or more, ascending
    sizes: NDArray[np.int32]
    assigned: NDArray[np.int32]  # to how many documents each was itself given
    members: NDArray[np.int64]  # for each, a bit a document


def spread_of(incidence: Incidence, documents: NDArray[np.int64], label_count: int) -> Spread:
    return Spread(len(documents), *_spread(*incidence, documents, label_count))


def choose_groups(spread: Spread, merits: Merits, goal: Goal) -> Groups:
    """The largest group comes first. The order of the documents does not matter."""
    # Plain arguments, since numba is slow to recognise a named tuple.
    places, earnings = _candidates(*spread[:4], *merits, goal.largest_share, goal.broader_worth)
    order = (-earnings).argsort(kind="stable")
    places = places[order]
    sizes, members = spread.sizes[places], spread.members.take(places, 0)
    chosen, covered = _search(
        members, sizes, earnings[order], goal.most_groups, goal.overlap_cost, goal.revisions
    )
    return Groups(spread.labels[places[chosen]], sizes[chosen], covered)


@njit(cache=True, nogil=True)
def _spread(bounds: Any, labels: Any, assigned: Any, documents: Any, label_count: int) -> Any:
    count = 0
    for document in documents:
        count += bounds[document + 1] - bounds[document]
    borne, positions, count = np.empty(count, np.int32), np.empty(count, np.int32), 0
    sizes, direct = np.zeros(label_count, np.int32), np.zeros(label_count, np.int32)
    for position, document in enumerate(documents):
        coming = documents[min(position + _READ_AHEAD, len(documents) - 1)]
        prefetch(labels, bounds[coming])
        prefetch(labels, bounds[coming + 1])
        prefetch(assigned, bounds[coming])
        for at in range(bounds[document], bounds[document + 1]):
            borne[count], positions[count] = labels[at], position
            sizes[labels[at]] += 1
            direct[labels[at]] += assigned[at]
            count += 1

    # Without a branch, which would be guessed wrong. Row 0 takes the labels of one document.
    rows, kept, count = np.empty(label_count, np.int32), np.empty(label_count + 1, np.int64), 0
    for label in range(label_count):
        kept[count] = label
        count += sizes[label] > 1
        rows[label] = count * (sizes[label] > 1)
    members = np.zeros((count + 1, (len(documents) + 63) // 64), np.int64)
    for at in range(len(borne)):
        members[rows[borne[at]], positions[at] >> 6] |= 1 << (positions[at] & 63)
    return kept[:count], sizes[kept[:count]], direct[kept[:count]], members[1:]


@njit(cache=True, nogil=True)
def _candidates(
    total: int,
    labels: Any,
    sizes: Any,
    assigned: Any,
    allowed: Any,
    telling: Any,
    background: Any,
    largest_share: float,
    broader_worth: float,
) -> Any:
    """The places of the commonest eligible labels, and their earnings."""
    eligible, of_size = np.zeros(len(labels), np.int64), np.zeros(total + 2, np.int64)
    for place, label in enumerate(labels):
        if allowed[label] and sizes[place] <= largest_share * total:
            eligible[place] = sizes[place]
            of_size[sizes[place]] += 1
    smallest, count = total + 1, 0
    while smallest > 2 and count < _MOST_CANDIDATES:
        smallest -= 1
        count += of_size[smallest]

    places, earnings, count = np.empty(count, np.int64), np.empty(count), 0
    for place, size in enumerate(eligible):
        if size >= smallest:
            label, share, direct = labels[place], size / total, assigned[place] / size
            worth = _worth(share, direct, telling[label], background[label], broader_worth, total)
            places[count], earnings[count] = place, size * worth
            count += 1
    return places, earnings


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
def _search(
    members: Any, sizes: Any, earnings: Any, most_groups: int, overlap_cost: float, revisions: int
) -> Any:
    """Fills a choice greedily, then revises it: each large group in turn is struck out together
    with the small ones, the rest is filled anew, and the better choice is kept."""
    best, trial = np.empty(most_groups, np.int64), np.empty(most_groups, np.int64)
    best_count = best_covered = 0
    best_value, struck = 0.0, 0
    for revision in range(revisions + 1):
        barred = np.zeros(len(sizes), np.bool_)
        count = 0
        for place in range(max(best_count * 3 // 5, min(struck + 1, best_count))):
            barred[best[place]] = True
            if place != struck:
                trial[count] = best[place]
                count += 1
        count, covered, value = _fill(members, sizes, earnings, overlap_cost, barred, trial, count)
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
    members: Any,
    sizes: Any,
    earnings: Any,
    overlap_cost: float,
    barred: Any,
    chosen: Any,
    kept: int,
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
                bounds[candidate] = earnings[candidate] - overlap_cost * shared
                if 2 * shared > sizes[candidate]:
                    barred[candidate] = True
                elif bounds[candidate] > gain:
                    leader, gain = candidate, bounds[candidate]
        if leader < 0:
            break
        shared = _shared(members, leader, cover)
        covered += sizes[leader] - shared
        value += earnings[leader] - overlap_cost * shared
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
        shared += popcount(members[candidate, word] & cover[word])
    return shared
