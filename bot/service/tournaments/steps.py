"""Moving a tournament on, one step at a time.

Each step follows from the rows and the ledger, and is owed until it is noted as done. So after a
crash it is offered again, and a second process that takes it too changes nothing twice.
"""

from dataclasses import replace
from datetime import timedelta
from typing import NamedTuple

from bot.game.matches.stages import Ending, Origin
from bot.game.posts import Key, Kind
from bot.game.servers import Shards
from bot.game.tournaments.pairing import FEWEST_PLAYERS, Decision
from bot.game.tournaments.tournament import Close, Fixture, Tournament
from bot.service.matches import starting
from bot.service.matches.access import Place
from bot.service.matches.endings import finish_if_unfinished
from bot.service.matches.views import MatchView
from bot.service.posts import owe
from bot.service.tournaments import notices, rounds
from bot.service.tournaments.notices import Topic
from bot.service.tournaments.results import close, decide
from bot.service.tournaments.tournaments import begin
from bot.service.transactions import reads, writes
from bot.storage import series, tournaments
from bot.storage.engine.database import Transaction
from bot.storage.matches import matches

# Matches to a transaction.
_AT_ONCE = 8
# Discord reports a deleted message only to a bot that listens to every message.
CHECK_MESSAGE_AFTER, _LONGEST_REST = timedelta(minutes=1), timedelta(minutes=10)
# Longer than an idle sweep sleeps.
_SOON = timedelta(seconds=70)


class Show(NamedTuple):
    """`is_owed` if it needs a new message, and not an edit."""

    tournament: Tournament
    is_owed: bool


class Pair(NamedTuple):
    tournament: Tournament


class Tell(NamedTuple):
    tournament: Tournament
    news: notices.News


class Notify(NamedTuple):
    tournament: Tournament
    notice: notices.Notice


class Open(NamedTuple):
    tournament: Tournament
    fixture: Fixture


class ShowCalledOff(NamedTuple):
    matches: list[MatchView]


class TellEnd(NamedTuple):
    """In the channel, or by DM to the key's member."""

    tournament: Tournament
    key: Key


Step = Show | Pair | Tell | Notify | Open | ShowCalledOff | TellEnd


class Due(NamedTuple):
    """`series_in` are the servers whose series may have a night to open."""

    ids: list[int]
    series_in: list[int]
    more_soon: bool


@reads
def due(tx: Transaction, shards: Shards) -> Due:
    found = [kind(tx, shards, tx.now + _SOON) for kind in (tournaments.due, series.due)]
    ids, series_in = ([each for each, due_at in some if due_at <= tx.now] for some in found)
    return Due(ids, series_in, any(found))


running_id = reads(tournaments.running_id)


@writes
def next_step(tx: Transaction, tournament_id: int, *, show_first: bool) -> Step | None:
    """With nothing to do, it notes when there may be. Unless `show_first`, a redraw comes last."""
    tournament = tournaments.load(tx, tournament_id)
    while tournament and _settle(tx, tournament):
        tournament = tournaments.load(tx, tournament_id)
    if tournament is None:
        return None
    if tournament.close and (called_off := _call_off_some(tx, tournament)):
        return ShowCalledOff(called_off)
    if not tournament.close and rounds.is_to_be_paired(tx, tournament):
        return Pair(tournament)
    is_owed = bool(notices.owed(tx, tournament, Kind.TOURNAMENT))
    is_outdated = is_owed or tournament.shown_version != tournament.version
    if is_outdated and (show_first or tournament.close):
        return Show(tournament, is_owed)
    if step := _owed(tx, tournament):
        return step
    if is_outdated:
        return Show(tournament, is_owed)
    _rest(tx, tournament)
    return None


def _settle(tx: Transaction, tournament: Tournament) -> bool:
    """Does what needs nobody to be told first. Returns whether that changed anything."""
    if tournament.close:
        return False
    if not tournament.has_started:
        return _keep_time(tx, tournament)
    has_changed = False
    for fixture in _unbegun(tournament):
        if gone := [seed for seed in fixture.players if not tournament.is_in(seed)]:
            decide(tx, tournament, fixture, Decision.CONCEDED, gone)
            has_changed = True
    return has_changed or rounds.conclude(tx, tournament)


def _keep_time(tx: Transaction, tournament: Tournament) -> bool:
    if tournament.starts_at and tournament.starts_at <= tx.now:
        if len(tournament.present) < FEWEST_PLAYERS:
            close(tx, tournament, Close.TOO_FEW)
        else:
            begin(tx, tournament)
        return True
    if tournament.remind_at and tournament.remind_at <= tx.now:
        notices.owe_notice(tx, tournament, Topic.REMINDER)
        tournaments.note(tx, tournament.id, remind_at=None)
        return True
    return False


def _owed(tx: Transaction, tournament: Tournament) -> Step | None:
    if tournament.close:
        ends = notices.owed(tx, tournament, Kind.END)
        return TellEnd(tournament, ends[0].key) if ends else None
    if notice := notices.next_notice(tx, tournament):
        return Notify(tournament, notice)
    news = notices.next_news(tx, tournament)
    if news and news.starts_the_round:
        return Tell(tournament, news)
    calls = {post.key for post in notices.owed(tx, tournament, Kind.CALL)}
    for fixture in tournament.this_round:
        if (
            not fixture.decision
            and notices.key_of(tournament, Kind.CALL, fixture.match_id) in calls
        ):
            return Open(tournament, fixture)
    if unbegun := _unbegun(tournament):
        return Open(tournament, _begin_match(tx, tournament, unbegun[0]))
    return Tell(tournament, news) if news else None


def _rest(tx: Transaction, tournament: Tournament) -> None:
    """Until its reminder or its start, or until its message is looked for."""
    if tournament.close:
        tournaments.note(tx, tournament.id, due_at=None)
        return
    # Less often as it ages, so that forgotten sign-ups cost few requests.
    pause = min(max((tx.now - tournament.created_at) / 20, CHECK_MESSAGE_AFTER), _LONGEST_REST)
    if tournament.starts_at and not tournament.has_started:
        pause = min(pause, (tournament.remind_at or tournament.starts_at) - tx.now)
    tournaments.note(tx, tournament.id, due_at=tx.now + pause)


def _unbegun(tournament: Tournament) -> list[Fixture]:
    return [f for f in tournament.this_round if f.decision is None and f.match_id is None]


def _begin_match(tx: Transaction, tournament: Tournament, fixture: Fixture) -> Fixture:
    place = Place(tournament.guild_id, tournament.channel_id, tournament.parent_id)
    one, other = map(tournament.player, fixture.players)
    match = starting.propose(tx, Origin.TOURNAMENT, place, tournament.terms, (one, other))
    match = starting.start(tx, replace(match, first_seat=int(fixture.first == fixture.other)))
    assert match.clock is not None
    # Its opening may queue behind a rate limit, and the sweep must not post it meanwhile.
    unprompted = replace(match, clock=replace(match.clock, remind_at=None))
    matches.save(tx, unprompted.with_display(catch_up_at=None))
    begun = replace(fixture, match_id=int(match.id))
    owe(tx, notices.key_of(tournament, Kind.CALL, begun.match_id))
    tournaments.save_fixtures(tx, tournament, [begun])
    return begun


def _call_off_some(tx: Transaction, tournament: Tournament) -> list[MatchView]:
    own = {fixture.match_id for fixture in tournament.this_round}
    match_ids = [m for m in matches.unfinished_in_guild(tx, tournament.guild_id) if m in own]
    ended = (finish_if_unfinished(tx, m, Ending.TOURNAMENT_ENDED) for m in match_ids[:_AT_ONCE])
    return [match for match in ended if match]
