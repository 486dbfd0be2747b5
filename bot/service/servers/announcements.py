"""A server's news: what it is owed, and when."""

from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

from bot.game.posts import Key, Kind, Post
from bot.service.posts import owe
from bot.service.transactions import reads, writes
from bot.storage import posts, puzzles
from bot.storage.engine.database import Transaction
from bot.storage.servers import guilds

_DAY = timedelta(days=1)
# After this it is old news, and is dropped. A role is moved however late.
_NEWS_FOR = {Kind.DAILY: _DAY, Kind.CHAMPION: _DAY, Kind.MONTH: 3 * _DAY, Kind.SEASON: 3 * _DAY}


class DailyNews(NamedTuple):
    """Nothing here tells where a ship lies, for an attempt may be finished days late."""

    scores: list[tuple[int, int]]
    streak: int


def queue(tx: Transaction, guild_id: int, kind: Kind, subject: object) -> None:
    """`subject` is the season's or the tournament's number."""
    if guilds.load(tx, guild_id).announcements_id is not None:
        owe(tx, Key(guild_id, kind, str(subject)))


def follow_channel(tx: Transaction, guild_id: int, was: int | None, now: int | None) -> None:
    """News begins when it is switched on: nothing from before is told."""
    for post in posts.of_guild(tx, guild_id, _NEWS_FOR):
        if now is None:
            posts.drop(tx, post.key)
        elif post.tries and post.sent_at is None:
            # Ends any claim, which is for the old channel.
            posts.note(tx, post.key, due_at=post.happens_at, tries=post.tries + 1)
    if was is None and now is not None:
        _schedule(tx, guild_id, Kind.DAILY, tx.now.date())
        _schedule(tx, guild_id, Kind.MONTH, tx.now.date().replace(day=1))


def is_old_news(post: Post, now: datetime) -> bool:
    return post.key.kind in _NEWS_FOR and now >= post.happens_at + _NEWS_FOR[post.key.kind]


@reads
def daily_news(tx: Transaction, guild_id: int, day: date) -> DailyNews:
    """The server's streak is the run of days whose puzzle at least one member finished."""
    scores, streak = puzzles.scores_in(tx, guild_id, day), 0
    solved = puzzles.days_solved_in(tx, guild_id) if scores else set()
    while day - streak * _DAY in solved:
        streak += 1
    return DailyNews(scores, streak)


@writes
def conclude(tx: Transaction, key: Key) -> None:
    """A day or month is followed by the next, or after a long stop by the latest to have ended."""
    if posts.drop(tx, key) and key.kind in (Kind.DAILY, Kind.MONTH):
        today = tx.now.date()
        latest = today - _DAY if key.kind is Kind.DAILY else _month_before(today)
        following = _day_after(key.kind, date.fromisoformat(key.subject))
        _schedule(tx, key.guild_id, key.kind, max(following, latest))


def _schedule(tx: Transaction, guild_id: int, kind: Kind, first_day: date) -> None:
    ends_at = datetime.combine(_day_after(kind, first_day), time(), UTC)
    owe(tx, Key(guild_id, kind, first_day.isoformat()), ends_at)


def _day_after(kind: Kind, first_day: date) -> date:
    return first_day + _DAY if kind is Kind.DAILY else (first_day + 31 * _DAY).replace(day=1)


def _month_before(day: date) -> date:
    return (day.replace(day=1) - _DAY).replace(day=1)
