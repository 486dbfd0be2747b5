"""Every colour on a board. A fixed palette makes a picture one byte a pixel, and cheap to pack."""

from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Colour = tuple[int, int, int]
Pixels = NDArray[np.uint8]

NIGHT = (13, 24, 41)
PANEL = (27, 43, 66)
SLATE = (52, 73, 102)
MUTED = (122, 143, 170)
PALE = (190, 207, 227)
WHITE = (255, 255, 255)

SEA = (21, 88, 140)
SEA_LINE = (44, 115, 168)
DEEP = (16, 60, 101)
FOAM = (122, 184, 226)

BLUE = (92, 178, 255)
ORANGE = (255, 160, 58)
SIDE_COLOURS = (BLUE, ORANGE)
# Neither side's colour, so that a private board is never taken for the match.
VIOLET = (198, 150, 255)

STEEL = (151, 166, 184)
GUNMETAL = (78, 92, 112)
SILVER = (224, 232, 241)
TEAK = (205, 178, 136)

FIRE = (240, 58, 48)
GOLD = (255, 218, 74)
BRASS = (190, 138, 20)
CREAM = (255, 244, 196)
RUST = (196, 66, 62)
EMBER = (112, 34, 42)
CHAR = (62, 22, 32)

# Colours that meet at a smoothed edge, under the number of shades kept between them.
_EDGES: dict[int, dict[Colour, tuple[Colour, ...]]] = {
    6: {NIGHT: (WHITE, PALE, BLUE, ORANGE, GOLD, VIOLET), SEA: (WHITE,), SLATE: (WHITE,)},
    4: {
        NIGHT: (MUTED, FIRE, RUST, SEA, STEEL, TEAK),
        SEA: (FIRE, GOLD, RUST, STEEL),
        DEEP: (FOAM, GOLD),
        WHITE: (EMBER, FIRE, GUNMETAL, CHAR),
        FIRE: (GOLD, STEEL),
    },
    2: {
        PANEL: (NIGHT, SLATE, PALE, RUST),
        GUNMETAL: (STEEL, TEAK, GOLD),
        SILVER: (STEEL, TEAK),
        GOLD: (BRASS, CREAM),
        BRASS: (NIGHT, CREAM),
        EMBER: (RUST, CHAR),
        SEA: (SEA_LINE, DEEP),
    },
}


def mix(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


COLOURS = tuple(
    dict.fromkeys(
        mix(start, end, step / (shades + 1))
        for shades, edges in _EDGES.items()
        for start, ends in edges.items()
        for end in ends
        for step in range(shades + 2)
    )
)
PALETTE = bytes(channel for colour in COLOURS for channel in colour)
_CHANNELS = np.array(COLOURS, dtype=np.int32)
_SQUARES = (_CHANNELS**2).sum(axis=1)


@cache
def index_of(colour: Colour) -> int:
    return COLOURS.index(colour)


def indexed(image: Image.Image) -> Pixels:
    """Each pixel's nearest palette entry, read-only so that threads can share it.

    Pillow's own matching drops the low bits, which would leave seams between tiles.
    """
    packed = np.asarray(image.convert("RGBA")).view(np.uint32)[..., 0]
    distinct = np.unique(packed)
    channels = distinct.view(np.uint8).reshape(-1, 4)[:, :3].astype(np.int32)
    nearest = (_SQUARES - 2 * channels @ _CHANNELS.T).argmin(axis=1).astype(np.uint8)
    pixels: Pixels = nearest[np.searchsorted(distinct, packed)]
    pixels.flags.writeable = False
    return pixels
