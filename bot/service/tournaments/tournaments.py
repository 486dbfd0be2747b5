"""Finding a tournament, and what its organisers can do with it as a whole."""

import secrets
from dataclasses import replace
from datetime import datetime

from bot.game.matches.stages import Ending
from bot.game.matches.terms import Hints, Pace, Terms
from bot.game.posts import Kind
from bot.game.rules import RuleSet
from bot.game.tournaments.pairing import FEWEST_PLAYERS, Format, rounds_for
from bot.game.tournaments.tournament import Close, Tournament
from bot.service.errors import Channel, Refusal
from bot.service.matches.access import TIME_TO_SHOW, Place
from bot.service.matches.endings import finish_if_unfinished
from bot.service.matches.starting import require_allowed
from bot.service.matches.views import MatchView
from bot.service.posts import owe
from bot.service.records import ratings
from bot.service.tournaments import notices
from bot.service.tournaments.results import close
from bot.service.transactions import reads, writes
from bot.storage import tournaments
from bot.storage.engine.database import Transaction
from bot.storage.servers import guilds
from bot.words import Text, _, ngettext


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


find, find_running, load = reads(require), reads(require_running), reads(tournaments.load)
ask_for_redraw = writes(tournaments.note_change)


def in_the_way(running: Tournament) -> Text:
    return _(
        "This server already has a tournament, in {channel}. "
        "It must end, or be cancelled, before the next.",
        channel=Channel(running.channel_id),
    )


@writes
def create(
    tx: Transaction,
    place: Place,
    format: Format,
    rules: RuleSet | None,
    pace: Pace | None,
    starts_at: datetime | None,
) -> Tournament:
    """None takes the server's default, or for `starts_at`, waits for an organiser."""
    assert place.guild_id is not None
    if running := tournaments.running_in(tx, place.guild_id):
        raise Refusal(in_the_way(running))
    settings = guilds.enrol(tx, place.guild_id)
    require_allowed(place, settings)
    tournament = Tournament(
        id=1 + secrets.randbits(52),
        guild_id=place.guild_id,
        channel_id=place.channel_id,
        parent_id=place.parent_id,
        format=format,
        terms=Terms(rules or settings.defaults.rules, pace or settings.defaults.pace, Hints.NONE),
        created_at=tx.now,
        starts_at=starts_at,
    )
    tournaments.add(tx, tournament, due_at=tx.now + TIME_TO_SHOW)
    owe(tx, notices.key_of(tournament, Kind.TOURNAMENT))
    return tournament


@writes
def start(tx: Transaction, tournament_id: int, guild_id: int) -> None:
    tournament = require_running(tx, tournament_id, guild_id)
    if tournament.has_started:
        raise Refusal(_("This tournament has already started."))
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
    tournaments.note_change(tx, tournament.id, seeds=len(field), rounds=rounds_for(len(field)))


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
    tournament = tournaments.running_in(tx, guild_id)
    if tournament and channel_id in (None, tournament.channel_id, tournament.parent_id):
        close(tx, tournament, Close.CHANNEL_LOST if channel_id else Close.BOT_REMOVED)
