"""Each server's weekly tournament, if it has one."""

from datetime import datetime
from typing import Any

from sqlalchemy import Executable, Row, delete, select, update

from bot.game.matches.terms import Hints, Pace, Terms
from bot.game.rules import RULE_SETS
from bot.game.servers import Shards
from bot.game.tournaments.pairing import Format
from bot.game.tournaments.plan import Plan
from bot.game.tournaments.series import Series
from bot.game.tournaments.start import zone_written_as
from bot.storage.engine.database import Transaction
from bot.storage.schema import series
from bot.storage.upkeep.schedule import BY, is_available, is_on, per_shards


def plan_in(row: Row[*tuple[Any, ...]]) -> Plan:
    """A tournament's row has the same columns."""
    terms = Terms(RULE_SETS[row.rules], Pace(row.pace), Hints.NONE)
    return Plan(Format(row.format), terms, row.chosen_rounds)


def plan_columns(plan: Plan) -> dict[str, Any]:
    return {
        "format": plan.format.value,
        "rules": plan.terms.rules.name,
        "pace": plan.terms.pace.value,
        "chosen_rounds": plan.rounds,
    }


def find(tx: Transaction, guild_id: int) -> Series | None:
    row = tx.connection.execute(select(series).filter_by(guild_id=guild_id)).first()
    if row is None:
        return None
    night = datetime.fromisoformat(row.night).replace(tzinfo=zone_written_as(row.zone))
    return Series(guild_id, row.channel_id, row.parent_id, plan_in(row), night, row.misses)


def save(tx: Transaction, weekly: Series) -> None:
    tx.put(
        series,
        guild_id=weekly.guild_id,
        channel_id=weekly.channel_id,
        parent_id=weekly.parent_id,
        **plan_columns(weekly.plan),
        night=weekly.night.replace(tzinfo=None).isoformat(),
        zone=str(weekly.night.tzinfo),
        misses=weekly.misses,
        due_at=weekly.opens_at,
    )


def put_off(tx: Transaction, guild_id: int, until: datetime) -> None:
    tx.connection.execute(update(series).filter_by(guild_id=guild_id).values(due_at=until))


def drop(tx: Transaction, guild_id: int) -> None:
    tx.connection.execute(delete(series).filter_by(guild_id=guild_id))


def due(tx: Transaction, shards: Shards, by: datetime) -> list[tuple[int, datetime]]:
    """Each one's server, and when it falls due."""
    return [(row.guild_id, row.due_at) for row in tx.connection.execute(_due(shards), {"by": by})]


@per_shards
def _due(shards: Shards) -> Executable:
    guild_id = series.c.guild_id
    return select(guild_id, series.c.due_at).where(
        series.c.due_at <= BY, is_on(shards, guild_id), is_available(guild_id)
    )
