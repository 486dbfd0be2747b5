"""Alembic runs this for every command: on the bot's connection, or else on DATABASE_URL."""

import logging
from typing import Any, Literal

from alembic import context
from alembic.operations.ops import MigrationScript
from alembic.script import ScriptDirectory
from alembic.util import CommandError
from pydantic import ValidationError

from bot.environment import SettingError
from bot.errors import StorageError
from bot.settings import Settings
from bot.storage.engine.upgrade import migrating
from bot.storage.engine.urls import database_url
from bot.storage.schema import Moment, metadata


def render_item(kind: str, item: object, _context: object) -> str | Literal[False]:
    """A revision must outlive the bot's own types, so it never imports them."""
    return "sa.BigInteger()" if kind == "type" and isinstance(item, Moment) else False


def number_revision(_context: object, _parents: object, scripts: list[MigrationScript]) -> None:
    """0003 follows 0002, so that the folder lists them in order, unless --rev-id is given."""
    earlier = list(ScriptDirectory.from_config(context.config).walk_revisions())
    if not getattr(context.config.cmd_opts, "rev_id", None):
        scripts[0].rev_id = f"{len(earlier) + 1:04}"


def run_migrations(**target: Any) -> None:
    context.configure(
        **target,
        target_metadata=metadata,
        render_as_batch=True,
        transactional_ddl=True,
        render_item=render_item,
        process_revision_directives=number_revision,
    )
    with context.begin_transaction():
        context.run_migrations()


def run_from_the_command_line() -> None:
    logging.basicConfig(format="%(message)s")
    logging.getLogger("alembic.runtime.migration").setLevel(logging.INFO)
    try:
        url = database_url(Settings().database_url)
        if context.is_offline_mode():
            run_migrations(url=url, literal_binds=True)
        else:
            with migrating(url) as connection:
                run_migrations(connection=connection)
    except (SettingError, StorageError, ValidationError) as error:
        raise CommandError(str(error)) from error


if "connection" in context.config.attributes:
    run_migrations(connection=context.config.attributes["connection"])
else:
    run_from_the_command_line()
