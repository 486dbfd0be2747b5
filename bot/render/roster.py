"""The list of ships afloat, damaged and sunk, in the roomiest layout that fits its box."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, product
from typing import NamedTuple

from PIL import Image

from bot.game.rules import RuleSet, Ship
from bot.render import palette as ink
from bot.render.canvas import Box, Canvas
from bot.render.captions import ship_letters
from bot.render.lettering import shortened, size_to_fit, text_width
from bot.render.mark_art import lettered_sprite, mark_sprite
from bot.render.palette import Pixels, indexed
from bot.render.pen import Pen
from bot.render.scene import Condition, Mark, Scene
from bot.render.ship_art import model_of, ship_sprite
from bot.render.wording import kind_heading
from bot.words import Language

_NAME_SIZE = 21
_NAME_HEIGHT = 27


class _Caption(NamedTuple):
    text: str
    size: int
    middle: int
    ships: tuple[int, ...]


class _Layout(NamedTuple):
    """`corners` holds each ship's top left, measured from the box's."""

    cell: int
    corners: list[tuple[int, int]]
    captions: list[_Caption]


def draw_roster(canvas: Canvas, box: Box, scene: Scene, language: Language) -> None:
    cell, corners, captions = _layout(scene.rules, box.width, box.height, language)
    letters = ship_letters(scene.rules, language)
    for index, (x, y) in enumerate(corners):
        ship, condition, struck = scene.vessels[index]
        # Damage bears the letter that it has on the grid, so the list is the key to those.
        letter = letters[index] if struck and index not in scene.placements else None
        icon = _icon(model_of(ship), condition, len(struck), letter, cell)
        canvas.paste(box.left + x, box.top + y, icon)
    for text, size, middle, ships in captions:
        conditions = {scene.vessels[ship].condition for ship in ships}
        colour = ink.GOLD if Condition.SELECTED in conditions else ink.WHITE
        if conditions == {Condition.SUNK}:
            colour = ink.MUTED
        canvas.write(box.left, box.top + middle, text, size, colour)


@lru_cache(maxsize=1024)
def _icon(model: Ship, condition: Condition, damage: int, letter: str | None, cell: int) -> Pixels:
    icon = Image.new("RGBA", (model.length * cell, cell), ink.NIGHT)
    icon.alpha_composite(ship_sprite(model, condition, cell))
    if condition is Condition.SUNK:
        pen = Pen(icon.size, cell, origin=(icon.width / 2, cell / 2))
        for slope in (0.3, -0.3):
            pen.line([(-0.3, -slope), (0.3, slope)], ink.PALE, 0.15)
        icon.alpha_composite(pen.finish())
    else:
        burst = lettered_sprite(Mark.HIT, letter, cell) if letter else mark_sprite(Mark.HIT, cell)
        for hit in range(damage):
            icon.alpha_composite(burst, (hit * cell, 0))
    return indexed(icon)


@lru_cache(maxsize=256)
def _layout(rules: RuleSet, width: int, height: int, language: Language) -> _Layout:
    def choices() -> Iterator[_Layout | None]:
        for cell in range(40, 21, -1):
            yield _names_above(rules.ships, cell, width, height, language)
        if rules.names_sunk_ship:
            for size, cell in product((_NAME_SIZE, 18, 15), range(24, 17, -1)):
                yield _names_beside(rules.ships, size, cell, width, height, language)
        for cell in range(30, 1, -1):
            yield _unnamed(rules.ships, cell, width, height)

    return next(filter(None, choices()), _Layout(0, [], []))


def _names_above(
    ships: tuple[Ship, ...], cell: int, width: int, height: int, language: Language
) -> _Layout | None:
    kinds = [
        (kind, tuple(members))
        for kind, members in groupby(range(len(ships)), lambda ship: ships[ship].kind)
    ]
    rows = [_rows([ships[ship].length for ship in members], cell, width) for _, members in kinds]
    pitch = cell + 6
    spare = height - sum(_NAME_HEIGHT + pitch * len(block) for block in rows)
    if spare < 6 * len(kinds) or max(ship.length for ship in ships) * cell > width:
        return None
    layout, y = _Layout(cell, [], []), 0
    for (kind, members), block in zip(kinds, rows, strict=True):
        text = language.say(kind_heading(kind, len(members)))
        size = size_to_fit(text, _NAME_SIZE, width)
        text = shortened(text, size, width)
        layout.captions.append(_Caption(text, size, y + _NAME_HEIGHT // 2 - 2, members))
        y += _NAME_HEIGHT
        for row in block:
            layout.corners.extend((x, y) for x in row)
            y += pitch
        y += min(spare // len(kinds), 28)
    return layout


def _names_beside(
    ships: tuple[Ship, ...], size: int, cell: int, width: int, height: int, language: Language
) -> _Layout | None:
    pitch = height // len(ships)
    named = [(language.say(ship.label), ship.length) for ship in ships]
    widest = max(text_width(name, size) + 8 + length * cell for name, length in named)
    if pitch < _NAME_HEIGHT or widest > width:
        return None
    layout = _Layout(cell, [], [])
    for index, (name, length) in enumerate(named):
        middle = index * pitch + pitch // 2
        layout.captions.append(_Caption(name, size, middle, (index,)))
        layout.corners.append((width - length * cell, middle - cell // 2))
    return layout


def _unnamed(ships: tuple[Ship, ...], cell: int, width: int, height: int) -> _Layout | None:
    lengths = [ship.length for ship in ships]
    rows = _rows(lengths, cell, width)
    pitch = height // len(rows)
    if pitch < cell * 1.15 or max(lengths) * cell > width:
        return None
    top = (pitch - cell) // 2
    return _Layout(cell, [(x, top + y * pitch) for y, row in enumerate(rows) for x in row], [])


def _rows(lengths: list[int], cell: int, width: int) -> list[list[int]]:
    """Each ship's left edge, wrapped into rows like words."""
    rows: list[list[int]] = []
    x = width
    for length in lengths:
        if x + length * cell > width:
            rows.append([])
            x = 0
        rows[-1].append(x)
        x += length * cell + cell // 4
    return rows
