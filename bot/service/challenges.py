"""Starting a match: challenges, their answers, solo matches and rematches."""

import secrets
from dataclasses import dataclass
from random import SystemRandom
from typing import NamedTuple

from bot.game.fleet import Fleet, random_fleet
from bot.game.rules import RuleSet
from bot.service import clocks, ratings
from bot.service.access import require_match, save_change, seated
from bot.service.endings import finish
from bot.service.errors import Refusal, StaleControl
from bot.service.solver_queue import SolverQueues
from bot.service.transactions import Database, Transaction, reads, writes
from bot.solver.levels import Level
from bot.storage import guilds, matches
from bot.storage.guilds import GuildSettings
from bot.storage.records import AI_SEAT, Ending, Hints, MatchRecord, Pace, Player, Stage

MAX_RUNNING_MATCHES = 10


class Place(NamedTuple):
    """Where a match is asked for. `parent_id` is a thread's channel."""

    guild_id: int | None
    channel_id: int
    parent_id: int | None = None


@dataclass(frozen=True)
class Options:
    """None takes the server's default."""

    rules: RuleSet | None = None
    pace: Pace | None = None
    hints: Hints | None = None


@writes
def challenge(
    tx: Transaction, place: Place, user_id: int, opponent_id: int | None, options: Options
) -> MatchRecord:
    if place.guild_id is None:
        raise Refusal("Challenges are made in a server. Here you can play me with `/solo`.")
    if opponent_id == user_id:
        raise Refusal("You can't challenge yourself. To play alone, try `/solo`.")
    return _post_challenge(tx, _new_match(tx, place, user_id, opponent_id, options))


@writes
def accept(tx: Transaction, match_id: int, user_id: int) -> MatchRecord:
    match = _open_challenge(tx, match_id)
    challenger, opponent = match.players
    if user_id == challenger.user_id:
        raise Refusal("You can't accept your own challenge.")
    if opponent.user_id not in (None, user_id):
        raise Refusal(f"This challenge is for <@{opponent.user_id}>.")
    opponent.user_id = user_id
    _begin_placing(tx, match, asked_by=user_id)
    return match


@writes
def decline(tx: Transaction, match_id: int, user_id: int) -> MatchRecord:
    match = _open_challenge(tx, match_id)
    if user_id != match.players[1].user_id:
        raise Refusal("Only the member who was challenged can decline.")
    finish(tx, match, Ending.DECLINED, by=1)
    return match


@writes
def cancel(tx: Transaction, match_id: int, user_id: int) -> MatchRecord:
    match = _open_challenge(tx, match_id)
    if user_id != match.players[0].user_id:
        raise Refusal("Only the challenger can cancel.")
    finish(tx, match, Ending.CANCELLED, by=0)
    return match


async def start_solo(
    db: Database,
    queues: SolverQueues,
    place: Place,
    user_id: int,
    level: Level,
    rules: RuleSet | None,
) -> MatchRecord:
    # Asked first, so that a refusal comes quickly and costs no solver time.
    rules = await _rules_for_solo(db, place, user_id, rules)
    fleet = await queues.moves.run(
        level.place_fleet, rules, secrets.randbits(63), compiled=level.compiled
    )
    return await _seat_ai(db, place, user_id, level, fleet)


@writes
def rematch(tx: Transaction, match_id: int, place: Place, user_id: int) -> MatchRecord:
    """Challenge the same opponent again, or accept if they have asked first."""
    last, player = seated(tx, match_id, user_id)
    opponent_id = last.players[1 - player.seat].user_id
    if opponent_id is None:
        raise Refusal("Your opponent is no longer here. Try `/challenge`.")
    if pending_id := matches.unfinished_rematch_of(tx, match_id):
        match = require_match(tx, pending_id)
        if match.stage is not Stage.CHALLENGE:
            raise Refusal("The rematch has already begun.")
        if match.players[0].user_id == user_id:
            raise Refusal(f"You have already asked. It is up to <@{opponent_id}> now.")
        _begin_placing(tx, match, asked_by=user_id)
        return match
    match = _new_match(tx, place, user_id, opponent_id, Options(last.rules, last.pace, last.hints))
    match.rematch_of = match_id
    return _post_challenge(tx, match)


@reads
def _rules_for_solo(tx: Transaction, place: Place, user_id: int, rules: RuleSet | None) -> RuleSet:
    settings = guilds.load(tx, place.guild_id) if place.guild_id else GuildSettings(0)
    _require_allowed(settings, place)
    _require_room(tx, user_id, place.channel_id, asked_by=user_id)
    return rules or settings.rules


@writes
def _seat_ai(
    tx: Transaction, place: Place, user_id: int, level: Level, fleet: Fleet
) -> MatchRecord:
    match = _new_match(tx, place, user_id, None, Options(fleet.rules, hints=Hints.UNLIMITED))
    match.level, match.ai_seed, match.salt = level.name, secrets.randbits(63), secrets.token_hex(16)
    match.players[AI_SEAT].fleet, match.players[AI_SEAT].ready = fleet, True
    matches.add(tx, match)
    _begin_placing(tx, match, asked_by=user_id)
    return match


def _new_match(
    tx: Transaction, place: Place, user_id: int, opponent_id: int | None, options: Options
) -> MatchRecord:
    settings = guilds.enrol(tx, place.guild_id) if place.guild_id else GuildSettings(0)
    _require_allowed(settings, place)
    _require_room(tx, user_id, place.channel_id, asked_by=user_id)
    return MatchRecord(
        guild_id=place.guild_id,
        channel_id=place.channel_id,
        rules=options.rules or settings.rules,
        pace=options.pace or settings.pace,
        hints=options.hints or settings.hints,
        created_at=tx.now,
        first_seat=secrets.randbelow(2),
        players=(Player(0, user_id), Player(1, opponent_id)),
    )


def _post_challenge(tx: Transaction, match: MatchRecord) -> MatchRecord:
    match.unrated = ratings.why_unrated(tx, match)
    clocks.start(match, tx.now)
    matches.add(tx, match)
    save_change(tx, match)
    return match


def _open_challenge(tx: Transaction, match_id: int) -> MatchRecord:
    match = require_match(tx, match_id)
    if match.stage is not Stage.CHALLENGE:
        state = "has already been accepted" if match.is_running else "is no longer open"
        raise StaleControl(f"This challenge {state}.", match_id)
    return match


def _begin_placing(tx: Transaction, match: MatchRecord, asked_by: int) -> None:
    # What the challenge called unrated stays so; what it called rated may have run out since.
    match.unrated = match.unrated or ratings.why_unrated(tx, match)
    for player in match.players:
        if player.user_id is not None:
            _require_room(tx, player.user_id, match.channel_id, asked_by)
            player.playing_in = match.channel_id
            player.fleet = random_fleet(match.rules, SystemRandom())
    match.stage = Stage.PLACING
    clocks.start(match, tx.now)
    save_change(tx, match)


def _require_allowed(settings: GuildSettings, place: Place) -> None:
    if settings.channel_ids and not {place.channel_id, place.parent_id} & {*settings.channel_ids}:
        allowed = ", ".join(f"<#{channel_id}>" for channel_id in settings.channel_ids)
        raise Refusal(f"On this server, matches start in {allowed}.")


def _require_room(tx: Transaction, user_id: int, channel_id: int, asked_by: int) -> None:
    playing = matches.playing(tx, user_id)
    who = "You are" if user_id == asked_by else f"<@{user_id}> is"
    if channel_id in playing:
        advice = " `/board` shows it." if user_id == asked_by else ""
        raise Refusal(f"{who} already playing a match in this channel.{advice}")
    if len(playing) >= MAX_RUNNING_MATCHES:
        advice = " `/history` lists them." if user_id == asked_by else ""
        raise Refusal(
            f"{who} already in {MAX_RUNNING_MATCHES} matches, which is the limit.{advice}"
        )
