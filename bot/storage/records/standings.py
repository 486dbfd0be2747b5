"""The rows behind the leaderboards."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from sqlalchemy import ColumnElement, func, select

from bot.game.records import Leaderboard, Measure, Standing
from bot.storage.engine.database import Transaction
from bot.storage.schema import standings

_STANDINGS = select(*(standings.c[name] for name in Standing.__dataclass_fields__))


def load(tx: Transaction, table: Leaderboard, user_id: int) -> Standing:
    return load_all(tx, [table], [user_id])[table, user_id]


def load_all(
    tx: Transaction, tables: Sequence[Leaderboard], user_ids: Sequence[int]
) -> dict[tuple[Leaderboard, int], Standing]:
    """Each member's row on each of one server's tables, in one statement."""
    found = _STANDINGS.add_columns(*standings.c[Leaderboard._fields]).where(
        standings.c.guild_id == tables[0].guild_id,
        standings.c.period.in_({table.period for table in tables}),
        standings.c.rules.in_({table.rules for table in tables}),
        standings.c.user_id.in_(user_ids),
    )
    stored = {
        (Leaderboard(guild_id, period, rules), row[0]): Standing(*row)
        for *row, guild_id, period, rules in tx.connection.execute(found)
    }
    return {(t, u): stored.get((t, u), Standing(u)) for t in tables for u in user_ids}


def save_all(tx: Transaction, rows: Mapping[tuple[Leaderboard, int], Standing]) -> None:
    tx.put_all(standings, [table._asdict() | asdict(row) for (table, _), row in rows.items()])


def ranked(
    tx: Transaction, table: Leaderboard, measure: Measure, skip: int, count: int
) -> list[Standing]:
    order: list[ColumnElement[Any]] = [standings.c[measure.value], standings.c.user_id]
    if measure is not Measure.FEWEST_SHOTS:
        order = [column.desc() for column in order]
    found = _STANDINGS.where(*_within(table), _listed(measure)).order_by(*order)
    return [Standing(*row) for row in tx.connection.execute(found.offset(skip).limit(count))]


def periods_of(tx: Transaction, guild_id: int) -> list[str]:
    """Hops along the index from one period to the next, where DISTINCT would read every row."""
    first = select(func.min(standings.c.period).label("period")).where(
        standings.c.guild_id == guild_id
    )
    found = first.cte(recursive=True)
    following = first.where(standings.c.period > found.c.period).correlate(found)
    found = found.union_all(select(following.scalar_subquery()).where(found.c.period.is_not(None)))
    return [period for period in tx.connection.scalars(select(found.c.period)) if period]


def count_listed(tx: Transaction, table: Leaderboard, measure: Measure) -> int:
    return _count(tx, table, _listed(measure))


def place_of(tx: Transaction, table: Leaderboard, measure: Measure, score: int) -> int:
    """Equal scores share a place."""
    column = standings.c[measure.value]
    better = column < score if measure is Measure.FEWEST_SHOTS else column > score
    return 1 + _count(tx, table, better)


def _count(tx: Transaction, table: Leaderboard, condition: ColumnElement[bool]) -> int:
    return tx.connection.execute(
        select(func.count()).where(*_within(table), condition)
    ).scalar_one()


def _within(table: Leaderboard) -> list[ColumnElement[bool]]:
    return [standings.c[name] == value for name, value in table._asdict().items()]


def _listed(measure: Measure) -> ColumnElement[bool]:
    column = standings.c[measure.value]
    return column > 0 if measure is Measure.WINS else column.is_not(None)
