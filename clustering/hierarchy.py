"""A tree of clusters, made by clustering each cluster again."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from clustering.bisection import Criterion, cluster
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
    criterion: Criterion = "i2",
    seed: int | None = 0,
) -> Branch:
    """`branching` is the most children at each level; they average `leaf_size` rows or more.

    A cluster whose mean similarity is above `tight` is left whole.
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
        return Branch(members, [branch(members[labels == one], depth + 1) for one in range(k)])

    return branch(np.arange(rows.height), 0)
