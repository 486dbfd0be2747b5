"""A member's record: `/stats` and `/history`. In a server, only what was played there."""

from collections import Counter
from dataclasses import dataclass
from itertools import groupby
from math import ceil

from bot.game.cells import Cell
from bot.game.occupants import Ai
from bot.game.rules import RULE_SETS, RuleSet
from bot.service import streaks
from bot.service.errors import Refusal
from bot.service.ratings import season_period
from bot.service.transactions import Transaction, reads
from bot.service.views import PlayerView, player_view
from bot.storage import guilds, matches, results, standings
from bot.storage.results import PastMatch as PastMatch
from bot.storage.standings import EVERY, Standing, Table
from bot.words import _

_FLEETS_IN_A_MAP = 200
_PAGE_SIZE = 8


@dataclass(frozen=True)
class Stats:
    """`results` are oldest first. `standing` is for this season."""

    results: list[PastMatch]
    standing: Standing
    daily_streak: int
    best_daily_streak: int

    @property
    def against_members(self) -> list[PastMatch]:
        return [result for result in self.results if not isinstance(result.opponent, Ai)]

    @property
    def rated_this_season(self) -> list[PastMatch]:
        rated = [result for result in self.results if result.rating_after is not None]
        return rated[max(0, len(rated) - self.standing.wins - self.standing.losses) :]

    @property
    def win_streaks(self) -> tuple[int, int]:
        """The current and the best, against members."""
        runs = groupby(result.won for result in self.against_members)
        lengths = [len(list(run)) if won else 0 for won, run in runs] or [0]
        return lengths[-1], max(lengths)


@dataclass(frozen=True)
class ShipMap:
    """`shares[row][column]` is how often that cell held one of their ships."""

    rules: RuleSet
    fleet_count: int
    shares: list[list[float]]
    rules_played: list[RuleSet]


@dataclass(frozen=True)
class HistoryPage:
    """Running matches in any server, most urgent first; then finished ones, counted from 1."""

    number: int
    page_count: int
    running: list[PlayerView]
    finished: list[tuple[int, PastMatch]]


@reads
def of_member(tx: Transaction, user_id: int, guild_id: int | None) -> Stats:
    standing = Standing(user_id)
    if guild_id is not None:
        table = Table(guild_id, season_period(guilds.load(tx, guild_id).season), EVERY)
        standing = standings.load(tx, table, user_id)
    return Stats(
        results.of_member(tx, user_id, guild_id),
        standing,
        *streaks.current_and_best(tx, user_id, guild_id),
    )


@reads
def ship_map(tx: Transaction, user_id: int, rules_name: str | None) -> ShipMap:
    """By default for the rule set that they have played most."""
    counts = results.count_by_rules(tx, user_id)
    played = [rules for name, rules in RULE_SETS.items() if name in counts]
    if not played:
        raise Refusal(_("Finish a match, and this will show where you tend to put your ships."))
    rules = max(played, key=lambda each: (each.name == rules_name, counts[each.name]))
    fleets = results.revealed_fleets(tx, user_id, rules, _FLEETS_IN_A_MAP)
    held = Counter(cell for fleet in fleets for lie in fleet.placements for cell in lie.cells)
    lines = range(rules.size)
    shares = [[held[Cell(row, column)] / len(fleets) for column in lines] for row in lines]
    return ShipMap(rules, len(fleets), shares, played)


@reads
def history(tx: Transaction, user_id: int, guild_id: int | None, number: int) -> HistoryPage:
    running = [
        player_view(match, seat.number)
        for match in matches.running(tx, user_id)
        if (seat := match.seat_of(user_id))
    ]
    running.sort(
        key=lambda seen: (
            not seen.seat.is_awaited,
            seen.match.is_solo,
            seen.match.deadline or tx.now,
        )
    )
    page_count = max(1, ceil((len(running) + results.count(tx, user_id, guild_id)) / _PAGE_SIZE))
    number = min(max(number, 0), page_count - 1)
    start = number * _PAGE_SIZE
    shown, skip = running[start : start + _PAGE_SIZE], max(0, start - len(running))
    finished = results.latest(tx, user_id, guild_id, _PAGE_SIZE - len(shown), skip)
    return HistoryPage(number, page_count, shown, list(enumerate(finished, start=skip + 1)))
