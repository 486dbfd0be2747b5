"""Finding a tournament."""

from bot.service.transactions import Transaction, reads
from bot.storage import tournaments
from bot.storage.tournament_records import Tournament as Tournament


@reads
def running_in(tx: Transaction, guild_id: int) -> Tournament | None:
    """The server's one tournament that is taking entries or under way."""
    return tournaments.running_in(tx, guild_id)


@reads
def find(tx: Transaction, tournament_id: int) -> Tournament | None:
    return tournaments.load(tx, tournament_id)
