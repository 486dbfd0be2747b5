"""A digest of the slash commands as they were last sent to Discord."""

from sqlalchemy import select

from bot.storage.database import Transaction
from bot.storage.schema import synced_commands


def synced_digest(tx: Transaction, application_id: int) -> str | None:
    found = select(synced_commands.c.digest)
    found = found.where(synced_commands.c.application_id == application_id)
    return tx.connection.scalars(found).first()


def record_sync(tx: Transaction, application_id: int, digest: str) -> None:
    tx.put(synced_commands, application_id=application_id, digest=digest)
