"""Each server's settings, and whether the bot is still in it."""

from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

from sqlalchemy import Executable, delete, select, update

from bot.game.matches.terms import Hints, Pace, Terms
from bot.game.rules import RULE_SETS
from bot.game.servers import GuildSettings, Shards
from bot.storage.engine.database import Transaction
from bot.storage.schema import guilds, joined_guilds, matches, role_pings
from bot.storage.upkeep.schedule import BY, is_on, per_shards


def find(tx: Transaction, guild_id: int) -> GuildSettings | None:
    row = tx.connection.execute(select(guilds).where(guilds.c.guild_id == guild_id)).first()
    if row is None:
        return None
    return GuildSettings(
        guild_id,
        tuple(row.channel_ids),
        row.threads,
        Terms(RULE_SETS[row.rules], Pace(row.pace), Hints(row.hints)),
        row.season,
        row.removed_at,
        row.season_began_at,
        row.announcements_id,
        row.language,
        ZoneInfo(row.time_zone) if row.time_zone else None,
        row.challenge_role_id,
        has_chosen_pace=row.has_chosen_pace,
    )


def load(tx: Transaction, guild_id: int) -> GuildSettings:
    return find(tx, guild_id) or GuildSettings(guild_id)


def enrol(tx: Transaction, guild_id: int) -> GuildSettings:
    """As `load`, before storing a server's data: its row is how that data is found to erase."""
    settings = find(tx, guild_id)
    if settings is None:
        save(tx, settings := GuildSettings(guild_id))
    return settings


def save(tx: Transaction, settings: GuildSettings) -> None:
    tx.put(
        guilds,
        guild_id=settings.guild_id,
        channel_ids=list(settings.channel_ids),
        threads=settings.threads,
        rules=settings.defaults.rules.name,
        pace=settings.defaults.pace.value,
        hints=settings.defaults.hints.value,
        season=settings.season,
        removed_at=settings.removed_at,
        season_began_at=settings.season_began_at,
        announcements_id=settings.announcements_id,
        language=settings.language,
        has_chosen_pace=settings.has_chosen_pace,
        time_zone=settings.time_zone.key if settings.time_zone else None,
        challenge_role_id=settings.challenge_role_id,
    )


def role_pinged_at(tx: Transaction, guild_id: int, channel_id: int) -> datetime | None:
    found = select(role_pings.c.pinged_at).filter_by(guild_id=guild_id, channel_id=channel_id)
    return tx.connection.scalars(found).first()


def note_role_ping(tx: Transaction, guild_id: int, channel_id: int) -> None:
    tx.put(role_pings, guild_id=guild_id, channel_id=channel_id, pinged_at=tx.now)


def joined(tx: Transaction, shards: Shards) -> dict[int, bool]:
    """The servers on these shards that the bot is thought to be in, with False for an outage."""
    found = select(joined_guilds).where(is_on(shards, joined_guilds.c.guild_id))
    return {row.guild_id: row.unavailable_since is None for row in tx.stream(found)}


def with_matches_running(tx: Transaction, shards: Shards) -> set[int]:
    found = (
        select(matches.c.guild_id)
        .distinct()
        .where(matches.c.deadline.is_not(None), is_on(shards, matches.c.guild_id))
    )
    return {guild_id for (guild_id,) in tx.stream(found) if guild_id is not None}


def unavailable_since(tx: Transaction, guild_id: int) -> datetime | None:
    found = select(joined_guilds.c.unavailable_since).filter_by(guild_id=guild_id)
    return tx.connection.scalars(found).first()


def note_joined(tx: Transaction, guild_id: int, unavailable_since: datetime | None) -> None:
    tx.put(joined_guilds, guild_id=guild_id, unavailable_since=unavailable_since)
    keep(tx, guild_id)


def keep(tx: Transaction, guild_id: int) -> None:
    tx.connection.execute(update(guilds).filter_by(guild_id=guild_id).values(removed_at=None))


def note_left(tx: Transaction, guild_id: int) -> None:
    tx.connection.execute(delete(joined_guilds).filter_by(guild_id=guild_id))
    # Even with no settings, as other tables may hold its data, and this row is how that is found.
    settings = load(tx, guild_id)
    save(tx, replace(settings, removed_at=settings.removed_at or tx.now))


def first_removed_before(tx: Transaction, shards: Shards, moment: datetime) -> int | None:
    guild_id: int | None = tx.connection.scalar(_first_removed(shards), {"by": moment})
    return guild_id


@per_shards
def _first_removed(shards: Shards) -> Executable:
    found = select(guilds.c.guild_id)
    return found.where(guilds.c.removed_at <= BY, is_on(shards, guilds.c.guild_id)).limit(1)
