"""The chance that each cell holds a ship, over all the fleets that fit a position."""

from dataclasses import dataclass, replace

from bot.game.cells import Cell
from bot.game.position import Position
from bot.game.rules import DEFAULT_RULES
from bot.solver.chances.constraints import Constraints, Tally
from bot.solver.chances.errors import NoFleetFits, TooManyFleets
from bot.solver.chances.fleet_graph import tally_by_graph
from bot.solver.chances.shares import tally_by_shares
from bot.solver.kernels import index_of


@dataclass(frozen=True)
class Heatmap:
    """`probabilities[row][column]` is 0 where already fired or known water.

    It is `exact` unless the fleet is larger than any rule set's, and too slow to count.
    """

    probabilities: tuple[tuple[float, ...], ...]
    exact: bool


def heatmap(position: Position) -> Heatmap:
    """The same position always gives the same answer. Raises `NoFleetFits` if no fleet fits."""
    constraints = Constraints.of(position)
    tally = _tally(constraints)
    if not tally.fleets:
        raise NoFleetFits

    def chance(cell: Cell) -> float:
        if cell.bit & constraints.settled:
            return 1.0
        return float(tally.covering[index_of(cell)]) / tally.fleets

    size = position.rules.size
    rows = [[0.0] * size for _ in range(size)]
    for cell in position.open_cells:
        rows[cell.row][cell.column] = chance(cell)
    return Heatmap(tuple(map(tuple, rows)), tally.exact)


def warm_up() -> None:
    """Compile or load every kernel, with one small case for each way to count."""
    constraints = Constraints.of(Position(DEFAULT_RULES))
    two_ships = replace(constraints, ships=constraints.ships[:2])
    tally_by_shares(two_ships)
    tally_by_graph(two_ships)


def _tally(constraints: Constraints) -> Tally:
    """The methods complement each other: on a crowded board the graph has few nodes."""
    if constraints.ships_may_touch:
        tally = (
            tally_by_shares(constraints)
            or tally_by_graph(constraints)
            or tally_by_shares(constraints, may_estimate=True)
        )
    else:
        tally = tally_by_graph(constraints)
    if tally is None:
        raise TooManyFleets
    return tally
