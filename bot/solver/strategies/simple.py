"""The strategies that a person could follow. Plain Python, so they never wait for a compiler."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from random import Random

from bot.game.cells import Cell, board_cells
from bot.game.fleet import Fleet
from bot.game.position import Position
from bot.game.shots import Outcome

_AXES = ((0, 1), (1, 0))
_CORNERS = ((1, 1), (1, -1), (-1, 1), (-1, -1))


def random_shot(position: Position, seed: int, history: Sequence[Fleet] = ()) -> Cell:
    return next(_open_in_order(position, seed))


def hunt_shot(position: Position, seed: int, history: Sequence[Fleet] = ()) -> Cell:
    """At random until something is hit, then the neighbours of the hits."""
    neighbours = {
        Cell(hit.row + sign * rows, hit.column + sign * columns)
        for hit in live_hits(position)
        for rows, columns in _AXES
        for sign in (1, -1)
    }
    beside_a_hit = (
        cell
        for cell in _open_in_order(position, seed)
        if cell in neighbours and not _would_touch(position, cell)
    )
    return (next(beside_a_hit, None) if neighbours else None) or random_shot(position, seed)


def parity_shot(position: Position, seed: int, history: Sequence[Fleet] = ()) -> Cell:
    """One colour of a chequerboard until something is hit, then along the line of the hits."""
    runs = _line_ends(position)
    if runs:
        longest = max(runs.values())
        return next(cell for cell in _open_in_order(position, seed) if runs.get(cell) == longest)
    colour = sum(_shuffled_cells(position.rules.size, seed)[0]) % 2
    on_colour = (cell for cell in _open_in_order(position, seed) if sum(cell) % 2 == colour)
    return next(on_colour, None) or random_shot(position, seed)


def live_hits(position: Position) -> dict[Cell, int | None]:
    """The hits that may lie on a ship afloat, each with that ship if it was named."""
    position = position.resolved
    sunk = position.sunk
    if len(position.hits) == sum(position.rules.ships[ship].length for ship in sunk):
        return {}
    live = {
        cell: ship
        for cell, outcome, ship in position.shots
        if outcome is Outcome.HIT and ship not in sunk
    }
    for wreck in sunk.values():
        for cell in wreck.cells if wreck else ():
            live.pop(cell, None)
    for cell, outcome, ship in position.shots:
        if outcome is Outcome.SUNK and ship is not None and sunk[ship] is None:
            for part in _surely_wrecked(cell, position.rules.ships[ship].length, live):
                del live[part]
    return live


def _surely_wrecked(last: Cell, length: int, live: dict[Cell, int | None]) -> set[Cell]:
    """The hits that every line of this length through the sinking shot takes in."""
    lines = (
        {
            Cell(last.row + rows * step, last.column + columns * step)
            for step in range(-before, length - before)
            if step
        }
        for rows, columns in _AXES
        for before in range(length)
    )
    possible = [line for line in lines if line <= live.keys()]
    return set.intersection(*possible) if possible else set()


def _line_ends(position: Position) -> dict[Cell, int]:
    """The open cells that carry on a line with room for its ship, each with the hits in line."""
    live = live_hits(position)
    if not live:
        return {}
    rules = position.rules
    open_cells = {cell for cell in position.open_cells if not _would_touch(position, cell)}
    shortest = min(rules.ships[ship].length for ship in position.afloat)
    ends: dict[Cell, int] = {}
    for hit, ship in live.items():
        own = {cell for cell, owner in live.items() if owner == ship}
        length = shortest if ship is None else rules.ships[ship].length
        for rows, columns in _AXES:
            room, run, beyond = 1, 1, []
            for sign in (1, -1):
                unbroken = True
                for step in range(sign, sign * rules.size, sign):
                    cell = Cell(hit.row + rows * step, hit.column + columns * step)
                    if cell not in own and cell not in open_cells:
                        break
                    room += 1
                    if unbroken and cell in open_cells:
                        beyond.append(cell)
                        unbroken = False
                    run += unbroken
            for cell in beyond if room >= length else ():
                ends[cell] = max(ends.get(cell, 0), run)
    return ends


def _would_touch(position: Position, cell: Cell) -> bool:
    """Whether ships must keep apart, and one here would touch one that has been hit."""
    rules = position.rules
    if rules.ships_may_touch:
        return False
    if any(Cell(cell.row + down, cell.column + right) in position.hits for down, right in _CORNERS):
        return True
    # The hits beside it would be the same ship, which may be no longer than one afloat.
    joined = len(position.hits_joined_to(cell))
    return joined > 1 and joined > max(rules.lengths[ship] for ship in position.afloat)


def _open_in_order(position: Position, seed: int) -> Iterator[Cell]:
    fired, water = position.fired, position.water
    cells = _shuffled_cells(position.rules.size, seed)
    return (cell for cell in cells if cell not in fired and cell not in water)


@lru_cache(maxsize=256)
def _shuffled_cells(size: int, seed: int) -> tuple[Cell, ...]:
    return tuple(Random(f"order {seed}").sample(board_cells(size), size * size))
