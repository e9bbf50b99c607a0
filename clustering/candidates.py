"""For each cluster, the phrases that best tell its documents from the others."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from clustering.rows import Integers, SparseRows

IN_TITLE = 0
_CANDIDATES = 24
_LARGEST_SHARE = 0.6

Mask = NDArray[np.bool_]
Scores = NDArray[np.float32]
Stems = frozenset[str]


class Evidence(NamedTuple):
    titles: SparseRows  # documents × phrases
    bodies: SparseRows
    levels: Integers  # IN_TITLE, then the numbers of uses that may make a subject, rising
    merits: Scores  # levels × phrases: how well the phrase would name the documents so found

    def take(self, documents: Integers) -> "Evidence":
        return self._replace(titles=self.titles.take(documents), bodies=self.bodies.take(documents))


class Candidates(NamedTuple):
    """One cluster's, the best first. The tables are candidates × all documents."""

    phrases: Integers
    levels: Integers  # the best for each, into `Evidence.levels`
    scores: Scores
    in_titles: Scores
    in_bodies: Scores
    members: Mask  # what each finds at its level


def find_candidates(evidence: Evidence, labels: Integers) -> list[Candidates]:
    """None of them finds just one document, or most of them."""
    clusters, levels = int(labels.max()) + 1, evidence.levels
    smallest = 2 + len(labels) // (10 * max(clusters, 8))
    titles, bodies = evidence.titles, evidence.bodies
    often = np.bincount(bodies.indices[bodies.data >= levels[1]], minlength=bodies.width)
    usable = (np.maximum(titles.frequencies(), often) >= smallest) & evidence.merits.any(axis=0)
    phrases = np.flatnonzero(usable)
    titles, bodies = titles.columns(usable).transposed(), bodies.columns(usable).transposed()

    shared = _shared(titles, bodies, levels, labels)
    found, sizes = shared.sum(axis=0), np.bincount(labels).astype(np.float32)
    fits = (found >= smallest) & (found <= max(_LARGEST_SHARE, 1.6 / clusters) * len(labels))
    worth = evidence.merits[:, phrases] * fits
    every = []
    for table, size in zip(shared, sizes, strict=True):
        # F1, counting only the overlap beyond what chance would give.
        scores = 2 * (table - found * (size / len(labels))) / (found + size) * worth
        best = _top(scores.max(axis=0))
        level = scores[:, best].argmax(axis=0)
        in_titles, in_bodies = titles.take(best).to_dense(), bodies.take(best).to_dense()
        times = levels[level][:, None]
        members = np.where(times == IN_TITLE, in_titles > 0, in_bodies >= times)
        every.append(
            Candidates(phrases[best], level, scores[level, best], in_titles, in_bodies, members)
        )
    return every


def overlap(one: Stems, other: Stems) -> bool:
    """Whether one phrase only adds words to the other."""
    return one <= other or other <= one


def _shared(titles: SparseRows, bodies: SparseRows, levels: Integers, labels: Integers) -> Scores:
    """Clusters × levels × phrases: how many of the cluster's documents reach the level."""
    shared = np.zeros((labels.max() + 1, len(levels), titles.height), np.float32)
    reached = np.searchsorted(levels, np.arange(levels[-1] + 1), "right") - 1
    bodies = bodies.keep(bodies.data >= levels[1])
    uses = bodies.data.clip(max=levels[-1]).astype(np.int64)
    for part, level in ((titles, IN_TITLE), (bodies, reached[uses])):
        cells = (labels[part.indices] * len(levels) + level) * part.height + part.owners()
        np.add.at(shared.reshape(-1), cells, np.float32(1))
    for number in range(len(levels) - 2, 0, -1):
        shared[:, number] += shared[:, number + 1]
    return shared


def _top(scores: Scores) -> Integers:
    """The places of the highest positive scores, in order; of equal ones, the earlier."""
    lowest = np.partition(scores, -_CANDIDATES)[-_CANDIDATES] if len(scores) > _CANDIDATES else 0
    places = np.flatnonzero((scores >= lowest) & (scores > 0))
    return places[np.argsort(-scores[places], kind="stable")][:_CANDIDATES]
