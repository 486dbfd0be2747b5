"""One vector instruction that Numba does not find by itself. It takes a third off counting paths.

LLVM turns it into whatever the processor has.
"""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.extending import intrinsic

from bot.solver.kernels import Floats

LANES = 8


def _add_products(
    _context: Any, sums: Any, at: Any, left: Any, left_at: Any, right: Any, right_at: Any, on: Any
) -> Any:
    """For each lane whose bit is `on`: sums[at + lane] += left[left_at + lane] * right[...].

    The other lanes are read and written back, so they too must lie within the arrays.
    """
    vector = ir.VectorType(ir.DoubleType(), LANES)

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        def address(index: int) -> Any:
            array = context.make_array(signature.args[index])(context, builder, arguments[index])
            first = builder.gep(array.data, [arguments[index + 1]])
            return builder.bitcast(first, vector.as_pointer())

        before, *factors = (builder.load(address(index), align=8) for index in (0, 2, 4))
        bits = builder.trunc(arguments[6], ir.IntType(LANES))
        lanes_on = builder.bitcast(bits, ir.VectorType(ir.IntType(1), LANES))
        # Adding zeros is quicker than a masked store, which stalls the next load.
        products = builder.select(lanes_on, builder.fmul(*factors), vector(None))
        builder.store(builder.fadd(before, products), address(0), align=8)

    index = types.int64
    return types.void(sums, index, left, index, right, index, index), build


add_products = cast(
    Callable[[Floats, int, Floats, int, Floats, int, int], None], intrinsic(_add_products)
)
