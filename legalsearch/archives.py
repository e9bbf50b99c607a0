"""A trained model as bytes: a NumPy archive of plain arrays, so that reading one runs no code.

A model is a dataclass or a named tuple whose fields are arrays, sparse matrices, plain JSON values,
or more of the same. Sparse values are kept in half precision: they are nearly all of a model, and
three digits of each are plenty.
"""

import io
from collections.abc import Iterator, Mapping
from typing import Any, TypeVar, get_type_hints

import numpy as np
import orjson
from numpy.typing import NDArray
from scipy.sparse import csr_array

from clustering.rows import SparseRows

T = TypeVar("T")

_PIECE_BYTES = 8_000_000


def pack(model: Any) -> list[memoryview]:
    """In pieces small enough that storing one keeps no searcher waiting."""
    file = io.BytesIO()
    np.savez(file, allow_pickle=False, **dict(_flatten(model, "model")))
    data = file.getbuffer()
    return [data[at : at + _PIECE_BYTES] for at in range(0, len(data), _PIECE_BYTES)]


def unpack(kind: type[T], content: bytes) -> T:
    with np.load(io.BytesIO(content), allow_pickle=False) as archive:
        return _assemble(kind, "model", archive)


def _flatten(part: Any, name: str) -> Iterator[tuple[str, NDArray[Any]]]:
    if isinstance(part, np.ndarray):
        yield name, part
    elif isinstance(part, list | int):
        yield f"{name}:json", np.frombuffer(orjson.dumps(part), np.uint8)
    elif isinstance(part, csr_array):
        yield from _flatten(SparseRows.sharing(part), name)
    else:
        if isinstance(part, SparseRows):
            part = part._replace(data=part.data.astype(np.float16))
        for field in get_type_hints(type(part)):
            yield from _flatten(getattr(part, field), f"{name}.{field}")


def _assemble(kind: Any, name: str, archive: Mapping[str, NDArray[Any]]) -> Any:
    if name in archive:
        return archive[name]
    if f"{name}:json" in archive:
        return orjson.loads(archive[f"{name}:json"].tobytes())
    if kind is csr_array:
        return _assemble(SparseRows, name, archive).to_scipy()
    fields = get_type_hints(kind).items()
    part = kind(*(_assemble(inner, f"{name}.{field}", archive) for field, inner in fields))
    return part.with_data(part.data) if kind is SparseRows else part
