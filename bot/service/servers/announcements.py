"""A server's news. Each piece is a row that one process at a time claims, and drops once posted."""

from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

from bot.game.posts import Key, Kind
from bot.game.servers import Shards
from bot.service.transactions import reads, writes
from bot.storage import puzzles
from bot.storage.engine.database import Transaction
from bot.storage.servers import announcements, guilds
from bot.storage.servers.announcements import Announcement

_DAY = timedelta(days=1)
# After this it is old news, and is dropped. A role is moved however late.
_NEWS_FOR = {Kind.DAILY: _DAY, Kind.CHAMPION: _DAY, Kind.MONTH: 3 * _DAY, Kind.SEASON: 3 * _DAY}
# A claim lasts this long, and twice as long after each try that fails.
_FIRST_LEASE = timedelta(seconds=30)
_MOST_DOUBLINGS = 7


class Claim(NamedTuple):
    """`sent_at` is when an earlier try, whose outcome is unknown, was about to be sent."""

    key: Key
    channel_id: int | None
    tries: int
    sent_at: datetime | None


class DailyNews(NamedTuple):
    """Nothing here tells where a ship lies, for an attempt may be finished days late."""

    scores: list[tuple[int, int]]
    streak: int


def queue(tx: Transaction, guild_id: int, kind: Kind, subject: object) -> None:
    """In the transaction in which it happens."""
    if guilds.load(tx, guild_id).announcements_id is not None:
        announcements.add(tx, Key(guild_id, kind, str(subject)), tx.now)


def follow_channel(tx: Transaction, guild_id: int, was: int | None, now: int | None) -> None:
    """News begins when it is switched on: nothing from before is told."""
    posts = [each for each in announcements.of_guild(tx, guild_id) if each.key.kind in _NEWS_FOR]
    for each in posts:
        if now is None:
            announcements.drop(tx, each.key)
        elif each.sent_at is None:
            announcements.note(tx, each.key, due_at=each.happens_at)
        elif now != was:
            _conclude(tx, each.key)  # It may be in the old channel.
    if was is None and now is not None:
        _schedule(tx, guild_id, Kind.DAILY, tx.now.date())
        _schedule(tx, guild_id, Kind.MONTH, tx.now.date().replace(day=1))


@reads
def due(tx: Transaction, shards: Shards, most: int) -> list[Key]:
    return announcements.due(tx, shards, most)


@writes
def claim(tx: Transaction, key: Key) -> Claim | None:
    """None if another process has it, or if it is too old to tell."""
    owed = announcements.find(tx, key)
    if owed is None or owed.due_at > tx.now:
        return None
    if _is_stale(owed, tx.now):
        _conclude(tx, key)
        return None
    lease = _FIRST_LEASE * 2 ** min(owed.tries, _MOST_DOUBLINGS)
    announcements.note(tx, key, due_at=tx.now + lease, tries=owed.tries + 1)
    return Claim(key, guilds.load(tx, key.guild_id).announcements_id, owed.tries + 1, owed.sent_at)


@writes
def begin_sending(tx: Transaction, held: Claim) -> bool:
    """False if the claim has passed to another process, or the channel has been changed."""
    owed = announcements.find(tx, held.key)
    if owed is None or owed.tries != held.tries:
        return False
    if guilds.load(tx, held.key.guild_id).announcements_id != held.channel_id:
        return False
    announcements.note(tx, held.key, sent_at=tx.now, due_at=max(owed.due_at, tx.now + _FIRST_LEASE))
    return True


@writes
def note_refused(tx: Transaction, key: Key) -> None:
    announcements.note(tx, key, sent_at=None)


@writes
def conclude(tx: Transaction, key: Key) -> None:
    _conclude(tx, key)


@reads
def daily_news(tx: Transaction, guild_id: int, day: date) -> DailyNews:
    """The server's streak is the run of days whose puzzle at least one member finished."""
    scores, streak = puzzles.scores_in(tx, guild_id, day), 0
    solved = puzzles.days_solved_in(tx, guild_id) if scores else set()
    while day - streak * _DAY in solved:
        streak += 1
    return DailyNews(scores, streak)


def _is_stale(owed: Announcement, now: datetime) -> bool:
    return owed.key.kind in _NEWS_FOR and now >= owed.happens_at + _NEWS_FOR[owed.key.kind]


def _conclude(tx: Transaction, key: Key) -> None:
    """A day or month is followed by the next, or after a long stop by the latest to have ended."""
    if announcements.drop(tx, key) and key.kind in (Kind.DAILY, Kind.MONTH):
        today = tx.now.date()
        latest = today - _DAY if key.kind is Kind.DAILY else _month_before(today)
        following = _day_after(key.kind, date.fromisoformat(key.subject))
        _schedule(tx, key.guild_id, key.kind, max(following, latest))


def _schedule(tx: Transaction, guild_id: int, kind: Kind, first_day: date) -> None:
    ends_at = datetime.combine(_day_after(kind, first_day), time(), UTC)
    announcements.add(tx, Key(guild_id, kind, first_day.isoformat()), ends_at)


def _day_after(kind: Kind, first_day: date) -> date:
    return first_day + _DAY if kind is Kind.DAILY else (first_day + 31 * _DAY).replace(day=1)


def _month_before(day: date) -> date:
    return (day.replace(day=1) - _DAY).replace(day=1)
