"""The chance that each cell holds a ship, over all the fleets that fit a position."""

from dataclasses import dataclass, replace

from bot.game.cells import Cell
from bot.game.position import Position
from bot.game.rules import DEFAULT_RULES
from bot.solver.chances.constraints import Constraints, Tally
from bot.solver.chances.errors import NoFleetFits, TooManyFleets
from bot.solver.chances.fit import FleetFinder
from bot.solver.chances.fleet_graph import tally_by_graph
from bot.solver.chances.shares import tally_by_shares
from bot.solver.kernels import index_of

# As many independent fleets would give a standard error of at most 0.08 points.
_SAMPLE = 400_000
_QUICK_DRAWS_A_FLEET = 3.5


@dataclass(frozen=True)
class Heatmap:
    """`probabilities[row][column]` is 0 where already fired or known water.

    Even when sampled, an open cell is 1 only if it is certain and 0 only if it is impossible.
    """

    probabilities: tuple[tuple[float, ...], ...]
    exact: bool


def heatmap(position: Position, *, sample: int = _SAMPLE) -> Heatmap:
    """The same position always gives the same answer. Raises `NoFleetFits` if no fleet fits.

    `sample` is how many fleets to draw where counting them all would be slower.
    """
    if sample < 1:
        raise ValueError("The sample needs at least one fleet.")
    constraints = Constraints.of(position)
    tally = _tally(constraints, sample)
    if not tally.fleets:
        raise NoFleetFits
    finder = None if tally.exact else FleetFinder(constraints)

    def chance(cell: Cell) -> float:
        if cell.bit & constraints.settled:
            return 1.0
        covering = float(tally.covering[index_of(cell)])
        # What the sample never showed may only be rare: it then counts as half a fleet.
        if finder and covering == 0 and finder.finds_one(covering=cell.bit):
            covering += 0.5
        elif finder and covering == tally.fleets and finder.finds_one(avoiding=cell.bit):
            covering -= 0.5
        return covering / tally.fleets

    size = position.rules.size
    rows = [[0.0] * size for _ in range(size)]
    for cell in position.open_cells:
        rows[cell.row][cell.column] = chance(cell)
    return Heatmap(tuple(map(tuple, rows)), tally.exact)


def warm_up() -> None:
    """Compile or load every kernel, with one small case each to sample, count and graph."""
    constraints = Constraints.of(Position(DEFAULT_RULES))
    two_ships = replace(constraints, ships=constraints.ships[:2])
    tally_by_shares(constraints, _SAMPLE)
    tally_by_shares(two_ships, _SAMPLE)
    tally_by_graph(two_ships)


def _tally(constraints: Constraints, sample: int) -> Tally:
    """The methods complement each other: where draws often collide, the graph has few nodes."""
    if constraints.ships_may_touch:
        tally = (
            tally_by_shares(constraints, sample, most_draws=int(_QUICK_DRAWS_A_FLEET * sample))
            # An edge costs about as much as a sampled fleet.
            or tally_by_graph(constraints, most_edges=sample)
            or tally_by_shares(constraints, sample)
            or tally_by_graph(constraints)
        )
    else:
        tally = tally_by_graph(constraints) or tally_by_shares(constraints, sample)
    if tally is None:
        raise TooManyFleets
    return tally
