"""The marks on a grid. Each has its own shape, so none relies on colour."""

from functools import lru_cache
from math import cos, pi, sin

from PIL import Image

from bot.render import palette as ink
from bot.render.lettering import write
from bot.render.pen import Pen, Point
from bot.render.scene import Mark


@lru_cache(maxsize=128)
def mark_sprite(mark: Mark, cell: int) -> Image.Image:
    """One cell, on a clear ground. Shared: do not draw on it."""
    pen = _pen_for(cell)
    match mark:
        case Mark.MISS:
            # Solid, because a ring would read as a nought among a heatmap's numbers.
            pen.disc(0, 0, 0.3, ink.SEA)
            pen.disc(0, 0, 0.15, ink.WHITE)
        case Mark.HIT:
            pen.outlined(_burst(0.45, 0.27), ink.FIRE, ink.NIGHT, 0.03)
            pen.polygon(_burst(0.36, 0.17), ink.GOLD)
            pen.disc(0, 0, 0.08, ink.WHITE)
        case Mark.SUNK:
            for colour, width in ((ink.CHAR, 0.19), (ink.WHITE, 0.1)):
                for slope in (0.15, -0.15):
                    pen.line([(-0.15, -slope), (0.15, slope)], colour, width)
        case Mark.WATER:
            wave = [(step / 50, -0.055 * sin(step * pi / 8)) for step in range(-12, 13)]
            pen.line(wave, ink.FOAM, 0.07)
    return pen.finish()


@lru_cache(maxsize=256)
def lettered_sprite(mark: Mark, letter: str, cell: int) -> Image.Image:
    """A hit or a sinking that says which ship it was. Shared: do not draw on it."""
    pen = _pen_for(cell)
    if mark is Mark.HIT:
        pen.outlined(_burst(0.48, 0.35), ink.FIRE, ink.NIGHT, 0.03)
        pen.disc(0, 0, 0.3, ink.GOLD)
        sprite, middle, size = pen.finish(), cell / 2, 0.56
    else:
        pen.disc(0.24, 0.24, 0.25, ink.WHITE)
        sprite = Image.alpha_composite(mark_sprite(mark, cell), pen.finish())
        middle, size = cell * 0.74, 0.44
    write(sprite, middle, middle, letter, round(cell * size), ink.NIGHT, "centre")
    return sprite


@lru_cache(maxsize=32)
def debris_sprite(cell: int) -> Image.Image:
    """Goes under the cross where a ship sank without giving away its other cells."""
    pen = _pen_for(cell)
    for radius, colour in ((0.42, ink.NIGHT), (0.39, ink.RUST), (0.33, ink.EMBER)):
        pen.disc(0, 0, radius, colour)
    return pen.finish()


@lru_cache(maxsize=32)
def sights_sprite(cell: int) -> Image.Image:
    """The corner brackets around each of the latest shots."""
    pen = _pen_for(cell)
    width = max(0.09, 3 / cell)
    corner = 0.5 - width / 2
    for colour, thickness in ((ink.NIGHT, width + 0.06), (ink.GOLD, width)):
        for x, y in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
            bracket = [(x * 0.2, y * corner), (x * corner, y * corner), (x * corner, y * 0.2)]
            pen.line(bracket, colour, thickness)
    return pen.finish()


def _pen_for(cell: int) -> Pen:
    return Pen((cell, cell), cell, origin=(cell / 2, cell / 2))


def _burst(tips: float, notches: float) -> list[Point]:
    radii = [tips, notches, tips * 0.88, notches] * 4
    return [(r * cos(step * pi / 8), r * sin(step * pi / 8)) for step, r in enumerate(radii)]
