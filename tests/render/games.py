"""Seeded matches to draw."""

from functools import cache
from io import BytesIO
from random import Random

from PIL import Image

from bot.game.fleet import random_fleet
from bot.game.matches.match import Match
from bot.game.notation.deduction import candidates


@cache
def played(rules, seed=0):
    """Every stage of one match between players who fire next to their open hits."""
    rng = Random(seed)
    stages = [Match.of((random_fleet(rules, rng), random_fleet(rules, rng)), first=0)]
    while (match := stages[-1]).winner is None:
        position = match.positions[match.turn]
        wrecked = {cell for wreck in position.sunk.values() if wreck for cell in wreck.cells}
        beside = [
            cell
            for cell in position.open_cells
            for hit in sorted(position.hits - wrecked)
            if abs(cell.row - hit.row) + abs(cell.column - hit.column) == 1
        ]
        stages.append(match.fire(rng.choice(beside or position.open_cells)))
    return stages


def midway(rules, seed=0):
    stages = played(rules, seed)
    return stages[len(stages) * 3 // 5]


def rough_chances(position):
    """A plausible heatmap: each ship afloat counted alone."""
    size = position.rules.size
    table = [[0.0] * size for _ in range(size)]
    for ship, ways in enumerate(candidates(position)):
        for way in ways if ship in position.afloat else ():
            for row, column in way.cells:
                table[row][column] = min(1.0, table[row][column] + 1 / len(ways))
    return table


def opened(picture):
    return Image.open(BytesIO(picture.data))
