"""The network's inputs: weighted frequencies of words and word pairs, in blocks of fixed length."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import hstack

from clustering.rows import Integers, SparseRows, offsets
from legalsearch.classifier.algorithm.corpus import Corpus, Runs
from legalsearch.classifier.algorithm.sparse import Floats, heaviest, in_parallel, scaled
from legalsearch.text.stems import Hashes

_BITS = 23
_OPENING = 22  # stems, about 200 characters
_IN_PLACE_OF_A_TITLE = 40  # stems: a text often opens with a journal's header, and then its title
_MIX = np.uint32(0x9E3779B1)
_TELLING_TITLE = 7  # words; a date and a docket number make four or five


class Block(NamedTuple):
    field: str
    pairs: bool
    most: int  # features kept of one document
    weight_with_titles: float  # where titles tell the subject, as those of statutes do
    weight_without: float  # where they name only a court, a number or the parties


BLOCKS = (
    Block("text", False, 500, 1.0, 1.0),
    Block("text", True, 200, 0.7, 0.7),
    Block("title", False, 100, 0.8, 0.1),
    Block("title", True, 100, 0.5, 0.0),
    Block("opening", False, _OPENING, 0.0, 0.3),
)


class Features(NamedTuple):
    """Block `b` has the columns `bounds[b]:bounds[b + 1]`, commonest first."""

    buckets: NDArray[np.uint32]
    idf: Floats
    bounds: Integers
    weights: Floats

    @classmethod
    def learn(cls, corpus: Corpus) -> Self:
        titled = _titles_tell(corpus.titles)
        weights = [b.weight_with_titles if titled else b.weight_without for b in BLOCKS]

        def select(number: int, _: int) -> tuple[Integers, Integers]:
            if not weights[number]:
                return np.empty(0, np.int64), np.empty(0, np.int64)
            documents = np.bincount(_counts(corpus, BLOCKS[number]).indices)
            buckets = np.flatnonzero(documents > 1)
            buckets = buckets[np.argsort(-documents[buckets], kind="stable")]
            return buckets, documents[buckets]

        buckets, documents = zip(*in_parallel(select, len(BLOCKS), 1), strict=True)
        return cls(
            np.concatenate(buckets).astype(np.uint32),
            np.log((corpus.size + 1) / np.concatenate(documents)).astype(np.float32) + 0.5,
            offsets(list(map(len, buckets))),
            np.array(weights, np.float32),
        )

    @property
    def width(self) -> int:
        return len(self.buckets)

    @property
    def titled(self) -> bool:
        return bool(self.weights[3])

    def columns(self, block: int) -> NDArray[np.int32]:
        """By bucket: its place in the block, or -1."""
        buckets = self.buckets[self.bounds[block] : self.bounds[block + 1]]
        table = np.full(1 << _BITS, -1, np.int32)
        table[buckets] = np.arange(len(buckets))
        return table

    def vectors(self, corpus: Corpus) -> SparseRows:
        """One row of unit length a document."""

        def weigh(number: int, _: int) -> object:
            start, end = self.bounds[number : number + 2].tolist()
            counts = _counts(corpus, BLOCKS[number])
            counts = counts._replace(
                indices=self.columns(number)[counts.indices], width=end - start
            )
            counts = counts.keep(counts.indices >= 0)
            block = counts.with_data(
                (1 + np.log(counts.data)) * self.idf[start:end][counts.indices]
            )
            return scaled(heaviest(block, BLOCKS[number].most), self.weights[number]).to_scipy()

        blocks = list(in_parallel(weigh, len(BLOCKS), 1))
        return scaled(SparseRows.sharing(hstack(blocks, format="csr")))

    def familiarity(self, corpus: Corpus) -> float:
        """How usual these documents' word pairs were in training: higher for like documents."""
        columns = self.columns(1)[_counts(corpus, BLOCKS[1]).indices]
        idf = self.idf[self.bounds[1] : self.bounds[2]][columns[columns >= 0]]
        return float(np.exp(-idf / 2).sum())

    def known_share(self, corpus: Corpus) -> Floats:
        """Of each text's words, the part seen in training. It is high only in the same language."""
        texts = corpus.texts
        known = self.columns(0)[buckets_of(texts.hashes, pairs=False)] >= 0
        counts = np.diff(offsets(known)[texts.bounds])
        return (counts / np.maximum(np.diff(texts.bounds), 1)).astype(np.float32)

    def narrowed(self, vectors: SparseRows) -> SparseRows:
        """A second opinion's inputs: the title alone, or single words where titles say little."""
        if self.titled:
            return scaled(vectors.keep(vectors.indices >= self.bounds[2]))
        return scaled(vectors.keep(vectors.indices < self.bounds[1]))


def buckets_of(hashes: Hashes, pairs: bool) -> Hashes:
    """The bucket of each word, or of each word with the one before it."""
    if pairs:
        hashes = (np.roll(hashes, 1) * _MIX >> np.uint32(1)) ^ hashes
    return hashes * _MIX >> np.uint32(32 - _BITS)


def _counts(corpus: Corpus, block: Block) -> SparseRows:
    runs = _field(corpus, block.field)
    buckets, ones = buckets_of(runs.hashes, block.pairs), np.ones(len(runs.hashes), np.float32)
    if block.pairs:  # A text's first word follows no other.
        ones[runs.bounds[:-1][np.diff(runs.bounds) > 0]] = 0
    matrix = SparseRows(runs.bounds.copy(), buckets.view(np.int32), ones, 1 << _BITS).to_scipy()
    matrix.sum_duplicates()
    matrix.eliminate_zeros()
    return SparseRows.sharing(matrix)


def _field(corpus: Corpus, name: str) -> Runs:
    if name == "text":
        return corpus.texts
    length = _IN_PLACE_OF_A_TITLE if name == "title" else _OPENING
    runs = [corpus.texts.run(number)[:length] for number in range(corpus.size)]
    if name == "title":
        for number in np.flatnonzero(np.diff(corpus.titles.bounds)).tolist():
            runs[number] = corpus.titles.run(number)
    return Runs.joined(runs)


def _titles_tell(titles: Runs) -> bool:
    """Whether the typical title has several words that some, but not most, other titles share."""
    _, word, counts = np.unique(titles.hashes, return_inverse=True, return_counts=True)
    telling = ((counts > 1) & (counts < titles.size / 2))[word]
    return bool(np.median(np.diff(offsets(telling)[titles.bounds])) >= _TELLING_TITLE)
