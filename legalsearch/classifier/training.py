"""Training one model for each language and thesaurus, from what people have indexed."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from legalsearch.classifier import sources, storage, wording
from legalsearch.classifier.algorithm import learner, metrics
from legalsearch.classifier.algorithm.phrases import Phrases
from legalsearch.classifier.algorithm.stems import Words
from legalsearch.classifier.models import DEFAULT_PRECISION, Classifier
from legalsearch.errors import UserError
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
    if not sets:
        raise UserError(
            _(
                "No document has descriptors from a file or a person, so there is nothing to "
                "learn from. The thesaurus's labels can still give proposals."
            )
        )
    with library_lock("classifier"):
        for (language, thesaurus), examples in sets.items():
            try:
                one = _train_one(view, language, thesaurus, examples, precision, progress)
            except UserError as error:
                keys = np.unique(view.arrays.collection[list(examples)]).tolist()
                names = ", ".join(view.collections[key].name for key in keys)
                trained.notes.append(f"{names} ({wording.language_name(language)}): {error}")
                continue
            trained.classifiers.append(one)
            if len(examples) > MOST_DOCUMENTS:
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


def _train_one(
    view: View,
    language: str,
    thesaurus: int,
    examples: Examples,
    precision: int | None,
    progress: Progress,
) -> Classifier:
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
    replaced = [
        old
        for old in storage.readable(view)
        if (old.language, old.thesaurus(view.atlas)) == (language, classifier.thesaurus(view.atlas))
    ]
    classifier.precision = precision or (replaced[0].precision if replaced else DEFAULT_PRECISION)
    progress(_("Storing the model"), 0, 1)
    storage.save(classifier, model, np.unique(view.arrays.collection[rows]).tolist(), replaced)
    progress(_("Storing the model"), 1, 1)
    return classifier
