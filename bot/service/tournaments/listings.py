"""A timed tournament's entry among its server's scheduled events."""

from bot.game.posts import Key, Kind
from bot.game.tournaments.tournament import Tournament
from bot.service.posts import owe
from bot.service.tournaments import notices
from bot.service.transactions import reads, writes
from bot.storage import posts, tournaments
from bot.storage.engine.database import Transaction


def review(tx: Transaction, tournament: Tournament) -> None:
    """Whenever its message has been drawn, as the event says nothing that the message does not."""
    if tournament.event_id or (tournament.starts_at and not tournament.has_started):
        owe(tx, notices.key_of(tournament, Kind.EVENT))


@reads
def subject_of(tx: Transaction, key: Key) -> Tournament | None:
    return tournaments.load(tx, int(key.subject))


@writes
def note_listed(tx: Transaction, key: Key, listed: Tournament, event_id: int | None) -> None:
    """It stays owed if the tournament has changed meanwhile."""
    tournaments.note(tx, listed.id, event_id=event_id)
    posts.drop(tx, key)
    tournament = tournaments.load(tx, listed.id)
    if tournament and tournament.version != listed.version:
        review(tx, tournament)
