"""A member's own preferences."""

from dataclasses import replace
from typing import Any

from bot.game.members import Preferences
from bot.service.transactions import reads, writes
from bot.storage.engine.database import Transaction
from bot.storage.members import preferences

preferences_of = reads(preferences.preferences)


@writes
def change_preferences(tx: Transaction, /, user_id: int, **changes: Any) -> Preferences:
    chosen = replace(preferences.preferences(tx, user_id), user_id=user_id, **changes)
    preferences.save_preferences(tx, chosen)
    return chosen
