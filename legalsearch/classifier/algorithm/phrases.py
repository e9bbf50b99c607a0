"""Finds a thesaurus's labels in documents."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from numba import njit
from numpy.typing import NDArray

from clustering.rows import Integers
from legalsearch.classifier.algorithm.corpus import Corpus, Runs, Words
from legalsearch.text.stems import Normaliser, stems

_LONGEST = 12  # stems
_FILTER_BITS = 22
_MIX = np.uint64(0x9E3779B97F4A7C15)


class Label(NamedTuple):
    output: int
    text: str
    preferred: bool


class Matches(NamedTuple):
    """One entry for each phrase found in each document, in the order of the documents."""

    document: NDArray[np.int32]
    phrase: NDArray[np.int32]
    in_title: NDArray[np.int32]
    in_text: NDArray[np.int32]
    alone: NDArray[np.int32]  # occurrences that are no part of a longer label
    first: NDArray[np.int32]  # in stems from the start of the title or text


class Phrases(NamedTuple):
    """Each output's distinct labels, in the order of the outputs."""

    runs: Runs
    output: Integers
    preferred: NDArray[np.bool_]
    source: Integers  # the label that each phrase came from

    @classmethod
    def of(cls, labels: Sequence[Label], language: str, normalise: Normaliser = stems) -> Self:
        runs = Words.of([label.text for label in labels], language).runs(normalise)
        distinct: dict[tuple[int, bytes], int] = {}
        for at in sorted(
            range(len(labels)), key=lambda n: (labels[n].output, -labels[n].preferred)
        ):
            if 0 < len(runs.run(at)) <= _LONGEST:
                distinct.setdefault((labels[at].output, runs.run(at).tobytes()), at)
        kept = list(distinct.values())
        return cls(
            Runs.joined([runs.run(at) for at in kept]),
            np.array([labels[at].output for at in kept], np.int64),
            np.array([labels[at].preferred for at in kept], np.bool_),
            np.array(kept, np.int64),
        )

    def find(self, corpus: Corpus) -> Matches:
        keys, beginnings = _keys(self.runs)
        order = np.argsort(keys, kind="stable")
        found = _find(corpus.titles, corpus.texts, keys[order], order, beginnings)
        return Matches(*np.ascontiguousarray(found.T))


@njit(cache=True, nogil=True)
def _keys(runs: Runs) -> Any:
    """A key for each phrase, and a filter of how phrases begin (1) and end (2)."""
    keys = np.zeros(len(runs.bounds) - 1, np.uint64)
    beginnings = np.zeros(1 << _FILTER_BITS, np.uint8)
    for phrase in range(len(keys)):
        for at in range(runs.bounds[phrase], runs.bounds[phrase + 1]):
            keys[phrase] = (keys[phrase] + runs.hashes[at]) * _MIX
            beginnings[keys[phrase] >> np.uint64(64 - _FILTER_BITS)] |= 1
        beginnings[keys[phrase] >> np.uint64(64 - _FILTER_BITS)] |= 2
    return keys, beginnings


@njit(cache=True, nogil=True)
def _find(titles: Runs, texts: Runs, keys: Any, order: Any, beginnings: Any) -> Any:
    found = np.zeros((len(keys), 6), np.int32)
    entry_of = np.full(len(keys), -1)
    count = 0
    for document in range(len(texts.bounds) - 1):
        if count + len(keys) > len(found):
            found = np.concatenate((found, np.zeros_like(found)))
        opened = count
        for field, runs in enumerate((titles, texts)):
            run = runs.hashes[runs.bounds[document] : runs.bounds[document + 1]]
            covered = 0
            for start in range(len(run)):
                key, longest, reach = np.uint64(0), range(0), 0
                for at in range(start, min(start + _LONGEST, len(run))):
                    key = (key + run[at]) * _MIX
                    known = beginnings[key >> np.uint64(64 - _FILTER_BITS)]
                    if not known:
                        break
                    low = high = np.searchsorted(keys, key) if known & 2 else len(keys)
                    while high < len(keys) and keys[high] == key:
                        if entry_of[high] < opened:
                            entry_of[high] = count
                            found[count, 0], found[count, 1] = document, order[high]
                            found[count, 5] = start
                            count += 1
                        found[entry_of[high], 2 + field] += 1
                        high += 1
                        longest, reach = range(low, high), at + 1
                if reach > covered:
                    covered = reach
                    for place in longest:
                        found[entry_of[place], 4] += 1
    return found[:count]
