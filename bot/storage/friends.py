"""Matches between members outside any server, counted for each pair."""

from typing import Any

from sqlalchemy import Select, and_, case, func, select

from bot.game.records import HeadToHead
from bot.storage.database import Transaction
from bot.storage.schema import matches, players

_friend = players.alias("friend")


def scores(tx: Transaction, user_id: int, most: int, met_in: int | None) -> list[HeadToHead]:
    """The most played first."""
    found = _scores(user_id).order_by(func.count().desc(), _friend.c.user_id).limit(most)
    if met_in is not None:
        found = found.having(func.count(case((matches.c.channel_id == met_in, 1))) > 0)
    return [HeadToHead(*row) for row in tx.connection.execute(found)]


def score_against(tx: Transaction, user_id: int, friend_id: int) -> HeadToHead:
    row = tx.connection.execute(_scores(user_id).where(_friend.c.user_id == friend_id)).first()
    return HeadToHead(*row) if row else HeadToHead(friend_id, 0, 0)


def _scores(user_id: int) -> Select[*tuple[Any, ...]]:
    wins = func.count(case((matches.c.winner == players.c.seat, 1)))
    across = and_(_friend.c.match_id == matches.c.id, _friend.c.seat != players.c.seat)
    return (
        select(_friend.c.user_id, wins, func.count() - wins)
        .select_from(players.join(matches).join(_friend, across))
        .where(players.c.user_id == user_id, _friend.c.user_id.is_not(None))
        # The sum keeps the planner on the member's few matches.
        .where((matches.c.guild_id + 0).is_(None), matches.c.winner.is_not(None))
        .group_by(_friend.c.user_id)
    )
