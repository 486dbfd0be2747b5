"""Settings as the host wrote them, in the environment and in .env. No message shows a value.

`docker run --env-file` and Windows' `set` pass on all that follows the `=`. So that a line means
the same by every route, values are kept as written and read in one place, `value_of`.
"""

import io
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from dotenv.parser import parse_stream

from bot.text_files import NotPlainText, decode_text

ENV_FILE = Path(".env")
_QUOTES = "\"'`“”„‘’"
_QUOTED = re.compile(rf"[{_QUOTES}](.*?)[{_QUOTES}]\s*(#.*)?")
_COMMENT = re.compile(r"(^|\s)#.*")
_REFERENCE = re.compile(r"\$\{(\w+)(?::?-([^${}]*))?\}")


class SettingError(ValueError):
    """A setting cannot be read, worded for the host."""


class Written(NamedTuple):
    """By names in upper case. A blank counts as not set."""

    environment: dict[str, str]
    env_file: dict[str, str]

    @classmethod
    def now(cls) -> "Written":
        return cls(_without_blanks(dict(os.environ)), assignments(env_file_text()))

    def names_for(self, name: str) -> list[str]:
        """Which of NAME and NAME_FILE are set, in the first place that has either."""
        found = ([each for each in (name, f"{name}_FILE") if each in place] for place in self)
        return next(filter(None, found), [])

    def setting(self, name: str) -> str | None:
        match self.names_for(name):
            case []:
                return None
            case [only]:
                value = self.value_of(only, (self.env_file | self.environment)[only])
                return value if only == name else self.value_of(only, _line_in(value, only))
        raise SettingError(f"{name} and {name}_FILE are both set. Remove one.")

    def value_of(self, name: str, text: str, within: tuple[str, ...] = ()) -> str:
        """Without its quotes and its comment, and with each `${NAME}` filled in."""
        value = _bare(text)
        if value.startswith(tuple(_QUOTES)):
            raise SettingError(f"{name} has quotes that do not enclose its whole value.")
        if "${" in _REFERENCE.sub("", value):
            raise SettingError(f"{name} holds a placeholder that nothing has filled in.")

        def filled(reference: re.Match[str]) -> str:
            other, default = reference[1].upper(), reference[2]
            if other not in within and (found := (self.env_file | self.environment).get(other)):
                return self.value_of(name, found, (*within, other))
            if default is None:
                raise SettingError(
                    f"{name} holds a placeholder that nothing has filled in: {reference[0]}."
                )
            return default

        return _REFERENCE.sub(filled, value)


def env_file_text() -> str:
    return _text_of(ENV_FILE, str(ENV_FILE.absolute())) if ENV_FILE.is_file() else ""


def assignments(text: str) -> dict[str, str]:
    """What an .env file sets."""
    statements = _statements(text)
    return _without_blanks({name: each.partition("=")[2] for _, name, each in statements if name})


def unread_lines(text: str) -> dict[int, str]:
    return {number: statement for number, name, statement in _statements(text) if not name}


def _statements(text: str) -> Iterator[tuple[int, str | None, str]]:
    """All but comments, each with its line's number and the name that it sets, if it sets one."""
    for key, value, (statement, line), is_error in parse_stream(io.StringIO(text)):
        if key or is_error:
            blank_lines = statement.removesuffix(statement.lstrip()).count("\n")
            is_read = value is not None and re.fullmatch(r"[\w.-]+", key or "")
            yield line + blank_lines, key if is_read else None, statement


def _without_blanks(values: dict[str, str]) -> dict[str, str]:
    return {name.upper(): text for name, text in values.items() if _bare(text)}


def _bare(text: str) -> str:
    quoted = _QUOTED.fullmatch(text.strip())
    return (quoted[1] if quoted else _COMMENT.sub("", text)).strip()


def _line_in(path: str, name: str) -> str:
    what = f"The file that {name} names"
    lines = list(filter(_bare, _text_of(Path(path), what).splitlines()))
    if len(lines) != 1:
        raise SettingError(f"{what} must have one line, and has {len(lines)}.")
    return lines[0].removeprefix(f"{name.removesuffix('_FILE')}=")


def _text_of(file: Path, what: str) -> str:
    try:
        return decode_text(file.read_bytes())
    except OSError as error:
        raise SettingError(f"{what} cannot be read: {error.strerror}.") from None
    except NotPlainText:
        raise SettingError(f"{what} is not plain text. Save it again as UTF-8.") from None
