"""A member's record: `/stats` and `/history`. In a server, only what was played there."""

from dataclasses import dataclass
from datetime import timedelta
from itertools import groupby

from bot.game.cells import board_cells
from bot.game.rules import RULE_SETS, RuleSet
from bot.service import daily
from bot.service.errors import Refusal
from bot.service.ratings import season_period
from bot.service.transactions import Transaction, reads
from bot.storage import guilds, matches, results, standings
from bot.storage.records import MatchRecord
from bot.storage.results import Result
from bot.storage.standings import EVERY, Standing, Table

_FLEETS_IN_A_MAP = 200


@dataclass(frozen=True)
class Career:
    """`results` are oldest first. `standing` is for this season."""

    results: list[Result]
    standing: Standing
    daily_streak: int
    best_daily_streak: int

    @property
    def against_members(self) -> list[Result]:
        return [result for result in self.results if result.level is None]

    @property
    def rated_this_season(self) -> list[Result]:
        rated = [result for result in self.results if result.rating_after is not None]
        return rated[max(0, len(rated) - self.standing.wins - self.standing.losses) :]

    @property
    def win_streaks(self) -> tuple[int, int]:
        """The current and the best, against members."""
        runs = groupby(result.won for result in self.against_members)
        lengths = [len(list(run)) if won else 0 for won, run in runs] or [0]
        return lengths[-1], max(lengths)


@dataclass(frozen=True)
class Habits:
    """`shares[row][column]` is how often that cell held one of their ships."""

    rules: RuleSet
    fleet_count: int
    shares: list[list[float]]
    rules_played: list[RuleSet]


@reads
def career(tx: Transaction, user_id: int, guild_id: int | None) -> Career:
    standing = Standing(user_id)
    if guild_id is not None:
        table = Table(guild_id, season_period(guilds.load(tx, guild_id).season), EVERY)
        standing = standings.load(tx, table, user_id)
    # A streak is the member's own, and a server hears of it only if they play the puzzle there.
    plays_here = (
        guild_id is None or standings.load(tx, Table(guild_id, EVERY, EVERY), user_id).streak
    )
    days, today = daily.finished_days(tx, user_id) if plays_here else set(), tx.now.date()
    day = timedelta(days=1)
    return Career(
        results.of_member(tx, user_id, guild_id),
        standing,
        daily.streak_through(days, today) or daily.streak_through(days, today - day),
        max((daily.streak_through(days, d) for d in days if d - day not in days), default=0),
    )


@reads
def habits(tx: Transaction, user_id: int, rules_name: str | None) -> Habits:
    """By default for the rule set that they have played most."""
    played = {
        name: fleets
        for name, rules in RULE_SETS.items()
        if (fleets := results.revealed_fleets(tx, user_id, rules, _FLEETS_IN_A_MAP))
    }
    if not played:
        raise Refusal("Finish a match, and this will show where you tend to put your ships.")
    fleets = played.get(rules_name or "") or max(played.values(), key=len)
    size = fleets[0].rules.size
    shares = [[0.0] * size for _ in range(size)]
    for cell in board_cells(size):
        shares[cell.row][cell.column] = sum(cell in f.ship_at for f in fleets) / len(fleets)
    return Habits(fleets[0].rules, len(fleets), shares, [RULE_SETS[name] for name in played])


@reads
def history(
    tx: Transaction, user_id: int, guild_id: int | None
) -> tuple[list[MatchRecord], list[Result]]:
    """Running matches in any server, most urgent first; and finished ones, latest first."""
    running = sorted(
        matches.running(tx, user_id),
        key=lambda match: (match.player(user_id) not in match.awaited, match.deadline),
    )
    return running, results.of_member(tx, user_id, guild_id)[::-1]
