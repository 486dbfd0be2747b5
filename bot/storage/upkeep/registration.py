"""The Discord application that this database serves, and a digest of the commands sent to it."""

from sqlalchemy import delete, select

from bot.storage.engine.database import Transaction
from bot.storage.schema import synced_commands


def application_ids(tx: Transaction) -> list[int]:
    """Empty before the first login. An earlier version may have left several; else there is one."""
    column = synced_commands.c.application_id
    return list(tx.connection.scalars(select(column).order_by(column)))


def adopt_application(tx: Transaction, application_id: int) -> None:
    others = synced_commands.c.application_id != application_id
    tx.connection.execute(delete(synced_commands).where(others))
    if synced_digest(tx, application_id) is None:
        record_sync(tx, application_id, "")


def synced_digest(tx: Transaction, application_id: int) -> str | None:
    found = select(synced_commands.c.digest)
    found = found.where(synced_commands.c.application_id == application_id)
    return tx.connection.scalars(found).first()


def record_sync(tx: Transaction, application_id: int, digest: str) -> None:
    tx.put(synced_commands, application_id=application_id, digest=digest)
