"""Opening a tournament's sign-up, and changing it before the start."""

from datetime import UTC

from bot.game.matches.terms import Hints, Terms
from bot.game.tournaments.pairing import Format
from bot.game.tournaments.plan import Choices, Plan
from bot.game.tournaments.start import Start
from bot.game.tournaments.tournament import Tournament
from bot.service.errors import Channel, Refusal
from bot.service.matches.access import Place
from bot.service.matches.starting import require_allowed
from bot.service.tournaments import notices, series, sign_ups
from bot.service.tournaments.notices import Topic
from bot.service.tournaments.tournaments import require, require_unstarted
from bot.service.transactions import writes
from bot.storage import tournaments
from bot.storage.engine.database import Transaction
from bot.storage.series import plan_columns
from bot.storage.servers import guilds
from bot.words import Text, _, joined, ngettext


def in_the_way(running: Tournament) -> Text:
    count, channel = len(running.present), Channel(running.channel_id)
    if running.format is Format.SWISS:
        which = ngettext(
            "This server already has a Swiss tournament with {count} player, in {channel}.",
            "This server already has a Swiss tournament with {count} players, in {channel}.",
            count,
            channel=channel,
        )
    else:
        which = ngettext(
            "This server already has a knockout tournament with {count} player, in {channel}.",
            "This server already has a knockout tournament with {count} players, in {channel}.",
            count,
            channel=channel,
        )
    return joined(" ", (which, _("It must end, or be cancelled, before the next.")))


@writes
def create(
    tx: Transaction, place: Place, choices: Choices, start: Start | None = None
) -> Tournament:
    """With no `start`, it waits for an organiser."""
    assert place.guild_id is not None
    if running := tournaments.running_in(tx, place.guild_id):
        raise Refusal(in_the_way(running))
    require_allowed(place, guilds.enrol(tx, place.guild_id))
    plan = _plan(tx, place.guild_id, choices)
    start = start and _with_zone(tx, place.guild_id, start)
    tournament_id = sign_ups.add(tx, place, plan, start).id
    if choices.is_weekly:
        series.follow(tx, require(tx, tournament_id, place.guild_id))
    return require(tx, tournament_id, place.guild_id)


@writes
def move_start(tx: Transaction, tournament_id: int, guild_id: int, start: Start) -> Tournament:
    """Of this night alone, if it is one of a series."""
    tournament = require_unstarted(tx, tournament_id, guild_id)
    at, zone = _with_zone(tx, guild_id, start)
    tournaments.note(tx, tournament_id, zone=str(zone))
    if at != tournament.starts_at:
        remind_at = sign_ups.reminder_for(at, tx.now)
        tournaments.note_change(tx, tournament_id, starts_at=at, remind_at=remind_at)
        notices.drop_notices(tx, tournament, Topic.REMINDER)
        notices.owe_notice(tx, tournament, Topic.CHANGED)
    return require(tx, tournament_id, guild_id)


@writes
def change_terms(
    tx: Transaction, tournament_id: int, guild_id: int, choices: Choices
) -> Tournament:
    """Of this night alone, if it is one of a series."""
    tournament = require_unstarted(tx, tournament_id, guild_id)
    if (plan := _plan(tx, guild_id, choices)) != tournament.plan:
        tournaments.note_change(tx, tournament_id, **plan_columns(plan))
        notices.owe_notice(tx, tournament, Topic.CHANGED)
    return require(tx, tournament_id, guild_id)


@writes
def repeat_weekly(tx: Transaction, tournament_id: int, guild_id: int) -> Tournament:
    """From now on at this night's time, and on its terms."""
    series.follow(tx, require_unstarted(tx, tournament_id, guild_id))
    tournaments.note_change(tx, tournament_id)
    return require(tx, tournament_id, guild_id)


def _plan(tx: Transaction, guild_id: int, choices: Choices) -> Plan:
    if choices.rounds and choices.format is Format.KNOCKOUT:
        raise Refusal(_("Only a Swiss takes “rounds”. A knockout has as many as its players need."))
    settings = guilds.load(tx, guild_id)
    rules, pace = choices.rules or settings.defaults.rules, choices.pace or settings.tournament_pace
    return Plan(choices.format, Terms(rules, pace, Hints.NONE), choices.rounds)


def _with_zone(tx: Transaction, guild_id: int, start: Start) -> Start:
    # It is stored in milliseconds, and must compare equal when it is given again.
    at = start.at.replace(microsecond=0)
    return Start(at, start.zone or guilds.load(tx, guild_id).time_zone or UTC)
