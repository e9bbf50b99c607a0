"""How good proposals are. Each table has one row a document, with its best proposal first."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float32]
Counts = NDArray[np.int64]
Hits = NDArray[np.bool_]

# A precision seen on fewer proposals than this is luck as much as skill.
_FEWEST_PROPOSALS = 20


class Point(NamedTuple):
    """Proposals scoring `threshold` or more reach `precision` percent and find `recall`."""

    precision: int
    threshold: float
    recall: float


def ndcg(hits: Hits, wanted: Counts, depth: int = 5) -> float:
    """`wanted` is the number of each document's true descriptors."""
    gains = 1 / np.log2(np.arange(depth) + 2)
    ideal = np.cumsum(gains)[np.minimum(wanted, depth) - 1]
    best = hits[:, :depth]
    return float(np.mean(best @ gains[: best.shape[1]] / ideal))


def precision_recall_f1(hits: Hits, chosen: Hits, wanted: Counts) -> tuple[float, float, float]:
    right, proposed, true = int((hits & chosen).sum()), int(chosen.sum()), int(wanted.sum())
    return right / max(proposed, 1), right / true, 2 * right / (proposed + true)


def curve(hits: Hits, scores: Scores, wanted: Counts, calibrated: bool = False) -> list[Point]:
    """The best recall at each whole precision from 50% to 99% that can be reached.

    With `calibrated` scores, easy documents cannot pay for proposals known to be unlikely.
    """
    thresholds, right, proposed = _tally(hits, scores)
    points = []
    for percent in range(50, 100):
        reached = (100 * right >= percent * proposed) & (proposed >= _FEWEST_PROPOSALS)
        if calibrated:
            reached &= thresholds >= percent / 100 - 0.5
        if reached.any():
            last = np.flatnonzero(reached)[-1]
            # Between two scores nothing was seen, and the middle suits new documents best.
            below = thresholds[min(last + 1, len(thresholds) - 1)]
            threshold = float(thresholds[last] + below) / 2
            points.append(Point(percent, threshold, float(right[last] / wanted.sum())))
    return points


def best_f1(hits: Hits, scores: Scores, wanted: Counts) -> tuple[float, float]:
    """The highest micro-F1, and the threshold that gives it."""
    thresholds, right, proposed = _tally(hits, scores)
    f1 = 2 * right / (proposed + wanted.sum())
    return (float(f1.max()), float(thresholds[f1.argmax()])) if len(f1) else (0.0, 1.0)


def _tally(hits: Hits, scores: Scores) -> tuple[Scores, Counts, Counts]:
    """Each distinct score from the top, with the right and all proposals at or above it."""
    real = scores > 0
    negated, level, counts = np.unique(-scores[real], return_inverse=True, return_counts=True)
    right = np.bincount(level[hits[real]], minlength=len(negated))
    return -negated, np.cumsum(right), np.cumsum(counts)
