"""The words of a document that speak for a descriptor, as the document spells them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from clustering.rows import Integers, SparseRows
from legalsearch.classifier.algorithm.corpus import LONGEST_TEXT, Words
from legalsearch.classifier.algorithm.features import BLOCKS, buckets_of
from legalsearch.classifier.algorithm.learner import Model
from legalsearch.text.stems import hash_words, singulars
from legalsearch.text.stopwords import STOP_WORDS
from legalsearch.text.tokens import tokenise

_MOST_PHRASES = 5
_WEAKEST = 0.15  # of the strongest phrase's weight
_PASSAGE = 45  # words

Span = tuple[int, int]  # in tokens


class Reasons(NamedTuple):
    words: list[str]
    passage: list[tuple[str, bool]]  # pieces of text, and whether each is one of the words


class Reading:
    """One document, ready to be asked about several descriptors."""

    def __init__(self, title: str, text: str, language: str) -> None:
        self._language = language
        self._tokens = tokens = tokenise([title[:LONGEST_TEXT], text[:LONGEST_TEXT]])
        self._stems = hash_words(tokens.words, language)[tokens.ids]
        self._singulars = hash_words(tokens.words, language, singulars)[tokens.ids]
        self._sentence = np.cumsum(tokens.marks > 0)
        empty = STOP_WORDS.get(language, frozenset())
        telling = [word.isalpha() and len(word) > 2 and word not in empty for word in tokens.words]
        self._telling = np.array(telling, np.bool_)[tokens.ids]

    def reasons(self, labels: Sequence[str], weights: dict[tuple[bool, int], float]) -> Reasons:
        """The descriptor's labels come first, then the heaviest of `weights`."""
        words: list[str] = []
        spans: list[Span] = []
        shown = {0}
        for found in [*self._labelled(labels), *self._weighted(weights)]:
            stems = set(self._stems[slice(*found[0])].tolist())
            if len(words) < _MOST_PHRASES and not stems <= shown:
                shown |= stems
                spelt = (" ".join(self._text(*span).split()) for span in found[:20])
                words.append(min(spelt, key=lambda text: (text.isupper(), len(text))))
                spans += found
        return Reasons(words, self._passage(spans))

    def _labelled(self, labels: Sequence[str]) -> Iterator[list[Span]]:
        places = np.flatnonzero(self._singulars)
        runs = Words.of(labels, self._language).runs(singulars)
        for run in sorted(map(runs.run, range(runs.size)), key=len, reverse=True):
            if 0 < len(run) <= len(places):
                windows = sliding_window_view(self._singulars[places], len(run))
                sentences = sliding_window_view(self._sentence[places], len(run))
                matching = (windows == run).all(1) & (sentences[:, 0] == sentences[:, -1])
                if len(starts := np.flatnonzero(matching)):
                    yield _spans(places, starts, len(run))

    def _weighted(self, weights: dict[tuple[bool, int], float]) -> Iterator[list[Span]]:
        places = np.flatnonzero(self._stems)
        buckets = {pairs: buckets_of(self._stems[places], pairs) for pairs in (False, True)}
        # A pair reads well only if both its words tell something and no sentence ends between.
        telling, sentence = self._telling[places], self._sentence[places]
        together = np.roll(telling, 1) & (np.diff(sentence, prepend=-1) == 0)
        usable = {False: telling, True: telling & together}
        floor = 0.0
        for (pairs, bucket), weight in sorted(weights.items(), key=lambda item: -item[1]):
            if weight <= floor:
                return
            if len(ends := np.flatnonzero((buckets[pairs] == bucket) & usable[pairs])):
                yield _spans(places, ends - pairs, 1 + pairs)
                floor = floor or _WEAKEST * weight

    def _passage(self, spans: list[Span]) -> list[tuple[str, bool]]:
        """Around the first mention in the text of the best phrase that it holds."""
        _, opening, closing = self._tokens.offsets.tolist()
        spans = [span for span in spans if span[0] >= opening]
        # A text often opens by repeating its title, which the reader has just seen.
        spans.sort(key=lambda span: span[0] < 2 * opening + _PASSAGE // 3)
        start = max(opening, (spans[0][0] if spans else 0) - _PASSAGE // 3)
        end = min(closing, start + _PASSAGE)
        if start == end:
            return []
        starts, ends = self._tokens.starts, self._tokens.ends
        pieces, at = [("… " if start > opening else "", False)], starts[start]
        for first, last in sorted(span for span in spans if start <= span[0] and span[1] <= end):
            if ends[last - 1] > at:
                begins = max(at, starts[first])
                pieces += [
                    (self._bytes(at, begins), False),
                    (self._bytes(begins, ends[last - 1]), True),
                ]
                at = ends[last - 1]
        return [
            *pieces,
            (
                self._bytes(at, ends[end - 1]) + ("\N{NO-BREAK SPACE}…" if end < closing else ""),
                False,
            ),
        ]

    def _text(self, first: int, end: int) -> str:
        return self._bytes(self._tokens.starts[first], self._tokens.ends[end - 1])

    def _bytes(self, start: int, end: int) -> str:
        return self._tokens.data[start:end].decode()


def _spans(places: Integers, starts: Integers, length: int) -> list[Span]:
    """`places` are the tokens that were kept, and `starts` count those."""
    ends = places[starts + length - 1] + 1
    return list(zip(places[starts].tolist(), ends.tolist(), strict=True))


def contributions(
    model: Model, vectors: SparseRows, document: int, output: int
) -> dict[tuple[bool, int], float]:
    """What each word, and each pair, adds to a unit's output: by whether a pair, and bucket."""
    own = slice(*vectors.indptr[document : document + 2])
    unit = slice(*model.first.indptr[output : output + 2])
    columns, in_vector, in_unit = np.intersect1d(
        vectors.indices[own], model.first.indices[unit], return_indices=True
    )
    products = vectors.data[own][in_vector] * model.first.data[unit][in_unit]
    blocks = np.searchsorted(model.features.bounds, columns, "right") - 1
    weights: dict[tuple[bool, int], float] = defaultdict(float)
    for block, bucket, product in zip(
        blocks, model.features.buckets[columns], products, strict=True
    ):
        weights[BLOCKS[block].pairs, int(bucket)] += float(product)
    return weights
