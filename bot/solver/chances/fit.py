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


class FleetFinder:
    """Answers for certain whether a fleet meets the constraints, and any extra ones."""

    def __init__(self, constraints: Constraints) -> None:
        self._constraints = constraints
        masks, claims = constraints.masks_and_claims(chain.from_iterable(constraints.ships))
        self._search = CoverSearch.of(masks, claims, [len(ways) for ways in constraints.ships])

    def finds_one(self, *, covering: int = 0, avoiding: int = 0) -> bool:
        constraints = self._constraints
        if not all(constraints.ships):
            return False
        patience = _PATIENCE_TOUCHING if constraints.ships_may_touch else _PATIENCE_APART
        found = self._search.solutions(
            constraints.hits | covering, water=avoiding, most=1, patience=patience
        )
        if found is not None:
            return len(found) > 0
        graph = FleetGraph.of(constraints.narrowed(covering, avoiding))
        if graph is None:
            raise TooManyFleets
        return graph.has_fleet


def some_fleet_fits(position: Position) -> bool:
    """Whether a legal fleet agrees with everything announced. Never a guess."""
    return FleetFinder(Constraints.of(position)).finds_one()


def require_fleet(position: Position) -> None:
    if not some_fleet_fits(position):
        raise NoFleetFits


def require_fit(text: str, rules: RuleSet | None = None) -> Position:
    """Read a position text. A `RuleError` names the first line that is wrong, and the cause.

    `rules` stands in for a missing `rules:` line.
    """
    return read_position(text, rules, require_fleet)
