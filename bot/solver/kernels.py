"""What every compiled kernel shares: how it is compiled, and how a board lies in an array.

Numba's cache misses an edit to anything that a kernel calls. `python -m bot.solver.warmup` sees it.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from numba import njit
from numpy.typing import NDArray

from bot.game.cells import MAX_SIZE, Cell
from bot.solver import kernel_cache  # noqa: F401 (it must come before any kernel)

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

CELLS = MAX_SIZE * MAX_SIZE

_Function = TypeVar("_Function", bound=Callable[..., Any])


def kernel(**options: Any) -> Callable[[_Function], _Function]:
    """Compile on first use, keep the result on disk, and let other threads run meanwhile."""
    return cast(Callable[[_Function], _Function], njit(cache=True, nogil=True, **options))


def index_of(cell: Cell) -> int:
    return cell.row * MAX_SIZE + cell.column


def cell_at(index: int) -> Cell:
    return Cell(*divmod(int(index), MAX_SIZE))
