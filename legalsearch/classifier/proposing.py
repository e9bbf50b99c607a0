"""Proposals for documents: a model's, and the thesaurus labels found in them."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import compress
from typing import Any, NamedTuple

from legalsearch.classifier import sources, storage
from legalsearch.classifier.algorithm import learner
from legalsearch.classifier.algorithm.corpus import Words
from legalsearch.classifier.algorithm.naming import Namer
from legalsearch.classifier.models import Classifier
from legalsearch.documents.records import Record
from legalsearch.documents.saving import row_batches
from legalsearch.index.arrays import Rows
from legalsearch.index.audiences import read_with
from legalsearch.index.lexicon import term as term_in
from legalsearch.index.view import View
from legalsearch.index.writer import date_number
from legalsearch.text.guessing import guess_language
from legalsearch.text.stopwords import STOP_WORDS
from legalsearch.thesaurus.atlas import Status, Term

BEST = 10
BATCH = 6_000  # documents
CLEAR_LABEL = 0.15  # the score of a label that is worth a librarian's look

_RARE = 3  # a concept on fewer training documents than this
_OFTEN = 50  # training documents that hold a label, when indexers still did not use its concept
_PLACES_FOR_LABELS = 2  # among a model's best
# Beside a model's probabilities, a label of a concept that indexers hardly use counts for little.
_LABEL_DISCOUNT = 0.2
_TRIED_ON = 50  # documents, to choose among models
_OPENING = 2000  # characters, to tell a language by
_KNOWN_WORDS = 0.88  # of them. A large English model has seen up to 85% of a Portuguese text.
_SMALL_LIBRARY = 50  # documents, below which a word's share says little


class Suggestion(NamedTuple):
    term: Term
    score: float
    accepted: bool
    by_label: bool

    def as_json(self, language: str) -> dict[str, Any]:
        return {
            "label": self.term.label(language),
            "notation": self.term.notation,
            "uri": self.term.uri,
            "score": round(self.score, 4),
            "accepted": self.accepted,
            "basis": "label" if self.by_label else "model",
        }


class Proposer:
    """For one language. Without a classifier it has only the labels of `thesaurus`, or of all."""

    def __init__(
        self, view: View, language: str, classifier: Classifier | None, thesaurus: int | None
    ) -> None:
        self.view, self.language, self.classifier = view, language, classifier
        self._thesaurus = classifier.thesaurus(view.atlas) if classifier else thesaurus

    @classmethod
    def choose(
        cls, view: View, language: str, thesaurus: int | None, sample: Callable[[int], Words]
    ) -> "Proposer":
        """Of several models, the one that learnt from the most like `sample(n)`, the first few."""
        fitting = [
            classifier
            for classifier in storage.fullest(view, language)
            if thesaurus in (None, classifier.thesaurus(view.atlas))
        ]
        if len(fitting) > 1:
            corpus = sample(_TRIED_ON).corpus()
            fitting.sort(key=lambda one: -storage.load(one.pk)[0].features.familiarity(corpus))
        return cls(view, language, next(iter(fitting), None), thesaurus)

    @cached_property
    def well_known(self) -> set[int]:
        """The concepts of which the model has seen enough to judge better than a label does."""
        if self.classifier is None:
            return set()
        memory = storage.load(self.classifier.pk)[0].memory
        known = memory.uses >= _RARE
        passed_over = memory.record.found > max(_OFTEN, self.classifier.documents / 100)
        known[memory.phrases.output[passed_over]] = True
        return {term.number for term in compress(self._terms, known) if term}

    def propose(self, documents: Words) -> list[list[Suggestion]]:
        """Each document's best, best first. All that reach the threshold are among them."""
        terms = self.view.atlas.terms
        named = [
            sorted(
                (Suggestion(terms[n], score, False, True) for n, score in found.items()),
                key=lambda one: (-one.score, sources.in_order(one.term)),
            )
            for found in self._namer().find(documents)
        ]
        if self.classifier is None:
            return [found[:BEST] for found in named]
        return list(map(_blend, self._ranked(self.classifier, documents), named))

    def _ranked(self, classifier: Classifier, documents: Words) -> Iterator[list[Suggestion]]:
        ranking = learner.rank(storage.load(classifier.pk)[0], documents.corpus())
        threshold = classifier.point.threshold if classifier.point else float("inf")
        for outputs, scores in zip(ranking.outputs.tolist(), ranking.scores.tolist(), strict=True):
            best: dict[int, Suggestion] = {}  # Merged concepts meet here, under their best score.
            for output, score in zip(outputs, scores, strict=True):
                if output < 0 or (len(best) >= BEST and score < threshold):
                    break
                if term := self._terms[output]:
                    best.setdefault(term.number, Suggestion(term, score, score >= threshold, False))
            yield list(best.values())

    @cached_property
    def _terms(self) -> list[Term | None]:
        """What each output stands for today, if that may still be given to documents."""
        assert self.classifier
        terms = map(self.view.atlas.get, storage.load(self.classifier.pk)[1])
        return [term if term and _offered(self.view, term) else None for term in terms]

    def _namer(self) -> Namer:
        def build() -> Namer:
            terms = [
                term
                for term in self.view.atlas.terms.values()
                if self._thesaurus in (None, term.thesaurus)
                and term.number not in self.well_known
                and _offered(self.view, term)
            ]
            return namer(self.view, terms, self.language)

        key = Namer, self.language, self._thesaurus, self.classifier and self.classifier.pk
        return self.view.remember(key, build)


def namer(view: View, terms: Sequence[Term], language: str) -> Namer:
    def share(word: str) -> float:
        number = view.arrays.lexicon.numbers.get(term_in(language, word))
        return 0 if number is None else view.term_counts[number] / (view.total + _SMALL_LIBRARY)

    labels = sources.labels_of(((term.number, term) for term in terms), language)
    return Namer(labels, language, share)


def for_records(
    view: View, records: Sequence[Record], thesaurus: int | None = None
) -> list[tuple[Proposer, list[Suggestion]]]:
    """For documents that are not in the library, in their order."""
    by_language: dict[str, list[int]] = {}
    for at, language in enumerate(_languages_of(view, records)):
        by_language.setdefault(language, []).append(at)
    found: dict[int, tuple[Proposer, list[Suggestion]]] = {}
    for language, places in by_language.items():
        own = [records[at] for at in places]
        proposer = Proposer.choose(view, language, thesaurus, _opening_of(own, language))
        for batch in row_batches(places, BATCH):
            suggestions = proposer.propose(
                words_of_records([records[at] for at in batch], language)
            )
            found.update(zip(batch, ((proposer, one) for one in suggestions), strict=True))
    return [found[at] for at in range(len(records))]


def for_collection(
    view: View, key: int, rows: Rows, language: str, thesaurus: int | None = None
) -> Proposer:
    """Every reader of a collection sees its descriptors, so they draw on what all those may read.

    `thesaurus` is for a collection that has none.
    """
    view = read_with(view, [key])
    return Proposer.choose(
        view,
        language,
        view.collections[key].thesaurus_id or thesaurus,
        lambda count: sources.words_of_rows(view, rows[:count], language),
    )


def words_of_records(records: Sequence[Record], language: str) -> Words:
    words = Words.of([one.title for one in records] + [one.text for one in records], language)
    dates = [date_number(one.date) or sources.stated_date(one.title, one.text) for one in records]
    return words._replace(dates=dates)


def _languages_of(view: View, records: Sequence[Record]) -> list[str]:
    """As stated, or else by function words, or else that of the model that knows the words.

    Function words are listed for few languages, and a model is filed under the language that its
    collection claims, which may be only the default.
    """
    learnt = list(dict.fromkeys(classifier.language for classifier in storage.usable(view)))
    classifiers = [one for language in learnt for one in storage.fullest(view, language)]
    spoken = learnt + [collection.language for collection in view.collections.values()]
    usual = next(iter(spoken), "en")
    languages = [one.language or guess_language(one.text) or usual for one in records]
    trusted = set(learnt) if set(learnt) <= set(STOP_WORDS) else set()
    doubtful = [
        at for at, one in enumerate(records) if not one.language and languages[at] not in trusted
    ]
    best = dict.fromkeys(doubtful, _KNOWN_WORDS)
    for classifier in classifiers if doubtful else ():
        openings = [""] * len(doubtful) + [records[at].text[:_OPENING] for at in doubtful]
        corpus = Words.of(openings, classifier.language).corpus()
        shares = storage.load(classifier.pk)[0].features.known_share(corpus)
        for at, share in zip(doubtful, shares.tolist(), strict=True):
            if share > best[at]:
                best[at], languages[at] = share, classifier.language
    return languages


def _opening_of(records: Sequence[Record], language: str) -> Callable[[int], Words]:
    return lambda count: words_of_records(records[:count], language)


def _offered(view: View, term: Term) -> bool:
    return term.status != Status.DEPRECATED and view.shows(term.number)


def _blend(ranked: list[Suggestion], named: list[Suggestion]) -> list[Suggestion]:
    """The last places go to clear labels of new and rare concepts, which a model would miss."""
    firm = max(BEST - _PLACES_FOR_LABELS, sum(one.accepted for one in ranked))
    chosen = {one.term.number: one for one in ranked[:firm]}
    clear = [one for one in named if one.score >= CLEAR_LABEL][:_PLACES_FOR_LABELS]
    for one in clear:
        found = one._replace(score=one.score * _LABEL_DISCOUNT)
        own = next((other for other in ranked if other.term is one.term), found)
        chosen[one.term.number] = own if own.accepted or own.score > found.score else found
    for one in ranked[firm:]:
        if len(chosen) < BEST:
            chosen.setdefault(one.term.number, one)
    return sorted(chosen.values(), key=lambda one: (not one.accepted, -one.score))
