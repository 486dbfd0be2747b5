"""Reading a server's leaderboards, and the list of its past tournaments."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from math import ceil
from typing import NamedTuple

from bot.game.records import (
    EVERY,
    Leaderboard,
    Measure,
    PastTournament,
    Standing,
    TitleHolder,
    month_period,
    season_period,
)
from bot.service.transactions import reads
from bot.storage.engine.database import Transaction
from bot.storage.records import past_tournaments, standings
from bot.storage.servers import departures, guilds

PAGE_SIZE = 10
THIS_MONTH = "month"


@dataclass(frozen=True)
class Page:
    """`period` is `all`, `month`, a season or a past month. Rows and `own` are (place, standing).

    `past_months` are those with a result, latest first. `departed` have left the server.
    """

    measure: Measure
    period: str
    rules: str
    season: int
    past_months: list[date]
    number: int
    page_count: int
    rows: list[tuple[int, Standing]]
    own: tuple[int, Standing] | None
    departed: frozenset[int]


class TournamentsPage(NamedTuple):
    """Latest first, each with its number among the server's, counted from 1."""

    number: int
    page_count: int
    rows: list[tuple[int, PastTournament]]


class _Ranking(NamedTuple):
    number: int
    page_count: int
    rows: list[tuple[int, Standing]]
    own: tuple[int, Standing] | None


@reads
def page(
    tx: Transaction,
    guild_id: int,
    user_id: int,
    measure: Measure = Measure.RATING,
    period: str | None = None,
    rules: str = EVERY,
    number: int = 0,
) -> Page:
    """By default the current season, which until the second one is also all time."""
    season = guilds.load(tx, guild_id).season
    period = period or (season_period(season) if season > 1 else EVERY)
    table = Leaderboard(
        guild_id,
        month_period(tx.now.date()) if period == THIS_MONTH else period,
        EVERY if measure is Measure.STREAK else rules,
    )
    periods = set(standings.periods_of(tx, guild_id))
    if measure is Measure.TITLES:
        ended = past_tournaments.of_guild(tx, guild_id)
        periods |= {month_period(each.ended_at) for each in ended}
        ranking = _by_titles(ended, table, season, user_id, number)
    else:
        ranking = _by_standings(tx, table, measure, user_id, number)
    others = {standing.user_id for _place, standing in ranking.rows} - {user_id}
    departed = departures.among(tx, guild_id, others)
    return Page(measure, period, rules, season, _past_months(tx, periods), *ranking, departed)


@reads
def tournaments_page(tx: Transaction, guild_id: int, number: int) -> TournamentsPage:
    ended = list(enumerate(past_tournaments.of_guild(tx, guild_id), start=1))[::-1]
    number, page_count = _paging(len(ended), number)
    return TournamentsPage(number, page_count, ended[number * PAGE_SIZE :][:PAGE_SIZE])


def _paging(listed: int, number: int) -> tuple[int, int]:
    """The nearest page that there is, and how many there are."""
    page_count = max(1, ceil(listed / PAGE_SIZE))
    return min(max(number, 0), page_count - 1), page_count


def _by_standings(
    tx: Transaction, table: Leaderboard, measure: Measure, user_id: int, number: int
) -> _Ranking:
    number, page_count = _paging(standings.count_listed(tx, table, measure), number)

    def place_of(standing: Standing) -> int | None:
        score = standing.score(measure)
        return None if score is None else standings.place_of(tx, table, measure, score)

    rows: list[tuple[int, Standing]] = []
    listed = standings.ranked(tx, table, measure, number * PAGE_SIZE, PAGE_SIZE)
    for place, standing in enumerate(listed, start=number * PAGE_SIZE + 1):
        if not rows:
            place = place_of(standing) or place
        elif standing.score(measure) == rows[-1][1].score(measure):
            place = rows[-1][0]
        rows.append((place, standing))
    mine = standings.load(tx, table, user_id)
    my_place = place_of(mine)
    return _Ranking(number, page_count, rows, (my_place, mine) if my_place else None)


def _by_titles(
    ended: list[PastTournament], table: Leaderboard, season: int, user_id: int, number: int
) -> _Ranking:
    """Equals share a place, and the latest of them to win is named first."""

    def counts(past: PastTournament) -> bool:
        its_season = season_period(season if past.season is None else past.season)
        periods = (EVERY, its_season, month_period(past.ended_at))
        return table.period in periods and table.rules in (EVERY, past.rules.name)

    won = Counter(each.champion_id for each in reversed(ended) if each.champion_id and counts(each))
    places: dict[int, int] = {}
    rows: list[tuple[int, Standing]] = [
        (places.setdefault(titles, place), TitleHolder(champion_id, titles=titles))
        for place, (champion_id, titles) in enumerate(won.most_common(), start=1)
    ]
    number, page_count = _paging(len(rows), number)
    own = next((row for row in rows if row[1].user_id == user_id), None)
    return _Ranking(number, page_count, rows[number * PAGE_SIZE :][:PAGE_SIZE], own)


def _past_months(tx: Transaction, periods: set[str]) -> list[date]:
    months = (date.fromisoformat(f"{period}-01") for period in periods if period[0].isdigit())
    return sorted((month for month in months if month < tx.now.date().replace(day=1)), reverse=True)
