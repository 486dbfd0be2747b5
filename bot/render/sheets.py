"""How a picture is laid out. It is shown at about half size, and in at most 400 by 300."""

from bot.game.match import Match
from bot.render import palette as ink
from bot.render.canvas import Box, Canvas
from bot.render.grid import Grid, draw_coordinates, draw_grid
from bot.render.lettering import size_to_fit, text_width
from bot.render.palette import Colour
from bot.render.roster import draw_roster
from bot.render.scene import Scene, scene_of
from bot.render.summaries import afloat_note
from bot.render.wording import fleet_title
from bot.words import Language, ngettext, pgettext

WIDTH, HEIGHT = 720, 540
BANNER = Box(0, 0, WIDTH, 48)
SIDEBAR = Box(496, 64, 210, 464)

_LARGE_GRID = Box(38, 86, 440, 440)
_INSET = Box(492, 226, 228, 314)
_TWIN_HEIGHT = 486


def draw_banner(
    canvas: Canvas, box: Box, title: str, note: str = "", colour: Colour = ink.SLATE
) -> None:
    lettering = ink.WHITE if colour == ink.SLATE else ink.NIGHT
    middle, margin = box.top + box.height // 2, 14
    size, note_size = round(box.height * 0.6), round(box.height * 0.5)
    room = box.width - 2 * margin
    canvas.fill(box, colour)
    if note:
        note_size = size_to_fit(note, note_size, room // 2)
        canvas.write(box.right - margin, middle, note, note_size, lettering, "right", colour)
        room -= text_width(note, note_size) + margin
    size = size_to_fit(title, size, room)
    canvas.write(box.left + margin, middle, title, size, lettering, ground=colour)


def large_grid(size: int) -> Grid:
    return Grid.within(_LARGE_GRID, size)


def grid_sheet(scene: Scene, title: str, note: str, colour: Colour = ink.SLATE) -> Canvas:
    """A banner over one large grid, with the sidebar left empty."""
    canvas = Canvas(WIDTH, HEIGHT)
    grid = large_grid(scene.rules.size)
    draw_banner(canvas, BANNER, title, note, colour)
    draw_grid(canvas, grid, scene)
    draw_coordinates(canvas, grid, 25, scene.last)
    return canvas


def match_sheet(target: Scene, home: Scene, shooter: int, language: Language) -> Canvas:
    """The fleet under fire, with the shooter's own waters set into the corner."""
    other = 1 - shooter
    title, note = language.say(fleet_title(other)), language.say(afloat_note(target))
    canvas = grid_sheet(target, title, note, ink.SIDE_COLOURS[other])
    draw_roster(canvas, Box(SIDEBAR.left, 58, SIDEBAR.width, 158), target, language)
    canvas.fill(_INSET, ink.PANEL)
    banner = _INSET._replace(height=38)
    draw_banner(
        canvas, banner, language.say(fleet_title(shooter)), colour=ink.SIDE_COLOURS[shooter]
    )
    square = Box(_INSET.left + 14, banner.bottom + 12, 200, 200)
    draw_grid(canvas, Grid.within(square, home.rules.size), home)
    roster = Box(square.left, square.bottom + 7, square.width, 50)
    draw_roster(canvas, roster, home, language, ink.PANEL)
    return canvas


def twin_sheet(match: Match, language: Language) -> Canvas:
    """Both fleets revealed, side by side."""
    canvas = Canvas(WIDTH, _TWIN_HEIGHT)
    half = WIDTH // 2
    for seat, scene in enumerate(revealed_scenes(match)):
        left = seat * half
        afloat = ngettext("{count} afloat", "{count} afloat", scene.afloat)
        note = language.say(afloat if scene.afloat else pgettext("a whole fleet", "Sunk"))
        banner = BANNER._replace(left=left, width=half)
        draw_banner(canvas, banner, language.say(fleet_title(seat)), note, ink.SIDE_COLOURS[seat])
        square = Box(left + 31, 82, 320, 320)
        grid = Grid.within(square, match.rules.size)
        draw_grid(canvas, grid, scene)
        draw_coordinates(canvas, grid, 21, scene.last)
        draw_roster(canvas, Box(square.left, square.bottom + 8, square.width, 68), scene, language)
    return canvas


def revealed_scenes(match: Match) -> list[Scene]:
    return [scene_of(match.positions[1 - seat], match.fleets[seat]) for seat in (0, 1)]
