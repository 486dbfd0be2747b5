"""Buttons, menus and forms, as values that are put into words when they are sent."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import discord
from discord import ButtonStyle, ComponentType

from bot.chat.ui.control_ids import written
from bot.game.cells import ROW_LETTERS, Cell
from bot.game.position import Position
from bot.words import Language, Text, _

_LONGEST_OPTION = 100
_CHANNEL_KINDS = [
    discord.ChannelType.text,
    discord.ChannelType.news,
    discord.ChannelType.forum,
    discord.ChannelType.voice,
]


Payload = dict[str, Any]


class Button(NamedTuple):
    label: Text
    custom_id: str
    style: ButtonStyle = ButtonStyle.secondary
    enabled: bool = True

    def payload(self, language: Language) -> Payload:
        return {
            "type": ComponentType.button.value,
            "style": self.style.value,
            "disabled": not self.enabled,
            "label": language.say(self.label),
            "custom_id": self.custom_id,
        }


class Menu(NamedTuple):
    """Each option is (value, label). Like every menu, it fills its row."""

    placeholder: Text
    custom_id: str
    options: Collection[tuple[object, Text]]
    chosen: object = None

    def payload(self, language: Language) -> Payload:
        options = [
            {
                "value": written(value),
                "label": language.say(label)[:_LONGEST_OPTION],
                "default": value == self.chosen,
            }
            for value, label in self.options
        ]
        return _menu(ComponentType.string_select, self, language, options=options)


class MemberMenu(NamedTuple):
    placeholder: Text
    custom_id: str

    def payload(self, language: Language) -> Payload:
        return _menu(ComponentType.user_select, self, language)


class ChannelMenu(NamedTuple):
    placeholder: Text
    custom_id: str
    chosen: Sequence[int]
    most: int = 25
    kinds: Sequence[discord.ChannelType] = _CHANNEL_KINDS

    def payload(self, language: Language) -> Payload:
        return _menu(
            ComponentType.channel_select,
            self,
            language,
            channel_types=[kind.value for kind in self.kinds],
            min_values=0,
            max_values=self.most,
            default_values=[{"id": str(each), "type": "channel"} for each in self.chosen],
        )


class RoleMenu(NamedTuple):
    placeholder: Text
    custom_id: str
    chosen: int | None

    def payload(self, language: Language) -> Payload:
        chosen = [{"id": str(self.chosen), "type": "role"}] if self.chosen else []
        return _menu(ComponentType.role_select, self, language, min_values=0, default_values=chosen)


def _menu(
    kind: ComponentType,
    menu: Menu | MemberMenu | ChannelMenu | RoleMenu,
    language: Language,
    **details: Any,
) -> Payload:
    return {
        "type": kind.value,
        "custom_id": menu.custom_id,
        "placeholder": language.say(menu.placeholder),
        "min_values": 1,
        "max_values": 1,
    } | details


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


class View(discord.ui.View):
    """Holds payloads: making discord.py's items for 23 buttons is a tenth of a shot's CPU."""

    def __init__(self, rows: Sequence[Row], language: Language) -> None:
        super().__init__(timeout=None)
        self._payloads = [[control.payload(language) for control in row] for row in rows]
        # Presses are routed by their ids. Stopped, the view is not kept in memory by discord.py.
        self.stop()

    def to_components(self) -> list[Payload]:
        return [{"type": ComponentType.action_row.value, "components": r} for r in self._payloads]


def pager(number: int, count: int, page_id: Callable[[int], str]) -> list[Button]:
    return [
        Button(_("Previous"), page_id(number - 1), enabled=number > 0),
        Button(_("Next"), page_id(number + 1), enabled=number + 1 < count),
    ]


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
