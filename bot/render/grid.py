"""A grid of sea, laid from one prepared tile a cell."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PIL import Image

from bot.game.cells import ROW_LETTERS, Cell
from bot.game.rules import Ship
from bot.render import palette as ink
from bot.render.canvas import Box, Canvas
from bot.render.captions import ship_letters
from bot.render.mark_art import debris_sprite, lettered_sprite, mark_sprite, sights_sprite
from bot.render.palette import Colour, Pixels, indexed
from bot.render.scene import Condition, Mark, Scene
from bot.render.ship_art import model_of, ship_sprite
from bot.words import Language

_FEWEST_CELLS_TO_FILL = 6


class Grid(NamedTuple):
    """Where a grid lies. `cell` is one cell's side in pixels."""

    left: int
    top: int
    cell: int
    size: int

    @classmethod
    def within(cls, square: Box, size: int) -> "Grid":
        cell = square.width // max(size, _FEWEST_CELLS_TO_FILL)
        margin = (square.width - cell * size) // 2
        return cls(square.left + margin, square.top + margin, cell, size)

    def box_of(self, cell: Cell) -> Box:
        side = self.cell
        return Box(self.left + cell.column * side, self.top + cell.row * side, side, side)


class _Section(NamedTuple):
    """One cell's worth of a ship."""

    model: Ship
    condition: Condition
    across: bool
    step: int


def draw_grid(canvas: Canvas, grid: Grid, scene: Scene, language: Language) -> None:
    left, top, side, size = grid
    canvas.paste(left, top, _open_sea(side, size))
    sections = {}
    for index, placement in scene.placements.items():
        ship, condition, _ = scene.vessels[index]
        model = model_of(ship)
        for step, cell in enumerate(placement.cells):
            sections[cell] = _Section(model, condition, placement.across, step)
    by_ship = ship_letters(scene.rules, language)
    letters = {
        cell: by_ship[index]
        for index, vessel in enumerate(scene.vessels)
        if index not in scene.placements
        for cell in vessel.struck
    }
    marks, latest, pixels = scene.marks, scene.latest, canvas.pixels
    # Most cells hold a bare mark, so those tiles are looked up once.
    bare = {mark: _tile(side, None, mark, False, None) for mark in set(marks.values())}
    busy = sections.keys() | latest.keys() | letters.keys()
    tiles = [(cell, bare[mark]) for cell, mark in marks.items() if cell not in busy]
    tiles += [
        (cell, _tile(side, sections.get(cell), marks.get(cell), cell in latest, letters.get(cell)))
        for cell in busy
    ]
    for (row, column), tile in tiles:
        x, y = left + column * side, top + row * side
        pixels[y : y + side, x : x + side] = tile


def draw_mark(canvas: Canvas, x: int, y: int, side: int, mark: Mark, letter: str | None) -> None:
    """One cell's mark, away from any grid."""
    canvas.paste(x, y, _tile(side, None, mark, False, letter))


def draw_coordinates(
    canvas: Canvas, grid: Grid, text_size: int, lit: Cell | None, plate: Colour = ink.GOLD
) -> None:
    """Letters down the left and numbers along the top, with those of `lit` on a plate."""
    lit_row, lit_column = lit or (None, None)
    letters = _ruler(grid.cell, grid.size, text_size, lit_row, plate, False)
    numbers = _ruler(grid.cell, grid.size, text_size, lit_column, plate, True)
    canvas.paste(grid.left - letters.shape[1] - 2, grid.top, letters)
    canvas.paste(grid.left, grid.top - numbers.shape[0] - 2, numbers)


@lru_cache(maxsize=512)
def _ruler(
    side: int, size: int, text_size: int, lit: int | None, plate: Colour, across: bool
) -> Pixels:
    depth = round(text_size * 1.2)
    ruler = Canvas(side * size, depth) if across else Canvas(depth, side * size)
    for index in range(size):
        box = Box(index * side, 0, side, depth) if across else Box(0, index * side, depth, side)
        colour, ground = (ink.NIGHT, plate) if index == lit else (ink.PALE, ink.NIGHT)
        ruler.fill(box, ground)
        x, y = box.left + box.width / 2, box.top + box.height // 2
        text = str(index + 1) if across else ROW_LETTERS[index]
        ruler.write(x, y, text, text_size, colour, "centre", ground)
    return ruler.pixels


@lru_cache(maxsize=16)
def _open_sea(side: int, size: int) -> Pixels:
    return np.tile(_tile(side, None, None, False, None), (size, size))


@lru_cache(maxsize=4096)
def _tile(
    side: int, section: _Section | None, mark: Mark | None, is_latest: bool, letter: str | None
) -> Pixels:
    # Spent water is darker, so the cells still worth a shot stand out.
    water = ink.DEEP if mark in (Mark.MISS, Mark.WATER) else ink.SEA
    if section and section.condition is Condition.SELECTED:
        water = ink.FOAM
    tile = Image.new("RGBA", (side, side), ink.SEA_LINE)
    far_edge = side - 1 if side > 28 else side
    tile.paste(water, (1, 1, far_edge, far_edge))
    if section:
        ship = ship_sprite(section.model, section.condition, side)
        part = ship.crop((section.step * side, 0, (section.step + 1) * side, side))
        tile.alpha_composite(part if section.across else part.transpose(Image.Transpose.TRANSPOSE))
    elif mark is Mark.SUNK:
        tile.alpha_composite(debris_sprite(side))
    if mark:
        tile.alpha_composite(
            lettered_sprite(mark, letter, side) if letter else mark_sprite(mark, side)
        )
    if is_latest:
        tile.alpha_composite(sights_sprite(side))
    return indexed(tile)
