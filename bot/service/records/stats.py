"""A member's record: `/stats` and `/history`. In a server, only what was played there."""

from collections import Counter
from dataclasses import dataclass
from itertools import groupby
from math import ceil

from bot.game.cells import Cell
from bot.game.occupants import Ai
from bot.game.records import (
    EVERY,
    HeadToHead,
    Leaderboard,
    PastMatch,
    Skill,
    Standing,
    Title,
    WinsAndLosses,
    season_period,
)
from bot.game.rules import RULE_SETS, RuleSet
from bot.service.errors import Refusal
from bot.service.matches.views import PlayerView, player_view
from bot.service.puzzles import streaks
from bot.service.transactions import reads
from bot.storage import tournaments
from bot.storage.engine.database import Transaction
from bot.storage.matches import matches
from bot.storage.records import results, reviews, standings
from bot.storage.servers import guilds
from bot.words import _

_FLEETS_IN_A_MAP = 200
_PAGE_SIZE = 8
_SKILLS_COMPARED = 20
# The first few shots are all about as good as each other.
_SHOTS_TO_SHOW_SKILL = 10


@dataclass(frozen=True)
class Stats:
    """`results` are of all time and `skills` of the latest reviews, both oldest first.

    `season` is None outside a server.
    """

    results: list[PastMatch]
    season: int | None
    this_season: Standing
    fewest_shots: int | None
    skills: list[Skill]
    titles: list[Title]
    daily_streak: int
    best_daily_streak: int

    @property
    def against_members(self) -> list[PastMatch]:
        return [result for result in self.results if not isinstance(result.opponent, Ai)]

    @property
    def rated(self) -> list[PastMatch]:
        return [result for result in self.results if result.is_rated]

    @property
    def rated_this_season(self) -> list[PastMatch]:
        rated = self.rated
        return rated[max(0, len(rated) - self.this_season.wins - self.this_season.losses) :]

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
    total: WinsAndLosses
    rated: WinsAndLosses


@reads
def of_member(tx: Transaction, user_id: int, guild_id: int | None) -> Stats:
    season, this_season, all_time = None, Standing(user_id), Standing(user_id)
    if guild_id is not None:
        season = guilds.load(tx, guild_id).season
        tables = [Leaderboard(guild_id, period, EVERY) for period in (season_period(season), EVERY)]
        this_season, all_time = standings.load_all(tx, tables, [user_id]).values()
    return Stats(
        results.of_member(tx, user_id, guild_id),
        season,
        this_season,
        all_time.fewest_shots,
        reviews.skills_of(tx, user_id, guild_id, _SKILLS_COMPARED, _SHOTS_TO_SHOW_SKILL),
        tournaments.titles(tx, guild_id, user_id),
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
    total, rated = results.tallies(tx, user_id, guild_id)
    page_count = max(1, ceil((len(running) + sum(total)) / _PAGE_SIZE))
    number = min(max(number, 0), page_count - 1)
    start = number * _PAGE_SIZE
    shown, skip = running[start : start + _PAGE_SIZE], max(0, start - len(running))
    finished = results.latest(tx, user_id, guild_id, _PAGE_SIZE - len(shown), skip)
    numbered = list(enumerate(finished, start=skip + 1))
    return HistoryPage(number, page_count, shown, numbered, total, rated)


_MOST_SHOWN = 10


@reads
def scores(tx: Transaction, user_id: int, channel_id: int | None) -> list[HeadToHead]:
    """Against those whom the member has played in that conversation, or else anywhere."""
    return results.scores(tx, user_id, _MOST_SHOWN, met_in=channel_id)


score_against = reads(results.score_against)
