"""The universe in the database, as archives of plain arrays: reading one runs no code."""

import io
import threading
from dataclasses import fields, is_dataclass, replace
from typing import Any, NamedTuple, get_type_hints
from uuid import UUID

import numpy as np
import orjson
from django.db.models import F
from scipy import sparse

from legalsearch.index import revisions
from legalsearch.related.models import Build, Chunk
from legalsearch.related.outlines import Outlines
from legalsearch.related.universe import Universe

_CHUNK_BYTES = 8_000_000


class Loaded(NamedTuple):
    stamp: UUID
    last_chunk: int
    universe: Universe


_loaded: Loaded | None = None
_loading = threading.Lock()


def load() -> Loaded | None:
    """Reads only what this process has not read before."""
    global _loaded
    with _loading:
        while build := Build.current():
            known = _loaded if _loaded and _loaded.stamp == build.stamp else None
            chunks = build.chunks.filter(pk__gt=known.last_chunk if known else 0).order_by("pk")
            archives, pieces, last = [], [], 0
            for chunk in chunks.iterator(2):
                pieces.append(chunk.data)
                if chunk.ends_archive:
                    archives.append(b"".join(pieces))
                    pieces, last = [], chunk.pk
            if archives:
                universe = known.universe if known else _unpack(Universe, archives.pop(0))
                if joined := [_unpack(Outlines, archive) for archive in archives]:
                    universe = replace(
                        universe, outlines=Outlines.stack([universe.outlines, *joined])
                    )
                _loaded = known = Loaded(build.stamp, last, universe)
            if known or Build.current() == build:  # Otherwise a newer one has just replaced it.
                return known
        _loaded = None
        return None


def publish(build: Build, universe: Universe) -> None:
    """The old universe serves until the new one is whole."""
    for chunk in _chunks(build, universe):
        chunk.save()
    with revisions.write():
        Build.objects.exclude(pk=build.pk).only("pk").delete()
        Build.objects.filter(pk=build.pk).update(ready=True)


def append(stamp: UUID, outlines: Outlines) -> bool:
    """False if that build is no longer the one in use."""
    with revisions.write():
        build = Build.current()
        if build is None or build.stamp != stamp:
            return False
        for chunk in _chunks(build, outlines):
            chunk.save()
        Build.objects.filter(pk=build.pk).update(joined=F("joined") + len(outlines.rows))
    return True


def discard() -> None:
    with revisions.write():
        Build.objects.filter(ready=True).delete()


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
