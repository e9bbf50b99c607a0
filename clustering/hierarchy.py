"""A tree of clusters, made by clustering each cluster again."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from clustering.bisection import Criterion, cluster, cluster_sums
from clustering.measures import similarities
from clustering.rows import Integers, SparseRows

# Large sets go on trading a few documents for dozens of sweeps, to no visible effect.
_SWEEPS = 15


@dataclass
class Branch:
    members: Integers  # rows
    children: list["Branch"] = field(default_factory=list)

    def descendants(self) -> list["Branch"]:
        """Each one before its own children."""
        return [one for child in self.children for one in (child, *child.descendants())]


def grow(
    matrix: Any,
    branching: Sequence[int],
    *,
    leaf_size: int = 1,
    tight: float = np.inf,
    alike: float = np.inf,
    criterion: Criterion = "i2",
    seed: int | None = 0,
) -> Branch:
    """`branching` is the most children at each level; they average `leaf_size` rows or more.

    A cluster whose mean similarity is above `tight` is left whole. Top clusters are joined while
    the similarity between two is above `alike` times that within them: they are one subject.
    """
    rows = SparseRows.of(matrix)

    def branch(members: Integers, depth: int) -> Branch:
        k = min(branching[depth], len(members) // leaf_size) if depth < len(branching) else 0
        if k < 2:
            return Branch(members)
        part = rows.take(members)
        if depth and similarities(part, np.zeros(len(members), np.int64))[0][0] > tight:
            return Branch(members)
        labels = cluster(part, k, criterion=criterion, seed=seed, sweeps=_SWEEPS)
        if not depth:
            labels = _join_alike(part, labels, alike)
        children = [branch(members[labels == one], depth + 1) for one in np.unique(labels)]
        return Branch(members, children)

    return branch(np.arange(rows.height), 0)


def _join_alike(rows: SparseRows, labels: Integers, alike: float) -> Integers:
    sizes = np.bincount(labels)
    sums = cluster_sums(rows, labels, len(sizes))
    between = sums.T @ sums / np.outer(sizes, sizes)
    within = similarities(rows, labels)[0].clip(1e-9)
    ratios = np.triu(between / np.sqrt(np.outer(within, within)), 1) * np.outer(
        sizes > 1, sizes > 1
    )
    ratios += ratios.T
    for _ in range(len(sizes) - 2):
        kept, gone = np.unravel_index(ratios.argmax(), ratios.shape)
        if ratios[kept, gone] <= alike:
            break
        labels = np.where(labels == gone, kept, labels)
        # All the parts of a joined cluster must be alike, or a chain would join everything.
        ratios[kept] = ratios[:, kept] = np.minimum(ratios[kept], ratios[gone])
        ratios[gone] = ratios[:, gone] = 0
    return labels
