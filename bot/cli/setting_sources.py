"""Where each setting came from, and what looks like a setting but is not read. Shows no value."""

import re
from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from bot.environment import ENV_FILE, Written, assignments, env_file_text, unread_lines
from bot.settings import Settings
from bot.text_files import NotPlainText, decode_text

_NAMES = [name.upper() for name in Settings.model_fields]
# What other bots and hosts call them.
_OTHER_NAMES = {
    "TOKEN": "DISCORD_TOKEN",
    "BOT_TOKEN": "DISCORD_TOKEN",
    "DISCORD_BOT_TOKEN": "DISCORD_TOKEN",
    "ALLOWED_GUILDS": "ALLOWED_GUILD_IDS",
    "DATABASE": "DATABASE_URL",
    "DB_URL": "DATABASE_URL",
    "POSTGRES_URL": "DATABASE_URL",
}
_OTHER_FILES = (".env.txt", "env", "env.txt", ".env.local", ".env.example", ".env.example.txt")
_LIKE_A_DATABASE = re.compile(r"database|postgres|sqlite|\.db", re.IGNORECASE)


class NearMiss(NamedTuple):
    message: str
    meant: str | None
    """The setting that is left unset by it, if that can be told."""


def with_sources(message: str) -> str:
    """The message, and then the source of each setting that it names."""
    named = [name for name in _NAMES if name in message]
    if not named:
        return message
    sentence = message if message.endswith((".", "?")) else f"{message}."
    return " ".join([sentence, *map(source_of, named)])


def source_of(name: str) -> str:
    written, env_file = Written.now(), ENV_FILE.absolute()
    used = next(iter(written.names_for(name)), None)
    if used is None:
        return f"{name} is set neither in the environment nor in {env_file}."
    comes = f"{name} comes from" if used == name else f"{name} comes from {used}, in"
    if used not in written.environment:
        return f"{comes} {env_file}."
    outranked = written.env_file.get(name) or written.env_file.get(f"{name}_FILE")
    if outranked and written.environment[used].strip() not in outranked:
        return (
            f"{comes} the environment, which outranks the different value in {env_file}: "
            "unset it to use that one."
        )
    return f"{comes} the environment."


def near_misses() -> Iterator[NearMiss]:
    """Attempts at a setting that is not set."""
    written = Written.now()
    # HTTP_PROXY and its like are other programs' business.
    unset = [name for name in _NAMES if not (written.names_for(name) or "PROXY" in name)]
    for place, names in zip(("The environment", ENV_FILE), written, strict=True):
        for name in names:
            if (meant := _meant_by(name)) in unset:
                ending = "_FILE" if name.endswith("_FILE") else ""
                asked = f"{place} has {name}, which is not read. Did you mean {meant}{ending}?"
                yield NearMiss(asked, meant)
    for number, line in unread_lines(env_file_text()).items():
        is_database = "DATABASE_URL" in unset and _LIKE_A_DATABASE.search(line)
        advice = f"Line {number} of {ENV_FILE} is not read. Write it as NAME=value."
        yield NearMiss(advice, "DATABASE_URL" if is_database else None)
    for file in _OTHER_FILES:
        with suppress(OSError, NotPlainText):
            for name in assignments(decode_text(Path(file).read_bytes())):
                if (meant := name.removesuffix("_FILE")) in unset:
                    stranded = f"{file} sets {name}, but only a file named .env is read."
                    yield NearMiss(stranded, meant)


def _meant_by(name: str) -> str | None:
    stem = name.removesuffix("_FILE")
    spellings = [*_NAMES, *(f"{each}_FILE" for each in _NAMES)]
    slips = get_close_matches(name, spellings, n=1, cutoff=0.85)
    return _OTHER_NAMES.get(stem, slips[0].removesuffix("_FILE") if slips else None)
