"""Text as masks, set from letters that are each drawn once, so that a new name costs little."""

from bisect import bisect
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, repeat
from operator import attrgetter
from pathlib import Path
from threading import Lock
from typing import Literal, NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from bot.render.palette import Colour, Pixels

Align = Literal["left", "centre", "right"]

FONT_FILE = Path(__file__).parent / "font" / "Inter-Bold.otf"
_CAPITAL_HEIGHT = 0.727
_SMALLEST = 12
_ANY_SIZE = 20
_WIDTH = attrgetter("width")
_IN_NO_FONT = "\uffff"
# A FreeType face may be used by one thread at a time.
_FREETYPE = Lock()


class _Glyph(NamedTuple):
    """`columns` are each a whole line high, and the ink lies within the four edges."""

    columns: bytes
    width: int
    left: int
    top: int
    right: int
    bottom: int


@lru_cache(maxsize=64)
def _font(size: int) -> ImageFont.FreeTypeFont:
    # The basic layout is in every build of Pillow, so hosts all get the same picture.
    return ImageFont.truetype(FONT_FILE, size, layout_engine=ImageFont.Layout.BASIC)


def _baseline(size: int) -> int:
    return size * 5 // 4


@lru_cache(maxsize=8192)
def _glyph(character: str, size: int) -> _Glyph:
    with _FREETYPE:
        left, _top, right, _bottom = map(int, _font(size).getbbox(character, anchor="ls"))
        image = Image.new("L", (max(right - left, 1), _baseline(size) + size // 2))
        ImageDraw.Draw(image).text(
            (-left, _baseline(size)), character, 255, _font(size), anchor="ls"
        )
    blank = (0, _baseline(size) - 1, image.width, _baseline(size))
    return _Glyph(np.asarray(image).T.tobytes(), image.width, *(image.getbbox() or blank))


@lru_cache(maxsize=4096)
def can_draw(character: str) -> bool:
    """The font draws the same box for every character that it lacks."""
    return _glyph(character, _ANY_SIZE) != _glyph(_IN_NO_FONT, _ANY_SIZE)


def set_text(text: str, size: int) -> tuple[Pixels, int]:
    """The mask, as small as the ink allows, and its top measured from the capitals' middle."""
    columns, widths, lefts, tops, rights, bottoms = zip(*_glyphs(text, size), strict=True)
    width, top = sum(widths), min(tops)
    line = np.frombuffer(b"".join(columns), np.uint8).reshape(width, -1).T
    middle = _baseline(size) - round(size * _CAPITAL_HEIGHT / 2)
    return line[top : max(bottoms), lefts[0] : width - widths[-1] + rights[-1]], top - middle


def _glyphs(text: str, size: int) -> Iterator[_Glyph]:
    return map(_glyph, text or " ", repeat(size))


@lru_cache(maxsize=1024)
def text_width(text: str, size: int) -> int:
    glyphs = list(_glyphs(text, size))
    return sum(map(_WIDTH, glyphs[:-1])) + glyphs[-1].right - glyphs[0].left


def size_to_fit(text: str, size: int, width: int) -> int:
    while size > _SMALLEST and (needed := text_width(text, size)) > width:
        size = max(size * width // needed, _SMALLEST)
    return size


def shortened(text: str, size: int, width: int) -> str:
    """The text, or as much of it as fits with an ellipsis."""
    if text_width(text, size) <= width:
        return text
    ends = list(accumulate(map(_WIDTH, _glyphs(text, size))))
    return text[: bisect(ends, width - _glyph("…", size).width)].rstrip() + "…"


def left_edge(x: float, width: int, align: Align) -> int:
    return round(x if align == "left" else x - width if align == "right" else x - width / 2)


def write(
    image: Image.Image,
    x: float,
    y: float,
    text: str,
    size: int,
    colour: Colour,
    align: Align = "left",
) -> None:
    """`y` runs through the middle of the capitals."""
    mask, top = _mask(text, size)
    image.paste(colour, (left_edge(x, mask.width, align), round(y) + top), mask)


@lru_cache(maxsize=1024)
def _mask(text: str, size: int) -> tuple[Image.Image, int]:
    mask, top = set_text(text, size)
    return Image.fromarray(mask), top
