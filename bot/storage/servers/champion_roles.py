"""Each server's role for its champion, and who has it: Discord lists holders only to some bots."""

from sqlalchemy import delete, select

from bot.game.servers import ChosenRole, GivenRole
from bot.storage.engine.database import Transaction
from bot.storage.schema import champion_roles, entrants, given_roles, tournaments
from bot.storage.tournaments import IS_CHAMPION


def chosen(tx: Transaction, guild_id: int) -> ChosenRole | None:
    found = select(champion_roles).filter_by(guild_id=guild_id)
    row = tx.connection.execute(found).first()
    return ChosenRole(row.role_id, row.user_id, row.confirmed_ids or ()) if row else None


def choose(tx: Transaction, guild_id: int, role: ChosenRole | None) -> None:
    if role:
        tx.put(
            champion_roles,
            guild_id=guild_id,
            role_id=role.role_id,
            user_id=role.chooser_id,
            confirmed_ids=list(role.confirmed_ids),
        )
    else:
        tx.connection.execute(delete(champion_roles).filter_by(guild_id=guild_id))


def given(tx: Transaction, **ids: int) -> list[GivenRole]:
    found = select(*given_roles.c[GivenRole._fields]).filter_by(**ids)
    return [GivenRole(*row) for row in tx.connection.execute(found)]


def note_given(tx: Transaction, role: GivenRole) -> None:
    tx.put(given_roles, **role._asdict())


def note_taken(tx: Transaction, role: GivenRole) -> None:
    tx.connection.execute(delete(given_roles).filter_by(**role._asdict()))


def latest_champion(tx: Transaction, guild_id: int) -> int | None:
    """None if they have been erased: the title does not go back to the one before."""
    champion = select(entrants.c.user_id).where(IS_CHAMPION)
    found = select(champion.scalar_subquery()).where(
        tournaments.c.guild_id == guild_id, tournaments.c.champion_seed.is_not(None)
    )
    user_id: int | None = tx.connection.scalar(
        found.order_by(tournaments.c.ended_at.desc()).limit(1)
    )
    return user_id
