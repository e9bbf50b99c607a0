"""Eight floats that one processor instruction handles together, for use in compiled loops.

Cross-validation trains eight models on nearly the same documents. Keeping their weights side by
side makes that cost little more than training one, but numba does not vectorise so short a loop.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model

LANES = 8
_VECTOR = ir.VectorType(ir.FloatType(), LANES)


class _Lanes(types.Type):
    def __init__(self) -> None:
        super().__init__(name="Lanes")


@register_model(_Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _VECTOR)


_LANES = _Lanes()


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    table = context.make_array(signature.args[0])(context, builder, arguments[0])
    return builder.gep(builder.bitcast(table.data, _VECTOR.as_pointer()), [arguments[1]])


@intrinsic
def load(_: Any, table: Any, row: Any) -> Any:
    """A row of a contiguous float32 table that is `LANES` wide."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments), align=4)

    return _LANES(table, types.int64), generate


@intrinsic
def store(_: Any, table: Any, row: Any, lanes: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.store(arguments[2], _address(context, builder, signature, arguments), align=4)
        return context.get_dummy_value()

    return types.none(table, types.int64, _LANES), generate


@intrinsic
def add_scaled(_: Any, total: Any, lanes: Any, factor: Any) -> Any:
    """`total + lanes * factor`."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        spread = ir.Constant(_VECTOR, ir.Undefined)
        for lane in range(LANES):
            spread = builder.insert_element(spread, arguments[2], ir.IntType(32)(lane))
        return builder.fadd(arguments[0], builder.fmul(arguments[1], spread))

    return _LANES(_LANES, _LANES, types.float32), generate
