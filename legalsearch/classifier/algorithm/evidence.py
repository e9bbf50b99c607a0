"""What the upper layers weigh for each candidate descriptor of a document."""

from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from clustering.rows import Integers, SparseRows
from legalsearch.classifier.algorithm.corpus import Corpus, Runs
from legalsearch.classifier.algorithm.metrics import Hits
from legalsearch.classifier.algorithm.neighbours import Neighbours
from legalsearch.classifier.algorithm.network import probability
from legalsearch.classifier.algorithm.periods import Periods
from legalsearch.classifier.algorithm.phrases import Matches, Phrases
from legalsearch.classifier.algorithm.sparse import Floats

_SHARES = 8  # weightings of the neighbours
_VOTES = _SHARES + 4
_WORD_BITS = (1 << 20) - 1


class Candidates(NamedTuple):
    """One row a document, likeliest first; an output of -1 marks an empty place."""

    outputs: Integers
    first: Floats  # the first layer's output
    second: Floats  # the same, from the narrowed inputs


class Record(NamedTuple):
    """How often each match's phrase was found in other training documents, and was right."""

    found: Floats
    right: Floats

    @property
    def precision(self) -> Floats:
        return (self.right + 0.2) / (self.found + 2)


class Memory(NamedTuple):
    """What the classifier keeps of its training documents."""

    examples: SparseRows  # their heaviest features
    postings: SparseRows  # the same, by feature
    truth: SparseRows  # their descriptors
    uses: Floats  # documents, by output
    phrases: Phrases
    record: Record  # by phrase
    periods: Periods


def gather(
    corpus: Corpus,
    candidates: Candidates,
    own: Hits,
    neighbours: Neighbours,
    matches: Matches,
    record: Record,
    memory: Memory,
) -> Floats:
    """By document, candidate and kind. `own` marks a training document's own descriptors."""
    truth, phrases, outputs = memory.truth, memory.phrases, len(memory.uses)
    uses = memory.uses[candidates.outputs] - own
    nearness = memory.periods.nearness(corpus.years, neighbours.documents)
    first, second = candidates.first, candidates.second
    belief = probability(4 * first) * (candidates.outputs >= 0)
    similarities = neighbours.similarities
    carried = np.diff(truth.indptr)[neighbours.documents[:, :10]]
    of_document = [
        first.max(1),
        belief.sum(1),
        similarities[:, 0],
        similarities[:, 9],
        carried[:, 0],
        carried.mean(1),
        (carried * nearness[:, :10]).sum(1) / nearness[:, :10].sum(1),
        corpus.years > 0,
        nearness[:, 0],
        (nearness * similarities**2).max(1),
        np.log1p(np.diff(corpus.texts.bounds)),
    ]
    votes = _votes(candidates.outputs, belief, neighbours, nearness, truth)
    label_bounds = np.searchsorted(phrases.output, np.arange(outputs + 1))
    scattered = _scattered(
        candidates.outputs, corpus.titles, corpus.texts, phrases.runs, label_bounds
    )
    kinds = [
        first,
        second,
        belief,
        first - first.max(1, keepdims=True),
        second - second.max(1, keepdims=True),
        np.log1p(np.arange(first.shape[1])),
        np.log1p(uses),
        1 / (1 + uses),
        votes[..., -1] / (1 + uses),
        *memory.periods.fashion(corpus.years, candidates.outputs, own),
        *np.moveaxis(np.sqrt(votes), 2, 0),
        *np.moveaxis(scattered, 2, 0),
        *_label_evidence(candidates.outputs, uses, phrases, matches, record),
        *(values[:, None] for values in of_document),
    ]
    return np.stack(np.broadcast_arrays(*kinds), axis=2, dtype=np.float32)


def _label_evidence(
    outputs: Integers, uses: Floats, phrases: Phrases, matches: Matches, record: Record
) -> list[Floats]:
    entry, place = np.nonzero(outputs[matches.document] == phrases.output[matches.phrase, None])
    cell = matches.document[entry] * outputs.shape[1] + place

    def best(values: NDArray[Any]) -> Floats:
        table = np.zeros(outputs.size, np.float32)
        np.maximum.at(table, cell, values[entry].astype(np.float32))
        return table.reshape(outputs.shape)

    return [
        best(matches.in_title > 0),
        best(np.log1p(matches.in_text)),
        best(np.log1p(matches.alone)),
        best(1 / np.log2(2 + matches.first / 4)),
        best(phrases.preferred[matches.phrase]),
        best(np.log1p(np.diff(phrases.runs.bounds)[matches.phrase])),
        best(np.sqrt(record.precision)),
        best(np.log1p(record.found)),
        best(record.right) / (1 + uses),
    ]


@njit(cache=True, nogil=True)
def _votes(
    candidates: Any, belief: Any, neighbours: Neighbours, nearness: Any, truth: SparseRows
) -> Any:
    """The share of neighbours that carry each candidate, under several weightings."""
    votes = np.zeros((len(candidates), candidates.shape[1], _VOTES), np.float32)
    place_of = np.full(truth.width + 1, -1)
    weights, totals = np.empty(_SHARES), np.empty(_SHARES)
    for document in range(len(candidates)):
        believed = 0.0
        for place, output in enumerate(candidates[document]):
            place_of[output] = place
            believed += belief[document, place]
        for kind in range(_SHARES):
            totals[kind] = 1e-9
        for rank, similarity in enumerate(neighbours.similarities[document]):
            if similarity <= 0:
                break
            neighbour = neighbours.documents[document, rank]
            carried = truth.indices[truth.indptr[neighbour] : truth.indptr[neighbour + 1]]
            shared = 0.0
            for output in carried:
                if place_of[output] >= 0:
                    shared += belief[document, place_of[output]]
            # Descriptors come in sets: trust the neighbour whose set the first layer believes.
            agreement = 2 * shared / (believed + len(carried))
            closeness = similarity / neighbours.similarities[document, 0]
            weights[0], weights[1], weights[2] = closeness**2, closeness**8, closeness**30
            weights[3], weights[4] = rank == 0, rank < 5
            weights[5] = closeness**2 * agreement**4
            recent = nearness[document, rank]
            weights[6], weights[7] = closeness**3 * recent, closeness**8 * recent**3
            for kind in range(_SHARES):
                totals[kind] += weights[kind]
            for output in carried:
                if place_of[output] >= 0:
                    own = votes[document, place_of[output]]
                    for kind in range(_SHARES):
                        own[kind] += weights[kind]
                    others = shared - belief[document, place_of[output]]
                    own[-4] = max(own[-4], similarity**2)
                    own[-3] = max(own[-3], (2 * others / (believed + len(carried))) ** 2)
                    own[-2] = max(own[-2], closeness**4 * recent)
                    own[-1] += 1
        for place, output in enumerate(candidates[document]):
            place_of[output] = -1
            for kind in range(_SHARES):
                votes[document, place, kind] /= totals[kind]
    return votes


@njit(cache=True, nogil=True)
def _scattered(candidates: Any, titles: Runs, texts: Runs, labels: Runs, label_bounds: Any) -> Any:
    """The largest share of one label's words that occur anywhere, and that occur in the title."""
    shares = np.zeros((len(candidates), candidates.shape[1], 2), np.float32)
    last_seen = np.full((_WORD_BITS + 1, 2), -1, np.int32)
    for document in range(len(candidates)):
        for word in texts.hashes[texts.bounds[document] : texts.bounds[document + 1]]:
            last_seen[word & _WORD_BITS, 0] = document
        for word in titles.hashes[titles.bounds[document] : titles.bounds[document + 1]]:
            last_seen[word & _WORD_BITS, 0] = last_seen[word & _WORD_BITS, 1] = document
        for place, output in enumerate(candidates[document]):
            for label in range(label_bounds[output], label_bounds[output + 1]):
                words = labels.hashes[labels.bounds[label] : labels.bounds[label + 1]]
                for kind in range(2):
                    found = 0
                    for word in words:
                        found += last_seen[word & _WORD_BITS, kind] == document
                    own = shares[document, place]
                    own[kind] = max(own[kind], found / len(words))
    return shares
