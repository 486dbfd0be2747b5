"""A weekly series: opening each night's sign-up with nobody there, and stopping."""

from dataclasses import replace
from datetime import timedelta

from bot.game.tournaments.series import Series
from bot.game.tournaments.tournament import Close, Tournament
from bot.service.errors import Channel, Refusal
from bot.service.matches.access import Place
from bot.service.matches.starting import require_allowed
from bot.service.tournaments import sign_ups
from bot.service.tournaments.results import close
from bot.service.transactions import reads, writes
from bot.storage import series, tournaments
from bot.storage.engine.database import Transaction
from bot.storage.servers import guilds
from bot.words import _

# While another tournament is in the way, a night waits for as long as people could still join.
_LOOK_AGAIN, _SHORTEST_SIGN_UP = timedelta(minutes=1), timedelta(minutes=15)

find = reads(series.find)


class AlreadyWeekly(Refusal):
    def __init__(self, existing: Series) -> None:
        super().__init__(
            _(
                "This server already has a weekly tournament, in {channel}. "
                "It must be stopped before another can repeat.",
                channel=Channel(existing.channel_id),
            )
        )


def follow(tx: Transaction, tournament: Tournament) -> None:
    """Make this tournament the pattern of the server's series."""
    if tournament.series and not tournament.is_weekly:
        raise AlreadyWeekly(tournament.series)
    if (weekly := tournament.as_series) is None:
        raise Refusal(_("A weekly tournament needs a time. Give one in “starts”."))
    misses = tournament.series.misses if tournament.series else 0
    series.save(tx, replace(weekly, misses=misses))
    tournaments.note(tx, tournament.id, is_weekly=True)


@writes
def stop(tx: Transaction, guild_id: int) -> None:
    """A night that is open already goes on, as a tournament like any other."""
    series.drop(tx, guild_id)
    tournaments.leave_series(tx, guild_id)


@writes
def open_night(tx: Transaction, guild_id: int) -> int | None:
    """Returns the id of the night's tournament, which is closed at once if it cannot be held."""
    weekly = series.find(tx, guild_id)
    if weekly is None:
        return None
    while weekly.start.at <= tx.now:  # The bot was away.
        weekly = weekly.a_week_on()
    if weekly.opens_at > tx.now:
        series.save(tx, weekly)
        return None
    clashes = tournaments.running_id(tx, guild_id) is not None
    if clashes and tx.now < weekly.start.at - _SHORTEST_SIGN_UP:
        series.put_off(tx, guild_id, tx.now + _LOOK_AGAIN)
        return None
    series.save(tx, weekly.a_week_on())
    place = Place(guild_id, weekly.channel_id, weekly.parent_id)
    night = sign_ups.add(tx, place, weekly.plan, weekly.start, is_weekly=True)
    try:
        require_allowed(place, guilds.load(tx, guild_id))
    except Refusal:
        series.drop(tx, guild_id)
        close(tx, night, Close.NOT_ALLOWED)
    else:
        if clashes:
            close(tx, night, Close.CLASHED)
    return night.id
