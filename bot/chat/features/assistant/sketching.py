"""Enter a board: a mark is chosen, and then tapped into cells, a row at a time.

A cell's id holds the mark, so a second tap on any button changes nothing more.
"""

from enum import StrEnum
from functools import partial

from discord import ButtonStyle

from bot.chat.features.assistant.fixed_lines import panel_lines
from bot.chat.features.assistant.screens import BACK, OTHER_GAME, rules_menu
from bot.chat.ui.art import text_board
from bot.chat.ui.control_ids import Control
from bot.chat.ui.controls import Button, Row
from bot.chat.ui.screen import Art, Screen
from bot.game.cells import ROW_LETTERS, Cell
from bot.game.position import Position
from bot.game.shots import Outcome
from bot.render.sketch import sketch_picture
from bot.service.assistant.sketching import Impossible
from bot.words import _, pgettext


class Brush(StrEnum):
    MISS = "miss"
    HIT = "hit"
    SUNK = "sunk"
    ERASE = "erase"

    @property
    def outcome(self) -> Outcome | None:
        return None if self is Brush.ERASE else Outcome(self.value)


_LABELS = {
    Brush.MISS: pgettext("answer", "Miss"),
    Brush.HIT: pgettext("answer", "Hit"),
    Brush.SUNK: pgettext("answer", "Sunk"),
    Brush.ERASE: pgettext("a mark", "Erase"),
}
_PROMPTS = {
    Brush.MISS: _("**Tap each miss.**"),
    Brush.HIT: _("**Tap each hit.**"),
    Brush.SUNK: _("**Tap each cell of a wreck.**"),
    Brush.ERASE: _("**Tap a cell to clear it.**"),
}
_HOW = _("Make the picture match your shots. The bottom buttons choose the mark.")
_WATER = _("The water round a wreck fills itself in.")


def sketch_screen(sketch: Position, brush: Brush = Brush.MISS, row: int | None = None) -> Screen:
    """As tall as the panel. It opens with no row, so that no cell is under a second tap."""
    rules = sketch.rules
    row = row if row in range(rules.size) else None
    how = [_HOW] if rules.ships_may_touch else [_HOW, _WATER]
    return Screen(
        title=_("Enter a board"),
        lines=panel_lines(how, _("**Tap a row.**") if row is None else _PROMPTS[brush]),
        art=_art(sketch, row),
        small_print=[rules.label],
        rows=[*_cell_rows(sketch, brush, row), _last_row(brush, row)],
    )


def impossible_screen(impossible: Impossible) -> Screen:
    sketch, cause = impossible
    rules = sketch.rules
    change = Button(_("Change the marks"), Control.ASSIST_ENTER.id(), ButtonStyle.primary)
    menu = rules_menu(Control.ASSIST_SKETCH_DONE.id(), rules, size=rules.size)
    has_others = len(menu.options) > 1
    return Screen(
        title=_("I couldn't read that as {rules}", rules=rules.label),
        lines=[cause, OTHER_GAME] if has_others else [cause],
        art=_art(sketch, None),
        rows=[[BACK, change], [menu]] if has_others else [[BACK, change]],
    )


def _art(sketch: Position, row: int | None) -> Art:
    return Art(partial(sketch_picture, sketch, row), lambda _language: text_board(sketch))


def _cell_rows(sketch: Position, brush: Brush, row: int | None) -> list[Row]:
    def row_button(index: int) -> Button:
        style = ButtonStyle.success if index == row else ButtonStyle.secondary
        return Button(ROW_LETTERS[index], Control.ASSIST_SKETCH_ROW.id(brush, index), style)

    def cell_button(cell: Cell) -> Button:
        style = ButtonStyle.primary if cell in sketch.fired else ButtonStyle.secondary
        style = ButtonStyle.danger if cell in sketch.hits else style
        return Button(str(cell), Control.ASSIST_SKETCH_MARK.id(brush, cell), style, row is not None)

    size = sketch.rules.size
    rows = [row_button(index) for index in range(size)]
    cells = [cell_button(Cell(row or 0, column)) for column in range(size)]
    half = (size + 1) // 2
    return [rows[:half], rows[half:], cells[:half], cells[half:]]


def _last_row(chosen: Brush, row: int | None) -> Row:
    """Done comes first, where the panel that it leads to has neither an answer nor Undo."""
    brushes = (
        Button(
            label,
            Control.ASSIST_SKETCH_BRUSH.id(brush, *([] if row is None else [row])),
            ButtonStyle.success if brush is chosen else ButtonStyle.secondary,
        )
        for brush, label in _LABELS.items()
    )
    return [Button(_("Done"), Control.ASSIST_SKETCH_DONE.id(), ButtonStyle.primary), *brushes]
