"""A heatmap in the terminal. It fits 60 columns, and colour only repeats what the text says."""

from collections.abc import Sequence

from rich.console import Console
from rich.text import Text

from bot.game.cells import ROW_LETTERS, Cell
from bot.game.position import Position
from bot.game.shots import Outcome
from bot.render.heat import Table, per_cent, read_table, relative

_CELL_WIDTH = 5
_HEAT = (
    "grey70 on #1e1b48",
    "bright_white on #56267c",
    "bright_white on #a0347a",
    "black on #e25c58",
    "black on #fba052",
    "black on #fde896",
)
_BEST = "bold black on #40f5be"
_MARKS = {
    "miss": ("o", "dim"),
    "hit": ("X", "bold red"),
    "sunk": ("#", "red"),
    "water": ("~", "blue"),
}


def print_heatmap(
    console: Console, position: Position, values: Table, picks: Sequence[Cell], *, percentages: bool
) -> None:
    """`picks` is the best cell, then runners-up.

    Without `percentages` the values are scores, and the top one is shown as 100.
    """
    size = position.rules.size
    found = read_table(values, size, position.open_cells)
    heats = relative(found)
    shown = found if percentages else heats
    closed = _closed_cells(position)

    def square(cell: Cell) -> tuple[str, str]:
        if cell in closed:
            return _MARKS[closed[cell]]
        figure, style = per_cent(shown[cell]), _HEAT[round(heats[cell] * (len(_HEAT) - 1))]
        if cell in picks[:1]:
            return f"[{figure}]", _BEST
        return (f"({figure})", f"bold {style}") if cell in picks else (figure, style)

    console.print(Text("Chance of a ship, %" if percentages else "Score, best = 100", "bold"))
    console.print(Text("  " + "".join(_padded(str(column + 1)) for column in range(size)), "bold"))
    for row in range(size):
        line = Text.assemble((f"{ROW_LETTERS[row]} ", "bold"))
        for column in range(size):
            label, style = square(Cell(row, column))
            line.append(_padded(label), style)
        console.print(line, soft_wrap=True)
    key = ["[ ] best", "( ) next"][: len(picks)]
    key += [f"{mark} {name}" for name, (mark, _) in _MARKS.items() if name in closed.values()]
    console.print(Text("  ".join(key), "dim"))


def _padded(label: str) -> str:
    """Digits line up in their columns, with or without brackets round them."""
    return (label if label.endswith(("]", ")")) else f"{label} ").rjust(_CELL_WIDTH)


def _closed_cells(position: Position) -> dict[Cell, str]:
    closed = dict.fromkeys(position.water, "water")
    closed |= {shot.cell: shot.outcome.value for shot in position.shots}
    for wreck in filter(None, position.wrecks.values()):
        closed |= dict.fromkeys(wreck.cells, Outcome.SUNK.value)
    return closed
