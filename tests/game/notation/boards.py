"""Games in mid-course, and the ways in which people write them down."""

from random import Random

from bot.game.cells import ROW_LETTERS, Cell
from bot.game.fleet import random_fleet
from bot.game.matches.match import fire_at
from bot.game.notation.fleets import fleet_of, read_ships
from bot.game.notation.positions import parse_position
from bot.game.position import Position


def parse_fleet(text, rules, draft=None):
    return fleet_of(read_ships(text, rules), rules, draft)


def read(rules, text):
    return parse_position(f"rules: {getattr(rules, 'name', rules)}\n{text}")


def midgame(rules, seed):
    """A fleet, and some shots at it of which about a third are hits."""
    rng = Random(seed)
    fleet, position = random_fleet(rules, rng), Position(rules)
    wanted = list(fleet.ship_at)[: rng.randrange(len(fleet.ship_at))]
    rng.shuffle(wanted)
    for cell in wanted:
        water = [c for c in position.open_cells if c not in fleet.ship_at]
        for shot in [*rng.sample(water, min(2, len(water))), cell]:
            position = fire_at(fleet, position, shot)
    return fleet, position


def marks_of(fleet, position):
    """0 for not fired at, 1 a miss or water, 2 a hit and 3 a wreck, row by row."""
    wrecked = {c for lie in fleet.placements if set(lie.cells) <= position.hits for c in lie.cells}

    def mark(cell):
        return (cell not in position.open_cells) + (cell in position.hits) + (cell in wrecked)

    size = range(position.rules.size)
    return [[mark(Cell(row, column)) for column in size] for row in size]


def grid(marks, symbols=".oX#", gap=" ", *, labels=False, edge=""):
    rows = [[symbols[mark] for mark in row] for row in marks]
    if labels:
        rows = [[letter, *row] for letter, row in zip(ROW_LETTERS, rows, strict=False)]
        rows.insert(0, [" ", *(str(number + 1) for number in range(len(marks)))])
    return "".join(edge + gap.join(row) + edge + "\n" for row in rows)


def lists(marks, gap=" "):
    cells = {Cell(r, c): mark for r, row in enumerate(marks) for c, mark in enumerate(row)}
    return "".join(
        f"{word}: {gap.join(str(cell) for cell in reversed(cells) if cells[cell] == mark)}\n"
        for mark, word in ((3, "sunk"), (1, "miss"), (2, "hit"))
    )
