"""The whole classifier: shortlist, first layer, evidence, probability."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from threadpoolctl import threadpool_limits

from clustering.rows import Integers, SparseRows, offsets
from legalsearch.classifier.algorithm import layer
from legalsearch.classifier.algorithm.corpus import Corpus
from legalsearch.classifier.algorithm.evidence import Candidates, Memory, Record, gather
from legalsearch.classifier.algorithm.features import Features
from legalsearch.classifier.algorithm.metrics import Hits
from legalsearch.classifier.algorithm.neighbours import KEPT_FEATURES, Neighbours, nearest
from legalsearch.classifier.algorithm.network import Network, probability
from legalsearch.classifier.algorithm.periods import Periods
from legalsearch.classifier.algorithm.phrases import Matches, Phrases
from legalsearch.classifier.algorithm.sparse import (
    Floats,
    heaviest,
    in_parallel,
    scaled,
    transposed,
)
from legalsearch.progress import Progress, silent

_DOCUMENTS_A_TASK = 1000
_UNDATED = 15  # one training document in so many


class _Settings(NamedTuple):
    shortlist: int  # descriptors that the first layer scores for a document
    candidates: int  # of those, how many the upper layers weigh
    cost: float  # of a training error


# By whether titles tell the subject. Where they do not, indexing is harder to predict.
_SETTINGS = {True: _Settings(80, 32, 1.5), False: _Settings(140, 48, 0.4)}


class NothingToLearn(ValueError):
    """No document's descriptors can be told from the others."""


class Ranking(NamedTuple):
    """One row a document, best first. An empty place has the output -1 and the score 0."""

    outputs: Integers
    scores: Floats

    @classmethod
    def of(cls, outputs: Integers, scores: Floats) -> "Ranking":
        scores = np.where(outputs >= 0, np.maximum(scores, 1e-6), 0)
        order = np.argsort(-scores, axis=1, kind="stable")
        return cls(np.take_along_axis(outputs, order, 1), np.take_along_axis(scores, order, 1))


class Model(NamedTuple):
    features: Features
    memory: Memory
    first: SparseRows
    second: SparseRows
    one_network: Network
    other_network: Network


class _Shortlist(NamedTuple):
    neighbours: Neighbours
    matches: Matches
    record: Record  # by match
    support: SparseRows  # by document and output


def train(
    corpus: Corpus,
    descriptors: Sequence[Sequence[int]],
    phrases: Phrases,
    outputs: int,
    progress: Progress = silent,
) -> tuple[Model, Ranking, Hits]:
    """Also ranks each training document as if it had been held out, and says what was right."""
    progress("Weighing words", 0, 2)
    features = Features.learn(corpus)
    progress("Weighing words", 1, 2)
    vectors = features.vectors(corpus)
    progress("Weighing words", 2, 2)
    columns = np.concatenate(descriptors).astype(np.int32)
    bounds = offsets(list(map(len, descriptors)))
    truth = SparseRows(bounds, columns, np.ones(len(columns), np.float32), outputs)
    memory = _memorise(corpus, vectors, truth, phrases)

    settings = _SETTINGS[features.titled]
    shortlists = []
    find = partial(_shortlist, settings, memory, corpus, vectors, True)
    for shortlist in in_parallel(find, corpus.size, _DOCUMENTS_A_TASK):
        shortlists.append(shortlist)
        progress("Comparing documents", len(shortlists), -(-corpus.size // _DOCUMENTS_A_TASK))
    listed = SparseRows.stacked([shortlist.support for shortlist in shortlists]).to_scipy()
    examples = SparseRows.sharing((2 * truth.to_scipy() - (listed > 0)).sign().T)
    first, first_responses = layer.train(
        vectors, examples, settings.cost, partial(progress, "Learning descriptors")
    )
    vectors = features.narrowed(vectors)
    second, second_responses = layer.train(
        vectors, examples, settings.cost, partial(progress, "Learning a second opinion")
    )
    del vectors, find

    responses = [
        examples.with_data(unseen).to_scipy().T.tocsr()
        for unseen in (first_responses, second_responses)
    ]
    networks, held_out = _calibrate(settings, memory, corpus, shortlists, responses, progress)
    model = Model(features, memory, first, second, *networks)
    return model, held_out, _carries(memory, 0, held_out.outputs)


def _calibrate(
    settings: _Settings,
    memory: Memory,
    corpus: Corpus,
    shortlists: list[_Shortlist],
    responses: list[csr_array],
    progress: Progress,
) -> tuple[list[Network], Ranking]:
    """The upper layers, learnt from how each set of units responds to held-out documents."""
    # Many texts state no date, so the upper layers must learn to do without one too.
    corpus = corpus._replace(years=corpus.years * (np.arange(corpus.size) % _UNDATED > 0))

    def weigh(start: int, stop: int) -> tuple[Integers, Floats]:
        shortlist = shortlists[start // _DOCUMENTS_A_TASK]
        cells = start + shortlist.support.owners(), shortlist.support.indices
        first, second = (_at(response, *cells) for response in responses)
        return _weigh(
            settings, memory, corpus.between(start, stop), shortlist, first, second, start
        )

    progress("Calibrating", 0, 2)
    parts = list(in_parallel(weigh, corpus.size, _DOCUMENTS_A_TASK))
    candidates, evidence = map(np.concatenate, zip(*parts, strict=True))
    del parts
    progress("Calibrating", 1, 2)
    right = _carries(memory, 0, candidates)
    if not (right[::2].any() and right[1::2].any()):
        raise NothingToLearn
    networks, scores = _cross_fit(evidence, candidates >= 0, right)
    progress("Calibrating", 2, 2)
    return networks, Ranking.of(candidates, scores)


def rank(model: Model, corpus: Corpus) -> Ranking:
    """A document's scores do not depend on the others that come with it."""
    features, memory = model.features, model.memory
    vectors = features.vectors(corpus)
    narrowed = features.narrowed(vectors)
    settings = _SETTINGS[features.titled]

    def work(start: int, stop: int) -> Ranking:
        shortlist = _shortlist(settings, memory, corpus, vectors, False, start, stop)
        by_unit = np.argsort(shortlist.support.indices, kind="stable")
        asked = transposed(shortlist.support)
        asked.indices[:] += start
        first, second = np.empty((2, len(by_unit)), np.float32)
        first[by_unit] = layer.respond(model.first, vectors, asked)
        second[by_unit] = layer.respond(model.second, narrowed, asked)
        candidates, evidence = _weigh(
            settings, memory, corpus.between(start, stop), shortlist, first, second
        )
        flat = evidence.reshape(candidates.size, -1)
        logits = (model.one_network.logits(flat) + model.other_network.logits(flat)) / 2
        return Ranking.of(candidates, probability(logits).reshape(candidates.shape))

    with threadpool_limits(1):
        parts = list(in_parallel(work, corpus.size, _DOCUMENTS_A_TASK))
    return Ranking(*map(np.concatenate, zip(*parts, strict=True)))


def _memorise(corpus: Corpus, vectors: SparseRows, truth: SparseRows, phrases: Phrases) -> Memory:
    examples = scaled(heaviest(vectors, KEPT_FEATURES))
    matches = phrases.find(corpus)
    right = _at(truth.to_scipy(), matches.document, phrases.output[matches.phrase])
    found, were_right = (
        np.bincount(matches.phrase, weights, len(phrases.output)).astype(np.float32)
        for weights in (None, right)
    )
    uses = truth.frequencies().astype(np.float32)
    postings = transposed(examples)
    periods = Periods.of(corpus.years, truth)
    return Memory(examples, postings, truth, uses, phrases, Record(found, were_right), periods)


def _shortlist(
    settings: _Settings,
    memory: Memory,
    corpus: Corpus,
    vectors: SparseRows,
    training: bool,
    start: int,
    stop: int,
) -> _Shortlist:
    """The descriptors that neighbours carry or whose labels occur, for documents `start:stop`."""
    shape = stop - start, len(memory.uses)
    truth = memory.truth.to_scipy()
    neighbours = nearest(vectors, start, stop, memory.examples, memory.postings, training)
    matches = memory.phrases.find(corpus.between(start, stop))
    matched = memory.phrases.output[matches.phrase]
    record = Record(*(counts[matches.phrase] for counts in memory.record))
    if training:  # A document is no witness for itself.
        record = Record(
            record.found - 1, record.right - _at(truth, start + matches.document, matched)
        )

    weights = neighbours.similarities**3
    weights /= weights.sum(1, keepdims=True) + 1e-12
    voters = np.indices(weights.shape)[0].ravel(), neighbours.documents.ravel()
    votes = csr_array((weights.ravel(), voters), shape=(shape[0], memory.truth.height)) @ truth
    named = csr_array((record.precision, (matches.document, matched)), shape=shape)
    support = (votes + named).sorted_indices()
    return _Shortlist(
        neighbours, matches, record, heaviest(SparseRows.sharing(support), settings.shortlist)
    )


def _weigh(
    settings: _Settings,
    memory: Memory,
    corpus: Corpus,
    shortlist: _Shortlist,
    first: Floats,
    second: Floats,
    own_start: int | None = None,
) -> tuple[Integers, Floats]:
    """The best of the shortlist and their evidence. Training documents say where they start."""
    support = shortlist.support
    rows = support.owners()
    cells = rows, np.arange(len(rows)) - support.indptr[rows]

    def table(values: np.ndarray, empty: np.generic) -> np.ndarray:
        padded = np.full((corpus.size, settings.shortlist), empty)
        padded[cells] = values
        return padded

    promise = table(first + 0.3 * second + np.sqrt(support.data), np.float32(-np.inf))
    best = np.argsort(-promise, axis=1, kind="stable")[:, : settings.candidates]
    resting = np.float32(layer.RESTING)
    tables = table(support.indices, np.int64(-1)), table(first, resting), table(second, resting)
    candidates = Candidates(*(np.take_along_axis(values, best, 1) for values in tables))
    own = np.zeros(best.shape, np.bool_)
    if own_start is not None:
        own = _carries(memory, own_start, candidates.outputs)
    neighbours, matches, record, _ = shortlist
    return candidates.outputs, gather(corpus, candidates, own, neighbours, matches, record, memory)


def _cross_fit(evidence: Floats, real: Hits, right: Hits) -> tuple[list[Network], Floats]:
    """Two networks, each learning from every other document and scoring the rest."""
    networks, scores = [], np.zeros(real.shape, np.float32)
    with threadpool_limits(1):  # The matrices are so small that more threads only wait.
        for half in (0, 1):
            own, other = slice(half, None, 2), slice(1 - half, None, 2)
            inputs, targets = evidence[own][real[own]], right[own][real[own]].astype(np.float32)
            networks.append(Network.learn(inputs, targets, seed=half))
            scores[other][real[other]] = probability(
                networks[-1].logits(evidence[other][real[other]])
            )
    return networks, scores


def _carries(memory: Memory, start: int, outputs: Integers) -> Hits:
    """Whether the training documents from `start` on carry these outputs."""
    rows = start + np.indices(outputs.shape)[0].ravel()
    found = _at(memory.truth.to_scipy(), rows, np.maximum(outputs, 0).ravel())
    return (found.reshape(outputs.shape) > 0) & (outputs >= 0)


def _at(matrix: csr_array, rows: np.ndarray, columns: np.ndarray) -> Floats:
    return matrix[rows, columns] if len(rows) else np.empty(0, np.float32)
