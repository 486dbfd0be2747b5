"""Putting results on a server's leaderboards, and deciding which results count."""

from collections.abc import Iterator
from datetime import date, timedelta

from openskill.models import PlackettLuce

from bot.game.rules import RuleSet
from bot.service.transactions import Transaction
from bot.storage import guilds, matches, results, standings
from bot.storage.records import AI_SEAT, Ending, Hints, MatchRecord, Unrated
from bot.storage.standings import EVERY, Standing, Table

PROVISIONAL_MATCHES = 5
COUNTED_WINS_A_DAY = 3
NEWCOMER_RATING = 1000
_POINTS_PER_UNIT = 20
_MODEL = PlackettLuce()


def season_period(season: int) -> str:
    return f"season-{season}"


def month_period(day: date) -> str:
    return f"{day:%Y-%m}"


def why_unrated(tx: Transaction, match: MatchRecord) -> Unrated | None:
    if match.is_solo:
        return Unrated.AGAINST_AI
    if match.hints is Hints.UNLIMITED:
        return Unrated.UNLIMITED_HINTS
    one, other = (player.user_id for player in match.players)
    if one is None or other is None:
        return None

    def wins_today(winner: int, loser: int) -> int:
        # A forgotten opponent may be this one, back under the same id.
        today = results.of_member(tx, winner, match.guild_id, since=tx.now - timedelta(days=1))
        rated = (result for result in today if result.rating_after is not None)
        return sum(result.won and result.opponent_id in (loser, None) for result in rated)

    # Matches still running count as wins, or ten at once would get round the limit.
    shared = set(matches.playing(tx, one).values()) & set(matches.playing(tx, other).values())
    running = matches.load_all(tx, shared - {match.id})
    at_stake = sum(1 for m in running if m.guild_id == match.guild_id and not m.unrated)
    if max(wins_today(one, other), wins_today(other, one)) + at_stake >= COUNTED_WINS_A_DAY:
        return Unrated.REPEATED_WINS
    return None


def record_result(tx: Transaction, match: MatchRecord) -> None:
    if match.guild_id is None or match.winner is None:
        return
    winner, loser = match.players[match.winner], match.players[1 - match.winner]
    tables = list(_tables(tx, match.guild_id, tx.now.date(), match.rules))
    if match.unrated is None and winner.user_id and loser.user_id:
        for table in tables:
            pair = [standings.load(tx, table, user) for user in (winner.user_id, loser.user_id)]
            before = [standing.rating for standing in pair]
            _rate(*pair)
            for player, standing, rating in zip((winner, loser), pair, before, strict=True):
                standings.save(tx, table, standing)
                if table == tables[0]:
                    player.rating_before = NEWCOMER_RATING if rating is None else rating
                    player.rating_after = standing.rating
    beat_ai_unaided = match.is_solo and loser.seat == AI_SEAT and not winner.hints_used
    if beat_ai_unaided and match.ending is Ending.FLEET_SUNK and winner.user_id:
        for table in tables:
            standing = standings.load(tx, table, winner.user_id)
            standing.fewest_shots = min(standing.fewest_shots or winner.shots, winner.shots)
            standings.save(tx, table, standing)


def record_streak(tx: Transaction, guild_id: int, user_id: int, day: date, streak: int) -> None:
    for table in _tables(tx, guild_id, day, rules=None):
        standing = standings.load(tx, table, user_id)
        standing.streak = max(standing.streak or 0, streak)
        standings.save(tx, table, standing)


def _tables(tx: Transaction, guild_id: int, day: date, rules: RuleSet | None) -> Iterator[Table]:
    """Every leaderboard that a result lands on, the server's main one first."""
    for period in (season_period(guilds.load(tx, guild_id).season), month_period(day), EVERY):
        for name in [EVERY, rules.name] if rules else [EVERY]:
            yield Table(guild_id, period, name)


def _rate(winner: Standing, loser: Standing) -> None:
    teams = [[_MODEL.rating(standing.mu, standing.sigma)] for standing in (winner, loser)]
    for standing, (skill,) in zip((winner, loser), _MODEL.rate(teams), strict=True):
        standing.mu, standing.sigma = skill.mu, skill.sigma
        standing.rating = round(NEWCOMER_RATING + _POINTS_PER_UNIT * skill.ordinal())
    winner.wins += 1
    loser.losses += 1
