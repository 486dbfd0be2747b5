"""A paragraph of any length, in a number of lines that never changes."""

from functools import partial

from bot.render.lettering import text_width
from bot.words import Language, Local, Text

# Discord would trim an empty line.
_UNUSED_LINE = "\N{ZERO WIDTH SPACE}"
# A line of a phone 360 px wide, measured in the pictures' font, which is wider than Discord's.
_TEXT_SIZE, _LINE_WIDTH = 28, 480


def fixed_lines(words: Text, count: int) -> list[Text]:
    """Broken before a phone would wrap them, and padded to `count`."""

    def line(number: int, language: Language) -> str:
        lines = _broken(language.say(words), count)
        return lines[number] if number < len(lines) else _UNUSED_LINE

    return [Local(partial(line, number)) for number in range(count)]


def _broken(paragraph: str, count: int) -> list[str]:
    """The last line takes all that is left, so no word is lost."""
    lines: list[str] = []
    for word in filter(None, paragraph.split(" ")):
        fits = lines and text_width(f"{lines[-1]} {word}", _TEXT_SIZE) <= _LINE_WIDTH
        if fits or len(lines) == count:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines
