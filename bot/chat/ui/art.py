"""Boards that several screens show, each as a picture and as text."""

from collections.abc import Sequence

from bot.chat.ui.markdown import Markdown, code_block, small
from bot.chat.ui.screen import Art
from bot.chat.ui.wording import dotted
from bot.game.cells import Cell
from bot.game.fleet import Fleet
from bot.game.position import Position
from bot.render.boards import fleet_picture, target_picture
from bot.render.heatmaps import heatmap_picture
from bot.render.text import Legend, heat_legend, text_grid, text_heat, text_legend, text_ships
from bot.words import Language, Text, joined, layout


def text_board(
    position: Position, fleet: Fleet | None = None, selected: int | None = None, latest: int = 1
) -> Text:
    grid = text_grid(position, fleet=fleet, selected=selected, latest=latest)
    legend = text_legend(position, fleet=fleet, selected=selected)
    # A fleet that is still being arranged is not under fire.
    ships = text_ships(position) if selected is None else []
    return joined("\n", (code_block(grid), _key(legend), *ships))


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
    def text(_language: Language) -> Text:
        best = picks[0] if picks else None
        grid = text_heat(position, values, best=best, played=played, percentages=percentages)
        legend = heat_legend(position, best=best, played=played, percentages=percentages)
        # With no shot to suggest, this is not a board under fire, and no ship is afloat on it.
        ships = text_ships(position) if picks else []
        return joined("\n", (code_block(grid), _key(legend), *ships))

    return Art(
        lambda language: heatmap_picture(
            position, values, picks=picks, played=played, percentages=percentages, language=language
        ),
        text,
    )


def _key(legend: Legend) -> Text:
    space = "\N{NO-BREAK SPACE}"
    entries = (
        layout("`{}`{}{}", Markdown(signs.replace(" ", space)), space, meaning)
        for signs, meaning in legend
    )
    return small(dotted(*entries))
