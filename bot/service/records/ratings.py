"""Putting results on a server's leaderboards, and deciding which results count."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from openskill.models import PlackettLuce

from bot.game.matches.endings import unrated_by_terms
from bot.game.matches.record import MatchRecord
from bot.game.matches.stages import Ending
from bot.game.matches.terms import Unrated
from bot.game.occupants import AI_SEAT
from bot.game.records import EVERY, Leaderboard, Standing, month_period, season_period
from bot.game.rules import RuleSet
from bot.storage.engine.database import Transaction
from bot.storage.matches import matches
from bot.storage.records import repeat_wins, standings
from bot.storage.servers import guilds

PROVISIONAL_MATCHES = 5
COUNTED_WINS_A_DAY = 3
NEWCOMER_RATING = 1000
_POINTS_PER_UNIT = 20
_MODEL = PlackettLuce()


def current(tx: Transaction, guild_id: int, user_ids: Sequence[int]) -> dict[int, int]:
    """Each member's rating this season, or failing that, over all time."""
    periods = (EVERY, season_period(guilds.load(tx, guild_id).season))
    rows = standings.load_all(
        tx, [Leaderboard(guild_id, period, EVERY) for period in periods], user_ids
    )
    rated = {user_id: row.rating for (_, user_id), row in rows.items() if row.rating is not None}
    return dict.fromkeys(user_ids, NEWCOMER_RATING) | rated


def why_unrated(tx: Transaction, match: MatchRecord) -> Unrated | None:
    unrated = unrated_by_terms(match)
    if unrated or match.guild_id is None or len(match.members) < 2:
        return unrated
    one, other = match.members.values()
    wins = max(repeat_wins.count(tx, match.guild_id, one, other).values(), default=0)
    # Matches still running count as wins, or ten at once would get round the limit.
    shared = set(matches.playing(tx, one)) & set(matches.playing(tx, other))
    running = matches.load_all(tx, shared - {match.id})
    at_stake = sum(1 for m in running if m.guild_id == match.guild_id and not m.unrated)
    if wins + at_stake >= COUNTED_WINS_A_DAY:
        return Unrated.REPEATED_WINS
    return None


def record_result(tx: Transaction, match: MatchRecord) -> MatchRecord:
    """Returns the finished match with the ratings that it changed."""
    end = match.conclusion
    if match.guild_id is None or end is None or end.winner is None:
        return match
    tables = _leaderboards_for(tx, match.guild_id, tx.now.date(), match.terms.rules)
    winner = match.seats[end.winner]
    if match.unrated is None and len(match.members) == 2:
        return _record_rated(tx, match, tables, winner.number)
    beat_ai_unaided = match.ai and winner.number != AI_SEAT and not winner.hints_used
    if beat_ai_unaided and end.ending is Ending.FLEET_SUNK:
        rows = standings.load_all(tx, tables, [match.members[winner.number]])
        for key, row in rows.items():
            fewest = min(row.fewest_shots or winner.shots, winner.shots)
            rows[key] = replace(row, fewest_shots=fewest)
        standings.save_all(tx, rows)
    return match


def _record_rated(
    tx: Transaction, match: MatchRecord, tables: list[Leaderboard], winner: int
) -> MatchRecord:
    winner_id, loser_id = match.members[winner], match.members[1 - winner]
    before, after = standings.load_all(tx, tables, [winner_id, loser_id]), {}
    for table in tables:
        won, lost = (table, winner_id), (table, loser_id)
        after[won], after[lost] = _after_a_win(before[won], before[lost])
    standings.save_all(tx, after)
    for seat, user_id in match.members.items():
        was, now = (rows[tables[0], user_id].rating for rows in (before, after))
        was = NEWCOMER_RATING if was is None else was
        match = match.with_seat(seat, rating_before=was, rating_after=now)
    return match


def _leaderboards_for(
    tx: Transaction, guild_id: int, day: date, rules: RuleSet
) -> list[Leaderboard]:
    """Every leaderboard that a result lands on, the server's main one first."""
    periods = (season_period(guilds.load(tx, guild_id).season), month_period(day), EVERY)
    return [
        Leaderboard(guild_id, period, name) for period in periods for name in (EVERY, rules.name)
    ]


def _after_a_win(winner: Standing, loser: Standing) -> tuple[Standing, Standing]:
    teams = [[_MODEL.rating(standing.mu, standing.sigma)] for standing in (winner, loser)]
    winner, loser = (
        replace(
            standing,
            mu=skill.mu,
            sigma=skill.sigma,
            rating=round(NEWCOMER_RATING + _POINTS_PER_UNIT * skill.ordinal()),
        )
        for standing, (skill,) in zip((winner, loser), _MODEL.rate(teams), strict=True)
    )
    return replace(winner, wins=winner.wins + 1), replace(loser, losses=loser.losses + 1)
