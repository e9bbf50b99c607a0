"""The log of writes, from which every index catches up."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from django.db import connection, transaction
from numpy.typing import NDArray

from legalsearch.index.models import Change, LibraryState

_ROW = "<i8"


class Revision(NamedTuple):
    number: int
    stamp: int


@dataclass
class Touched:
    """Filled in by a write: what searchers must see anew."""

    documents: list[int] = field(default_factory=list)  # added, edited or deleted
    descriptors: list[int] = field(
        default_factory=list
    )  # documents whose descriptors alone changed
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


def latest() -> tuple[Revision, int]:
    """The library's revision and its thesaurus stamp. Every turn pays for this, hence plain SQL."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT revision, stamp, thesaurus_stamp FROM index_librarystate")
        number, stamp, thesaurus_stamp = cursor.fetchone() or (0, 0, 0)
    return Revision(number, stamp), thesaurus_stamp


def backlog(since: Revision, until: Revision) -> Backlog | None:
    """The rows changed between two revisions, or None if this library never was at `since`."""
    if since.number and not Change.objects.filter(pk=since.number, stamp=since.stamp).exists():
        return None
    changes = list(Change.objects.filter(pk__gt=since.number, pk__lte=until.number))
    documents = np.frombuffer(b"".join(change.documents for change in changes), _ROW)
    descriptors = np.frombuffer(b"".join(change.descriptors for change in changes), _ROW)
    return Backlog(np.unique(documents), np.setdiff1d(descriptors, documents))
