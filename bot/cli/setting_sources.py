"""Where each setting came from, and what looks like a setting but is not read. Shows no value."""

import io
import os
import re
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path

from dotenv.parser import parse_stream

from bot.settings import ENV_FILE, Settings, env_file_text, env_values
from bot.text_files import NotPlainText, decode_text

_NAMES = [name.upper() for name in Settings.model_fields]
# What other bots and hosts call them.
_OTHER_NAMES = {
    "TOKEN": "DISCORD_TOKEN",
    "BOT_TOKEN": "DISCORD_TOKEN",
    "DISCORD_BOT_TOKEN": "DISCORD_TOKEN",
    "DATABASE": "DATABASE_URL",
    "DB_URL": "DATABASE_URL",
    "POSTGRES_URL": "DATABASE_URL",
}
_OTHER_FILES = (".env.txt", "env", "env.txt", ".env.local", ".env.example", ".env.example.txt")


def with_sources(message: str) -> str:
    """The message, and then the source of each setting that it names."""
    named = [name for name in _NAMES if name in message]
    if not named:
        return message
    sentence = message if message.endswith((".", "?")) else f"{message}."
    return " ".join([sentence, *map(source_of, named)])


def source_of(name: str) -> str:
    in_file = env_values(env_file_text()).get(name.lower())
    if value := _environment().get(name):
        if in_file and in_file != value:
            return (
                f"{name} comes from the environment, which outranks the different value in "
                f"{ENV_FILE.absolute()}: unset it to use that one."
            )
        return f"{name} comes from the environment."
    if in_file:
        return f"{name} comes from {ENV_FILE.absolute()}."
    return f"{name} is set neither in the environment nor in {ENV_FILE.absolute()}."


def near_misses() -> list[str]:
    """Attempts at a setting that is not set."""
    text, environment = env_file_text(), _environment()
    in_file = [name.upper() for name in env_values(text)]
    unset = [name for name in _NAMES if name not in environment and name not in in_file]
    found = [
        f"{place} has {name}, which is not read. Did you mean {meant}?"
        for place, names in ((ENV_FILE, in_file), ("The environment", environment))
        for name in names
        if (meant := _meant_by(name)) in unset
    ]
    found += [
        f"Line {line.original.line + _blank_lines_before(line.original.string)} of {ENV_FILE} "
        "is not read. Write it as NAME=value."
        for line in parse_stream(io.StringIO(text))
        if line.error or (line.key and line.value is None)
    ]
    for file in _OTHER_FILES:
        with suppress(OSError, NotPlainText):
            values = env_values(decode_text(Path(file).read_bytes()))
            if stranded := [name for name in unset if name.lower() in values]:
                found.append(f"{file} sets {stranded[0]}, but only a file named .env is read.")
    return found


def _environment() -> dict[str, str]:
    return {name.upper(): value for name, value in os.environ.items() if value}


def _meant_by(name: str) -> str | None:
    if name in _NAMES:
        return None
    slips = get_close_matches(name, _NAMES, n=1, cutoff=0.87)
    return _OTHER_NAMES.get(name, slips[0] if slips else None)


def _blank_lines_before(statement: str) -> int:
    return re.split(r"\S", statement)[0].count("\n")
