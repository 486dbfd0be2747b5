"""Two fleets and the shots fired at them. The players sit in seats 0 and 1."""

from collections.abc import Container, Iterable
from dataclasses import dataclass
from itertools import groupby, islice

from bot.game.cells import MAX_SIZE, Cell, board_cells
from bot.game.errors import RuleError
from bot.game.fleet import Fleet
from bot.game.position import Position
from bot.game.rules import RuleSet, Turn
from bot.game.shots import Outcome, Shot
from bot.words import _

# Made once, because every shot replays its match.
_MISSES = {cell: Shot(cell, Outcome.MISS) for cell in board_cells(MAX_SIZE)}


def fire_at(fleet: Fleet, position: Position, cell: Cell) -> Position:
    """Referee one shot. A `RuleError` says why the cell may not be fired at."""
    position.require_open(cell)
    return position.after(_result(fleet, position.fired, cell))


def position_after(fleet: Fleet, cells: Iterable[Cell]) -> Position:
    """What the shooter was told about shots that have already been refereed."""
    fired: dict[Cell, Shot] = {}
    for cell in cells:
        fired[cell] = _result(fleet, fired, cell)
    return Position(fleet.rules, tuple(fired.values()))


def _result(fleet: Fleet, fired: Container[Cell], cell: Cell) -> Shot:
    ship = fleet.ship_at.get(cell)
    if ship is None:
        return _MISSES[cell]
    if all(part == cell or part in fired for part in fleet.placements[ship].cells):
        return Shot(cell, Outcome.SUNK, ship if fleet.rules.names_sunk_ship else None)
    return Shot(cell, Outcome.HIT, ship if fleet.rules.names_hit_ship else None)


@dataclass(frozen=True)
class Match:
    """`fleets[seat]` is that player's own; `positions[seat]` is their view of the other's."""

    fleets: tuple[Fleet, Fleet]
    first: int
    positions: tuple[Position, Position]
    shooters: tuple[int, ...]

    @classmethod
    def of(
        cls, fleets: tuple[Fleet, Fleet], first: int, shots: Iterable[tuple[int, Cell]] = ()
    ) -> "Match":
        """A new match, or one resumed from its refereed shots as (seat, cell)."""
        shots = tuple(shots)
        zero, one = (
            position_after(fleets[1 - seat], (cell for by, cell in shots if by == seat))
            for seat in (0, 1)
        )
        return cls(fleets, first, (zero, one), tuple(seat for seat, _cell in shots))

    @property
    def rules(self) -> RuleSet:
        return self.fleets[0].rules

    @property
    def move(self) -> int:
        """How many shots have been fired."""
        return len(self.shooters)

    @property
    def winner(self) -> int | None:
        if self.shooters and self.positions[self.shooters[-1]].is_finished:
            return self.shooters[-1]
        return None

    @property
    def turn(self) -> int:
        if not self.shooters:
            return self.first
        last = self.shooters[-1]
        if self.rules.turn is Turn.UNTIL_MISS:
            goes_on = self.positions[last].shots[-1].outcome is not Outcome.MISS
        else:
            goes_on = self._fired_in_a_row(last) < self._shots_a_turn(last)
        return last if goes_on else 1 - last

    @property
    def shots_left(self) -> int:
        """Shots that the player to move is sure of in this turn."""
        if self.rules.turn is not Turn.SALVO:
            return 1
        return self._shots_a_turn(self.turn) - self._fired_in_a_row(self.turn)

    def fired_by(self, seat: int) -> int:
        return len(self.positions[seat].shots)

    def shots_since(self, move: int) -> list[tuple[int, Shot]]:
        """The shots after the first `move`, each with the seat that fired it."""
        earlier = self.shooters[:move]
        shots = [iter(self.positions[seat].shots[earlier.count(seat) :]) for seat in (0, 1)]
        return [(seat, next(shots[seat])) for seat in self.shooters[move:]]

    def last_turns(self, count: int) -> list[tuple[int, list[Shot]]]:
        """The latest turns, the unfinished one included, as the seat and its shots."""
        runs = islice(groupby(reversed(self.shooters)), count)
        shots = self.shots_since(self.move - sum(len(list(run)) for _seat, run in runs))
        turns = groupby(shots, key=lambda fired: fired[0])
        return [(seat, [shot for _seat, shot in turn]) for seat, turn in turns]

    def fire(self, cell: Cell) -> "Match":
        """The player to move fires. A `RuleError` says why they may not."""
        if self.winner is not None:
            raise RuleError(_("The match is over."))
        seat = self.turn
        told = fire_at(self.fleets[1 - seat], self.positions[seat], cell)
        positions = (told, self.positions[1]) if seat == 0 else (self.positions[0], told)
        return Match(self.fleets, self.first, positions, (*self.shooters, seat))

    def _shots_a_turn(self, seat: int) -> int:
        return len(self.positions[1 - seat].afloat) if self.rules.turn is Turn.SALVO else 1

    def _fired_in_a_row(self, seat: int) -> int:
        others = (count for count, by in enumerate(reversed(self.shooters)) if by != seat)
        return next(others, self.move)
