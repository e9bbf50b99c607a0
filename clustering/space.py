"""A vector space for texts: weighted features, and the topics that latent semantic analysis finds.

A feature is a 40-bit key whose top bits name its block (words, pairs, citations...). Each block
is scaled to a length of its own, so that a few citations are not drowned by thousands of words.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from clustering.rows import Integers

Floats = NDArray[np.floating]

KEY_BITS = 40
BLOCK_SHIFT = 37
MOST_FEATURES = 400_000
MOST_TOPIC_FEATURES = 80_000
MOST_TOPICS = 192
_BURSTINESS = 0.3  # a word that recurs where it occurs at all is a word about the subject
_COMMONEST = 0.6  # share of the texts


@dataclass(frozen=True)
class Vectors:
    """Texts twice over, each row of unit length: by topic, and by their heaviest features."""

    topics: Floats
    features: sparse.csr_array

    def __len__(self) -> int:
        return len(self.topics)

    def take(self, rows: Integers | slice | list[int]) -> "Vectors":
        return Vectors(self.topics[rows].astype(np.float32), self.features[rows])

    def cosines(self, others: "Vectors") -> tuple[Floats, Floats]:
        """By topic and by feature, with a row for each of these texts."""
        return self.topics @ others.topics.T, (self.features @ others.features.T).toarray()

    def cosines_to(self, one: "Vectors", rows: Integers) -> tuple[Floats, Floats]:
        """The same for one text against some of these: the quick case that a page needs."""
        spread = np.zeros(self.features.shape[1], np.float32)
        spread[one.features.indices] = one.features.data
        return self.topics[rows].astype(np.float32) @ one.topics[0], self.features[rows] @ spread

    @staticmethod
    def stack(parts: Sequence["Vectors"]) -> "Vectors":
        """In half precision, which `take` undoes."""
        return Vectors(
            np.concatenate([part.topics for part in parts], dtype=np.float16),
            sparse.vstack([part.features for part in parts], format="csr"),
        )


@dataclass(frozen=True)
class Vocabulary:
    keys: Integers  # sorted
    weights: Floats
    block_lengths: Floats

    @staticmethod
    def learn(
        batches: Iterable[tuple[Integers, Integers]], texts: int, block_lengths: Sequence[float]
    ) -> "Vocabulary":
        """Each batch lists occurrences, as the text and the key of each."""
        found, repeats = [], []
        for owners, keys in batches:
            distinct, counts = np.unique(owners << KEY_BITS | keys, return_counts=True)
            found.append(distinct & ((1 << KEY_BITS) - 1))
            repeats.append(counts.astype(np.float32))
        keys, which, holders = np.unique(
            np.concatenate(found), return_inverse=True, return_counts=True
        )
        mean_count = np.bincount(which, np.concatenate(repeats), len(keys)) / holders
        fewest = 2 if texts < 1000 else 3
        useful = np.flatnonzero((holders >= fewest) & (holders <= max(10, _COMMONEST * texts)))
        kept = np.sort(useful[np.argsort(-holders[useful], kind="stable")[:MOST_FEATURES]])
        weights = np.log((texts + 1) / holders[kept]) * mean_count[kept] ** _BURSTINESS
        return Vocabulary(keys[kept], weights.astype(np.float32), np.array(block_lengths, "f4"))

    def count(self, owners: Integers, keys: Integers, texts: int) -> sparse.csr_array:
        distinct, which = np.unique(keys, return_inverse=True)
        places = np.searchsorted(self.keys, distinct).clip(max=len(self.keys) - 1)
        columns = np.where(self.keys[places] == distinct, places, -1).astype(np.int32)[which]
        known = columns >= 0
        entries = np.ones(known.sum(), np.float32), (owners[known].astype("i4"), columns[known])
        return sparse.csr_array(entries, shape=(texts, len(self.keys)))

    def weigh(self, counts: sparse.csr_array) -> sparse.csr_array:
        weights = (1 + np.log(counts.data)) * self.weights[counts.indices]
        blocks = self.keys[counts.indices] >> BLOCK_SHIFT
        cells = _owners(counts) * len(self.block_lengths) + blocks
        weights *= self.block_lengths[blocks] / np.sqrt(np.bincount(cells, weights**2))[cells]
        return unit_rows(sparse.csr_array((weights, counts.indices, counts.indptr), counts.shape))

    def only(self, features: sparse.csr_array, blocks: Sequence[int]) -> sparse.csr_array:
        return _kept(features, np.isin(self.keys[features.indices] >> BLOCK_SHIFT, blocks))


@dataclass(frozen=True)
class Space:
    vocabulary: Vocabulary
    columns: Integers  # the features that topics are made of
    projection: Floats  # a row for each of them

    @staticmethod
    def learn(vocabulary: Vocabulary, sample: sparse.csr_array) -> "Space":
        from sklearn.utils.extmath import randomized_svd

        holders = np.bincount(sample.indices, minlength=sample.shape[1])
        columns = np.sort(np.argsort(-holders, kind="stable")[:MOST_TOPIC_FEATURES])
        # With nearly as many topics as texts, no two texts would share one.
        topics = min(MOST_TOPICS, max(8, sample.shape[0] // 3), sample.shape[0], len(columns))
        *_, axes = randomized_svd(sample[:, columns], topics, n_iter=3, random_state=0)
        return Space(vocabulary, columns, np.ascontiguousarray(axes.T, np.float16))

    def vectors(self, counts: sparse.csr_array, most_features: int) -> Vectors:
        weighted = self.vocabulary.weigh(counts)
        used = np.bincount(weighted.indices, minlength=weighted.shape[1])[self.columns] > 0
        topics = weighted[:, self.columns[used]] @ self.projection[used].astype(np.float32)
        return Vectors(unit(topics), heaviest(weighted, most_features))


def fit(by_topic: Floats, by_feature: Floats) -> Floats:
    """One similarity from the two cosines. Topics alone are too kind, features too strict."""
    return (by_topic + by_feature) / 2


def unit(rows: Floats) -> Floats:
    return rows / np.linalg.norm(rows, axis=-1, keepdims=True).clip(1e-9)


def unit_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    owners = _owners(matrix)
    data = matrix.data / np.sqrt(np.bincount(owners, matrix.data**2))[owners]
    return sparse.csr_array((data.astype(np.float32), matrix.indices, matrix.indptr), matrix.shape)


def heaviest(matrix: sparse.csr_array, most: int) -> sparse.csr_array:
    """Each row cut to its heaviest entries, at unit length."""
    keep = np.ones(matrix.nnz, bool)
    for row in np.flatnonzero(np.diff(matrix.indptr) > most):
        start, end = matrix.indptr[row : row + 2]
        keep[start + np.argpartition(-matrix.data[start:end], most)[most:]] = False
    return unit_rows(_kept(matrix, keep))


def grouping(groups: Integers, count: int) -> sparse.csr_array:
    """The matrix that sums rows by group. A negative group is left out."""
    members = np.flatnonzero(groups >= 0).astype(np.int32)
    entries = np.ones(len(members), np.float32), (groups[members].astype(np.int32), members)
    return sparse.csr_array(entries, shape=(count, len(groups)))


def best(scores: Floats, most: int) -> Integers:
    """The places of the highest scores, highest first."""
    top = np.argpartition(-scores, most)[:most] if len(scores) > most else np.arange(len(scores))
    return top[np.lexsort((top, -scores[top]))]


def _owners(matrix: sparse.csr_array) -> Integers:
    return np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))


def _kept(matrix: sparse.csr_array, keep: NDArray[np.bool_]) -> sparse.csr_array:
    bounds = np.concatenate([[0], np.cumsum(keep)])[matrix.indptr].astype(matrix.indptr.dtype)
    return sparse.csr_array((matrix.data[keep], matrix.indices[keep], bounds), matrix.shape)
