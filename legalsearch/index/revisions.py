"""The log of writes, from which every index catches up."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from django.db import connection, transaction
from django.db.models import Sum
from django.db.models.functions import Length
from numpy.typing import NDArray

from legalsearch.index.models import Change, LibraryState

_ROW = np.dtype("<i8")


class Revision(NamedTuple):
    number: int
    stamp: int


@dataclass
class Touched:
    """Filled in by a write: what searchers must see anew."""

    documents: list[int] = field(default_factory=list)  # added, edited or deleted
    descriptors: list[int] = field(default_factory=list)  # documents retagged and no more
    thesaurus: bool = False


class Backlog(NamedTuple):
    documents: NDArray[np.int64]
    descriptors: NDArray[np.int64]


@contextmanager
def write() -> Iterator[Touched]:
    """One transaction that raises the revision. Every change that a search can see goes in one."""
    with transaction.atomic():
        # Locking the counter first makes revisions commit in their order.
        state, _ = LibraryState.objects.select_for_update().get_or_create(pk=1)
        touched = Touched()
        yield touched
        state.refresh_from_db()  # A nested write may have raised it.
        state.revision += 1
        state.stamp = secrets.randbits(63)
        if touched.thesaurus:
            state.thesaurus_stamp = state.stamp
        state.save()
        Change.objects.create(
            revision=state.revision,
            stamp=state.stamp,
            documents=np.array(touched.documents, _ROW).tobytes(),
            descriptors=np.array(touched.descriptors, _ROW).tobytes(),
        )


@contextmanager
def reading() -> Iterator[None]:
    """Every query inside sees one moment of the database, and keeps no writer waiting."""
    if connection.in_atomic_block:
        yield
        return
    # `atomic` would take SQLite's write lock, and on PostgreSQL would see each new commit.
    mode = "DEFERRED" if connection.vendor == "sqlite" else "ISOLATION LEVEL REPEATABLE READ"
    with connection.cursor() as cursor:
        cursor.execute(f"BEGIN {mode}")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def latest() -> tuple[Revision, int]:
    """The library's revision and its thesaurus stamp. Every turn pays for this, hence plain SQL."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT revision, stamp, thesaurus_stamp FROM index_librarystate")
        number, stamp, thesaurus_stamp = cursor.fetchone() or (0, 0, 0)
    return Revision(number, stamp), thesaurus_stamp


def knows(revision: Revision) -> bool:
    """False for a revision of another library, or one that a restored backup has undone."""
    logged = Change.objects.filter(pk=revision.number, stamp=revision.stamp)
    return not revision.number or logged.exists()


def pending(since: Revision) -> tuple[int, int] | None:
    """The most documents and descriptors that `backlog` can list, without reading them."""
    if not knows(since):
        return None
    sizes = Change.objects.filter(pk__gt=since.number).aggregate(
        written=Sum(Length("documents"), default=0), retagged=Sum(Length("descriptors"), default=0)
    )
    return sizes["written"] // _ROW.itemsize, sizes["retagged"] // _ROW.itemsize


def backlog(since: Revision, until: Revision) -> Backlog | None:
    """The rows changed between two revisions, or None if this library never was at `since`."""
    if not knows(since):
        return None
    changes = list(Change.objects.filter(pk__gt=since.number, pk__lte=until.number))
    documents = np.frombuffer(b"".join(change.documents for change in changes), _ROW)
    descriptors = np.frombuffer(b"".join(change.descriptors for change in changes), _ROW)
    return Backlog(np.unique(documents), np.setdiff1d(descriptors, documents))
