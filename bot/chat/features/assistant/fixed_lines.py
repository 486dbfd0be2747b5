"""The words of a panel, in a number of lines that never changes."""

from collections.abc import Sequence
from functools import partial

from bot.chat.ui.wording import UNUSED_LINE
from bot.render.lettering import text_width
from bot.words import Language, Local, Text, joined

# A line of a phone 360 px wide, measured in the pictures' font, which is wider than Discord's.
_TEXT_SIZE, _LINE_WIDTH = 28, 480
# Enough for the longest shot and the longest reason, in any language.
_NOTE_LINES = 5


def panel_lines(sentences: Sequence[Text], question: Text = "") -> list[Text]:
    """Of one height, or the buttons would move and a second tap could find an answer.

    tests/browser/test_steady_assistant.py measures that.
    """
    return [*_fixed_lines(joined(" ", sentences), _NOTE_LINES), *_fixed_lines(question, 1)]


def _fixed_lines(words: Text, count: int) -> list[Text]:
    """Broken before a phone would wrap them, and padded to `count`."""

    def line(number: int, language: Language) -> str:
        lines = _broken(language.say(words), count)
        return lines[number] if number < len(lines) else UNUSED_LINE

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
