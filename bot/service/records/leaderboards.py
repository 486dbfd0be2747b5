"""Reading a server's leaderboards."""

from dataclasses import dataclass
from datetime import date
from math import ceil

from bot.game.records import EVERY, Leaderboard, Measure, Standing, month_period, season_period
from bot.service.transactions import reads
from bot.storage.engine.database import Transaction
from bot.storage.records import standings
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
    page_count = max(1, ceil(standings.count_listed(tx, table, measure) / PAGE_SIZE))
    number = min(max(number, 0), page_count - 1)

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
    own = (my_place, mine) if my_place else None
    months = _past_months(tx, guild_id)
    departed = departures.among(tx, guild_id, {row.user_id for row in listed} - {user_id})
    return Page(measure, period, rules, season, months, number, page_count, rows, own, departed)


def _past_months(tx: Transaction, guild_id: int) -> list[date]:
    periods = standings.periods_of(tx, guild_id)
    months = (date.fromisoformat(f"{period}-01") for period in periods if period[0].isdigit())
    return sorted((month for month in months if month < tx.now.date().replace(day=1)), reverse=True)
