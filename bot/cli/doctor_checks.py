"""What `battleship doctor` checks."""

import asyncio
import os
import shlex
import shutil
from collections.abc import Generator, Iterator
from datetime import UTC, datetime
from pathlib import Path

from bot.chat.checkup import Finding, Unanswered, examine, fetch_application
from bot.cli.configuration import NO_TOKEN, token_fault
from bot.cli.setting_sources import source_of, with_sources
from bot.environment import ENV_FILE, SettingError
from bot.errors import StorageError
from bot.proxy import proxy_for
from bot.settings import Settings
from bot.storage.engine.database import Transaction
from bot.storage.engine.inspection import (
    NoDatabase,
    check_integrity,
    postgres_write_fault,
    snapshot,
)
from bot.storage.engine.upgrade import is_current
from bot.storage.engine.urls import database_url, file_of, is_sqlite, shown
from bot.storage.upkeep import registration
from bot.storage.upkeep.health import send_faults

_LEAST_FREE_MB = 50


def diagnose(settings: Settings) -> Iterator[Finding]:
    yield from _privacy(ENV_FILE.absolute(), "your settings")
    known_applications = yield from _database(settings)
    yield from _discord(settings, known_applications)


def _database(settings: Settings) -> Generator[Finding, None, list[int]]:
    """Returns the applications that it has been used with."""
    try:
        url = database_url(settings.database_url)
        if fault := _file_fault(file_of(url)) if is_sqlite(url) else postgres_write_fault(url):
            yield _fault(fault)
            return []
        with snapshot(url) as connection:
            check_integrity(url, connection)
            is_up_to_date = is_current(connection)
            known = registration.application_ids(Transaction(connection, datetime.now(UTC)))
            shards = settings.shard_count, settings.shard_ids or range(settings.shard_count)
            reported = send_faults(connection, *shards) if is_up_to_date else []
    except NoDatabase as error:
        yield Finding("note", f"{error} The first start sets it up. {source_of('DATABASE_URL')}")
        return []
    except StorageError as error:
        yield _fault(str(error))
        return []
    state = "passes its integrity check" if is_sqlite(url) else "answers, and can be written to"
    yield Finding("ok", f"The database at {shown(url)} {state}.")
    if not is_up_to_date:
        yield Finding("note", "The next start upgrades the database, so back it up first.")
    # Only the bot goes to the gateway. It may have been killed since, so this is no sure fault.
    for fault in reported:
        yield Finding("note", f"The bot last reported that it cannot send. {fault}")
    if is_sqlite(url):
        yield from _privacy(file_of(url), "the hidden fleets")
    return known


def _file_fault(file: Path) -> str | None:
    folder = file.parent
    if not os.access(folder, os.F_OK):
        return f"The folder {folder} (DATABASE_URL) is missing or closed to this user. Create it."
    for path in (folder, file):
        if os.access(path, os.F_OK) and not os.access(path, os.R_OK | os.W_OK):
            return (
                f"This user cannot write to {path} (DATABASE_URL). Make the bot's user its owner."
            )
    if (free := shutil.disk_usage(folder).free // 10**6) < _LEAST_FREE_MB:
        return f"The database's disk has {free} MB free. Make room in {folder}."
    return None


def _privacy(file: Path, contents: str) -> Iterator[Finding]:
    if os.name == "posix" and file.is_file() and file.stat().st_mode & 0o004:
        mend = f"chmod 600 {shlex.quote(str(file))}"
        yield Finding("note", f"Every user of this machine can read {contents}. Run: {mend}")


def _discord(settings: Settings, known: list[int]) -> Iterator[Finding]:
    if settings.discord_token is None:
        yield Finding("fault", NO_TOKEN)
        return
    token = settings.discord_token.get_secret_value()
    if fault := token_fault(token):
        yield _fault(fault)
        return
    try:
        application = asyncio.run(
            fetch_application(token, settings.discord_api_url, proxy_for(settings))
        )
    except (Unanswered, SettingError) as error:
        yield _fault(str(error))
        return
    ours = int(application["id"])
    accepted = f"Discord accepts the token of {application['name']}, application {ours}."
    yield Finding("ok", f"{accepted} {source_of('DISCORD_TOKEN')}")
    if known and ours not in known:
        yield _other_application(ours, known, is_confirmed=settings.discord_application_id == ours)
    yield from examine(application, settings.shard_count)


def _other_application(ours: int, known: list[int], *, is_confirmed: bool) -> Finding:
    whose = f"The database belongs to application {' or '.join(map(str, known))}"
    cost = "In each server that it has not joined, matches end and the data is later erased."
    if is_confirmed:
        return Finding("note", f"{whose}, and the next start moves it to this one. {cost}")
    return Finding(
        "fault",
        f"{whose}, so the bot will not start. Put that application's token back, or set "
        f"DISCORD_APPLICATION_ID={ours} to move the database to this one. {cost}",
    )


def _fault(text: str) -> Finding:
    return Finding("fault", with_sources(text))
