"""A member's decided matches."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import ColumnElement, Select, and_, case, func, select

from bot.game.fleet import Fleet
from bot.game.hunt import Hunt
from bot.game.matches.match_id import MatchId
from bot.game.matches.stages import Ending
from bot.game.records import HeadToHead, PastMatch, WinsAndLosses
from bot.game.rules import RULE_SETS, RuleSet
from bot.storage.codec import SHOTS_OF_A_SEAT, decode_fleet, decode_shots
from bot.storage.engine.database import Transaction
from bot.storage.engine.planner import without_index
from bot.storage.matches.rows import occupant_from
from bot.storage.schema import matches, players

_opponents = players.alias("opponents")
_WITH_OPPONENTS = players.join(matches).join(
    _opponents, and_(_opponents.c.match_id == matches.c.id, _opponents.c.seat != players.c.seat)
)
_PAST_MATCHES: Select[*tuple[Any, ...]] = select(
    *(
        _opponents.c.occupant,
        _opponents.c.user_id,
        matches.c.level,
        matches.c.id,
        matches.c.token,
        matches.c.rules,
        matches.c.ending,
        matches.c.ended_at,
        matches.c.winner == players.c.seat,
        players.c.shots,
        players.c.hits,
        players.c.rating_after,
    )
).select_from(_WITH_OPPONENTS)
_LATEST_FIRST = (matches.c.ended_at.desc(), matches.c.id.desc())


def of_member(tx: Transaction, user_id: int, guild_id: int | None) -> list[PastMatch]:
    """Oldest first; in one server, or everywhere if `guild_id` is None."""
    found = _PAST_MATCHES.where(*_decided(user_id, guild_id))
    return list(_read(tx, found.order_by(matches.c.ended_at, matches.c.id)))


def latest(
    tx: Transaction, user_id: int, guild_id: int | None, most: int, skip: int = 0
) -> list[PastMatch]:
    found = _PAST_MATCHES.where(*_decided(user_id, guild_id)).order_by(*_LATEST_FIRST)
    return list(_read(tx, found.offset(skip).limit(most)))


def tallies(
    tx: Transaction, user_id: int, guild_id: int | None
) -> tuple[WinsAndLosses, WinsAndLosses]:
    """Of all the member's decided matches, and of the rated ones."""
    won, lost = matches.c.winner == players.c.seat, matches.c.winner != players.c.seat
    # Counting a column leaves out its nulls.
    counts = (func.count(), func.count(players.c.rating_after))
    found = select(*(count.filter(side) for count in counts for side in (won, lost)))
    found = found.select_from(players.join(matches)).where(*_decided(user_id, guild_id))
    row = tx.connection.execute(found).one()
    return WinsAndLosses._make(row[:2]), WinsAndLosses._make(row[2:])


def count_by_rules(tx: Transaction, user_id: int) -> dict[str, int]:
    found = select(matches.c.rules, func.count()).select_from(players.join(matches))
    grouped = found.where(*_decided(user_id, None)).group_by(matches.c.rules)
    return dict(tx.connection.execute(grouped).all())


def revealed_fleets(tx: Transaction, user_id: int, rules: RuleSet, most: int) -> list[Fleet]:
    """The member's latest fleets that the end of a match has shown, oldest first."""
    found = (
        select(players.c.fleet)
        .join(matches)
        .where(*_decided(user_id, None), matches.c.rules == rules.name)
        .order_by(*_LATEST_FIRST)
    )
    return [decode_fleet(text, rules) for (text,) in tx.stream(found.limit(most))][::-1]


def hunts_against(
    tx: Transaction, user_id: int, level: str, rules: RuleSet, most: int
) -> list[Hunt]:
    """The member's shots in their latest decided matches against that AI, oldest first."""
    found = (
        select(_opponents.c.fleet, SHOTS_OF_A_SEAT)
        .select_from(_WITH_OPPONENTS)
        .where(*_decided(user_id, None), matches.c.rules == rules.name)
        .where(matches.c.level == level, players.c.shots > 0)
        .order_by(*_LATEST_FIRST)
    )
    return [
        Hunt(decode_fleet(fleet, rules), tuple(cell for _, cell in decode_shots(fired)))
        for fleet, fired in tx.stream(found.limit(most))
    ][::-1]


def _read(tx: Transaction, found: Select[*tuple[Any, ...]]) -> Iterator[PastMatch]:
    for kind, user_id, level, match_id, token, rules, ending, *rest in tx.stream(found):
        opponent = occupant_from(kind, user_id, level)
        yield PastMatch._make(
            (MatchId(match_id, token), opponent, RULE_SETS[rules], Ending(ending), *rest)
        )


def _decided(user_id: int, guild_id: int | None) -> list[ColumnElement[Any]]:
    conditions = [players.c.user_id == user_id, matches.c.winner.is_not(None)]
    here = [] if guild_id is None else [without_index(matches.c.guild_id) == guild_id]
    return [*conditions, *here]


def scores(tx: Transaction, user_id: int, most: int, met_in: int | None) -> list[HeadToHead]:
    """The most played first."""
    found = _scores(user_id).order_by(func.count().desc(), _opponents.c.user_id).limit(most)
    if met_in is not None:
        found = found.having(func.count(case((matches.c.channel_id == met_in, 1))) > 0)
    return [HeadToHead(*row) for row in tx.connection.execute(found)]


def score_against(tx: Transaction, user_id: int, friend_id: int) -> HeadToHead:
    row = tx.connection.execute(_scores(user_id).where(_opponents.c.user_id == friend_id)).first()
    return HeadToHead(*row) if row else HeadToHead(friend_id, 0, 0)


def _scores(user_id: int) -> Select[*tuple[Any, ...]]:
    wins = func.count(case((matches.c.winner == players.c.seat, 1)))
    return (
        select(_opponents.c.user_id, wins, func.count() - wins)
        .select_from(_WITH_OPPONENTS)
        .where(players.c.user_id == user_id, _opponents.c.user_id.is_not(None))
        .where(without_index(matches.c.guild_id).is_(None), matches.c.winner.is_not(None))
        .group_by(_opponents.c.user_id)
    )
