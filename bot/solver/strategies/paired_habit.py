"""A habit that says how ships lie beside one another, as the beliefs can weigh it.

The beliefs take each ship's odds alone. So where ships seek or shun one another, it shows only
once one of them is a wreck.
"""

from collections.abc import Sequence

import numpy as np

from bot.game.placement import Placement
from bot.solver.kernels import Floats
from bot.solver.leanings import Traits
from bot.solver.strategies.board import SLOTS, slot_of

_BALANCING_ROUNDS = 8


class PairedHabit:
    def __init__(self, traits: Traits, alone: Floats, paired: Floats) -> None:
        """The odds of each of `traits.ways`, and of each two of them."""
        self._numbers, self._lengths = traits.numbers, traits.lengths
        self._slots = np.array([slot_of(way) for way in traits.ways])
        self._shape = (max(traits.rules.lengths) + 1, SLOTS)
        self._pulls = _pulls(traits, alone, paired)
        self.weights = self._by_slot(alone)

    def beside(self, wrecks: Sequence[Placement]) -> Floats:
        """`[length, slot]`: how many times likelier these wrecks make a placement."""
        return self._by_slot(self._pulls[[self._numbers[way] for way in wrecks]].prod(axis=0))

    def log_together(self, ships: Sequence[Placement]) -> float:
        """How much likelier the ships are together than each alone says."""
        laid = np.array([self._numbers[way] for way in ships])
        return float(np.log(self._pulls[laid[:, None], laid]).sum() / 2)

    def _by_slot(self, by_way: Floats) -> Floats:
        table = np.zeros(self._shape)
        table[self._lengths, self._slots] = by_way
        return table


def _pulls(traits: Traits, alone: Floats, paired: Floats) -> Floats:
    """`[way, way]`: the odds of a pair, scaled to leave each ship's own odds as they were."""
    lengths, kinds = np.unique(traits.lengths, return_inverse=True)
    odds = (traits.lengths[:, None] == lengths) * alone[:, None]
    pulls, room = paired * ~traits.clashing, ~traits.clashing @ odds
    for _ in range(_BALANCING_ROUNDS):
        # On a small board a placement may leave no room at all for some length.
        scale = np.sqrt(np.divide(room, pulls @ odds, np.ones_like(room), where=room > 0))[:, kinds]
        pulls *= scale * scale.T
    return np.where(traits.clashing, 1, pulls).astype(np.float32)
