"""`battleship health`. A container runs it often, so it loads neither Discord nor the solver."""

from datetime import UTC, datetime

import typer

from bot.cli.configuration import fail_naming_sources, read_settings
from bot.cli.failure import fail


def health() -> None:
    """Exit with 0 while this host's shards are connected, sweeping and able to send, or else 1."""
    from bot.errors import StorageError
    from bot.storage.engine.urls import database_url
    from bot.storage.upkeep.health import shard_faults

    settings = read_settings()
    shard_ids = settings.shard_ids or range(settings.shard_count)
    try:
        url = database_url(settings.database_url)
        faults = shard_faults(url, settings.shard_count, shard_ids, datetime.now(UTC))
    except StorageError as error:
        fail_naming_sources(error)
    if faults:
        fail("\n".join(faults))
    typer.echo("Connected and sweeping.")
