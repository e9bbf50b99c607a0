"""The review queue: which proposals are open, and what a librarian's decision does."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, Literal

from django.db.models import BigIntegerField, Case, Exists, F, OuterRef, Q, QuerySet, When
from django.db.models.functions import Abs

from legalsearch.classifier.models import Proposal
from legalsearch.documents.models import Descriptor
from legalsearch.documents.saving import row_batches
from legalsearch.documents.tagging import with_those_merged_into
from legalsearch.index import revisions, snapshot
from legalsearch.index.view import View
from legalsearch.progress import Progress, silent
from legalsearch.thesaurus.atlas import Status

Origin = Descriptor.Origin
Kind = Literal["waiting", "labels", "applied"]
Verdict = Literal["accept", "reject", "undo"]

# For a subquery: the same document and concept as the outer row.
SAME_CELL = Q(document=OuterRef("document"), concept=OuterRef("concept"))
UNCHECKED = Q(origin=Origin.MODEL, rejected=False)  # descriptors that no person has judged

WORTH_A_LOOK = 0.2  # a score
_ROWS_A_WRITE = 900


def visible(view: View) -> QuerySet[Proposal]:
    readable = Q(document__collection__in=list(view.collections))
    in_use = Descriptor.objects.filter(readable, concept=OuterRef("concept"), rejected=False)
    return Proposal.objects.filter(readable).filter(
        Q(concept__status__in=[Status.ACCEPTED, Status.MERGED])
        | Q(Exists(in_use), concept__status=Status.CANDIDATE)
    )


def queue(
    view: View, kind: Kind, collections: Sequence[str] = (), concept: int | None = None
) -> QuerySet[Proposal]:
    """Most doubtful first: the nearest to even odds. Labels score less, so the clearest lead."""
    meaning = _meaning(view)
    if kind == "applied":
        open_to_review = Q(Exists(Descriptor.objects.filter(SAME_CELL, UNCHECKED)), applied=True)
    else:
        own = Descriptor.objects.annotate(meaning=meaning).filter(
            document=OuterRef("document"), meaning=OuterRef("meaning")
        )
        open_to_review = Q(~Exists(own), applied=False, by_label=kind == "labels")
    proposals = visible(view).annotate(meaning=meaning).filter(open_to_review)
    if collections:
        proposals = proposals.filter(document__collection__name__in=collections)
    if concept:
        proposals = proposals.filter(meaning=view.atlas.survivor.get(concept, concept))
    return proposals.order_by(Abs(F("score") - 0.5), "pk")


def _meaning(view: View) -> Case:
    """A row's concept, or the one that it was merged into. Merges rewrite no rows."""
    merged = defaultdict(list)
    for number, survivor in view.atlas.survivor.items():
        if number != survivor:
            merged[survivor].append(number)
    return Case(
        When(~Q(concept__status=Status.MERGED), then=F("concept")),
        *(When(concept__in=numbers, then=survivor) for survivor, numbers in merged.items()),
        output_field=BigIntegerField(),
    )


def decide(view: View, proposal: Proposal, verdict: Verdict) -> None:
    """An accepted descriptor is the person's own from then on. A rejected one is remembered."""
    cell: dict[str, Any] = {"document_id": proposal.document_id, "concept_id": proposal.concept_id}
    with revisions.write() as touched:
        if Descriptor.objects.filter(**cell, origin=Origin.FILE).exists():
            return  # Loaded since the page was opened, and so no longer the model's business.
        if verdict == "undo" and not proposal.applied:
            Descriptor.objects.filter(**cell).delete()
        else:
            state = {
                "origin": Origin.PERSON if verdict == "accept" else Origin.MODEL,
                "rejected": verdict == "reject",
                "score": None if proposal.by_label or verdict == "accept" else proposal.score,
            }
            own, _created = Descriptor.objects.update_or_create(state, **cell)
            # The model may have given the same concept twice, if two were merged since.
            same = with_those_merged_into(view.atlas.survivor[proposal.concept_id])
            twins = Descriptor.objects.filter(UNCHECKED, document=own.document_id, concept__in=same)
            twins.exclude(pk=own.pk).delete()
        touched.descriptors.append(proposal.document_id)


def _guesses() -> QuerySet[Descriptor]:
    """The model's unchecked descriptors, but for terms that a librarian applied by name."""
    asked_for = Proposal.objects.filter(SAME_CELL, pinned=True)
    return Descriptor.objects.filter(UNCHECKED, ~Exists(asked_for))


def half_reviewed(view: View) -> list[int]:
    """The rows that have a person's descriptor, and a likely one of the model's still to judge."""
    begun = Descriptor.objects.filter(origin=Origin.PERSON).values("document")
    likely = queue(view, "waiting").filter(score__gte=WORTH_A_LOOK).order_by()
    return [
        row
        for unjudged in (_guesses(), likely)
        for row in unjudged.filter(document__in=begun).values_list("document", flat=True)
    ]


def withdraw_guesses(rows: Sequence[int]) -> None:
    """From those of these documents that a file has now indexed."""
    from_file = Descriptor.objects.filter(document=OuterRef("document"), origin=Origin.FILE)
    for batch in row_batches(rows):
        outdated = Proposal.objects.filter(Exists(from_file), document__in=batch, pinned=False)
        if indexed := set(outdated.values_list("document", flat=True)):
            with revisions.write() as touched:
                _guesses().filter(document__in=indexed).delete()
                outdated.delete()
                touched.descriptors += indexed


def apply_labels(
    view: View,
    collections: Sequence[str] = (),
    concept: int | None = None,
    progress: Progress = silent,
) -> int:
    """Applies the labels that wait. Nobody has checked each, so they count as the model's."""
    waiting = queue(view, "labels", collections, concept).order_by("pk")
    keys = list(waiting.values_list("pk", flat=True))
    applied = 0
    for some in row_batches(keys, _ROWS_A_WRITE):
        with revisions.write() as touched:
            batch = list(waiting.filter(pk__in=some))
            Descriptor.objects.bulk_create(
                Descriptor(
                    document_id=one.document_id, concept_id=one.concept_id, origin=Origin.MODEL
                )
                for one in batch
            )
            done = Proposal.objects.filter(pk__in=[one.pk for one in batch])
            done.update(applied=True, pinned=True if concept else F("pinned"))
            touched.descriptors += {one.document_id for one in batch}
        applied += len(batch)
    snapshot.catch_up(progress)
    return applied
