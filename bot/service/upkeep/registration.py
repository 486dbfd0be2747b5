"""What the bot remembers of its registration with Discord."""

from bot.service.transactions import reads, writes
from bot.storage.engine.database import Transaction
from bot.storage.upkeep import registration


class OtherApplication(Exception):
    """The token is not of the application that the host expects. Worded for the host."""


@writes
def claim_database(tx: Transaction, application_id: int, confirmed_id: int | None) -> None:
    """Another application is in other servers, so all the stored ones would seem to have gone."""
    known = registration.application_ids(tx)
    if known and application_id not in known and application_id != confirmed_id:
        raise OtherApplication(
            f"DISCORD_TOKEN belongs to application {application_id}, but this database belongs "
            f"to application {' or '.join(map(str, known))}. Nothing was changed. Put the right "
            "token back, or give this one a DATABASE_URL of its own. To move the database to "
            f"this application, set DISCORD_APPLICATION_ID={application_id}: in each server "
            "that it has not joined, matches end at once and the data is erased after 30 days."
        )
    registration.adopt_application(tx, application_id)


synced_digest = reads(registration.synced_digest)
record_sync = writes(registration.record_sync)
