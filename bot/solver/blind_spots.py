"""Fleets that one opponent would be slow to sink, found by letting a stand-in hunt many.

Part of a fleet's length of life comes from lying where that opponent looks late. They can turn
that part against the hider, by looking there first, so only a little of it is taken. The rest
comes from where each find sends their search next, and no map of the board shows it.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from bot.game.cells import MAX_SIZE
from bot.game.fleet import Fleet
from bot.game.hunt import Hunt
from bot.solver.kernels import Floats, Integers, index_of
from bot.solver.leanings import Placer, Traits
from bot.solver.strategies.board import slot_of
from bot.solver.strategies.quick_density import NOT_FIRED
from bot.solver.strategies.stand_in import stand_in_for

_LAYOUTS, _GAMES_EACH = 144, 4
_FINALISTS, _GAMES_A_FINALIST = 16, 16
_BOLDNESS = 0.15  # What lateness counts for beside the rest, each measured by its own spread.
_EVEN_ENOUGH = 2.2  # In shots. Against a search more lopsided than this, fewer layouts compete.
_SHOTS_TO_COME = 10  # How long after a game's end a cell never fired at is taken to come.


def shortlist(placer: Placer, hunts: Sequence[Hunt], count: int, seed: int) -> dict[Fleet, float]:
    """The best of many draws, each with its worth in shots."""
    stand_in, generator = stand_in_for(hunts), np.random.default_rng(seed)
    traits, layouts = placer.traits, placer.layouts(seed, _LAYOUTS)
    slots, cells = _slots_and_cells(traits)
    fired_at = stand_in.hunt(slots[layouts].repeat(_GAMES_EACH, axis=0), generator)
    lengths = fired_at.max(axis=1, keepdims=True) + 1
    shots = lengths.reshape(_LAYOUTS, _GAMES_EACH).mean(axis=1)

    reached_at = np.where(fired_at == NOT_FIRED, lengths + _SHOTS_TO_COME, fired_at)
    lateness = reached_at.T.astype(np.int8, order="C")[cells].min(axis=1).mean(axis=1)
    by_lateness = _explained(shots, lateness[layouts], traits)
    most = _BOLDNESS * (shots - by_lateness).std()
    forgone = by_lateness * (1 - most / max(most, by_lateness.std(), 1e-9))

    # The best of n is at most n times as likely as it was, whoever is hunting.
    lopsidedness = _lopsidedness(reached_at.mean(axis=0), traits.rules.size)
    considered = round(_LAYOUTS * (_EVEN_ENOUGH / max(lopsidedness, _EVEN_ENOUGH)) ** 2)
    finalists = np.argsort((forgone - shots)[: max(considered, count)])[:_FINALISTS]
    layouts = layouts[finalists]
    worth = stand_in.shots(slots[layouts], _GAMES_A_FINALIST, generator) - forgone[finalists]
    return {traits.fleet(layouts[its]): worth[its] for its in np.argsort(-worth)[:count]}


def _lopsidedness(reached_at: Floats, size: int) -> float:
    """How much sooner or later a cell is reached than its mirror images. Bait is very lopsided."""
    board = reached_at.reshape(MAX_SIZE, MAX_SIZE)[:size, :size]
    images = [np.rot90(side, turns) for side in (board, board.T) for turns in range(4)]
    return float((board - np.mean(images, axis=0)).std())


def _explained(shots: Floats, lateness: Floats, traits: Traits) -> Floats:
    """How far `lateness[layout, ship]` moves the shots, by a regression for each length."""
    lengths = np.array(traits.rules.lengths)
    causes = lateness @ (lengths[:, None] == np.unique(lengths))
    causes -= causes.mean(axis=0)
    explained: Floats = causes @ np.linalg.lstsq(causes, shots, rcond=None)[0]
    return explained


@cache
def _slots_and_cells(traits: Traits) -> tuple[Integers, Integers]:
    """For each of `ways`. A shorter ship's cells are repeated, to fill its row."""
    longest = max(traits.rules.lengths)
    cells = [np.resize([index_of(cell) for cell in way.cells], longest) for way in traits.ways]
    return np.array([slot_of(way) for way in traits.ways], np.int64), np.array(cells)
