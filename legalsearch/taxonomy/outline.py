"""A stored proposal as a tree, with the documents that its collection still holds."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from legalsearch.index.arrays import Rows
from legalsearch.index.view import View
from legalsearch.taxonomy.models import Leaf, Taxonomy, Topic


@dataclass(eq=False)
class Node:
    topic: Topic
    parent: "Node | None" = None
    children: list["Node"] = field(default_factory=list)
    own: list[tuple[Leaf, Rows]] = field(default_factory=list)

    @cached_property
    def leaves(self) -> list[tuple[Leaf, Rows]]:
        """Its own and its subtopics', dropped or not; the largest first."""
        below = (leaf for child in self.children for leaf in child.leaves)
        return sorted([*self.own, *below], key=lambda leaf: -len(leaf[1]))

    @cached_property
    def rows(self) -> Rows:
        """The most typical first, taking from each leaf in turn."""
        parts = [np.empty(0, np.int64), *(rows for _leaf, rows in self.leaves)]
        ranks = np.concatenate([np.arange(len(part)) for part in parts])
        return np.concatenate(parts)[np.argsort(ranks, kind="stable")]

    @property
    def size(self) -> int:
        return sum(len(rows) for _leaf, rows in self.leaves)

    @cached_property
    def coherence(self) -> float:
        """The mean cosine between two of its sampled documents."""
        leaves = [leaf for leaf, _rows in self.leaves]
        count = sum(leaf.sampled for leaf in leaves)
        square = sum(leaf.products[other.number] for leaf in leaves for other in leaves)
        return max(square - count, 0) / (count * (count - 1)) if count > 1 else 0.0

    def ancestors(self) -> list["Node"]:
        """The nearest first."""
        return [self.parent, *self.parent.ancestors()] if self.parent else []

    def walk(self) -> Iterator["Node"]:
        """Itself and all below it, except what is dropped."""
        if not self.topic.dropped:
            yield self
            for child in self.children:
                yield from child.walk()


class Outline:
    def __init__(self, taxonomy: Taxonomy, view: View) -> None:
        self.nodes = {topic.pk: Node(topic) for topic in taxonomy.topics.order_by("pk")}
        held = view.visible & (view.arrays.collection == taxonomy.collection_id)
        self.total = int(np.count_nonzero(held))
        for leaf in Leaf.objects.filter(topic__in=self.nodes).order_by("number"):
            rows = np.frombuffer(leaf.rows, "<i8")
            rows = rows[rows < len(held)]
            self.nodes[leaf.topic_id].own.append((leaf, rows[held[rows]]))
        self.roots: list[Node] = []
        for node in self.nodes.values():
            node.parent = self.nodes.get(node.topic.parent_id or 0)
            (node.parent.children if node.parent else self.roots).append(node)
        for siblings in (self.roots, *(node.children for node in self.nodes.values())):
            siblings[:] = sorted(siblings, key=lambda node: -node.size)

    def kept(self) -> list[Node]:
        """Each before its subtopics."""
        return [node for root in self.roots for node in root.walk()]
