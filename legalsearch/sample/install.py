"""The sample comes when there is nothing else to search, and goes when real documents arrive."""

from pathlib import Path

import orjson
from django.dispatch import Signal

from legalsearch.documents.models import Collection, Document
from legalsearch.index import revisions
from legalsearch.jobs.locks import library_lock
from legalsearch.thesaurus.models import Thesaurus

DATA = Path(__file__).parent / "data"

sample_installed = Signal()


def offer() -> None:
    """Installs the sample if no collection is loaded."""
    if _settled():
        return
    from legalsearch.documents.records import record_from
    from legalsearch.documents.saving import save_records
    from legalsearch.thesaurus.importing import import_file

    with library_lock("sample"):
        if _settled():
            return
        retire()  # Whatever an interrupted installation left.
        with revisions.write():
            thesaurus = import_file(DATA / "thesaurus.ttl", "Sample", is_sample=True).thesaurus
            collection = Collection.objects.create(
                name="Fictional sample", thesaurus=thesaurus, public=True, is_sample=True
            )
        paths = sorted(DATA.glob("*.jsonl"))
        lines = (line for path in paths for line in path.read_bytes().splitlines())
        save_records(collection, (record_from(orjson.loads(line)) for line in lines))
        sample_installed.send(Collection, collection=collection)


def retire() -> None:
    if not Thesaurus.objects.filter(is_sample=True).exists():
        return
    with revisions.write() as touched:
        for collection in Collection.objects.filter(is_sample=True):
            touched.documents += collection.documents.values_list("pk", flat=True)
            collection.delete()
        Thesaurus.objects.filter(is_sample=True).delete()
        touched.thesaurus = True


def _settled() -> bool:
    return Collection.objects.filter(is_sample=False).exists() or Document.objects.exists()
