"""Noting what Discord has been told of a tournament. A player's clock starts only here."""

from datetime import timedelta

from bot.game.matches import clocks
from bot.game.matches.stages import Stage
from bot.game.posts import Key, Kind
from bot.game.tournaments.tournament import Close, Tournament
from bot.service.matches.access import save_change
from bot.service.posts import owe
from bot.service.tournaments import listings, notices
from bot.service.tournaments.results import close
from bot.service.transactions import writes
from bot.storage import posts, tournaments
from bot.storage.engine.database import Transaction
from bot.storage.matches import matches

# A board whose deadline is early by less than this is not worth an edit.
_WORTH_REDRAWING = timedelta(seconds=15)
_RETRY_PASSING, _RETRY_REFUSED = timedelta(seconds=5), timedelta(seconds=30)


def placing_time(tournament: Tournament) -> timedelta:
    return clocks.ALLOWANCES[tournament.terms.pace].placing


@writes
def owe_message(tx: Transaction, tournament: Tournament) -> None:
    owe(tx, notices.key_of(tournament, Kind.TOURNAMENT))


@writes
def note_shown(tx: Transaction, shown: Tournament, message_id: int | None) -> int | None:
    """Returns the message that a new one replaces."""
    posts.drop(tx, notices.key_of(shown, Kind.TOURNAMENT))
    tournament = tournaments.load(tx, shown.id)
    if tournament is None or (message_id or 0) < (tournament.message_id or 0):
        return None
    noted = {"message_id": message_id, "shown_version": shown.version, "blocked_since": None}
    tournaments.note(tx, shown.id, due_at=tx.now, **noted)
    listings.review(tx, tournament)
    return None if message_id == tournament.message_id else tournament.message_id


@writes
def note_told(tx: Transaction, tournament: Tournament, key: Key) -> None:
    if posts.drop(tx, key):
        tournaments.note(tx, tournament.id, blocked_since=None)


@writes
def note_opened(tx: Transaction, tournament: Tournament, match_id: int) -> None:
    """The players have been called, so their time to place starts now."""
    if not posts.drop(tx, notices.key_of(tournament, Kind.CALL, match_id)):
        return
    tournaments.note_change(tx, tournament.id, blocked_since=None)
    match = matches.load(tx, match_id)
    if match and match.clock and match.stage is Stage.PLACING:
        wound = clocks.start(match, tx.now)
        is_far_out = tx.now - match.clock.started_at > _WORTH_REDRAWING
        (save_change if is_far_out else matches.save)(tx, wound)


@writes
def note_end_told(tx: Transaction, tournament: Tournament, key: Key, *, needs_dms: bool) -> None:
    if posts.drop(tx, key) and needs_dms:
        notices.owe_end_by_dm(tx, tournament)


@writes
def put_off(tx: Transaction, tournament_id: int) -> None:
    tournaments.note(tx, tournament_id, due_at=tx.now + _RETRY_PASSING)


@writes
def note_refused(tx: Transaction, tournament_id: int, *, is_for_good: bool) -> bool:
    """A missing permission may come back within the placing time. Returns whether it has ended."""
    tournament = tournaments.load(tx, tournament_id)
    if tournament is None or tournament.close:
        return True
    since = tournament.blocked_since or tx.now
    if is_for_good or tx.now - since >= placing_time(tournament):
        close(tx, tournament, Close.CHANNEL_LOST)
        return True
    tournaments.note(tx, tournament_id, blocked_since=since, due_at=tx.now + _RETRY_REFUSED)
    return False
