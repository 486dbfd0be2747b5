"""Buttons, menus and forms, as values that are put into words when they are sent."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, NamedTuple

import discord
from discord import ButtonStyle

from bot.chat.ui.control_ids import written
from bot.game.cells import ROW_LETTERS, Cell
from bot.game.matches.terms import Hints
from bot.game.position import Position
from bot.words import Language, Text, _

_LONGEST_OPTION = 100
_CHANNEL_KINDS = [
    discord.ChannelType.text,
    discord.ChannelType.news,
    discord.ChannelType.forum,
    discord.ChannelType.voice,
]


class Button(NamedTuple):
    label: Text
    custom_id: str
    style: ButtonStyle = ButtonStyle.secondary
    enabled: bool = True

    def item(self, language: Language) -> discord.ui.Item[Any]:
        return discord.ui.Button(
            label=language.say(self.label),
            custom_id=self.custom_id,
            style=self.style,
            disabled=not self.enabled,
        )


class Menu(NamedTuple):
    """Each option is (value, label). Like every menu, it fills its row.

    A phone cuts a long label. `details`, by value, go under the labels while the menu is open.
    """

    placeholder: Text
    custom_id: str
    options: Collection[tuple[object, Text]]
    chosen: object = None
    details: Mapping[Any, Text] = MappingProxyType({})

    def item(self, language: Language) -> discord.ui.Item[Any]:
        options = [
            discord.SelectOption(
                value=written(value),
                label=language.say(label)[:_LONGEST_OPTION],
                description=language.say(self.details.get(value, ""))[:_LONGEST_OPTION] or None,
                default=value == self.chosen,
            )
            for value, label in self.options
        ]
        return discord.ui.Select(
            custom_id=self.custom_id, placeholder=language.say(self.placeholder), options=options
        )


class MemberMenu(NamedTuple):
    placeholder: Text
    custom_id: str

    def item(self, language: Language) -> discord.ui.Item[Any]:
        return discord.ui.UserSelect(
            custom_id=self.custom_id, placeholder=language.say(self.placeholder)
        )


class ChannelMenu(NamedTuple):
    placeholder: Text
    custom_id: str
    chosen: Sequence[int]
    most: int = 25
    kinds: Sequence[discord.ChannelType] = _CHANNEL_KINDS

    def item(self, language: Language) -> discord.ui.Item[Any]:
        return discord.ui.ChannelSelect(
            custom_id=self.custom_id,
            placeholder=language.say(self.placeholder),
            channel_types=list(self.kinds),
            min_values=0,
            max_values=self.most,
            default_values=[discord.Object(each) for each in self.chosen],
        )


class RoleMenu(NamedTuple):
    placeholder: Text
    custom_id: str
    chosen: int | None

    def item(self, language: Language) -> discord.ui.Item[Any]:
        return discord.ui.RoleSelect(
            custom_id=self.custom_id,
            placeholder=language.say(self.placeholder),
            min_values=0,
            default_values=[discord.Object(self.chosen)] if self.chosen else [],
        )


Row = Sequence[Button | Menu | MemberMenu | ChannelMenu | RoleMenu]


@dataclass(frozen=True)
class Form:
    """One box of text, which starts out holding `text`."""

    custom_id: str
    title: Text
    label: Text
    advice: Text
    text: Text

    def modal(self, language: Language) -> discord.ui.Modal:
        say = language.say
        form = discord.ui.Modal(title=say(self.title), custom_id=self.custom_id)
        box: discord.ui.TextInput[Any] = discord.ui.TextInput(
            custom_id="text",
            style=discord.TextStyle.paragraph,
            default=say(self.text),
            max_length=4000,
        )
        form.add_item(
            discord.ui.Label(text=say(self.label), description=say(self.advice), component=box)
        )
        form.stop()  # As with views: routed by id, so it need not be remembered.
        return form


def view_of(rows: Sequence[Row], language: Language) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(rows):
        for control in row:
            item = control.item(language)
            item.row = number
            view.add_item(item)
    # Presses are routed by their ids. Stopped, the view is not kept in memory by discord.py.
    view.stop()
    return view


def pager(number: int, count: int, page_id: Callable[[int], str]) -> list[Button]:
    return [
        Button(_("Previous"), page_id(number - 1), enabled=number > 0),
        Button(_("Next"), page_id(number + 1), enabled=number + 1 < count),
    ]


def hint_row(hints: Hints, control_id: str, *, enabled: bool) -> list[Button]:
    """Empty in a match without hints. Where they are used up it stays, so that no button moves."""
    return [] if hints is Hints.NONE else [Button(_("Hint"), control_id, enabled=enabled)]


def aiming_rows(
    position: Position,
    row: int | None,
    row_id: Callable[[int], str],
    cell_id: Callable[[Cell], str],
    *,
    enabled: bool = True,
) -> list[Row]:
    """Four rows of buttons that reach any cell in two taps: the rows, then one row's cells.

    With no row chosen it offers that of the last shot, where the next most often goes, even
    if it is spent: a second tap must not find a live cell of another row under the finger.
    """
    size = position.rules.size
    open_cells = set(position.open_cells)
    open_rows = {cell.row for cell in open_cells}
    if row is None or row not in range(size):
        row = position.shots[-1].cell.row if position.shots else 0

    def row_button(index: int) -> Button:
        style = ButtonStyle.success if index == row else ButtonStyle.secondary
        return Button(ROW_LETTERS[index], row_id(index), style, enabled and index in open_rows)

    def cell_button(cell: Cell) -> Button:
        spent = ButtonStyle.danger if cell in position.hits else ButtonStyle.secondary
        is_open = cell in open_cells
        style = ButtonStyle.primary if is_open else spent
        return Button(str(cell), cell_id(cell), style, enabled and is_open)

    rows = [row_button(index) for index in range(size)]
    cells = [cell_button(Cell(row, column)) for column in range(size)]
    half = (size + 1) // 2
    return [rows[:half], rows[half:], cells[:half], cells[half:]]
