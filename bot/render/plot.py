"""Axes and lines, with lettering large enough for a phone."""

from collections.abc import Mapping, Sequence
from itertools import count, pairwise
from math import ceil, dist, floor

from PIL import Image, ImageDraw

from bot.render import palette as ink
from bot.render.canvas import Box, Canvas
from bot.render.lettering import Align, size_to_fit, text_width, write
from bot.render.palette import Colour
from bot.render.pen import Pen, Point
from bot.render.sheets import BANNER, WIDTH, draw_banner

_TEXT_SIZE = 22
_HEIGHT = 500


class Plot:
    """Each axis maps values to labels, and runs from the least of them to the greatest."""

    def __init__(
        self, title: str, note: str, area: Box, across: Mapping[float, str], up: Mapping[float, str]
    ) -> None:
        canvas = Canvas(WIDTH, _HEIGHT)
        draw_banner(canvas, BANNER, title, note)
        self._image = canvas.image().convert("RGB")
        self.pen = Pen(self._image.size, zoom=3)
        self._area = area
        self._least, self._greatest = (min(across), min(up)), (max(across), max(up))
        draw = ImageDraw.Draw(self._image)
        for value, label in across.items():
            x, _ = self.at(value, min(up))
            draw.line((x, area.top, x, area.bottom + 6), ink.PANEL, 2)
            x = min(x, WIDTH - 8 - text_width(label, _TEXT_SIZE) / 2)
            write(self._image, x, area.bottom + 24, label, _TEXT_SIZE, ink.PALE, "centre")
        for value, label in up.items():
            _, y = self.at(min(across), value)
            draw.line((area.left, y, area.right, y), ink.PANEL if value > min(up) else ink.SLATE, 2)
            write(self._image, area.left - 12, y, label, _TEXT_SIZE, ink.PALE, "right")

    def at(self, x: float, y: float) -> Point:
        """The pixel for a pair of values."""
        (left, bottom), (right, top), area = self._least, self._greatest, self._area
        return (
            area.left + area.width * (x - left) / (right - left),
            area.bottom - area.height * (y - bottom) / (top - bottom),
        )

    def write(
        self, x: float, y: float, text: str, colour: Colour, room: int, align: Align = "left"
    ) -> None:
        """In smaller letters if the text is wider than `room`."""
        write(self._image, x, y, text, size_to_fit(text, _TEXT_SIZE, room), colour, align)

    def stroke(self, pixels: Sequence[Point], colour: Colour, width: float, dash: int = 0) -> None:
        """A line through pixels, broken every `dash` of them if that is given."""
        if not dash:
            self.pen.line(pixels, colour, width)
            return
        travelled = 0.0
        for start, end in pairwise(pixels):
            length = dist(start, end)
            for step in range(steps := ceil(length)):
                if (travelled + length * step / steps) % (dash + 2.4 * width) < dash:
                    x, y = (a + (b - a) * step / steps for a, b in zip(start, end, strict=True))
                    self.pen.disc(x, y, width / 2, colour)
            travelled += length

    def shade_under(self, pixels: Sequence[Point], colour: Colour) -> None:
        corners = [(pixels[-1][0], self._area.bottom), (pixels[0][0], self._area.bottom)]
        ImageDraw.Draw(self._image, "RGBA").polygon([*pixels, *corners], (*colour, 40))

    def finish(self) -> Image.Image:
        lines = self.pen.finish()
        self._image.paste(lines, mask=lines)
        return self._image


def round_axis(low: float, high: float, most_steps: int) -> dict[float, str]:
    """Whole, round numbers that enclose the range."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if ceil(high / step) - floor(low / step) <= most_steps)
    first = floor(low / step)
    last = max(ceil(high / step), first + 1)
    return {tick * step: str(tick * step) for tick in range(first, last + 1)}
