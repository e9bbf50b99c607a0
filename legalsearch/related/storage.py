"""Universes in the database, as archives of plain arrays: reading one runs no code."""

import io
import threading
from collections.abc import Iterable
from dataclasses import fields, is_dataclass, replace
from typing import Any, NamedTuple, get_type_hints
from uuid import UUID

import numpy as np
import orjson
from scipy import sparse

from legalsearch.index import revisions
from legalsearch.related.models import Build, Chunk
from legalsearch.related.outlines import Outlines
from legalsearch.related.universe import Universe

_CHUNK_BYTES = 8_000_000


class Loaded(NamedTuple):
    build: Build
    last_chunk: int
    universe: Universe


_loaded: dict[UUID, Loaded] = {}
_loading = threading.Lock()


def load(readable: Iterable[int]) -> Loaded | None:
    """The universe for a reader of these collections, if there is one."""
    with _loading:
        for stamp in _loaded.keys() - {build.stamp for build in Build.usable()}:
            del _loaded[stamp]
        while build := Build.serving(readable):
            if loaded := _read(build, _loaded.get(build.stamp)):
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
    universe = known.universe if known else _unpack(Universe, archives.pop(0))
    if joined := [_unpack(Outlines, archive) for archive in archives]:
        universe = replace(universe, outlines=Outlines.stack([universe.outlines, *joined]))
    return Loaded(build, last, universe)


def publish(build: Build, universe: Universe) -> None:
    """The old universe of the same collections serves until the new one is whole."""
    build.save()
    for chunk in _chunks(build, universe):
        chunk.save()
    with revisions.write():
        Build.discard(old for old in Build.usable() if old.sources == build.sources)
        Build.objects.filter(pk=build.pk).update(ready=True)


def append(build: Build, outlines: Outlines) -> bool:
    """False if that build is no longer in use."""
    with revisions.write():
        if build not in Build.usable():
            return False
        for chunk in _chunks(build, outlines):
            chunk.save()
    return True


def _chunks(build: Build, value: Any) -> list[Chunk]:
    file = io.BytesIO()
    np.savez(file, allow_pickle=False, **_flatten(value, ""))
    data = file.getbuffer()
    return [
        Chunk(
            build=build,
            data=data[at : at + _CHUNK_BYTES],
            ends_archive=at + _CHUNK_BYTES >= len(data),
        )
        for at in range(0, len(data), _CHUNK_BYTES)
    ]


def _flatten(value: Any, name: str) -> dict[str, Any]:
    if is_dataclass(value):
        parts = (_flatten(getattr(value, one.name), f"{name}.{one.name}") for one in fields(value))
        return {key: array for part in parts for key, array in part.items()}
    if isinstance(value, sparse.csr_array):
        pieces = value.data.astype(np.float16), value.indices, value.indptr, np.array(value.shape)
        return {f"{name}.{number}": piece for number, piece in enumerate(pieces)}
    if isinstance(value, list):
        return {name: np.frombuffer(orjson.dumps(value), np.uint8)}
    return {name: value}


def _unpack(kind: type, archive: bytes) -> Any:
    with np.load(io.BytesIO(archive), allow_pickle=False) as arrays:
        return _restore(kind, arrays, "")


def _restore(kind: Any, arrays: Any, name: str) -> Any:
    if is_dataclass(kind) and isinstance(kind, type):
        hints = get_type_hints(kind)
        return kind(
            *(_restore(hints[one.name], arrays, f"{name}.{one.name}") for one in fields(kind))
        )
    if kind is sparse.csr_array:
        data, indices, indptr, shape = (arrays[f"{name}.{number}"] for number in range(4))
        return sparse.csr_array((data.astype(np.float32), indices, indptr), tuple(shape))
    if getattr(kind, "__origin__", None) is list:
        return orjson.loads(arrays[name].tobytes())
    return arrays[name]
