"""How much the bot is used, in counts alone."""

from collections import Counter
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from sqlalchemy import URL, ColumnElement, FromClause, func, select, union

from bot.game.matches.stages import Stage
from bot.storage.engine.inspection import snapshot
from bot.storage.engine.upgrade import require_current
from bot.storage.engine.urls import file_of, is_sqlite
from bot.storage.schema import attempts, joined_guilds, matches, players, posts, series, tournaments

_DAYS = 7
_A_DAY = timedelta(days=1)
_RUNNING = [stage.value for stage in Stage if stage.is_running]


def usage_of(url: URL, now: datetime) -> dict[str, Any]:
    """A member has played a match or a puzzle. A finished match is one that has a winner."""
    with snapshot(url) as connection:
        require_current(connection)

        def count(rows: FromClause, *conditions: ColumnElement[bool]) -> int:
            return connection.execute(
                select(func.count()).select_from(rows).where(*conditions)
            ).scalar_one()

        members = union(select(players.c.user_id), select(attempts.c.user_id)).subquery()
        is_won = matches.c.winner.is_not(None)
        first = now.replace(hour=0, minute=0, second=0, microsecond=0) - (_DAYS - 1) * _A_DAY
        ends = connection.scalars(
            select(matches.c.ended_at).where(is_won, matches.c.ended_at >= first)
        )
        by_day = Counter(ended_at.date() for ended_at in ends)
        days = [(first + number * _A_DAY).date() for number in range(_DAYS)]
        return {
            "servers": count(joined_guilds),
            "members": count(members, members.c.user_id.is_not(None)),
            "matches": {
                "running": count(matches, matches.c.stage.in_(_RUNNING)),
                "challenges": count(matches, matches.c.stage == Stage.CHALLENGE.value),
                "finished": count(matches, is_won),
            },
            "finished_by_day": {day.isoformat(): by_day[day] for day in days},
            "tournaments": {
                "running": count(tournaments, tournaments.c.ended_at.is_(None)),
                "finished": count(tournaments, tournaments.c.champion_seed.is_not(None)),
                "weekly": count(series),
            },
            "owed_posts": count(posts, posts.c.message_id.is_(None), posts.c.happens_at <= now),
            "database_bytes": _bytes_of_files(url)
            if is_sqlite(url)
            else connection.scalar(select(func.pg_database_size(func.current_database()))),
        }


def _bytes_of_files(url: URL) -> int:
    files = (Path(f"{file_of(url)}{ending}") for ending in ("", "-wal"))
    return sum(file.stat().st_size for file in files if file.exists())
