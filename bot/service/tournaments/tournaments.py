"""Finding a tournament, and what its organisers can do with it as a whole."""

from dataclasses import replace

from bot.game.matches.stages import Ending
from bot.game.tournaments.pairing import FEWEST_PLAYERS
from bot.game.tournaments.tournament import Close, Tournament
from bot.service.errors import Refusal
from bot.service.matches.endings import finish_if_unfinished
from bot.service.matches.views import MatchView
from bot.service.records import ratings
from bot.service.tournaments import notices
from bot.service.tournaments.notices import Topic
from bot.service.tournaments.results import close
from bot.service.transactions import reads, writes
from bot.storage import series, tournaments
from bot.storage.engine.database import Transaction
from bot.words import _, ngettext


@reads
def running_in(tx: Transaction, guild_id: int) -> Tournament | None:
    """The server's one tournament that is taking entries or under way."""
    return tournaments.running_in(tx, guild_id)


def require(tx: Transaction, tournament_id: int, guild_id: int) -> Tournament:
    tournament = tournaments.load(tx, tournament_id)
    if tournament is None or tournament.guild_id != guild_id:
        raise Refusal(_("That tournament no longer exists."))
    return tournament


def require_running(tx: Transaction, tournament_id: int, guild_id: int) -> Tournament:
    tournament = require(tx, tournament_id, guild_id)
    if tournament.close:
        raise Refusal(_("This tournament is over."))
    return tournament


def require_unstarted(tx: Transaction, tournament_id: int, guild_id: int) -> Tournament:
    tournament = require_running(tx, tournament_id, guild_id)
    if tournament.has_started:
        raise Refusal(_("This tournament has already started."))
    return tournament


find, find_running, load = reads(require), reads(require_running), reads(tournaments.load)
find_unstarted = reads(require_unstarted)
ask_for_redraw = writes(tournaments.note_change)


@writes
def start(tx: Transaction, tournament_id: int, guild_id: int) -> None:
    tournament = require_unstarted(tx, tournament_id, guild_id)
    if len(tournament.present) < FEWEST_PLAYERS:
        raise Refusal(
            ngettext(
                "A tournament needs at least {fewest} players, and {count} has joined.",
                "A tournament needs at least {fewest} players, and {count} have joined.",
                len(tournament.present),
                fewest=FEWEST_PLAYERS,
            )
        )
    begin(tx, tournament)


def begin(tx: Transaction, tournament: Tournament) -> None:
    """Seed the field by rating, and equals by who joined first."""
    field = tournament.present
    rated = ratings.current(tx, tournament.guild_id, [each.member.user_id for each in field])
    field.sort(key=lambda entrant: -rated[entrant.member.user_id])
    seeded = [replace(entrant, seed=seed) for seed, entrant in enumerate(field, start=1)]
    tournaments.save_entrants(tx, tournament, seeded)
    rounds = tournament.plan.rounds_with(len(field))
    tournaments.note_change(tx, tournament.id, seeds=len(field), rounds=rounds, remind_at=None)
    notices.drop_notices(tx, tournament, Topic.REMINDER)
    if tournament.is_weekly and tournament.series:
        series.save(tx, replace(tournament.series, misses=0))


@writes
def hold(tx: Transaction, tournament_id: int, guild_id: int, *, is_held: bool) -> Tournament:
    """The matches under way go on. Only the pairing of the next round waits."""
    tournament = require_running(tx, tournament_id, guild_id)
    if is_held and not tournament.can_be_held:
        raise Refusal(_("The last round has begun, so there is none left to hold."))
    if is_held != tournament.is_held:
        tournaments.note_change(tx, tournament.id, is_held=is_held)
        (notices.owe_notice if is_held else notices.drop_notices)(tx, tournament, Topic.HELD)
    return require(tx, tournament_id, guild_id)


@writes
def cancel(
    tx: Transaction, tournament_id: int, guild_id: int, organiser_id: int | None = None
) -> MatchView | None:
    """Returns the organiser's own match, which ends here so that it can name them."""
    tournament = require_running(tx, tournament_id, guild_id)
    close(tx, tournament, Close.CANCELLED)
    own = tournament.fixture_of(organiser_id) if organiser_id else None
    if own is None or own.match_id is None:
        return None
    return finish_if_unfinished(tx, own.match_id, Ending.STOPPED_BY_ADMIN, organiser_id)


@writes
def lose_channel(tx: Transaction, guild_id: int, channel_id: int | None) -> None:
    """With no channel, the bot has been removed from the server."""
    weekly = series.find(tx, guild_id)
    if weekly and channel_id in (None, weekly.channel_id, weekly.parent_id):
        series.drop(tx, guild_id)
        tournaments.leave_series(tx, guild_id)
    tournament = tournaments.running_in(tx, guild_id)
    if tournament and channel_id in (None, tournament.channel_id, tournament.parent_id):
        close(tx, tournament, Close.CHANNEL_LOST if channel_id else Close.BOT_REMOVED)
