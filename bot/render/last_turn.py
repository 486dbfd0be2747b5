"""The strip under a grid that tells its last turn: each shot's mark, and the last in words."""

from functools import lru_cache

from bot.game.rules import Ship
from bot.game.shots import Outcome
from bot.render import palette as ink
from bot.render.canvas import Box, Canvas
from bot.render.captions import ship_letters
from bot.render.grid import draw_mark
from bot.render.lettering import shortened, size_to_fit, text_width
from bot.render.scene import MARKS, Scene
from bot.words import Language, pgettext

_RESULTS = {
    Outcome.MISS: pgettext("result of a shot", "Miss"),
    Outcome.HIT: pgettext("result of a shot", "Hit"),
    Outcome.SUNK: pgettext("result of a shot", "Sunk"),
}
_TEXT_SIZE, _SMALLEST_WITH_A_SHIP = 30, 21
_ROOM_FOR_WORDS = 134
_GAP = 8


def draw_last_turn(
    canvas: Canvas, box: Box, scene: Scene, language: Language, *, is_newest: bool
) -> None:
    colour, ground = (ink.NIGHT, ink.GOLD) if is_newest else (ink.PALE, ink.PANEL)
    shots = list(scene.latest.values())
    side = 40 if len(shots) * 41 <= box.width - _ROOM_FOR_WORDS - _GAP else 24
    x, middle = box.left + 5, box.top + box.height // 2
    canvas.fill(box, ground)
    letters = ship_letters(scene.rules, language)
    for _cell, outcome, ship in shots[-((box.width - _ROOM_FOR_WORDS - _GAP) // (side + 1)) :]:
        letter = letters[ship] if ship is not None and outcome is Outcome.HIT else None
        draw_mark(canvas, x, middle - side // 2, side, MARKS[outcome], letter)
        x += side + 1
    cell, outcome, ship = shots[-1]
    canvas.write(x + _GAP, middle, str(cell), _TEXT_SIZE, colour, ground=ground)
    x += text_width(str(cell), _TEXT_SIZE) + 2 * _GAP + 2
    struck = None if ship is None else scene.rules.ships[ship]
    words, size = _result(outcome, struck, box.right - 4 - x, language)
    canvas.write(x, middle, words, size, colour, ground=ground)


@lru_cache(maxsize=2048)
def _result(outcome: Outcome, ship: Ship | None, room: int, language: Language) -> tuple[str, int]:
    """The words and their size. The ship is left to its mark where its name would be too small."""
    words = language.say(_RESULTS[outcome])
    if ship:
        named = f"{words} · {language.say(ship.label)}"
        if text_width(named, _SMALLEST_WITH_A_SHIP) <= room:
            words = named
    size = size_to_fit(words, _TEXT_SIZE, room)
    return shortened(words, size, room), size
