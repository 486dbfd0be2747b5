"""Runs of daily puzzles, and how much of a member's run each server counts."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from datetime import date, datetime, timedelta

from bot.game.records import EVERY, Leaderboard, month_period, season_period
from bot.storage import puzzles
from bot.storage.engine.database import Transaction
from bot.storage.records import standings
from bot.storage.servers import guilds

# Playing on two days running, far from UTC, can skip a UTC day.
FORGIVEN_WITHIN = timedelta(hours=48)

# When each day's puzzle was finished. The first release did not note the time.
Finishes = Mapping[date, datetime | None]


def lengths(finishes: Finishes) -> dict[date, int]:
    """For each day, the run that ends on it. A forgiven day is not counted."""
    runs: dict[date, int] = {}
    last = None
    for day in sorted(finishes):
        goes_on = last and _continues_run(day - last, finishes[last], finishes[day])
        runs[day] = runs[last] + 1 if last and goes_on else 1
        last = day
    return runs


def through(tx: Transaction, user_id: int, guild_id: int | None, day: date) -> int:
    """The whole run that a finished day is part of, or 0 if that server does not count the day."""
    runs = lengths(_counted_finishes(tx, user_id, guild_id))
    length = runs.get(day, 0)
    for later in (each for each in runs if each > day):
        if not length or runs[later] == 1:
            break
        length = runs[later]
    return length


def current_and_best(tx: Transaction, user_id: int, guild_id: int | None) -> tuple[int, int]:
    """A server hears of a run only as far as the last of its days that was opened there."""
    finishes = _counted_finishes(tx, user_id, guild_id)
    runs = lengths(finishes)
    if guild_id is None:
        heard, best = set(runs), max(runs.values(), default=0)
    else:
        heard = puzzles.days_listed(tx, guild_id, user_id)
        best = standings.load(tx, Leaderboard(guild_id, EVERY, EVERY), user_id).streak or 0
    last = max(runs, default=None)
    if last is None or not _continues_run(tx.now.date() - last, finishes[last], tx.now):
        return 0, best
    alive = list(runs)[-runs[last] :]
    return max((runs[day] for day in alive if day in heard), default=0), best


def record(tx: Transaction, guild_id: int, user_id: int, day: date) -> None:
    """Bring up to date the tables that a finished day can change. Each counts only its own days."""
    settings, finishes = guilds.load(tx, guild_id), _counted_finishes(tx, user_id, guild_id)
    month, began = month_period(day), settings.season_began_at
    periods: dict[str, Finishes] = {
        EVERY: finishes,
        month: {each: at for each, at in finishes.items() if month_period(each) == month},
        season_period(settings.season): {
            each: at
            for each, at in finishes.items()
            if began is None or (each >= began.date() and at is not None and at >= began)
        },
    }
    heard = puzzles.days_listed(tx, guild_id, user_id)
    rows = standings.load_all(
        tx, [Leaderboard(guild_id, period, EVERY) for period in periods], [user_id]
    )
    longer = {
        (table, user_id): replace(row, streak=longest)
        for (table, _), row in rows.items()
        if (longest := _longest(periods[table.period], heard)) > (row.streak or 0)
    }
    standings.save_all(tx, longer)


def _longest(finishes: Finishes, ending_on: Collection[date]) -> int:
    return max((run for day, run in lengths(finishes).items() if day in ending_on), default=0)


def _continues_run(gap: timedelta, earlier: datetime | None, later: datetime | None) -> bool:
    if gap.days == 2 and earlier and later:
        return abs(later - earlier) < FORGIVEN_WITHIN
    return gap.days <= 1


def _counted_finishes(tx: Transaction, user_id: int, guild_id: int | None) -> Finishes:
    return puzzles.finishes_after(tx, user_id, puzzles.last_removed(tx, guild_id, user_id))
