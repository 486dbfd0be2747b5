"""A match as an animated GIF."""

from collections.abc import Iterator

import numpy as np
from PIL import GifImagePlugin, Image

from bot.game.matches.match import Match
from bot.game.shots import Outcome
from bot.render.captions import BY_COLOUR, Titles
from bot.render.palette import COLOURS, PALETTE, Pixels
from bot.render.picture import Picture
from bot.render.sheets import revealed_scenes, side_by_side_sheet
from bot.render.summaries import paragraph, placement_list
from bot.words import ENGLISH, Language, _, ngettext

_OPENING_MS, _ENDING_MS = 1200, 5000
_SHOT_MS = {Outcome.MISS: 200, Outcome.HIT: 400, Outcome.SUNK: 800}
_UNCHANGED = len(COLOURS)
_KEEP_PREVIOUS_FRAME = 1
_TRAILER = b";"


def replay_picture(
    match: Match, *, titles: Titles = BY_COLOUR, language: Language = ENGLISH
) -> Picture:
    """One frame a shot, with both fleets in view. Only for a match that is over."""
    # Image.save would hold every whole frame at once; this holds two.
    chunks: list[bytes] = []
    shown: Pixels | None = None
    for stage, duration in _frames(match):
        frame = side_by_side_sheet(stage, titles, language).pixels
        if shown is None:
            patch, corner = Image.fromarray(frame), (0, 0)
            patch.putpalette(PALETTE + bytes(3))
            chunks += GifImagePlugin.getheader(patch, info={"loop": 0})[0]
        else:
            patch, corner = _changed_patch(shown, frame)
        chunks += GifImagePlugin.getdata(
            patch, corner, duration=duration, transparency=_UNCHANGED, disposal=_KEEP_PREVIOUS_FRAME
        )
        shown = frame

    alt = paragraph(
        language,
        ngettext(
            "Animated replay of {count} shot.", "Animated replay of {count} shots.", match.move
        ),
        "" if match.winner is None else _("{fleet} is sunk.", fleet=titles[1 - match.winner]),
        *(
            _("{fleet}: {ships}.", fleet=titles[seat], ships=placement_list(scene))
            for seat, scene in enumerate(revealed_scenes(match))
        ),
    )
    return Picture(b"".join([*chunks, _TRAILER]), alt, "gif")


def _frames(match: Match) -> Iterator[tuple[Match, int]]:
    """The match before the first shot and after each, with how long to show it."""
    fired, duration = [0, 0], _OPENING_MS
    for move, seat in enumerate(match.shooters):
        positions = match.positions[0].first(fired[0]), match.positions[1].first(fired[1])
        yield Match(match.fleets, match.first, positions, match.shooters[:move]), duration
        duration = _SHOT_MS[match.positions[seat].shots[fired[seat]].outcome]
        fired[seat] += 1
    yield match, _ENDING_MS


def _changed_patch(before: Pixels, after: Pixels) -> tuple[Image.Image, tuple[int, int]]:
    """The smallest patch that turns one frame into the next, clear where they agree."""
    differs = before != after
    rows, columns = np.flatnonzero(differs.any(axis=1)), np.flatnonzero(differs.any(axis=0))
    window = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    patch = np.where(differs[window], after[window], np.uint8(_UNCHANGED))
    return Image.fromarray(patch), (int(columns[0]), int(rows[0]))
