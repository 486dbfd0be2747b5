"""What the end of a match means for its tournament."""

from collections.abc import Collection
from dataclasses import replace

from bot.game.matches.record import MatchRecord
from bot.game.matches.stages import Ending, Origin, Stage
from bot.game.posts import Kind
from bot.game.tournaments.pairing import Decision
from bot.game.tournaments.series import MOST_MISSES
from bot.game.tournaments.tournament import Close, Fixture, Status, Tournament
from bot.service.posts import owe
from bot.service.servers import champions
from bot.service.tournaments import notices
from bot.storage import posts, series, tournaments
from bot.storage.engine.database import Transaction

_CHANNEL_IS_LOST = (Ending.CHANNEL_DELETED, Ending.THREAD_LOCKED)


def decide(
    tx: Transaction,
    tournament: Tournament,
    fixture: Fixture,
    decision: Decision,
    losers: Collection[int],
) -> None:
    """A no-show is withdrawn, so that no other opponent is kept waiting."""
    winner = next((seed for seed in fixture.players if seed not in losers), None)
    decided = replace(fixture, decision=decision, winner=winner)
    tournaments.save_fixtures(tx, tournament, [decided])
    if decision is not Decision.PLAYED:  # A match that was played out shows its own result.
        notices.owe_news(tx, tournament, decided)
    if decision is Decision.NO_SHOW:
        _withdraw(tx, tournament, losers)
    tournaments.note_change(tx, tournament.id)


def is_untold(tx: Transaction, match: MatchRecord) -> bool:
    """Whether the players may not know of this match, so that they cannot be late for it."""
    if match.origin is not Origin.TOURNAMENT or match.stage is not Stage.PLACING:
        return False
    found = tournaments.of_match(tx, match.id)
    return found is not None and bool(
        posts.find(tx, notices.key_of(found[0], Kind.CALL, int(match.id)))
    )


def note_match_ended(tx: Transaction, match: MatchRecord) -> None:
    """Goes by who gave up, not by the match's winner, which an unrated match may lack."""
    found, end = tournaments.of_match(tx, match.id), match.conclusion
    if found is None or end is None:
        return
    tournament, fixture = found
    if tournament.close or fixture.decision:
        return
    if end.by is not None and end.ending is not Ending.STOPPED_BY_ADMIN:
        loser = fixture.players[end.by]
        if end.ending is Ending.LEFT_SERVER:
            _withdraw(tx, tournament, [loser])
        has_gone = end.ending is Ending.LEFT_SERVER or not tournament.is_in(loser)
        decision = Decision.CONCEDED if has_gone or match.game is None else Decision.PLAYED
        decide(tx, tournament, fixture, decision, [loser])
    elif end.ending is Ending.UNPLACED:
        unready = [fixture.players[seat.number] for seat in match.seats if not seat.ready]
        decide(tx, tournament, fixture, Decision.NO_SHOW, unready)
    elif end.ending is Ending.BOT_REMOVED:
        close(tx, tournament, Close.BOT_REMOVED)
    elif end.ending in _CHANNEL_IS_LOST and match.display.channel_id == tournament.channel_id:
        close(tx, tournament, Close.CHANNEL_LOST)
    else:
        again = replace(fixture, match_id=None, replays=fixture.replays + 1)
        tournaments.save_fixtures(tx, tournament, [again])
        tournaments.note_change(tx, tournament.id)


def _withdraw(tx: Transaction, tournament: Tournament, seeds: Collection[int]) -> None:
    leaving = [tournament.by_seed[seed] for seed in seeds if tournament.is_in(seed)]
    withdrawn = [replace(entrant, status=Status.WITHDRAWN) for entrant in leaving]
    tournaments.save_entrants(tx, tournament, withdrawn)


def close(tx: Transaction, tournament: Tournament, why: Close, champion: int | None = None) -> None:
    """Every tournament ends here. Its open matches are called off in the steps that follow."""
    tournaments.note_change(
        tx, tournament.id, close=why, ended_at=tx.now, champion_seed=champion, barred=None
    )
    notices.drop_all(tx, tournament, Kind.NEWS, Kind.NOTICE, Kind.CALL)
    if why in (Close.CLASHED, Close.NOT_ALLOWED):  # It has no message, and needs only its last.
        notices.drop_all(tx, tournament, Kind.TOURNAMENT)
        tournaments.note(tx, tournament.id, shown_version=tournament.version + 1)
    if why in (Close.TOO_FEW, Close.CHANNEL_LOST) and tournament.is_weekly:
        _note_miss(tx, tournament.guild_id)
    if why is Close.CHANNEL_LOST:
        notices.owe_end_by_dm(tx, tournament)
    elif why is not Close.BOT_REMOVED:
        owe(tx, notices.key_of(tournament, Kind.END))
    if champion:
        champions.crown(tx, tournament.guild_id, tournament.id, tournament.channel_id)


def _note_miss(tx: Transaction, guild_id: int) -> None:
    weekly = series.find(tx, guild_id)
    if weekly and weekly.misses + 1 < MOST_MISSES:
        series.save(tx, replace(weekly, misses=weekly.misses + 1))
    else:
        series.drop(tx, guild_id)
