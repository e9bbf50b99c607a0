"""Giving the library's unlabelled documents descriptors, and filling the review queue."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain

import numpy as np
from django.db.models import Exists
from django.utils.translation import gettext as _

from legalsearch.classifier import proposing, reviewing, sources, storage, wording
from legalsearch.classifier.models import Classifier, Proposal
from legalsearch.classifier.proposing import BATCH, CLEAR_LABEL, Proposer, Suggestion
from legalsearch.documents.models import Descriptor, Document
from legalsearch.documents.saving import row_batches
from legalsearch.documents.tagging import with_those_merged_into
from legalsearch.index import revisions, snapshot
from legalsearch.index.arrays import Mask
from legalsearch.index.audiences import audiences, read_with
from legalsearch.index.view import View, view_of_everything
from legalsearch.progress import Progress, silent

MOST_WAITING = 5  # for one document
_ROWS_A_WRITE = 500
_MODEL = Descriptor.Origin.MODEL


@dataclass
class Applied:
    documents: int = 0
    applied: int = 0
    waiting: int = 0
    by_label: int = 0  # of those waiting
    classifiers: set[Classifier] = field(default_factory=set)
    withheld: dict[int, set[int]] = field(default_factory=dict)  # by collection: `_withheld`

    def lines(self, view: View) -> list[str]:
        if not self.documents:
            return [_("Every document already has descriptors from a file or a person.")]
        summary = _(
            "Documents read: %(documents)s. Descriptors applied: %(applied)s. "
            "Proposals waiting for review: %(waiting)s."
        ) % wording.counted(documents=self.documents, applied=self.applied, waiting=self.waiting)
        return [
            summary,
            *(wording.introduction(view, one) for one in sorted(self.classifiers, key=str)),
            *(_advice(view, key, closed) for key, closed in self.withheld.items() if closed),
        ]


def _advice(view: View, key: int, closed: set[int]) -> str:
    if view.collections[key].public:
        advice = _(
            "What was learnt from %(closed)s was not used for “%(name)s”: nothing private may "
            "decide the descriptors of public documents."
        )
    else:
        advice = _(
            "What was learnt from %(closed)s was not used for “%(name)s”. To use it, tick every "
            "group that reads “%(name)s” as a reader of %(closed)s too, then train again."
        )
    names = ", ".join(sorted(f"“{view.collections[one].name}”" for one in closed))
    return advice % {"closed": names, "name": view.collections[key].name}


def classify(
    view: View,
    collections: Sequence[str] = (),
    thesaurus: int | None = None,
    progress: Progress = silent,
) -> Applied:
    """Replaces the model's earlier work. `thesaurus` is for collections that have none."""
    chosen = sources.in_collections(view, collections) & ~sources.labelled(view)
    return _classify(view, chosen, thesaurus, progress, needs_model=False)


def classify_new(rows: Sequence[int], progress: Progress) -> None:
    view = view_of_everything()
    chosen = np.isin(np.arange(view.arrays.size), rows) & view.visible & ~sources.labelled(view)
    _classify(view, chosen, None, progress, needs_model=True)


def find_term(
    view: View, text: str, collections: Sequence[str] = (), progress: Progress = silent
) -> tuple[int, int]:
    """Proposes one concept wherever its labels occur, in labelled documents too.

    Returns the concept's number, and for how many documents it is proposed.
    """
    term = sources.term_named(view, text)
    same = with_those_merged_into(term.number)
    decided = set(Descriptor.objects.filter(concept__in=same).values_list("document", flat=True))
    chosen = sources.in_collections(view, collections)
    proposals, done = [], 0
    for collection, language, rows in sources.groups(view, chosen):
        shared = read_with(view, [collection])
        if not shared.shows(term.number):
            continue
        namer = proposing.namer(shared, [term], language)
        for batch in row_batches(rows, BATCH):
            found = namer.find(sources.words_of_rows(view, batch, language))
            proposals += [
                _proposal(row, Suggestion(term, scores[term.number], False, True), pinned=True)
                for row, scores in zip(batch, found, strict=True)
                if scores and row not in decided
            ]
            done += len(batch)
            progress(_("Looking for labels"), done, int(chosen.sum()))
    _store(proposals)
    return term.number, len(proposals)


def _classify(
    view: View, chosen: Mask, thesaurus: int | None, progress: Progress, needs_model: bool
) -> Applied:
    result = Applied()
    total = int(chosen.sum())
    for key, language, rows in sources.groups(view, chosen):
        proposer = proposing.for_collection(view, key, rows, language, thesaurus)
        if proposer.classifier:
            result.classifiers.add(proposer.classifier)
        elif needs_model:
            continue
        if not needs_model:
            result.withheld.setdefault(key, set()).update(_withheld(view, key, proposer))
        for batch in row_batches(rows, BATCH):
            progress(_("Classifying"), result.documents, total)
            proposed = proposer.propose(sources.words_of_rows(view, batch, language))
            found = dict(zip(batch, proposed, strict=True))
            for some in row_batches(batch, _ROWS_A_WRITE):
                _record(proposer, {row: found[row] for row in some}, result)
                progress(_("Classifying"), result.documents, total)
    if result.documents:
        snapshot.catch_up(progress)
    return result


def _withheld(view: View, key: int, proposer: Proposer) -> set[int]:
    """The collections that models learnt from, but that this one's groups may not all read.

    Where some model did serve, only those that its readers of today do all read: a firm's
    know-how is worth naming, and its other matters are not.
    """
    learnt = {one for model in storage.fullest(view, proposer.language) for one in model.sources}
    closed = learnt - proposer.view.collections.keys()
    if proposer.classifier:
        return closed.intersection(*(one for one in audiences(view) if key in one))
    return closed


def _record(proposer: Proposer, found: dict[int, list[Suggestion]], result: Applied) -> None:
    survivor = proposer.view.atlas.survivor
    with revisions.write() as touched:
        # Read inside the write, so that what a person decided a moment ago stands.
        settled: dict[int, set[int]] = defaultdict(set)
        earlier = Proposal.objects.filter(document__in=found)
        for row, concept in earlier.filter(pinned=True).values_list("document", "concept"):
            settled[row].add(survivor.get(concept, concept))
        pinned = {(row, number) for row, numbers in settled.items() for number in numbers}
        replaced = []
        for old in Descriptor.objects.filter(document__in=found):
            number = survivor.get(old.concept_id, old.concept_id)
            if (old.document_id, number) not in pinned and _is_replaced(proposer, old, number):
                replaced.append(old)
            else:
                settled[old.document_id].add(number)
        present = Document.objects.filter(pk__in=found).values_list("pk", flat=True)
        proposals = [
            _proposal(row, one)
            for row in present
            for one in _worth_keeping(
                proposer, [s for s in found[row] if s.term.number not in settled[row]]
            )
        ]
        applied = [
            Descriptor(
                document_id=p.document_id, concept_id=p.concept_id, origin=_MODEL, score=p.score
            )
            for p in proposals
            if p.applied
        ]
        Descriptor.objects.filter(pk__in=[old.pk for old in replaced]).delete()
        # An applied descriptor that stays keeps its proposal, by which it is reviewed.
        stays = Exists(Descriptor.objects.filter(reviewing.SAME_CELL, reviewing.UNCHECKED))
        earlier.filter(pinned=False).exclude(stays, applied=True).delete()
        Descriptor.objects.bulk_create(applied)
        _store(proposals)
        touched.descriptors += {one.document_id for one in chain(replaced, applied)}
    result.documents += len(found)
    result.applied += len(applied)
    result.waiting += len(proposals) - len(applied)
    result.by_label += sum(proposal.by_label for proposal in proposals)


def _is_replaced(proposer: Proposer, old: Descriptor, concept: int) -> bool:
    if old.origin != _MODEL or old.rejected or proposer.classifier is None:
        return False
    # One with no score is a label applied with all the others. It stays until a model knows better.
    return old.score is not None or concept in proposer.well_known


def _worth_keeping(proposer: Proposer, found: list[Suggestion]) -> list[Suggestion]:
    if proposer.classifier is None:
        return [one for one in found if one.score >= CLEAR_LABEL][:MOST_WAITING]
    accepted = [one for one in found if one.accepted]
    doubtful = [one for one in found if not one.accepted and not one.by_label]
    waiting = [one for one in doubtful if one.score >= reviewing.WORTH_A_LOOK][:MOST_WAITING]
    # No document is left without a word: its best guess waits, however weak.
    return (accepted + waiting or doubtful[:1]) + [one for one in found if one.by_label]


def _proposal(row: int, one: Suggestion, pinned: bool = False) -> Proposal:
    return Proposal(
        document_id=row,
        concept_id=one.term.number,
        score=one.score,
        by_label=one.by_label,
        applied=one.accepted,
        pinned=pinned,
    )


def _store(proposals: list[Proposal]) -> None:
    Proposal.objects.bulk_create(
        proposals,
        _ROWS_A_WRITE,
        update_conflicts=True,
        update_fields=["score", "by_label", "applied", "pinned"],
        unique_fields=["document", "concept"],
    )
