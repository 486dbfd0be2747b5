"""Boards that several screens show, each as a picture and as text."""

from collections.abc import Sequence

from bot.chat.ui.markdown import Markdown, code_block, small
from bot.chat.ui.screen import Art
from bot.game.cells import Cell
from bot.game.fleet import Fleet
from bot.game.position import Position
from bot.render.boards import fleet_picture, target_picture
from bot.render.heatmaps import heatmap_picture
from bot.render.text import text_grid, text_heat, text_legend, text_ships
from bot.words import Text, joined, layout


def text_board(position: Position, fleet: Fleet | None = None, selected: int | None = None) -> Text:
    grid = text_grid(position, fleet=fleet, selected=selected)
    legend = text_legend(position, fleet=fleet, selected=selected)
    key = joined(" · ", (layout("`{}` {}", Markdown(signs), meaning) for signs, meaning in legend))
    return joined("\n", (code_block(grid), small(key), text_ships(position)))


def target_art(position: Position) -> Art:
    return Art(
        lambda language: target_picture(position, language=language),
        lambda _language: text_board(position),
    )


def fleet_art(fleet: Fleet, incoming: Position | None = None, selected: int | None = None) -> Art:
    return Art(
        lambda language: fleet_picture(fleet, incoming, selected, language=language),
        lambda _language: text_board(incoming or Position(fleet.rules), fleet, selected),
    )


def heat_art(
    position: Position,
    values: Sequence[Sequence[float]],
    picks: Sequence[Cell],
    *,
    played: Cell | None = None,
    percentages: bool = True,
) -> Art:
    return Art(
        lambda language: heatmap_picture(
            position, values, picks=picks, played=played, percentages=percentages, language=language
        ),
        lambda language: code_block(
            text_heat(position, values, percentages=percentages, language=language)
        ),
    )
