"""Heat over a grid: where ships are likely to be, and where a player likes to put them."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum

from PIL import Image, ImageDraw

from bot.game.cells import MAX_SIZE, Cell, board_cells
from bot.game.position import Position
from bot.render import palette as ink
from bot.render.canvas import Box, Canvas, png
from bot.render.grid import Grid, draw_coordinates, draw_grid
from bot.render.heat import Table, per_cent, read_table, relative
from bot.render.lettering import size_to_fit, write
from bot.render.palette import Colour
from bot.render.pen import Pen
from bot.render.picture import Picture
from bot.render.roster import draw_roster
from bot.render.scene import scene_of
from bot.render.sheets import BANNER, HEIGHT, SIDEBAR, WIDTH, draw_banner, large_grid
from bot.render.summaries import afloat_note, paragraph, ships_in_words, shots_summary
from bot.words import ENGLISH, Language, _, pgettext

# Lightness rises all the way, so the order survives any colour blindness.
_RAMP = (
    (30, 27, 72),
    (86, 38, 124),
    (160, 52, 122),
    (226, 92, 88),
    (251, 160, 82),
    (253, 232, 150),
)
_DARK_TEXT_FROM = 0.56
_KEY_HEIGHT = 48
_MOST_RUNNERS_UP = 3


class _Marker(Enum):
    BEST = ink.WHITE
    PLAYED = ink.BLUE
    RUNNER_UP = ink.PALE


def heatmap_picture(
    position: Position,
    values: Table,
    *,
    picks: Sequence[Cell] = (),
    played: Cell | None = None,
    percentages: bool = True,
    language: Language = ENGLISH,
) -> Picture:
    """`picks` is the best cell, then runners-up; `played` is a cell that was chosen instead.

    Without `percentages` the values are scores, and the top one is shown as 100.
    """
    size = position.rules.size
    found = read_table(values, size, position.open_cells)
    for cell in (*picks, *([played] if played else [])):
        if cell not in found:
            raise ValueError(f"Row {cell.row + 1}, column {cell.column + 1} is not an open cell.")
    shares = found if percentages else relative(found)
    unit = "%" if percentages else ""
    title = _("Chance of a ship, %") if percentages else _("Score, best = 100")

    scene, grid = scene_of(position), large_grid(size)
    canvas = Canvas(WIDTH, HEIGHT)
    draw_banner(canvas, BANNER, language.say(title), language.say(afloat_note(scene)))
    draw_grid(canvas, grid, replace(scene, latest={}), language)
    draw_coordinates(canvas, grid, 25, picks[0] if picks else None, ink.WHITE)
    best, chosen = picks[:1], [played] if played else []
    runners_up = picks[1 : 1 + _MOST_RUNNERS_UP]
    groups = [
        group
        for group in (
            (pgettext("heatmap", "Best shot"), best, _Marker.BEST),
            (pgettext("heatmap", "Played"), chosen, _Marker.PLAYED),
            (pgettext("heatmap", "Next best"), runners_up, _Marker.RUNNER_UP),
        )
        if group[1]
    ]
    tops = [SIDEBAR.top]
    for _heading, cells, _marker in groups:
        tops.append(tops[-1] + 38 + 38 * len(cells))
    room = SIDEBAR.bottom - _KEY_HEIGHT - 10 - tops[-1]
    draw_roster(canvas, SIDEBAR._replace(top=tops[-1], height=room), scene, language)

    image = canvas.image().convert("RGB")
    _draw_heat(image, grid, shares, unit)
    if picks:
        _draw_rails(image, grid, picks[0])
    for (heading, cells, marker), top in reversed(list(zip(groups, tops, strict=False))):
        _write_in_sidebar(image, top + 10, language.say(heading))
        for place, cell in enumerate(cells):
            y = top + 44 + 38 * place
            _draw_marker(image, grid.box_of(cell), marker, per_cent(shares[cell]))
            _draw_marker(image, Box(SIDEBAR.left + 7, y - 9, 18, 18), marker)
            write(image, SIDEBAR.left + 42, y, str(cell), 30, marker.value)
            write(image, SIDEBAR.right, y, per_cent(shares[cell]) + unit, 28, ink.WHITE, "right")

    highest = _ranked(shares)[:8]
    alt = paragraph(
        language,
        _("Heatmap of the chance of a ship in each cell.")
        if percentages
        else _("Heatmap of each cell’s score, where the best is 100."),
        _("Best shot: {cell}.", cell=_figures(best, shares, unit)) if best else "",
        _("Played: {cell}.", cell=_figures(chosen, shares, unit)) if chosen else "",
        _("Next best: {cells}.", cells=_figures(runners_up, shares, unit)) if runners_up else "",
        _("Highest: {cells}.", cells=_figures(highest, shares, unit)) if highest else "",
        shots_summary(scene),
        ships_in_words(scene.vessels, language),
    )
    return Picture(png(image), alt)


def habit_picture(shares: Table, *, language: Language = ENGLISH) -> Picture:
    """How often each cell held one of a player's ships, from 0 to 1."""
    size = len(shares)
    if not 1 <= size <= MAX_SIZE:
        raise ValueError(f"A board has 1 to {MAX_SIZE} rows, not {size}.")
    found = read_table(shares, size, board_cells(size))
    ranked, grid = _ranked(found), large_grid(size)
    canvas = Canvas(WIDTH, HEIGHT)
    # Inside the message, gettext's tools would take "% o" for a placeholder.
    title, note = _("Where you put your ships"), _("{per_cent} of fleets", per_cent="%")
    draw_banner(canvas, BANNER, language.say(title), language.say(note))
    draw_coordinates(canvas, grid, 25, None)
    image = canvas.image().convert("RGB")
    _draw_heat(image, grid, found, "%")

    favourites = [cell for cell in ranked[:4] if found[cell] > 0]
    rim = [cell for cell in found if {0, size - 1} & set(cell)]
    on_rim = sum(found[cell] for cell in rim) / (sum(found.values()) or 1)
    rim_share = f"{per_cent(on_rim)}%"
    if favourites:
        _write_in_sidebar(image, SIDEBAR.top + 10, language.say(_("Favourite cells")))
    for place, cell in enumerate(favourites):
        y = SIDEBAR.top + 48 + 40 * place
        write(image, SIDEBAR.left, y, str(cell), 30, ink.GOLD)
        write(image, SIDEBAR.right, y, f"{per_cent(found[cell])}%", 28, ink.WHITE, "right")
    _write_in_sidebar(image, 300, language.say(_("On the edge")))
    write(image, SIDEBAR.left, 344, rim_share, 48, ink.WHITE)
    _write_in_sidebar(
        image, 388, language.say(pgettext("under a percentage", "of your ships’ cells"))
    )

    alt = paragraph(
        language,
        _("Heatmap of how often each cell held one of your ships."),
        _("Most used: {cells}.", cells=_figures(ranked[:8], found, "%")),
        _("Least used: {cells}.", cells=_figures(ranked[:-6:-1], found, "%")),
        _("{share} of your ships’ cells were on the edge.", share=rim_share),
    )
    return Picture(png(image), alt)


def _ranked(shares: dict[Cell, float]) -> list[Cell]:
    return sorted(shares, key=lambda cell: -shares[cell])


def _figures(cells: Sequence[Cell], shares: dict[Cell, float], unit: str) -> str:
    return ", ".join(f"{cell} {per_cent(shares[cell])}{unit}" for cell in cells)


def _write_in_sidebar(image: Image.Image, y: int, text: str) -> None:
    write(image, SIDEBAR.left, y, text, size_to_fit(text, 21, SIDEBAR.width), ink.PALE)


def _heat_colour(heat: float) -> Colour:
    along = heat * (len(_RAMP) - 1)
    stop = min(int(along), len(_RAMP) - 2)
    return ink.mix(_RAMP[stop], _RAMP[stop + 1], along - stop)


def _draw_heat(image: Image.Image, grid: Grid, shares: dict[Cell, float], unit: str) -> None:
    """The cells, coloured against the hottest, and the key to those colours."""
    draw = ImageDraw.Draw(image)
    for cell, heat in relative(shares).items():
        left, top, side, _height = grid.box_of(cell)
        draw.rectangle((left, top, left + side - 1, top + side - 1), _heat_colour(heat), ink.NIGHT)
        text = per_cent(shares[cell])
        colour = ink.NIGHT if heat >= _DARK_TEXT_FROM else ink.WHITE if heat else ink.MUTED
        size = size_to_fit(text, round(side * 0.55), side - 7)
        write(image, left + side / 2, top + side / 2, text, size, colour, "centre")

    highest = max(shares.values(), default=0)
    if highest > 0:
        top = SIDEBAR.bottom - _KEY_HEIGHT
        for step in range(SIDEBAR.width):
            x = SIDEBAR.left + step
            draw.line((x, top, x, top + 16), _heat_colour(step / (SIDEBAR.width - 1)))
        write(image, SIDEBAR.left, top + 35, "0", 21, ink.PALE)
        write(image, SIDEBAR.right, top + 35, per_cent(highest) + unit, 21, ink.PALE, "right")


def _draw_rails(image: Image.Image, grid: Grid, cell: Cell) -> None:
    """They lead to the cell from all four edges, for a game that has no coordinates."""
    box, draw, span = grid.box_of(cell), ImageDraw.Draw(image), grid.cell * grid.size
    for colour, width in ((ink.NIGHT, 7), (ink.WHITE, 3)):
        for y in (box.top, box.bottom - 1):
            draw.line((grid.left, y, grid.left + span - 1, y), colour, width)
        for x in (box.left, box.right - 1):
            draw.line((x, grid.top, x, grid.top + span - 1), colour, width)


def _draw_marker(image: Image.Image, box: Box, marker: _Marker, figure: str = "") -> None:
    """They differ in shape and lightness: a sight with arrows, a ring and a thin frame."""
    reach, half, colour = box.width // 2 + 6, box.width / 2, marker.value
    side = box.width + 2 * reach
    pen = Pen((side, side), half, origin=(side / 2, side / 2))
    corners = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
    for shade, extra in ((ink.NIGHT, 5 / half), (colour, 0)):
        match marker:
            case _Marker.BEST:
                for x, y in corners:
                    arrow = [(x * 0.85, y * 0.85), (x * 1.95, y * 1.15), (x * 1.15, y * 1.95)]
                    pen.outlined(arrow, shade, shade, extra * 0.9)
            case _Marker.PLAYED:
                pen.ring(0, 0, 1 + 3 / half + extra / 2, shade, 5 / half + extra)
            case _Marker.RUNNER_UP:
                pen.line([*corners, corners[0]], shade, 3 / half + extra)
    if marker is _Marker.BEST:
        # Dark and light by turns, because the cells around it may be either.
        for radius, shade in ((1.46, ink.NIGHT), (1.26, colour), (1.0, ink.NIGHT)):
            pen.disc(0, 0, radius, shade)
    sprite = pen.finish()
    image.paste(sprite, (box.left - reach, box.top - reach), sprite)
    if marker is _Marker.BEST and figure:
        size = size_to_fit(figure, round(box.width * 0.62), box.width - 7)
        write(image, box.left + half, box.top + half, figure, size, colour, "centre")
