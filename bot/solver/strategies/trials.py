"""Quick games for judging a fleet, played on the hunter's own arrays with no `Position`.

Every sinking shows its wreck here, and hits are named wherever ships may touch.
"""

from collections.abc import Callable, Sequence

import numpy as np

from bot.game.cells import Cell
from bot.game.fleet import Fleet
from bot.game.placement import Placement
from bot.game.position import Position
from bot.solver.kernels import CELLS, Floats, cell_at, index_of
from bot.solver.strategies.beliefs import believe, cases_of
from bot.solver.strategies.board import EMPTY, UNNAMED_HIT, Board, board_of, fitting
from bot.solver.strategies.counting import board_density
from bot.solver.strategies.expert import EAGERNESS, most_noise, weights_for
from bot.solver.strategies.features import describe, score
from bot.solver.strategies.habits import HabitMixture
from bot.solver.strategies.ties import cell_noise, with_ties_settled

# (the board, the wrecks, the shots fired) -> each cell's score.
_Scorer = Callable[[Board, Sequence[Placement], int], Floats]


def adaptive_trial(fleet: Fleet, seed: int, habits: HabitMixture) -> list[Cell]:
    """The shots that `adaptive` fires with these habits in mind. Not for crowded boards."""
    weights, noise = weights_for(fleet.rules), cell_noise(seed)
    known = {0: habits}

    def scores(board: Board, wrecks: Sequence[Placement], fired: int) -> Floats:
        if len(wrecks) not in known:
            known[len(wrecks)] = habits.given(wrecks)
        now, claims = known[len(wrecks)], fitting(*board)
        cases = cases_of(board.lengths, board.marks, claims)
        expected, _ = believe(
            board.gap, board.lengths, board.marks, claims, cases, now.weights, now.log_priors
        )
        features, chances, phase = describe(board.gap, board.marks, expected)
        worth: Floats = score(weights, features, chances, phase) + EAGERNESS * chances.sum(axis=0)
        if worth.max() == -np.inf:  # Too many ships lie wounded for the beliefs.
            return board_density(board)
        return worth + most_noise(fired) * noise

    return _shots_to_sink(fleet, scores)


def density_trial(fleet: Fleet, seed: int) -> list[Cell]:
    """The shots that `density` fires."""
    return _shots_to_sink(fleet, lambda board, *_: with_ties_settled(board_density(board), seed))


def _shots_to_sink(fleet: Fleet, scores: _Scorer) -> list[Cell]:
    board = board_of(Position(fleet.rules))
    owners = {index_of(cell): ship for cell, ship in fleet.ship_at.items()}
    unhit = list(fleet.rules.lengths)
    wrecks: list[Placement] = []
    fired: list[Cell] = []
    while any(unhit) and len(fired) < CELLS:
        cell = int(scores(board, wrecks, len(fired)).argmax())
        fired.append(cell_at(cell))
        ship = owners.pop(cell, None)
        if ship is None:
            board.marks[cell] = EMPTY
            continue
        board.marks[cell] = UNNAMED_HIT if board.gap else ship
        unhit[ship] -= 1
        if not unhit[ship]:
            wreck = fleet.placements[ship]
            cleared = wreck.cells + (wreck.ring(fleet.rules.size) if board.gap else ())
            board.marks[[index_of(cell) for cell in cleared]] = EMPTY
            board.lengths[ship] = 0
            wrecks.append(wreck)
    return fired
