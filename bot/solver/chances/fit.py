"""Whether any fleet at all fits a position."""

from itertools import chain

from bot.game.notation.positions import read_position
from bot.game.position import Position
from bot.game.rules import RuleSet
from bot.solver.chances.constraints import Constraints
from bot.solver.chances.cover_search import CoverSearch
from bot.solver.chances.errors import NoFleetFits, TooManyFleets
from bot.solver.chances.fleet_graph import FleetGraph

# Where ships may not touch the graph is quick, so the search soon hands over to it.
_PATIENCE_APART = 200_000
_PATIENCE_TOUCHING = 200_000_000


def some_fleet_fits(position: Position) -> bool:
    """Whether a legal fleet agrees with everything announced. Never a guess."""
    constraints = Constraints.of(position)
    if not all(constraints.ships):
        return False
    masks, claims = constraints.masks_and_claims(chain.from_iterable(constraints.ships))
    search = CoverSearch.of(masks, claims, [len(ways) for ways in constraints.ships])
    patience = _PATIENCE_TOUCHING if constraints.ships_may_touch else _PATIENCE_APART
    found = search.solutions(constraints.hits, most=1, patience=patience)
    if found is not None:
        return len(found) > 0
    graph = FleetGraph.of(constraints)
    if graph is None:
        raise TooManyFleets
    return graph.has_fleet


def require_fleet(position: Position) -> None:
    if not some_fleet_fits(position):
        raise NoFleetFits


def require_fit(text: str, rules: RuleSet | None = None) -> Position:
    """Read a position text. A `RuleError` names the first line that is wrong, and the cause.

    `rules` stands in for a missing `rules:` line.
    """
    return read_position(text, rules, require_fleet)
