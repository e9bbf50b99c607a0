"""A model as bytes, without its postings: they are quicker to transpose anew than to read."""

import numpy as np

from clustering.rows import SparseRows
from legalsearch import archives
from legalsearch.classifier.algorithm.learner import Model
from legalsearch.classifier.algorithm.sparse import transposed


def pack(model: Model) -> list[memoryview]:
    return archives.pack(_with_postings(model, model.memory.postings.take(np.arange(0))))


def unpack(content: bytes) -> Model:
    model = archives.unpack(Model, content)
    return _with_postings(model, transposed(model.memory.examples))


def _with_postings(model: Model, postings: SparseRows) -> Model:
    return model._replace(memory=model.memory._replace(postings=postings))
