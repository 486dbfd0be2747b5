"""A picture put together from prepared pieces, as palette indices."""

import struct
from functools import cache, lru_cache
from io import BytesIO
from typing import NamedTuple

import numpy as np
from isal import isal_zlib
from PIL import Image

from bot.render.lettering import Align, left_edge, set_text
from bot.render.palette import NIGHT, PALETTE, Colour, Pixels, index_of, indexed


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.left + self.width

    @property
    def bottom(self) -> int:
        return self.top + self.height


class Canvas:
    def __init__(self, width: int, height: int, ground: Colour = NIGHT) -> None:
        # Laid out as a PNG's rows, which saves a copy. A leading 0 means "no filter".
        self._rows = np.full((height, width + 1), index_of(ground), dtype=np.uint8)
        self._rows[:, 0] = 0
        self.pixels: Pixels = self._rows[:, 1:]

    def fill(self, box: Box, colour: Colour) -> None:
        self.pixels[box.top : box.bottom, box.left : box.right] = index_of(colour)

    def frame(self, box: Box, width: int, colour: Colour) -> None:
        """Drawn around the outside of the box."""
        inside = self.pixels[box.top : box.bottom, box.left : box.right].copy()
        left, top = box.left - width, box.top - width
        self.fill(Box(left, top, box.width + 2 * width, box.height + 2 * width), colour)
        self.paste(box.left, box.top, inside)

    def paste(self, x: int, y: int, piece: Pixels) -> None:
        height, width = piece.shape
        self.pixels[y : y + height, x : x + width] = piece

    def write(
        self,
        x: float,
        y: float,
        text: str,
        size: int,
        colour: Colour,
        align: Align = "left",
        ground: Colour = NIGHT,
    ) -> None:
        """Text that runs off the canvas, as a long translation may, is cut at the edge."""
        label, top = _label(text, size, colour, ground)
        left, width = left_edge(x, label.shape[1], align), self.pixels.shape[1]
        if left < 0 or left + label.shape[1] > width:
            label = label[:, max(-left, 0) : width - left]
        self.paste(max(left, 0), round(y) + top, label)

    def image(self) -> Image.Image:
        image = Image.fromarray(self.pixels)
        image.putpalette(PALETTE)
        return image

    def png(self) -> bytes:
        """Written here because ISA-L deflates about five times as fast as Pillow's fastest save."""
        height, width = self.pixels.shape
        chunks = (
            b"IHDR" + struct.pack(">II5B", width, height, 8, 3, 0, 0, 0),  # 8-bit, with a palette.
            b"PLTE" + PALETTE,
            b"IDAT" + isal_zlib.compress(self._rows.data, 1),
            b"IEND",
        )
        return b"\x89PNG\r\n\x1a\n" + b"".join(
            struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", isal_zlib.crc32(chunk))
            for chunk in chunks
        )


def png(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "PNG", compress_level=3)
    return file.getvalue()


@lru_cache(maxsize=1024)
def _label(text: str, size: int, colour: Colour, ground: Colour) -> tuple[Pixels, int]:
    mask, top = set_text(text, size)
    shaded = mask.tobytes().translate(_shades(colour, ground))
    return np.frombuffer(shaded, np.uint8).reshape(mask.shape), top


@cache
def _shades(colour: Colour, ground: Colour) -> bytes:
    """The palette entry for each level of a mask."""
    ramp = Image.new("RGB", (256, 1), ground)
    ramp.paste(colour, mask=Image.frombytes("L", ramp.size, bytes(range(256))))
    return indexed(ramp).tobytes()
