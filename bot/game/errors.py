from typing import Self

from bot.words import Text, _


class RuleError(ValueError):
    """Something that the rules or the notation do not allow. `str()` gives the English.

    `message` is all that the player is told: the `cause` and, in a text, its `line`.
    """

    def __init__(self, message: Text, line: int | None = None) -> None:
        self.cause = message
        self.line = line
        self.message: Text = (
            message if line is None else _("Line {line}: {cause}", line=line, cause=message)
        )
        super().__init__(str(self.message))

    def on_line(self, line: int) -> Self:
        return type(self)(self.cause, line)


def excerpt(text: str) -> str:
    """Someone's own words, short enough to repeat in a message."""
    text = " ".join("".join(c if c.isprintable() else " " for c in text).split())
    return text if len(text) <= 30 else text[:29] + "…"
