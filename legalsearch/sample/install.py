"""The sample comes when there is nothing else to search, and goes when real documents arrive."""

from pathlib import Path

import orjson
from django.conf import settings
from django.dispatch import Signal
from filelock import FileLock

from legalsearch.documents.models import Collection
from legalsearch.index import revisions
from legalsearch.thesaurus.models import Thesaurus

DATA = Path(__file__).parent / "data"

sample_installed = Signal()


def offer() -> None:
    """Installs the sample if no collection is loaded."""
    if _settled():
        return
    from legalsearch.documents.records import record_from
    from legalsearch.documents.saving import save_records
    from legalsearch.progress import silent
    from legalsearch.thesaurus.importing import import_file

    with FileLock(settings.HOME / "sample.lock"):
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
        save_records(collection, (record_from(orjson.loads(line)) for line in lines), silent)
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
    collections = Collection.objects.all()
    return collections.filter(is_sample=False).exists() or (
        collections.filter(documents__isnull=False).exists()
    )
