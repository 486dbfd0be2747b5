"""The private answer to `/hint`."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.chat.controls import Control, button
from bot.chat.screen import Art, Screen
from bot.chat.wording import code_block, percent
from bot.game.cells import Cell
from bot.game.position import Position
from bot.render.heatmaps import heatmap_picture
from bot.render.text import text_heat
from bot.render.wording import counted
from bot.service.hints import Hint, hints_left


def heat_art(
    position: Position,
    values: Sequence[Sequence[float]],
    picks: Sequence[Cell],
    *,
    played: Cell | None = None,
    percentages: bool = True,
) -> Art:
    return Art(
        lambda: heatmap_picture(
            position, values, picks=picks, played=played, percentages=percentages
        ),
        lambda: code_block(text_heat(position, values, percentages=percentages)),
    )


def hint_screen(hint: Hint) -> Screen:
    match, advice = hint.match, hint.advice
    chances = advice.heatmap.probabilities
    best, *runners_up = advice.shots
    lines = [str(advice.reason)]
    if runners_up:
        listed = (f"{cell} ({percent(chances[cell.row][cell.column])})" for cell in runners_up)
        lines.append(f"Next best: {', '.join(listed)}.")
    buttons = [
        button(
            f"Fire {cell}",
            Control.FIRE_AS_HINTED.id(match.id, match.move, cell),
            ButtonStyle.primary if cell == best else ButtonStyle.secondary,
        )
        for cell in advice.shots
    ]
    left = hints_left(match, hint.player)
    allowance = "" if left is None else f" You have {counted(left, 'hint')} left."
    return Screen(
        title=f"Hint: fire at {best}",
        lines=lines,
        art=heat_art(hint.position, chances, advice.shots),
        footer=f"Each number is the chance of a ship, in percent.{allowance}",
        rows=[buttons],
    )
