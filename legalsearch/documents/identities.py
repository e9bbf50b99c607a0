"""Ids for documents that have only a file name, and noticing the files that have gone."""

from collections import defaultdict
from itertools import count

from legalsearch.documents.models import Collection, Document, Original
from legalsearch.documents.readers.base import SourceFile
from legalsearch.documents.records import Record
from legalsearch.documents.sources import UPLOADED, Sources


class Identities:
    """A file keeps its id however it is reached, and never takes that of a different file."""

    def __init__(self, collection: Collection) -> None:
        self._documents = Document.objects.filter(collection=collection.pk)
        self._places: dict[str, str] | None = None
        self._keys: dict[str, tuple[str, str]] = {}
        self._given: set[str] = set()

    def name(self, file: SourceFile, record: Record) -> bool:
        """Returns whether the id had to be numbered, because another file has the name."""
        if self._places is None:
            self._places = {}
            stored = self._documents.values_list("key", "loaded_from", "folder")
            for key, place, folder in stored.iterator():
                self._places[key] = place
                self._keys[place] = key, folder
        if known := self._keys.get(file.place):
            record.key, record.folder = known[0], file.folder or known[1]
        else:
            keys = (file.name if n == 1 else f"{file.name} ({n})" for n in count(1))
            record.key = next(key for key in keys if self._is_free(key, self._places, record))
        self._given.add(record.key)
        return not known and record.key != file.name

    def _is_free(self, key: str, places: dict[str, str], record: Record) -> bool:
        if key in self._given:
            return False
        if key not in places:
            return True
        original = Original.objects.filter(document__in=self._documents.filter(key=key)).first()
        is_copy = original and record.original and original.content == record.original.content
        return bool(is_copy)

    def vanished(self, sources: Sources) -> dict[str, list[str]]:
        """The ids of documents whose file is no longer in a folder or ZIP file just loaded."""
        unread = [file.place for file, _why in sources.refused + sources.skipped]
        present = {file.place for file in sources.files}.union(unread)
        unopened = tuple(f"{place}/" for place in unread)
        containers = tuple(f"{place}/" for place in sources.containers)
        gone = defaultdict(list)
        if containers:
            for key, place in self._documents.values_list("key", "loaded_from").iterator():
                was_looked_for = place.startswith(containers) and not place.startswith(unopened)
                if was_looked_for and place not in present:
                    gone[place.removeprefix(f"{UPLOADED}/")].append(key)
        return gone
