"""Storing records: the one way by which documents enter the library."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

import orjson
from django.conf import settings
from django.db import connection
from django.utils.translation import gettext as _

from legalsearch.documents import limits
from legalsearch.documents.access import keep_access
from legalsearch.documents.models import Collection, Descriptor, Document, Original, SheetRow
from legalsearch.documents.records import Record
from legalsearch.documents.signals import documents_indexed, documents_saved
from legalsearch.errors import UserError
from legalsearch.index import revisions, snapshot
from legalsearch.progress import Progress, silent
from legalsearch.thesaurus import store
from legalsearch.thesaurus.resolving import Resolver

Outcome = Literal["added", "updated", "unchanged"]

# Searchers store a step on every turn, so no transaction may keep them waiting for long.
BATCH_RECORDS = 900
BATCH_BYTES = 8_000_000

_PLAIN = (
    *("key", "title", "date", "date_precision", "type", "source", "folder", "language"),
    *("citation", "docket", "url", "text"),
)
_JSON = ("parallel_citations", "cites", "extra", "headnotes", "pages")
_COLUMNS = [f'"{name}"' for name in (*_PLAIN, *_JSON, "digest", "loaded_from", "collection_id")]
# The ORM takes several times as long to prepare these rows as the database takes to store them.
_INSERT = (
    f"INSERT INTO documents_document ({', '.join(_COLUMNS)}) "
    f"VALUES ({', '.join('%s' for _name in _COLUMNS)})"
)
_UPDATE = (
    f"UPDATE documents_document SET {', '.join(f'{name} = %s' for name in _COLUMNS)} WHERE id = %s"
)
_MOVE = "UPDATE documents_document SET loaded_from = %s WHERE id = %s"
_TAG = (
    "INSERT INTO documents_descriptor (document_id, concept_id, origin, rejected) "
    f"VALUES (%s, %s, {Descriptor.Origin.FILE.value}, FALSE)"
)


@dataclass
class Saved:
    """Row numbers, by what happened to each."""

    added: list[int] = field(default_factory=list)
    updated: list[int] = field(default_factory=list)
    unchanged: list[int] = field(default_factory=list)

    @property
    def total(self) -> int:
        return len({*self.added, *self.updated, *self.unchanged})


def save_records(
    collection: Collection,
    records: Iterable[Record],
    progress: Progress = silent,
    observe: Callable[[Record, Outcome], None] | None = None,
    creator: Any = None,
) -> Saved:
    """Add or update the records and index them. A new collection is saved with its first one."""
    saved = Saved()
    resolver = None
    for batch in _batches(records):
        if resolver is None:
            _make_room_for(collection)
        with revisions.write() as touched:
            if resolver is None:
                if collection.pk is None:
                    collection.language = collection.language or _usual_language(batch)
                    _create(collection, creator)
                resolver = Resolver(collection)
            outcomes = _save_batch(collection, batch, resolver, touched)
        for record, (row, outcome) in zip(batch, outcomes, strict=True):
            getattr(saved, outcome).append(row)
            if observe:
                observe(record, outcome)
    if saved.total:
        snapshot.catch_up(progress)
    if rows := sorted({*saved.added, *saved.updated}):
        documents_indexed.send(Document, rows=rows, progress=progress)
    return saved


def row_batches(rows: Iterable[int], size: int = BATCH_RECORDS) -> list[list[int]]:
    listed = [int(row) for row in rows]
    return [listed[at : at + size] for at in range(0, len(listed), size)]


def _batches(records: Iterable[Record]) -> Iterator[list[Record]]:
    batch: dict[str, Record] = {}
    size = 0
    for record in records:
        if record.key in batch or len(batch) >= BATCH_RECORDS or size >= BATCH_BYTES:
            yield list(batch.values())
            batch, size = {}, 0
        batch[record.key] = record
        size += len(record.text) + (len(record.original.content) if record.original else 0)
    if batch:
        yield list(batch.values())


def _make_room_for(collection: Collection) -> None:
    if not collection.is_sample and Collection.objects.filter(is_sample=True).exists():
        from legalsearch.sample.install import retire  # which itself saves records

        retire()


def refuse_if_many_collections() -> None:
    if Collection.objects.count() >= limits.MOST_COLLECTIONS:
        raise UserError(
            _("A library holds at most %d collections. Within one, folders keep matters apart.")
            % limits.MOST_COLLECTIONS
        )


def _usual_language(records: list[Record]) -> str:
    uses = Counter(record.language for record in records)
    return max(dict(settings.LANGUAGES), key=lambda code: uses[code])


def _create(collection: Collection, creator: Any) -> None:
    rival = Collection.objects.filter(name=collection.name).first()
    if rival is None:
        refuse_if_many_collections()
        collection.save()
        keep_access(collection, creator)
    elif rival.public == collection.public and creator is None:  # Two loads began together.
        collection.pk = rival.pk
        collection.refresh_from_db()
    else:
        raise UserError(_("Another load has just created “%s”: try again.") % collection.name)


def _save_batch(
    collection: Collection, batch: list[Record], resolver: Resolver, touched: revisions.Touched
) -> list[tuple[int, Outcome]]:
    stored = Document.objects.filter(collection=collection, key__in=[each.key for each in batch])
    before = {found.key: found for found in stored.only("key", "digest", "loaded_from")}
    changed_keys = _write_documents(collection, batch, before)
    rows = dict(stored.values_list("key", "pk"))
    records = {rows[record.key]: record for record in batch}
    written = {row: record for row, record in records.items() if record.key in changed_keys}
    _replace_originals(written)
    _keep_sheet_rows(records)
    retagged = _replace_descriptors(records, resolver)
    touched.documents.extend(written)
    touched.descriptors.extend(retagged - written.keys())
    if written:
        documents = [_document(collection, row, record) for row, record in written.items()]
        documents_saved.send(Document, documents=documents)

    def outcome(row: int) -> Outcome:
        if records[row].key not in before:
            return "added"
        return "updated" if row in written or row in retagged else "unchanged"

    return [(row, outcome(row)) for row in records]


def _write_documents(
    collection: Collection, batch: list[Record], before: dict[str, Document]
) -> set[str]:
    """Returns the ids of those that are new or changed. Of the rest, only a new path is noted."""
    changed = set()
    inserts, updates = [], []
    moves: list[tuple[str, int]] = []
    for record in batch:
        record.language = record.language or collection.language
        digest, known = _digest(record), before.get(record.key)
        if known and known.digest == digest:
            if known.loaded_from != record.loaded_from:
                moves.append((record.loaded_from, known.pk))
            continue
        changed.add(record.key)
        values = [*_values(record), digest, record.loaded_from, collection.pk]
        if known:
            updates.append([*values, known.pk])
        else:
            inserts.append(values)
    with connection.cursor() as cursor:
        cursor.executemany(_INSERT, inserts)
        cursor.executemany(_UPDATE, updates)
        cursor.executemany(_MOVE, moves)
    return changed


def _digest(record: Record) -> str:
    """Leaves out the descriptors, which can change without the text being indexed again."""
    digest = hashlib.sha256(orjson.dumps([getattr(record, name) for name in _PLAIN + _JSON]))
    if record.original:
        digest.update(record.original.content)
    return digest.hexdigest()[:32]


def _values(record: Record) -> list[Any]:
    plain = [getattr(record, name) for name in _PLAIN]
    plain[_PLAIN.index("date")] = connection.ops.adapt_datefield_value(record.date)
    return plain + [orjson.dumps(getattr(record, name)).decode() for name in _JSON]


def _document(collection: Collection, row: int, record: Record) -> Document:
    fields = {name: getattr(record, name) for name in _PLAIN + _JSON}
    return Document(id=row, collection=collection, **fields)


def _replace_originals(records: dict[int, Record]) -> None:
    Original.objects.filter(pk__in=records).delete()
    Original.objects.bulk_create(
        Original(document_id=row, name=record.original.name, content=record.original.content)
        for row, record in records.items()
        if record.original
    )


def _keep_sheet_rows(records: dict[int, Record]) -> None:
    described = [
        SheetRow(document_id=row, fields=record.sheet_row)
        for row, record in records.items()
        if record.sheet_row is not None
    ]
    SheetRow.objects.bulk_create(
        described, update_conflicts=True, update_fields=["fields"], unique_fields=["document"]
    )


def _replace_descriptors(records: dict[int, Record], resolver: Resolver) -> set[int]:
    """Replace those that came from a file, leave what people decided, and name the rows changed."""
    values = defaultdict(list)
    for record in records.values():
        values[record.language].extend(record.descriptors)
    concepts = {
        language: resolver.resolve(given, language) if given else {}
        for language, given in values.items()
    }
    wanted = {
        (row, concept): None
        for row, record in records.items()
        for value in record.descriptors
        if (concept := concepts[record.language].get(value)) is not None
    }
    changed = set()
    stale = []
    existing = Descriptor.objects.filter(document__in=records).values_list(
        "pk", "document", "concept", "origin", "rejected"
    )
    # A row of a merged concept stands for its survivor, and stays so that the merge can be undone.
    survivors = store.survivors() if existing else {}
    held = set()
    for pk, row, concept, origin, rejected in existing:
        if (pair := (row, survivors.get(concept, concept))) in wanted:
            # The file's word outranks a model's guess, but not a person's decision.
            replaced = origin == Descriptor.Origin.MODEL and not rejected
            if not replaced:
                held.add(pair)
        else:
            replaced = origin == Descriptor.Origin.FILE and not rejected
        if replaced:
            stale.append([pk])
            changed.add(row)
    missing = [pair for pair in wanted if pair not in held]
    with connection.cursor() as cursor:
        cursor.executemany("DELETE FROM documents_descriptor WHERE id = %s", stale)
        cursor.executemany(_TAG, missing)
    return changed | {row for row, _concept in missing}
