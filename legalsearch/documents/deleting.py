from collections.abc import Iterable

from legalsearch.documents.models import Collection, Document
from legalsearch.documents.saving import row_batches
from legalsearch.index import revisions, snapshot
from legalsearch.progress import Progress, silent


def delete_documents(rows: Iterable[int], progress: Progress = silent) -> None:
    for batch in row_batches(rows):
        with revisions.write() as touched:
            Document.objects.filter(pk__in=batch).only("pk").delete()
            touched.documents.extend(batch)
    snapshot.catch_up(progress)


def delete_collection(collection: Collection, progress: Progress = silent) -> None:
    rows = collection.documents.values_list("pk", flat=True)
    delete_documents(rows, progress)
    with revisions.write() as touched:
        touched.documents.extend(rows.all())  # any that a load has added meanwhile
        collection.delete()
