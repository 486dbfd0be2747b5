"""What a member keeps across servers: preferences and saved fleets."""

from dataclasses import asdict

from sqlalchemy import select

from bot.game.fleet import Fleet
from bot.game.members import Preferences
from bot.game.rules import RuleSet
from bot.storage.codec import decode_fleet, encode_fleet
from bot.storage.engine.database import Transaction
from bot.storage.schema import members, saved_fleets


def preferences(tx: Transaction, user_id: int) -> Preferences:
    row = tx.connection.execute(select(members).where(members.c.user_id == user_id)).first()
    return Preferences(**row._mapping) if row else Preferences(user_id)


def save_preferences(tx: Transaction, chosen: Preferences) -> None:
    tx.put(members, **asdict(chosen))


def saved_fleet(tx: Transaction, user_id: int, rules: RuleSet) -> Fleet | None:
    found = select(saved_fleets.c.fleet).where(
        saved_fleets.c.user_id == user_id, saved_fleets.c.rules == rules.name
    )
    text = tx.connection.scalar(found)
    return decode_fleet(text, rules) if text else None


def save_fleet(tx: Transaction, user_id: int, fleet: Fleet) -> None:
    tx.put(saved_fleets, user_id=user_id, rules=fleet.rules.name, fleet=encode_fleet(fleet))
