"""A model as bytes: a NumPy archive of plain arrays, which is read with pickles refused."""

import io
from collections.abc import Iterator, Mapping
from typing import Any, get_type_hints

import numpy as np
from numpy.typing import NDArray

from legalsearch.classifier.algorithm.learner import Model
from legalsearch.classifier.algorithm.sparse import Sparse

# Nearly all of a model is sparse weights, and three digits of each are plenty.
_HALVED = ".values"


def pack(model: Model) -> memoryview:
    # The postings are the examples over again, and quicker to transpose than to read.
    bounds, columns, values = model.memory.postings
    nothing = Sparse(bounds[:1], columns[:0], values[:0])
    model = model._replace(memory=model.memory._replace(postings=nothing))
    archive = io.BytesIO()
    np.savez(archive, allow_pickle=False, **dict(_flatten(model, "model")))
    return archive.getbuffer()


def unpack(content: bytes) -> Model:
    with np.load(io.BytesIO(content), allow_pickle=False) as archive:
        model: Model = _assemble(Model, "model", archive)
    postings = model.memory.examples.transposed(model.features.width)
    return model._replace(memory=model.memory._replace(postings=postings))


def _flatten(part: Any, name: str) -> Iterator[tuple[str, NDArray[Any]]]:
    if isinstance(part, np.ndarray):
        yield name, part.astype(np.float16) if name.endswith(_HALVED) else part
    else:
        for field, value in part._asdict().items():
            yield from _flatten(value, f"{name}.{field}")


def _assemble(kind: Any, name: str, archive: Mapping[str, NDArray[Any]]) -> Any:
    if name in archive:
        return archive[name].astype(np.float32) if name.endswith(_HALVED) else archive[name]
    fields = get_type_hints(kind).items()
    return kind(*(_assemble(inner, f"{name}.{field}", archive) for field, inner in fields))
