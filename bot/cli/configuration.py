"""Reading the settings for a command, and asking for a missing token."""

import os
import re
import sys
from typing import TYPE_CHECKING, NoReturn

import typer

from bot.cli.failure import fail

if TYPE_CHECKING:
    from bot.settings import Settings

_TOKEN_NAME = "DISCORD_TOKEN"
_HOW_TO_GET_A_TOKEN = """\
The bot needs a Discord token, and DISCORD_TOKEN is not set.

  1. Open https://discord.com/developers/applications and choose New Application.
  2. On its Bot page, choose Reset Token and copy the token.
"""
NO_TOKEN = f"{_HOW_TO_GET_A_TOKEN}  3. Set DISCORD_TOKEN to it, in the environment or in .env."
_DATABASE_IN_DOUBT = (
    "So it is not clear which database to open. Mend that, or set DATABASE_URL=battleship.db "
    "to use the default."
)


def read_settings() -> "Settings":
    from pydantic import ValidationError

    from bot.cli.setting_sources import near_misses, with_sources
    from bot.environment import SettingError
    from bot.settings import Settings

    try:
        misses = list(near_misses())
        for miss in misses:
            typer.echo(miss.message, err=True)
        if any(miss.meant == "DATABASE_URL" for miss in misses):
            fail(_DATABASE_IN_DOUBT)
        return Settings()
    except SettingError as error:
        fail_naming_sources(error)
    except ValidationError as error:
        problems = (
            "".join(f"{str(name).upper()}: " for name in problem["loc"][:1])
            + problem["msg"].removeprefix("Value error, ")
            for problem in error.errors()
        )
        fail("\n".join(map(with_sources, problems)))


def fail_naming_sources(error: object) -> NoReturn:
    """As `fail`, and says where each setting that the message names came from."""
    from bot.cli.setting_sources import with_sources

    fail(with_sources(str(error)))


def token_fault(token: str) -> str | None:
    if token.isascii() and token.isprintable():
        return None
    return "DISCORD_TOKEN holds characters that no token has. Copy it again."


def ask_for_token() -> str:
    """At a terminal, ask and save it to .env. Anywhere else, explain and fail."""
    if not (sys.stdin and sys.stdin.isatty()):
        fail(NO_TOKEN)
    typer.echo(f"{_HOW_TO_GET_A_TOKEN}  3. Paste it here. It stays hidden, and is saved to .env.\n")
    while True:
        token: str = typer.prompt("Token", hide_input=True).strip().strip("\"'")
        if re.fullmatch(r"[\w.-]+", token, re.ASCII):
            break
        typer.echo("A token has only letters, digits, dots, hyphens and underscores. Try again.")
    try:
        _save_token(token)
    except OSError as error:
        typer.echo(f"Cannot save .env ({error.strerror}), so you will be asked again next time.")
    return token


def _save_token(token: str) -> None:
    from dotenv import dotenv_values, set_key, unset_key

    from bot.environment import ENV_FILE, env_file_text

    # python-dotenv keeps a file's permissions and must be told its encoding. So it edits a copy
    # that is UTF-8, private before the token is in it, and in place only once it is whole.
    draft = ENV_FILE.with_name(f".env.{os.getpid()}")
    draft.touch(mode=0o600, exist_ok=False)
    try:
        draft.write_text(env_file_text(), encoding="utf-8")
        for name in dotenv_values(draft):
            # The settings ignore case, so another spelling further down would win.
            if name != _TOKEN_NAME and name.upper() == _TOKEN_NAME:
                unset_key(draft, name)
        # Unquoted, because `docker run --env-file` would take the quotes for part of it.
        set_key(draft, _TOKEN_NAME, token, quote_mode="never")
        draft.replace(ENV_FILE)
    finally:
        draft.unlink(missing_ok=True)
