"""Bitboards for the kernels: a board is two signed words, the top five rows and the rest."""

from collections.abc import Callable, Iterable
from typing import Any, cast

import numpy as np
from numba import types
from numba.extending import intrinsic

from bot.solver.kernels import CELLS, Flags, Integers, kernel

WORD_CELLS = CELLS // 2


def _count_bits(_context: Any, _word: Any) -> Any:
    return types.int64(types.int64), lambda _, builder, __, words: builder.ctpop(words[0])


count_bits = cast(Callable[[int], int], intrinsic(_count_bits))


@kernel()
def lowest_bit(word: int) -> int:
    return count_bits((word & -word) - 1)


@kernel()
def first_cell(top: int, bottom: int) -> int:
    """The first cell of a board in reading order, or `CELLS` if it has none."""
    if top:
        return lowest_bit(top)
    return WORD_CELLS + lowest_bit(bottom) if bottom else CELLS


def words(mask: int) -> tuple[int, int]:
    return mask & ((1 << WORD_CELLS) - 1), mask >> WORD_CELLS


def boards(masks: Iterable[int]) -> Integers:
    """One row of two words for each mask."""
    return np.array([words(mask) for mask in masks], np.int64).reshape(-1, 2)


def cell_flags(rows: Integers) -> Flags:
    """One row of `CELLS` flags for each board."""
    octets = rows.astype("<i8").view(np.uint8).reshape(-1, 2, 8)
    flags = np.unpackbits(octets, axis=2, count=WORD_CELLS, bitorder="little")
    return flags.reshape(-1, CELLS).view(np.bool_)
