"""Universes in the database: one archive each, and one more for each batch that joined it."""

import threading
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple
from uuid import UUID

from legalsearch.archives import pack, unpack
from legalsearch.index import revisions
from legalsearch.related.models import Build, Chunk
from legalsearch.related.outlines import Outlines
from legalsearch.related.universe import Universe


class Loaded(NamedTuple):
    build: Build
    last_chunk: int
    universe: Universe


_loaded: dict[UUID, Loaded] = {}
_loading = threading.Lock()


def load(readable: Iterable[int], keep: bool = True) -> Loaded | None:
    """The universe for a reader of these collections, if there is one.

    Work that goes through every universe does not `keep` them, or it would come to hold them all.
    """
    with _loading:
        for stamp in _loaded.keys() - {build.stamp for build in Build.usable()}:
            del _loaded[stamp]
        while build := Build.serving(readable):
            if (loaded := _read(build, _loaded.get(build.stamp))) and keep:
                _loaded[build.stamp] = loaded
            if loaded or Build.serving(readable) == build:  # Or a newer one has just replaced it.
                return loaded
        return None


def _read(build: Build, known: Loaded | None) -> Loaded | None:
    """Only the chunks that this process has not read before."""
    chunks = build.chunks.filter(pk__gt=known.last_chunk if known else 0).order_by("pk")
    archives, pieces, last = [], [], 0
    for chunk in chunks.iterator(2):
        pieces.append(chunk.data)
        if chunk.ends_archive:
            archives.append(b"".join(pieces))
            pieces, last = [], chunk.pk
    if not archives:
        return known
    universe = known.universe if known else unpack(Universe, archives.pop(0))
    if joined := [unpack(Outlines, archive) for archive in archives]:
        universe = replace(universe, outlines=Outlines.stack([universe.outlines, *joined]))
    return Loaded(build, last, universe)


def publish(build: Build, universe: Universe) -> None:
    """The old universe of the same collections serves until the new one is whole."""
    build.save()
    _store(build, universe)
    with revisions.write():
        Build.discard(old for old in Build.usable() if old.sources == build.sources)
        Build.objects.filter(pk=build.pk).update(ready=True)


def append(build: Build, outlines: Outlines) -> bool:
    """False if that build is no longer in use."""
    with revisions.write():
        if build not in Build.usable():
            return False
        _store(build, outlines)
    return True


def _store(build: Build, part: Universe | Outlines) -> None:
    pieces = pack(part)
    for piece in pieces:
        Chunk.objects.create(build=build, data=piece, ends_archive=piece is pieces[-1])
