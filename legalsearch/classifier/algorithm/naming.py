"""Proposals from a thesaurus's labels alone, which need no training."""

from collections.abc import Callable, Sequence

import numpy as np

from legalsearch.classifier.algorithm.corpus import Words
from legalsearch.classifier.algorithm.phrases import Label, Phrases
from legalsearch.index.arrays import TERM_BITS
from legalsearch.text.stems import singulars

# Scores rank the labels found and are no probabilities. This keeps them from looking like any.
HIGHEST_SCORE = 0.5
_SINGLE_WORD = 0.4
_SYNONYM = 0.6
_ACRONYM = 0.2  # "WHO" and "AIDS" are also plain words once their case is gone
_IN_TITLE = 2.0


class Namer:
    def __init__(
        self, labels: Sequence[Label], language: str, share: Callable[[str], float]
    ) -> None:
        """`share` is the part of all documents that hold a word. Common ones name no subject."""
        self._phrases = phrases = Phrases.of(labels, language, singulars)
        texts = [labels[at].text for at in phrases.source.tolist()]
        words = Words.of(texts, language)
        shares = np.array([share(word) for word in words.words])
        single = np.diff(phrases.runs.bounds) == 1
        acronym = single & np.array([text.isupper() and len(text) < 6 for text in texts], np.bool_)
        self._weights = (
            np.array([(1 - shares[text & TERM_BITS].min()) ** 4 for text in words.texts])
            * np.where(single, _SINGLE_WORD, 1)
            * np.where(phrases.preferred, 1, _SYNONYM)
            * np.where(acronym, _ACRONYM, 1)
        )

    def find(self, documents: Words) -> list[dict[int, float]]:
        """For each document, the score of each output whose label it holds, best first."""
        corpus = documents.corpus(singulars, apart=True)
        matches = self._phrases.find(corpus)
        # One mention says less of a long text, and "oil" says nothing inside "olive oil".
        brevity = np.minimum(1, 300 / (1 + np.diff(corpus.texts.bounds)))[matches.document] ** 0.3
        mentions = np.log1p(matches.alone) * brevity + _IN_TITLE * (matches.in_title > 0)
        evidence = self._weights[matches.phrase] * mentions * (matches.alone > 0)
        scores = HIGHEST_SCORE * (1 - np.exp(-evidence / 1.5))
        outputs = self._phrases.output[matches.phrase]
        order = np.lexsort((outputs, -scores))[: np.count_nonzero(scores)]
        found: list[dict[int, float]] = [{} for _ in range(corpus.size)]
        columns = (column[order].tolist() for column in (matches.document, outputs, scores))
        for document, output, score in zip(*columns, strict=True):
            found[document].setdefault(output, score)
        return found
