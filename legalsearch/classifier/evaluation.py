"""Proposals measured against the descriptors that people gave."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from django.utils.translation import gettext as _

from legalsearch.classifier import proposing, sources, wording
from legalsearch.classifier.algorithm import metrics
from legalsearch.classifier.proposing import BATCH, BEST, Suggestion
from legalsearch.documents.records import Record
from legalsearch.documents.saving import row_batches
from legalsearch.errors import UserError
from legalsearch.index.view import View
from legalsearch.progress import Progress, silent
from legalsearch.text.folding import label_key


class Evaluation(NamedTuple):
    rows: list[tuple[str, str]]  # a measure and its value
    notes: list[str]


class _Case(NamedTuple):
    found: list[Suggestion]
    right: set[int]
    wanted: int


def of_records(view: View, records: Sequence[Record], thesaurus: int | None) -> Evaluation:
    records = [record for record in records if record.descriptors]
    cases = []
    unknown: set[str] = set()
    answers = proposing.for_records(view, records, thesaurus)
    for record, (_proposer, found) in zip(records, answers, strict=True):
        meanings = {label_key(text): view.find_concepts(text) for text in record.descriptors}
        unknown.update(key for key, numbers in meanings.items() if not numbers)
        distinct = {tuple(numbers) or key for key, numbers in meanings.items()}
        cases.append(_Case(found, set().union(*meanings.values()), len(distinct)))
    note = _("Descriptors that the thesaurus lacks, counted as missed: %(count)s.")
    notes = [note % wording.counted(count=len(unknown))] if unknown else []
    return _measure(cases, notes, [proposer for proposer, _found in answers])


def of_collections(view: View, names: Sequence[str], progress: Progress = silent) -> Evaluation:
    chosen = sources.labelled(view) & sources.in_collections(view, names)
    cases: list[_Case] = []
    notes, proposers = [], []
    for key, language, rows in sources.groups(view, chosen):
        collection = view.collections[key]
        proposer = proposing.for_collection(view, key, rows, language)
        proposers.append(proposer)
        if proposer.classifier and key in proposer.classifier.sources:
            note = _("The model learnt from “%s”, so these figures flatter it.")
            notes.append(note % collection.name)
        for batch in row_batches(rows, BATCH):
            found = proposer.propose(sources.words_of_rows(view, batch, language))
            for row, own in zip(batch, found, strict=True):
                if right := {term.number for term in sources.given_by_people(view, row)}:
                    cases.append(_Case(own, right, len(right)))
            progress(_("Evaluating"), len(cases), int(chosen.sum()))
    return _measure(cases, notes, proposers)


def _measure(
    cases: list[_Case], notes: list[str], proposers: list[proposing.Proposer]
) -> Evaluation:
    if not cases:
        raise UserError(_("None of these documents has descriptors to compare with."))
    if not all(proposer.classifier for proposer in proposers):
        notes.append(_("Where no model fits, only the thesaurus's labels were measured."))
    shape = len(cases), max(BEST, *(len(case.found) for case in cases))
    hits, accepted = np.zeros((2, *shape), np.bool_)
    scores = np.zeros(shape, np.float32)
    for at, case in enumerate(cases):
        filled = at, slice(len(case.found))
        hits[filled] = [one.term.number in case.right for one in case.found]
        accepted[filled] = [one.accepted for one in case.found]
        scores[filled] = [one.score for one in case.found]
    wanted = np.array([case.wanted for case in cases])
    precision, recall, _f1 = metrics.precision_recall_f1(hits, accepted, wanted)
    rows = [
        (_("Documents"), wording.counted(count=len(cases))["count"]),
        (_("Applied descriptors that are right"), f"{precision:.1%}" if accepted.any() else "–"),
        (_("People's descriptors that are applied"), f"{recall:.1%}"),
        ("nDCG@5", f"{metrics.ndcg(hits, wanted):.3f}"),
        (_("Micro-F1 at its best threshold"), f"{metrics.best_f1(hits, scores, wanted)[0]:.3f}"),
    ]
    return Evaluation(rows, notes)
