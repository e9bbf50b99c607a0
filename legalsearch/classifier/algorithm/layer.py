"""The network's first layer: one linear unit a descriptor, with few weights that are not zero.

A unit learns from the documents that carry its descriptor and from those that only shortlist it,
by dual coordinate descent on the squared hinge loss (Hsieh et al., 2008).
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numba import njit

from clustering.rows import SparseRows
from legalsearch.classifier.algorithm.lanes import LANES, add_scaled, load, store
from legalsearch.classifier.algorithm.sparse import Floats, dot, in_parallel

FOLDS = LANES - 1  # The last lane learns from every document.
RESTING = -1.0  # a unit's output when it sees none of its features
_PASSES = 4
_SMALLEST_WEIGHT = 0.06
_SETTLED = 1.1  # an example this far on the right side in every lane is not looked at again
_UNITS_A_TASK = 64


def folds_of(documents: int) -> Any:
    return np.random.default_rng(0).permutation(documents) % FOLDS


def train(
    vectors: SparseRows,
    examples: SparseRows,
    cost: float,
    advance: Callable[[int, int], None],
) -> tuple[SparseRows, Floats]:
    """`examples` has a row a unit, holding 1 or -1 for each document that it learns from.

    Returns the units' weights, and for each example the output of a unit that never saw its fold.
    """
    outputs, width = np.zeros(len(examples.data), np.float32), vectors.width
    folds = folds_of(vectors.height)

    def work(start: int, stop: int) -> SparseRows:
        # Aligned, so that no row straddles two cache lines.
        spare = np.zeros((width + 1) * LANES, np.float32)
        shift = -spare.ctypes.data % (4 * LANES) // 4
        weights = spare[shift : shift + width * LANES].reshape(width, LANES)
        seen = np.zeros(width, np.bool_)
        units = []
        for unit in range(start, stop):
            own = slice(*examples.indptr[unit : unit + 2])
            documents, signs = examples.indices[own], examples.data[own]
            order = np.random.default_rng(unit).permutation(len(signs))
            used = _descend(vectors, documents, signs, order, folds, cost, weights)
            units.append(_harvest(vectors, documents, used, folds, weights, seen, outputs[own]))
        return SparseRows.stacked(units)

    parts = []
    for part in in_parallel(work, examples.height, _UNITS_A_TASK):
        parts.append(part)
        advance(min(len(parts) * _UNITS_A_TASK, examples.height), examples.height)
    return SparseRows.stacked(parts), outputs


@njit(cache=True, nogil=True)
def respond(units: SparseRows, vectors: SparseRows, asked: SparseRows) -> Any:
    """Each unit's output for the documents in its row of `asked`."""
    outputs = np.empty(len(asked.indices), np.float32)
    dense = np.zeros(vectors.width, np.float32)
    for unit in range(len(asked.indptr) - 1):
        if asked.indptr[unit] < asked.indptr[unit + 1]:
            for at in range(units.indptr[unit], units.indptr[unit + 1]):
                dense[units.indices[at]] = units.data[at]
            for at in range(asked.indptr[unit], asked.indptr[unit + 1]):
                outputs[at] = RESTING + dot(vectors, np.int64(asked.indices[at]), dense)
            for at in range(units.indptr[unit], units.indptr[unit + 1]):
                dense[units.indices[at]] = 0
    return outputs


@njit(cache=True, nogil=True)
def _outputs(vectors: SparseRows, document: int, weights: Any, result: Any) -> None:
    for lane in range(LANES):
        result[0, lane] = RESTING
    total = load(result, 0)
    for at in range(np.uint64(vectors.indptr[document]), np.uint64(vectors.indptr[document + 1])):
        total = add_scaled(total, load(weights, vectors.indices[at]), vectors.data[at])
    store(result, 0, total)


@njit(cache=True, nogil=True)
def _descend(
    vectors: SparseRows,
    documents: Any,
    signs: Any,
    order: Any,
    folds: Any,
    cost: float,
    weights: Any,
) -> Any:
    """Fills `weights`, and says which examples moved them."""
    softness = 0.5 / cost
    duals = np.zeros((len(signs), LANES), np.float32)
    used = np.zeros(len(signs), np.bool_)
    settled = np.zeros(len(signs), np.bool_)
    lanes = np.empty((1, LANES), np.float32)
    for sweep in range(_PASSES + 1):
        for example in order:
            sign, document = signs[example], documents[example]
            # Until a unit has seen its own documents, the others have nothing to correct.
            if settled[example] or (sweep == 0 and sign < 0):
                continue
            _outputs(vectors, document, weights, lanes)
            moved, margin = False, np.inf
            for lane in range(LANES):
                dual, step = duals[example, lane], 0.0
                if lane != folds[document]:
                    margin = min(margin, sign * lanes[0, lane])
                    slope = sign * lanes[0, lane] - 1 + softness * dual
                    step = max(-dual, -slope / (1 + softness))
                duals[example, lane] += step
                lanes[0, lane] = step * sign
                moved |= step != 0
            if moved:
                used[example] = True
                steps = load(lanes, 0)
                first, last = vectors.indptr[document], vectors.indptr[document + 1]
                for at in range(np.uint64(first), np.uint64(last)):
                    column = vectors.indices[at]
                    moved_to = add_scaled(load(weights, column), steps, vectors.data[at])
                    store(weights, column, moved_to)
            elif sweep > 1 and margin > _SETTLED:
                settled[example] = True
    return used


@njit(cache=True, nogil=True)
def _harvest(
    vectors: SparseRows,
    documents: Any,
    used: Any,
    folds: Any,
    weights: Any,
    seen: Any,
    outputs: Any,
) -> SparseRows:
    """Drops small weights, fills `outputs`, returns the unit and leaves `weights` zero again."""
    touched = np.empty(len(seen) + 1, np.uint32)
    count = 0
    for example in range(len(documents)):
        if used[example]:
            first, last = vectors.indptr[documents[example]], vectors.indptr[documents[example] + 1]
            for column in vectors.indices[first:last].view(np.uint32):
                touched[count] = column
                count += not seen[column]
                seen[column] = True
    kept = 0
    for column in touched[:count]:
        for lane in range(LANES):
            weights[column, lane] *= abs(weights[column, lane]) >= _SMALLEST_WEIGHT
        kept += weights[column, FOLDS] != 0
    lanes = np.empty((1, LANES), np.float32)
    for example, document in enumerate(documents):
        _outputs(vectors, document, weights, lanes)
        outputs[example] = lanes[0, folds[document]]
    columns, values = np.empty(kept, np.int32), np.empty(kept, np.float32)
    unit = SparseRows(np.zeros(2, np.int64), columns, values, vectors.width)
    for column in touched[:count]:
        if weights[column, FOLDS] != 0:
            unit.indices[unit.indptr[1]] = column
            unit.data[unit.indptr[1]] = weights[column, FOLDS]
            unit.indptr[1] += 1
        for lane in range(LANES):
            weights[column, lane] = 0
        seen[column] = False
    return unit
