"""Documents as runs of hashed stems."""

import zlib
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from clustering.rows import Integers, offsets
from legalsearch.classifier.algorithm.sparse import Floats
from legalsearch.index.arrays import SENTENCE_BIT, TERM_BITS
from legalsearch.text.stems import Hashes, Normaliser, hash_words, stems
from legalsearch.text.tokens import tokenise

MOST_WORDS = 20_000  # that are read of a title or a text
LONGEST_TEXT = 15 * MOST_WORDS  # characters, which hold that many words
_FULL_STOP = zlib.crc32(b".")


class Runs(NamedTuple):
    """Text `i` is `hashes[bounds[i]:bounds[i + 1]]`."""

    hashes: Hashes
    bounds: Integers

    @classmethod
    def joined(cls, runs: Sequence[Hashes]) -> Self:
        hashes = np.concatenate([np.empty(0, np.uint32), *runs])
        return cls(hashes, offsets([len(run) for run in runs]))

    @property
    def size(self) -> int:
        return len(self.bounds) - 1

    def run(self, number: int) -> Hashes:
        return self.hashes[self.bounds[number] : self.bounds[number + 1]]

    def between(self, start: int, stop: int) -> "Runs":
        bounds = self.bounds[start : stop + 1]
        return Runs(self.hashes[bounds[0] : bounds[-1]], bounds - bounds[0])


class Corpus(NamedTuple):
    titles: Runs
    texts: Runs
    years: Floats  # with their fraction; 0 if unknown

    @property
    def size(self) -> int:
        return self.texts.size

    def between(self, start: int, stop: int) -> "Corpus":
        titles, texts = self.titles.between(start, stop), self.texts.between(start, stop)
        return Corpus(titles, texts, self.years[start:stop])


class Words(NamedTuple):
    """Texts as the index holds them, but numbering `words`. Documents' titles precede all texts."""

    words: list[str]
    texts: list[NDArray[np.uint32]]
    language: str
    dates: Sequence[int] = ()  # of documents, as yyyymmdd or 0

    @classmethod
    def of(cls, texts: Sequence[str], language: str) -> Self:
        tokens = tokenise([text[:LONGEST_TEXT] for text in texts])
        marked = tokens.ids | (tokens.marks > 0) * np.uint32(SENTENCE_BIT)
        spans = pairwise(tokens.offsets.tolist())
        return cls(tokens.words, [marked[start:end] for start, end in spans], language)

    def runs(self, normalise: Normaliser = stems, apart: bool = False) -> Runs:
        """`apart` puts something between sentences, so that no phrase spans two."""
        hashes = hash_words(self.words, self.language, normalise)
        runs = []
        for text in self.texts:
            run = hashes[text[:MOST_WORDS] & TERM_BITS]
            if apart:
                run = np.insert(run, np.flatnonzero(text[1:MOST_WORDS] > TERM_BITS) + 1, _FULL_STOP)
            runs.append(run[run != 0])
        return Runs.joined(runs)

    def corpus(self, normalise: Normaliser = stems, apart: bool = False) -> Corpus:
        runs = self.runs(normalise, apart)
        size = runs.size // 2
        dates = np.array(self.dates or [0] * size)
        years = dates // 10_000 + dates // 100 % 100 / 12 + dates % 100 / 372
        return Corpus(runs.between(0, size), runs.between(size, 2 * size), years.astype(np.float32))
