"""How a picture is laid out. It is shown at about half size, and in at most 400 by 300."""

from bot.game.matches.match import Match
from bot.render import palette as ink
from bot.render.canvas import Box, Canvas
from bot.render.captions import Titles
from bot.render.grid import Grid, draw_coordinates, draw_grid
from bot.render.last_turn import draw_last_turn
from bot.render.lettering import shortened, size_to_fit, text_width
from bot.render.palette import Colour
from bot.render.roster import draw_roster
from bot.render.scene import Scene, scene_of, shots_in_last_turn
from bot.render.summaries import afloat_note
from bot.words import Language, ngettext, pgettext

WIDTH, HEIGHT = 720, 540
BANNER = Box(0, 0, WIDTH, 48)
SIDEBAR = Box(496, 64, 210, 464)
TARGET_GRID, TARGET_LAST_TURN = Box(36, 84, 400, 400), Box(0, 492, 440, 48)
HOME_GRID, HOME_LAST_TURN = Box(474, 246, 240, 240), Box(446, 492, 274, 48)

_LARGE_GRID = Box(38, 86, 440, 440)
_TARGET_ROSTER = Box(452, 51, 262, 135)
_HOME_BANNER = Box(446, 188, 274, 34)
_SIDE_BY_SIDE_HEIGHT = 486
_EDGE = 6


def draw_banner(
    canvas: Canvas, box: Box, title: str, note: str = "", colour: Colour = ink.SLATE
) -> None:
    lettering = ink.WHITE if colour == ink.SLATE else ink.NIGHT
    middle, margin = box.top + box.height // 2, box.height * 3 // 10
    size, note_size = round(box.height * 0.6), round(box.height * 0.5)
    room = box.width - 2 * margin
    canvas.fill(box, colour)
    if note:
        note_size = size_to_fit(note, note_size, room // 2)
        note = shortened(note, note_size, room * 2 // 3)
        canvas.write(box.right - margin, middle, note, note_size, lettering, "right", colour)
        room -= text_width(note, note_size) + margin
    size = size_to_fit(title, size, room)
    title = shortened(title, size, room)
    canvas.write(box.left + margin, middle, title, size, lettering, ground=colour)


def large_grid(size: int) -> Grid:
    return Grid.within(_LARGE_GRID, size)


def single_sheet(
    scene: Scene, title: str, note: str, language: Language, *, is_private: bool = False
) -> Canvas:
    """A banner over one large grid, with the ships beside it."""
    canvas = Canvas(WIDTH, HEIGHT)
    grid = large_grid(scene.rules.size)
    draw_banner(canvas, BANNER, title, note, ink.VIOLET if is_private else ink.SLATE)
    draw_grid(canvas, grid, scene, language)
    draw_coordinates(canvas, grid, 25, scene.last)
    draw_roster(canvas, SIDEBAR, scene, language)
    if is_private:
        canvas.frame(Box(_EDGE, _EDGE, WIDTH - 2 * _EDGE, HEIGHT - 2 * _EDGE), _EDGE, ink.VIOLET)
    return canvas


def match_sheet(
    target: Scene, home: Scene, shooter: int, newest: Scene, titles: Titles, language: Language
) -> Canvas:
    """The fleet under fire and, smaller, the shooter's own. `newest` took the very last shot."""
    canvas, other = Canvas(WIDTH, HEIGHT), 1 - shooter
    title, note = language.say(titles[other]), language.say(afloat_note(target))
    draw_banner(canvas, BANNER, title, note, ink.SIDE_COLOURS[other])
    draw_roster(canvas, _TARGET_ROSTER, target, language)
    title, note = language.say(titles[shooter]), f"{home.afloat}/{len(home.vessels)}"
    draw_banner(canvas, _HOME_BANNER, title, note, ink.SIDE_COLOURS[shooter])
    for scene, square, text_size, strip in (
        (target, TARGET_GRID, 25, TARGET_LAST_TURN),
        (home, HOME_GRID, 18, HOME_LAST_TURN),
    ):
        grid, is_newest = Grid.within(square, scene.rules.size), scene is newest
        draw_grid(canvas, grid, scene, language)
        draw_coordinates(canvas, grid, text_size, scene.last if is_newest else None)
        if scene.last:
            draw_last_turn(canvas, strip, scene, language, is_newest=is_newest)
            if is_newest:
                canvas.frame(grid.box_of(scene.last), 4, ink.GOLD)
    return canvas


def side_by_side_sheet(match: Match, titles: Titles, language: Language) -> Canvas:
    """Both fleets revealed, side by side."""
    canvas = Canvas(WIDTH, _SIDE_BY_SIDE_HEIGHT)
    half = WIDTH // 2
    for seat, scene in enumerate(revealed_scenes(match)):
        left = seat * half
        afloat = ngettext("{count} afloat", "{count} afloat", scene.afloat)
        note = language.say(afloat if scene.afloat else pgettext("a whole fleet", "Sunk"))
        banner = BANNER._replace(left=left, width=half)
        draw_banner(canvas, banner, language.say(titles[seat]), note, ink.SIDE_COLOURS[seat])
        square = Box(left + 31, 82, 320, 320)
        grid = Grid.within(square, match.rules.size)
        draw_grid(canvas, grid, scene, language)
        draw_coordinates(canvas, grid, 21, scene.last)
        draw_roster(canvas, Box(square.left, square.bottom + 8, square.width, 68), scene, language)
    return canvas


def revealed_scenes(match: Match) -> list[Scene]:
    turns = match.last_turns(2)
    return [
        scene_of(match.positions[1 - seat], fleet, latest=shots_in_last_turn(turns, 1 - seat))
        for seat, fleet in enumerate(match.fleets)
    ]
