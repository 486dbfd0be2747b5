"""`battleship status`."""

import json
from datetime import UTC, datetime
from typing import Annotated

import typer

from bot.cli.configuration import fail_naming_sources, read_settings


def status(
    as_json: Annotated[bool, typer.Option("--json", help="Print the same as JSON.")] = False,
) -> None:
    """Show how much the bot is used. It holds no ids or names, and is safe while the bot runs."""
    from bot.errors import StorageError
    from bot.storage.engine.urls import database_url
    from bot.storage.upkeep.usage import usage_of

    try:
        usage = usage_of(database_url(read_settings().database_url), datetime.now(UTC))
    except StorageError as error:
        fail_naming_sources(error)
    if as_json:
        typer.echo(json.dumps(usage, indent=2))
        return
    matches, tournaments = usage["matches"], usage["tournaments"]
    lines = {
        "Servers": f"{usage['servers']:,}",
        "Members": f"{usage['members']:,}",
        "Matches": "{running:,} running, {challenges:,} waiting to be accepted, {finished:,} "
        "finished".format_map(matches),
        "Tournaments": "{running:,} open or running, {finished:,} finished, {weekly:,} "
        "weekly".format_map(tournaments),
        "Owed posts": f"{usage['owed_posts']:,}",
        "Database": f"{usage['database_bytes'] / 10**6:,.1f} MB",
    }
    for label, figures in lines.items():
        typer.echo(f"{label:13}{figures}")
    typer.echo("\nMatches finished, by UTC day")
    for day, count in usage["finished_by_day"].items():
        typer.echo(f"{day:13}{count:,}")
