"""What the bot remembers of its registration with Discord."""

from bot.service.transactions import Transaction, reads, writes
from bot.storage import commands


@reads
def synced_digest(tx: Transaction, application_id: int) -> str | None:
    return commands.synced_digest(tx, application_id)


@writes
def record_sync(tx: Transaction, application_id: int, digest: str) -> None:
    commands.record_sync(tx, application_id, digest)
