"""A member's own preferences, and their wish to be forgotten."""

from dataclasses import replace
from typing import Any

from bot.game.members import Preferences
from bot.service.transactions import reads, writes
from bot.storage import members
from bot.storage.database import Transaction


@reads
def preferences_of(tx: Transaction, user_id: int) -> Preferences:
    return members.preferences(tx, user_id)


@writes
def change_preferences(tx: Transaction, /, user_id: int, **changes: Any) -> Preferences:
    chosen = replace(members.preferences(tx, user_id), user_id=user_id, **changes)
    members.save_preferences(tx, chosen)
    return chosen
