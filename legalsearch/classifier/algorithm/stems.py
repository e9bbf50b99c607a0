"""Documents as runs of hashed stems. A model holds these numbers and never a word."""

import re
import zlib
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np
import Stemmer
from numpy.typing import NDArray

from clustering.rows import offsets
from legalsearch.classifier.algorithm.sparse import Floats, Integers
from legalsearch.index.arrays import SENTENCE_BIT, TERM_BITS
from legalsearch.text.stopwords import singular
from legalsearch.text.tokens import tokenise

Hashes = NDArray[np.uint32]
Normaliser = Callable[[list[str], str], list[str]]

MOST_WORDS = 20_000  # that are read of a title or a text
LONGEST_TEXT = 15 * MOST_WORDS  # characters, which hold that many words
_FULL_STOP = zlib.crc32(b".")

# Only words that join others: a label must match with or without them.
_JOINING_WORDS = {
    "en": "a an and are as at be been by for from has have in is it its of on or shall that the "
    "their this to was were which with",
    "pt": "a ao aos as com da das de do dos e em na nas no nos o os ou para pela pelas pelo pelos "
    "por que se um uma",
}
# The tokeniser drops accents, and the Portuguese stemmer knows these endings only with them.
_ACCENTED = {
    plain: accented
    for accented, endings in {
        "ção": "cao coes",
        "ão": "ao oes",
        "ência": "encia encias",
        "ância": "ancia ancias",
        "ável": "avel aveis",
        "ível": "ivel iveis",
    }.items()
    for plain in endings.split()
}
_ENDING = re.compile(f"({'|'.join(_ACCENTED)})$")
_WITHOUT_ARTICLE = {
    "en": dict.fromkeys(["a", "an", "the"], ""),
    "pt": dict.fromkeys(["o", "a", "os", "as"], "")
    | dict.fromkeys(["do", "da", "dos", "das"], "de"),
}


def stems(words: list[str], language: str) -> list[str]:
    """Empty for a joining word."""
    joining = set(_JOINING_WORDS.get(language, "").split())
    words = ["" if word in joining else word for word in words]
    if language == "pt":
        words = [_ENDING.sub(lambda ending: _ACCENTED[ending[0]], word) for word in words]
    try:
        stemmer = Stemmer.Stemmer(language, 0)
    except KeyError:  # Snowball lacks the language: whole words still classify.
        return words
    return stemmer.stemWords(words)


def singulars(words: list[str], language: str) -> list[str]:
    """Empty for an article. Stricter than stems, which take "communication" for "community"."""
    bare = _WITHOUT_ARTICLE.get(language, {})
    return [bare[word] if word in bare else singular(word, language) for word in words]


def hash_words(words: list[str], language: str, normalise: Normaliser = stems) -> Hashes:
    """0 for a word that is left out."""
    return np.array([zlib.crc32(form.encode()) for form in normalise(words, language)], np.uint32)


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
