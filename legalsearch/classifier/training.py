"""Training one model for each language, thesaurus and audience, from what people have indexed."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from legalsearch.classifier import sources, storage, wording
from legalsearch.classifier.algorithm import learner, metrics
from legalsearch.classifier.algorithm.corpus import Words
from legalsearch.classifier.algorithm.phrases import Phrases
from legalsearch.classifier.models import DEFAULT_PRECISION, Classifier
from legalsearch.errors import UserError
from legalsearch.index.audiences import Audience, audiences, public_collections, read_with
from legalsearch.index.view import View
from legalsearch.jobs.locks import library_lock
from legalsearch.progress import Progress, silent
from legalsearch.thesaurus.atlas import Status, Term

FEWEST_DOCUMENTS = 20
MOST_DOCUMENTS = 100_000
_NAMED_IN_A_SUMMARY = 5
# The learner names its stages without Django. They are listed here for the translators.
_STAGES = (
    gettext_noop("Weighing words"),
    gettext_noop("Comparing documents"),
    gettext_noop("Learning descriptors"),
    gettext_noop("Learning a second opinion"),
    gettext_noop("Calibrating"),
)

Examples = dict[int, list[Term]]  # by row


class _Lesson(NamedTuple):
    """What one model learns from."""

    language: str
    thesaurus: int
    collections: Audience
    examples: Examples


@dataclass
class Trained:
    classifiers: list[Classifier] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def lines(self, view: View) -> list[str]:
        lines = []
        for one in self.classifiers:
            counts = wording.counted(documents=one.documents, descriptors=one.descriptors)
            learnt = _("%(name)s: learnt %(descriptors)s descriptors from %(documents)s documents.")
            name = wording.name_of(view, one)
            lines.append(f"{learnt % {'name': name, **counts}} {wording.trade_off(one)}")
        return lines + self.notes


def train(
    view: View,
    collections: Sequence[str] = (),
    precision: int | None = None,
    progress: Progress = silent,
) -> Trained:
    trained = Trained()
    sets = _examples(view, collections, trained.notes)
    lessons = list(_lessons(view, sets, trained.notes))
    if not lessons:
        raise UserError(
            _(
                "No document has descriptors from a file or a person, so there is nothing to "
                "learn from. The thesaurus's labels can still give proposals."
            )
        )
    with library_lock("classifier"):
        earlier = storage.readable(view)
        for lesson in lessons:
            try:
                classifier, model = _learn(view, lesson, progress)
            except UserError as error:
                names = ", ".join(view.collections[key].name for key in sorted(lesson.collections))
                trained.notes.append(f"{names} ({wording.language_name(lesson.language)}): {error}")
                continue
            replaced, customary = _predecessors(view, classifier, lesson.collections, earlier)
            classifier.precision = precision or customary
            progress(_("Storing the model"), 0, 1)
            storage.save(classifier, model, lesson.collections, replaced)
            progress(_("Storing the model"), 1, 1)
            trained.classifiers.append(classifier)
    if any(len(lesson.examples) > MOST_DOCUMENTS for lesson in lessons):
        note = _("Only the %(most)s documents loaded last were learnt from.")
        trained.notes.append(note % wording.counted(most=MOST_DOCUMENTS))
    if not trained.classifiers:
        raise UserError(" ".join(trained.notes))
    return trained


def _examples(
    view: View, collections: Sequence[str], notes: list[str]
) -> dict[tuple[str, int], Examples]:
    """By language and thesaurus."""
    sets: dict[tuple[str, int], Examples] = defaultdict(dict)
    unusual: dict[str, Counter[int]] = defaultdict(Counter)
    chosen = sources.labelled(view) & sources.in_collections(view, collections)
    for collection, language, rows in sources.groups(view, chosen):
        thesaurus = view.collections[collection].thesaurus_id
        for row in rows.tolist():
            terms = sources.given_by_people(view, row)
            for term in terms:
                unusual[term.status][term.number] += 1
            if terms := [term for term in terms if term.status != Status.DEPRECATED]:
                sets[language, thesaurus or terms[0].thesaurus][row] = terms
    summaries = {
        Status.CANDIDATE: _(
            "Descriptors that the thesaurus lacks, learnt as candidate terms: %(count)s (%(some)s)."
        ),
        Status.DEPRECATED: _("Deprecated descriptors, left out: %(count)s (%(some)s)."),
    }
    for status, summary in summaries.items():
        if counts := unusual[status]:
            commonest = counts.most_common(_NAMED_IN_A_SUMMARY)
            some = [view.atlas.terms[number].label("") for number, _count in commonest]
            some += ["…"] * (len(counts) > len(some))
            notes.append(summary % {"some": "; ".join(some), **wording.counted(count=len(counts))})
    return sets


def _lessons(
    view: View, sets: dict[tuple[str, int], Examples], notes: list[str]
) -> Iterator[_Lesson]:
    """One for each part of the examples that a viewer, or every reader of a collection, sees."""
    readers = audiences(view) | {
        frozenset(read_with(view, [key]).collections) for key in view.collections
    }
    for (language, thesaurus), examples in sets.items():
        homes = dict(zip(examples, view.arrays.collection[list(examples)].tolist(), strict=True))
        sizes = Counter(homes.values())
        parts = {_worth_a_model(view, audience.intersection(sizes), sizes) for audience in readers}
        if unused := sizes.keys() - frozenset().union(*parts):
            names = ", ".join(sorted(view.collections[key].name for key in unused))
            note = _("Left out until they have %(fewest)s documents with descriptors: %(names)s.")
            notes.append(note % {"fewest": FEWEST_DOCUMENTS, "names": names})
        # The widest first, so that each replaces its own predecessor.
        for part in sorted(filter(None, parts), key=lambda part: (-len(part), sorted(part))):
            own = {row: terms for row, terms in examples.items() if homes[row] in part}
            yield _Lesson(language, thesaurus, part, own)


def _worth_a_model(view: View, part: Audience, sizes: Counter[int]) -> Audience:
    """Or one document tagged in each of a firm's matters would cost a whole training for each."""
    small = {key for key in part if sizes[key] < FEWEST_DOCUMENTS}
    if small != part and sum(sizes[key] for key in small) < FEWEST_DOCUMENTS:
        return part - (small - public_collections(view))
    return part


def _predecessors(
    view: View, new: Classifier, collections: Audience, earlier: list[Classifier]
) -> tuple[list[Classifier], int]:
    """The models whose users can all use the new one, and the precision that its own users had."""
    kind = new.language, new.thesaurus(view.atlas)
    alike = [old for old in earlier if (old.language, old.thesaurus(view.atlas)) == kind]
    replaced = [
        old for old in alike if collections <= read_with(view, old.sources).collections.keys()
    ]
    readable = read_with(view, collections).collections.keys()
    precisions = (old.precision for old in alike if old.sources <= readable)
    return replaced, next(precisions, DEFAULT_PRECISION)


def _learn(view: View, lesson: _Lesson, progress: Progress) -> tuple[Classifier, learner.Model]:
    language, thesaurus, _collections, examples = lesson
    rows = sorted(examples)[-MOST_DOCUMENTS:]
    if len(rows) < FEWEST_DOCUMENTS:
        raise UserError(
            _("training needs %(fewest)s documents with descriptors, and found %(found)s.")
            % {"fewest": FEWEST_DOCUMENTS, "found": len(rows)}
        )
    uses = Counter(term.number for row in rows for term in examples[row])
    # A concept that no document carries yet has an output too: its labels can still speak for it.
    terms = [
        term
        for term in view.atlas.terms.values()
        if term.number in uses or (term.thesaurus == thesaurus and term.status == Status.ACCEPTED)
    ]
    terms.sort(key=sources.in_order)
    outputs = {term.number: output for output, term in enumerate(terms)}
    descriptors = [sorted(outputs[term.number] for term in examples[row]) for row in rows]
    phrases = Phrases.of(sources.labels_of(enumerate(terms), language), language)
    corpus = sources.words_of_rows(view, rows, language).corpus()
    try:
        model, held_out, hits = learner.train(
            corpus,
            descriptors,
            phrases,
            len(terms),
            lambda stage, done, total: progress(_(stage), done, total),
        )
    except learner.NothingToLearn:
        raise UserError(
            _("too few documents share both words and descriptors for anything to be learnt.")
        ) from None
    # Compiles what scoring needs now, so that the first question does not wait for it.
    learner.rank(model, Words.of(["", ""], language).corpus())

    wanted = np.array(list(map(len, descriptors)))
    commonest = [number for number, _count in uses.most_common()]
    at_home = [number for number in commonest if view.atlas.terms[number].thesaurus == thesaurus]
    classifier = Classifier(
        language=language,
        documents=len(rows),
        descriptors=len(uses),
        concepts=list(outputs),
        commonest=(at_home or commonest)[:50],
        curve=metrics.curve(hits, held_out.scores, wanted, calibrated=True),
        ndcg=metrics.ndcg(hits, wanted),
        f1=metrics.best_f1(hits, held_out.scores, wanted)[0],
    )
    return classifier, model
