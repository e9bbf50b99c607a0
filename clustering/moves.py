"""The compiled loops of clustering: documents move one at a time while the criterion improves.

With D the sum of a cluster's rows and n its size, I2 = Σ‖D‖ and I1 = Σ‖D‖²/n.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.extending import intrinsic

# Sums are kept side by side in blocks of this many, so that one vector instruction serves them all.
LANES = 16
# Smaller gains are rounding error, on which a document could swing to and fro for ever.
_LEAST_GAIN = 1e-5


@intrinsic
def _add_scaled(typing: Any, target: Any, at: Any, source: Any, start: Any, scale: Any) -> Any:
    """`target[at:][:LANES] += scale * source[start:][:LANES]`, on flat float32 arrays.

    numba unrolls so short a loop instead of vectorising it, and is then several times slower.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        block = ir.VectorType(ir.FloatType(), LANES)

        def address(number: int) -> Any:
            array = context.make_array(signature.args[number])(context, builder, arguments[number])
            first = builder.gep(array.data, [arguments[number + 1]])
            return builder.bitcast(first, block.as_pointer())

        scales = ir.Constant(block, ir.Undefined)
        for lane in range(LANES):
            scales = builder.insert_element(scales, arguments[4], ir.IntType(32)(lane))
        scaled = builder.fmul(scales, builder.load(address(2), align=4, typ=block))
        total = builder.fadd(builder.load(address(0), align=4, typ=block), scaled)
        builder.store(total, address(0), align=4)

    return types.void(target, types.int64, source, types.int64, types.float32), generate


@njit(cache=True, inline="always")
def _worth(square: float, size: int, by_mean: bool) -> float:
    """What a cluster adds to the criterion, given ‖D‖²."""
    return square / max(size, 1) if by_mean else np.sqrt(max(square, 0.0))


@njit(cache=True, nogil=True)
def bisect(
    indptr: Any, indices: Any, data: Any, width: int, seeds: Any, order: Any, by_mean: bool
) -> tuple[Any, float]:
    """The best of LANES bisections, each grown from its own two `seeds`, and what it gains.

    Only the sum of side 1 is stored: side 0 is the total less that.
    """
    count = len(order)
    total = np.zeros(width, np.float32)
    for entry in range(indptr[count]):
        total[indices[entry]] += data[entry]
    own, to_total = np.zeros(count), np.zeros(count)
    whole = 0.0
    for row in range(count):
        for entry in range(indptr[row], indptr[row + 1]):
            own[row] += data[entry] * data[entry]
            to_total[row] += data[entry] * total[indices[entry]]
        whole += to_total[row]

    contrast = np.zeros(width * LANES, np.float32)
    for lane in range(LANES):
        for side in range(2):
            row = seeds[lane, side]
            for entry in range(indptr[row], indptr[row + 1]):
                contrast[indices[entry] * LANES + lane] += (2 * side - 1) * data[entry]

    sums = np.zeros(width * LANES, np.float32)
    sides = np.zeros((count, LANES), np.bool_)
    sizes = np.zeros(LANES, np.int64)
    squares0, squares1 = np.full(LANES, whole), np.zeros(LANES)
    dots, steps = np.zeros(LANES, np.float32), np.zeros(LANES, np.float32)
    for sweep in range(12):
        moves = 0
        for row in order:
            first, last = indptr[row], indptr[row + 1]
            if sweep == 0:
                steps[:] = 0
                for entry in range(first, last):
                    _add_scaled(steps, 0, contrast, indices[entry] * LANES, data[entry])
            dots[:] = 0
            for entry in range(first, last):
                _add_scaled(dots, 0, sums, indices[entry] * LANES, data[entry])
            before = moves
            for lane in range(LANES):
                step = -1 if sides[row, lane] else 1
                size = sizes[lane] + step
                square1 = squares1[lane] + 2 * step * dots[lane] + own[row]
                square0 = squares0[lane] - 2 * step * (to_total[row] - dots[lane]) + own[row]
                if sweep == 0:
                    # A row as near to one seed as to the other goes to either side in turn.
                    nearer = steps[lane] > 0 or (steps[lane] == 0 and (row + lane) % 2 == 0)
                    moving = row != seeds[lane, 0] and (nearer or row == seeds[lane, 1])
                else:
                    gain = _worth(square1, size, by_mean) + _worth(square0, count - size, by_mean)
                    gain -= _worth(squares1[lane], sizes[lane], by_mean)
                    gain -= _worth(squares0[lane], count - sizes[lane], by_mean)
                    moving = gain > _LEAST_GAIN and 0 < size < count
                steps[lane] = step if moving else 0
                if moving:
                    sides[row, lane] = step > 0
                    sizes[lane], squares0[lane], squares1[lane] = size, square0, square1
                    moves += 1
            if moves > before:
                for entry in range(first, last):
                    _add_scaled(sums, indices[entry] * LANES, steps, 0, data[entry])
        if moves * 20 <= count:  # The k-way refinement settles the few that still move.
            break

    best, most = 0, -np.inf
    for lane in range(LANES):
        worth = _worth(squares1[lane], sizes[lane], by_mean)
        worth += _worth(squares0[lane], count - sizes[lane], by_mean)
        if worth > most:
            best, most = lane, worth
    return sides[:, best].copy(), most - _worth(whole, count, by_mean)


@njit(cache=True, nogil=True)
def sweep(
    indptr: Any,
    indices: Any,
    data: Any,
    sums: Any,
    squares: Any,
    sizes: Any,
    labels: Any,
    order: Any,
    by_mean: bool,
) -> int:
    """Offers each row the cluster that most improves the criterion; says how many moved."""
    stride = sums.shape[1]
    flat = sums.reshape(-1)
    dots = np.zeros(stride, np.float32)
    moves = 0
    for row in order:
        home = labels[row]
        if sizes[home] == 1:
            continue
        first, last = indptr[row], indptr[row + 1]
        dots[:] = 0
        own = 0.0
        for entry in range(first, last):
            own += data[entry] * data[entry]
            for block in range(0, stride, LANES):
                _add_scaled(dots, block, flat, indices[entry] * stride + block, data[entry])
        left = squares[home] - 2 * dots[home] + own
        loss = _worth(squares[home], sizes[home], by_mean) - _worth(left, sizes[home] - 1, by_mean)
        best, most = home, loss + _LEAST_GAIN
        for other in range(len(sizes)):
            gain = _worth(squares[other] + 2 * dots[other] + own, sizes[other] + 1, by_mean)
            gain -= _worth(squares[other], sizes[other], by_mean)
            if other != home and gain > most:
                best, most = other, gain
        if best != home:
            squares[home] = left
            squares[best] += 2 * dots[best] + own
            sizes[home] -= 1
            sizes[best] += 1
            labels[row] = best
            moves += 1
            for entry in range(first, last):
                sums[indices[entry], home] -= data[entry]
                sums[indices[entry], best] += data[entry]
    return moves
