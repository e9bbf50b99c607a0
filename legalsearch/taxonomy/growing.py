"""Clusters a collection into a labelled tree.

The tree is grown on a sample, and the other documents join their nearest leaf batch by batch, so
memory does not grow with the collection.
"""

from dataclasses import dataclass, field
from functools import cache

import numpy as np
from django.utils.translation import gettext as _
from numpy.typing import NDArray

from clustering.bisection import centres, cluster_sums
from clustering.candidates import Stems
from clustering.hierarchy import Branch, grow
from clustering.naming import Naming, name_each
from clustering.rows import Integers, SparseRows, batches_of
from legalsearch.errors import UserError
from legalsearch.index.arrays import Arrays, Rows
from legalsearch.progress import Progress
from legalsearch.taxonomy.duplicates import without_copies
from legalsearch.taxonomy.emptiness import without_covers
from legalsearch.taxonomy.labels import MOST_PHRASES_SHOWN, Wording, wording
from legalsearch.taxonomy.profiles import Profiles, within_budget

FEWEST_DOCUMENTS = 8
_MOST_SAMPLED = 30_000
_MOST_WORDS_SAMPLED = 16_000_000
_WORDS_IN_A_BATCH = 4_000_000
_OPENING_WORDS = 4_000
_MOST_BRANCHES = (30, 8)
_ONE_SUBJECT = 0.55  # Two clusters this alike, against their own coherence, are one topic.
_ONE_FORM = 0.4  # Documents as alike as this follow one form, and have no subtopics.
# A name that fewer of its documents use would mislead: of a broad topic, and of a subtopic.
_FAIR_SHARE, _FAIR_SHARE_BELOW = 0.42, 0.33


@dataclass
class Sprout:
    wording: Wording | None  # None where no phrase tells it from its siblings
    leaf: int | None
    children: list["Sprout"] = field(default_factory=list)


@dataclass
class Grown:
    sprouts: list[Sprout]
    rows: list[Rows]  # by leaf, the most typical first
    sampled: Integers  # by leaf
    products: NDArray[np.float32]  # leaves × leaves


def grow_tree(arrays: Arrays, rows: Rows, progress: Progress) -> Grown:
    """Cover notes, and documents that share no key phrase with any other, are in no leaf."""
    progress(_("Reading"), 0, 1)
    rows = without_covers(arrays, rows)
    if len(rows) < FEWEST_DOCUMENTS:
        raise too_few()
    spread = without_copies(arrays, rows[:: -(-len(rows) // _MOST_SAMPLED)])
    sample, most_words = within_budget(arrays, spread, _MOST_WORDS_SAMPLED, _OPENING_WORDS)
    profiles = Profiles(arrays, sample, most_words, least=2 + len(sample) // 4_000)
    vectors = profiles.vectors()
    filled = np.flatnonzero(np.diff(vectors.indptr))
    if len(filled) < FEWEST_DOCUMENTS:
        raise too_few()
    vectors = vectors.take(filled)

    progress(_("Clustering"), 0, 1)
    count = len(filled)
    # Too many topics are joined again below; too few would put strangers under one name.
    topics = min(_MOST_BRANCHES[0], round(6 * count**0.2))
    root = grow(
        vectors,
        (topics, _MOST_BRANCHES[1]),
        leaf_size=max(3, int(count**0.5 / 1.7)),
        tight=_ONE_FORM,
        alike=_ONE_SUBJECT,
    )
    leaves = [branch for branch in root.descendants() if not branch.children]
    labels = np.zeros(count, np.int64)
    for number, leaf in enumerate(leaves):
        labels[leaf.members] = number

    progress(_("Labelling"), 0, 1)
    sprouts = _Labeller(profiles, filled, labels).sprouts(root, top=True)
    sums = cluster_sums(vectors, labels, len(leaves))
    products = sums.T @ sums
    del sums

    centre = centres(vectors, labels, len(leaves))
    placed = [(sample[filled], labels, (vectors.to_scipy() @ centre)[np.arange(count), labels])]
    rest = np.setdiff1d(rows, sample)
    words = (arrays.token_bounds[rest, -1] - arrays.token_bounds[rest, 0]).clip(100, most_words)
    batches = batches_of(rest, words, _WORDS_IN_A_BATCH)
    for done, batch in enumerate(batches):
        progress(_("Placing documents"), done, len(batches))
        others = Profiles(arrays, batch, most_words, least=1)
        placed.append(_nearest(batch, others.vectors_like(profiles), centre))
    members, homes, closeness = map(np.concatenate, zip(*placed, strict=True))
    order = np.lexsort((-closeness, homes))
    by_leaf = np.split(members[order], np.cumsum(np.bincount(homes))[:-1])
    return Grown(sprouts, by_leaf, np.bincount(labels), products)


def too_few() -> UserError:
    message = _("A taxonomy needs at least %d documents that have some words in common.")
    return UserError(message % FEWEST_DOCUMENTS)


def _nearest(
    rows: Rows, vectors: SparseRows, centre: NDArray[np.float32]
) -> tuple[Rows, Integers, NDArray[np.float32]]:
    cosines = vectors.to_scipy() @ centre
    closeness = cosines.max(axis=1)
    near = closeness > 0
    return rows[near], cosines.argmax(axis=1)[near], closeness[near]


class _Labeller:
    """Names each branch by what tells it from its siblings, the broad ones first."""

    def __init__(self, profiles: Profiles, documents: Integers, leaves: Integers) -> None:
        self._phrases = profiles.phrases
        self._evidence = profiles.evidence.take(documents)
        self._leaves = leaves
        self._stems = cache(profiles.phrases.stems)
        self._taken: set[Stems] = set()

    def sprouts(self, parent: Branch, top: bool = False) -> list[Sprout]:
        if not parent.children:
            return []
        members = np.concatenate([child.members for child in parent.children])
        sizes = [len(child.members) for child in parent.children]
        labels = np.repeat(np.arange(len(sizes)), sizes)
        namings = name_each(self._evidence.take(members), labels, self._stems, self._taken)
        return [
            Sprout(
                worded,
                None if child.children else int(self._leaves[child.members[0]]),
                self.sprouts(child),
            )
            for child, worded in zip(parent.children, self._worded(namings, top), strict=True)
        ]

    def _worded(self, namings: list[Naming], top: bool) -> list[Wording | None]:
        shown = [naming.phrases[:MOST_PHRASES_SHOWN] for naming in namings]
        names = self._phrases.names([phrase for some in shown for phrase in some])
        worded: list[Wording | None] = []
        for naming, some in zip(namings, shown, strict=True):
            texts = [names[phrase].text for phrase in some]
            if naming.share >= (_FAIR_SHARE if top else _FAIR_SHARE_BELOW):
                worded.append(wording(texts, naming.needs_two))
            elif top and texts:
                worded.append(Wording(_("Various: %s") % ", ".join(texts[:2]), tuple(texts[2:])))
            else:
                worded.append(None)
        return worded
