"""The ways to choose a shot, from the weakest to the strongest."""

from collections.abc import Callable, Sequence

from bot.game.cells import Cell
from bot.game.errors import RuleError, excerpt
from bot.game.fleet import Fleet
from bot.game.notation.deduction import candidates
from bot.game.position import Position
from bot.game.rules import DEFAULT_RULES
from bot.solver.backtracking import SearchTooLong, find_layout
from bot.solver.chances import NoFleetFits, some_fleet_fits
from bot.solver.strategies import endgame, stand_in
from bot.solver.strategies.counting import density_map, density_shot, gain_map, gain_shot
from bot.solver.strategies.expert import adaptive_shot, expert_shot, likeliest_shot
from bot.solver.strategies.simple import hunt_shot, parity_shot, random_shot
from bot.words import _

__all__ = [
    "STRATEGIES",
    "Strategy",
    "choose_shot",
    "density_map",
    "gain_map",
    "strategy_named",
    "warm_up",
]

# (position, seed, history) -> cell. It trusts that the game is on and that some fleet fits.
Strategy = Callable[[Position, int, Sequence[Fleet]], Cell]

STRATEGIES: dict[str, Strategy] = {
    "random": random_shot,
    "hunt": hunt_shot,
    "parity": parity_shot,
    "density": density_shot,
    "likeliest": likeliest_shot,
    "info-gain": gain_shot,
    "expert": expert_shot,
    "adaptive": adaptive_shot,
}


def choose_shot(
    position: Position,
    strategy: str = "expert",
    seed: int | None = None,
    history: Sequence[Fleet] = (),
) -> Cell:
    """An open cell: always the same one for the same arguments. Keep one seed for a whole game.

    `history` is the opponent's earlier fleets, oldest first; only `adaptive` reads it. A
    `ValueError` tells of an unknown strategy, a finished game or a position that no fleet fits.
    """
    shoot = strategy_named(strategy)
    if any(fleet.rules != position.rules for fleet in history):
        raise ValueError(f"The earlier fleets must all be fleets of {position.rules.title}.")
    if position.is_finished:
        raise RuleError(_("Every ship is already sunk."))
    if not _is_possible(position):
        raise NoFleetFits
    return shoot(position, seed or 0, history)


def strategy_named(name: str) -> Strategy:
    if name not in STRATEGIES:
        names = ", ".join(STRATEGIES)
        raise ValueError(f"“{excerpt(name)}” is not a strategy. Choose from {names}.")
    return STRATEGIES[name]


def warm_up() -> None:
    """Compile the strategies' kernels, or load them from the cache."""
    expert_shot(Position(DEFAULT_RULES), 0)
    endgame.warm_up()
    stand_in.warm_up()


def _is_possible(position: Position) -> bool:
    """Plain Python settles the positions of real games, so the simple strategies need no kernel."""
    try:
        return find_layout(position.rules, candidates(position), position.hits) is not None
    except SearchTooLong:
        return some_fleet_fits(position)
