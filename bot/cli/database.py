"""`battleship db`."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.configuration import fail_naming_sources, read_settings

database = typer.Typer(no_args_is_help=True, help="Upgrade, back up, restore or copy the database.")


@database.command()
def upgrade() -> None:
    """Create the database, or bring it up to date. The bot does this too when it starts."""
    from bot.errors import StorageError
    from bot.storage.engine import upgrade as migrations
    from bot.storage.engine.urls import database_url

    try:
        migrations.upgrade(database_url(read_settings().database_url))
    except StorageError as error:
        fail_naming_sources(error)
    typer.echo("The database is up to date.")


@database.command()
def backup(file: Annotated[Path, typer.Argument(help="A new file to write.")]) -> None:
    """Copy the database to FILE. Safe while the bot runs."""
    from bot.errors import StorageError
    from bot.storage.engine.backup import back_up
    from bot.storage.engine.urls import database_url

    try:
        is_converted = back_up(database_url(read_settings().database_url), file)
    except StorageError as error:
        fail_naming_sources(error)
    typer.echo(f"Backed up to {file}.")
    if is_converted:
        typer.echo(
            "It is a SQLite file, because pg_dump is not safe through a pooler. "
            "`battleship db restore` takes it all the same."
        )


@database.command()
def restore(file: Annotated[Path, typer.Argument(help="What `db backup` wrote.")]) -> None:
    """Check FILE and put it in the database's place, keeping the old one. Stop the bot first."""
    from bot.errors import StorageError
    from bot.storage.engine import restore as restoring
    from bot.storage.engine.urls import database_url

    try:
        url = database_url(read_settings().database_url)
        kept = restoring.restore(url, file, datetime.now(UTC))
    except StorageError as error:
        fail_naming_sources(error)
    typer.echo(f"Restored {file}.")
    if kept:
        typer.echo(f"What it replaced is in {kept}. To undo this, restore that.")


@database.command()
def copy(
    url: Annotated[str, typer.Argument(help="An empty database, written like DATABASE_URL.")],
) -> None:
    """Copy everything to another database, SQLite or PostgreSQL, and verify it."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress, TaskID

    from bot.errors import StorageError
    from bot.storage.engine.transfer import TARGET, copy_database
    from bot.storage.engine.urls import database_url, shown

    bars = Progress(
        *Progress.get_default_columns(), MofNCompleteColumn(), console=Console(stderr=True)
    )
    stages: dict[str, TaskID] = {}

    def show(stage: str, done: int, total: int) -> None:
        if stage not in stages:
            bars.start()
            stages[stage] = bars.add_task(stage, total=total)
        bars.update(stages[stage], completed=done)

    try:
        source = database_url(read_settings().database_url)
        target = database_url(url, TARGET.replace("the", "The", 1))
        try:
            rows = copy_database(source, target, show)
        finally:
            if stages:
                bars.stop()
    except StorageError as error:
        fail_naming_sources(error)
    typer.echo(f"Copied {rows:,} rows to {shown(target)}, and verified them.")
    typer.echo("To move there, set DATABASE_URL to it. Anything played from now on is not in it.")
