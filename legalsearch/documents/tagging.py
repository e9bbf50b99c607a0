"""Descriptors that people add and remove. No reload or classifier overrules them."""

from collections.abc import Iterable

from legalsearch.documents.models import Descriptor, Document
from legalsearch.documents.saving import row_batches
from legalsearch.index import revisions
from legalsearch.thesaurus import store

_PERSON = Descriptor.Origin.PERSON


def add_descriptor(rows: Iterable[int], concept: int) -> None:
    for batch in row_batches(rows):
        with revisions.write() as touched:
            touched.descriptors += Document.objects.filter(pk__in=batch).values_list(
                "pk", flat=True
            )
            Descriptor.objects.bulk_create(
                [Descriptor(document_id=row, concept_id=concept) for row in touched.descriptors],
                update_conflicts=True,
                update_fields=["origin", "rejected"],
                unique_fields=["document", "concept"],
            )


def remove_descriptor(rows: Iterable[int], concept: int) -> int:
    """The row stays, rejected, so that it does not come back. Returns how many documents had it."""
    concepts = with_those_merged_into(concept)
    changed = 0
    for batch in row_batches(rows):
        with revisions.write() as touched:
            held = Descriptor.objects.filter(
                document__in=batch, concept__in=concepts, rejected=False
            )
            touched.descriptors += set(held.values_list("document", flat=True))
            held.update(rejected=True, origin=_PERSON)
            changed += len(touched.descriptors)
    return changed


def with_those_merged_into(concept: int) -> set[int]:
    return {concept, *(old for old, heir in store.survivors().items() if heir == concept)}
