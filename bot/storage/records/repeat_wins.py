"""Recent rated wins between two members, which erasing either of them does not hide."""

from collections import Counter
from datetime import timedelta

from sqlalchemy import BigInteger, ColumnElement, Select, delete, literal, select, union_all

from bot.storage.engine.database import Transaction
from bot.storage.engine.planner import without_index
from bot.storage.puzzles import digest_of
from bot.storage.schema import matches, players, vacated_seats

WINDOW = timedelta(days=1)


def count(tx: Transaction, guild_id: int | None, one: int, other: int) -> Counter[int]:
    """How often each has beaten the other in that server."""
    seats = union_all(
        *(
            seated.where(*_rated_lately(tx, guild_id))
            for user_id in (one, other)
            for seated in _seats_of(tx, user_id)
        )
    )
    sides: dict[int, dict[bool, set[int]]] = {}
    for match_id, won, user_id in tx.stream(seats):
        sides.setdefault(match_id, {True: set(), False: set()})[won].add(user_id)
    return Counter(
        winner
        for side in sides.values()
        for winner, loser in ((one, other), (other, one))
        if winner in side[True] and loser in side[False]
    )


def mark_seats(tx: Transaction, user_id: int, match_ids: list[int]) -> None:
    """To be called before the member is erased from these matches."""
    found = select(players.c.match_id, players.c.seat, matches.c.ended_at).join(matches)
    digest = _digest(tx, user_id)
    rows = [
        {"match_id": match_id, "seat": seat, "digest": digest, "expires_at": ended_at + WINDOW}
        for match_id, seat, ended_at in tx.stream(
            found.where(
                matches.c.id.in_(match_ids),
                without_index(players.c.user_id) == user_id,
                *_rated_lately(tx, None),
            )
        )
    ]
    tx.put_all(vacated_seats, rows)


def drop_expired(tx: Transaction) -> None:
    tx.connection.execute(delete(vacated_seats).where(vacated_seats.c.expires_at <= tx.now))


def _seats_of(tx: Transaction, user_id: int) -> list[Select[int, bool, int]]:
    """The member's seats, and those that may have been theirs."""
    digests = [_digest(tx, user_id, days_ago) for days_ago in (0, 1)]
    return [
        select(matches.c.id, matches.c.winner == table.c.seat, literal(user_id, BigInteger))
        .join_from(table, matches)
        .where(is_theirs)
        for table, is_theirs in (
            (players, players.c.user_id == user_id),
            (vacated_seats, vacated_seats.c.digest.in_(digests)),
        )
    ]


def _digest(tx: Transaction, user_id: int, days_ago: int = 0) -> str:
    """One account in 4,096 has it.

    It is the same on all of a member's seats, and the start of their spent attempt's: hashes that
    differed would add up to an id.
    """
    day = tx.now.date() - timedelta(days=days_ago)
    return f"{day} {digest_of(user_id, day)[:3]}"


def _rated_lately(tx: Transaction, guild_id: int | None) -> list[ColumnElement[bool]]:
    rated = [
        matches.c.ended_at > tx.now - WINDOW,
        matches.c.winner.is_not(None),
        matches.c.unrated.is_(None),
    ]
    return rated if guild_id is None else [*rated, without_index(matches.c.guild_id) == guild_id]
