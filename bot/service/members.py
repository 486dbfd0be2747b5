"""A member's own preferences and data."""

import asyncio
import json
from dataclasses import replace
from typing import Any

from bot.game.occupants import Forgotten
from bot.game.stages import Ending
from bot.service.endings import finish_if_unfinished
from bot.service.transactions import Database, Transaction, reads, writes
from bot.service.views import MatchView, public_view
from bot.storage import erasure, matches, members, puzzles, repeat_wins
from bot.storage.members import Preferences as Preferences


@reads
def preferences_of(tx: Transaction, user_id: int) -> Preferences:
    return members.preferences(tx, user_id)


@writes
def change_preferences(tx: Transaction, /, user_id: int, **changes: bool) -> Preferences:
    chosen = replace(members.preferences(tx, user_id), user_id=user_id, **changes)
    members.save_preferences(tx, chosen)
    return chosen


async def export(db: Database, user_id: int) -> bytes:
    tables = await _everything_about(db, user_id)
    text = await asyncio.to_thread(json.dumps, tables, default=lambda moment: moment.isoformat())
    return text.encode()


@reads
def _everything_about(tx: Transaction, user_id: int) -> dict[str, list[dict[str, Any]]]:
    return erasure.export_member(tx, user_id)


@writes
def forget(tx: Transaction, user_id: int) -> list[MatchView]:
    """Erase a member everywhere. Returns the matches that this ended, without their id."""
    running = matches.playing(tx, user_id).values()
    ended = []
    for match_id in matches.unfinished_of_member(tx, user_id):
        ending = Ending.RESIGNED if match_id in running else Ending.CANCELLED
        if match := finish_if_unfinished(tx, match_id, ending, user_id):
            ended.append(match)
    if puzzles.cells_fired(tx, user_id, tx.now.date()):
        # Or they could come straight back and play a fleet that they have seen.
        puzzles.mark_spent(tx, user_id, tx.now.date())
    repeat_wins.mark_seats(tx, user_id)
    erasure.erase_member(tx, user_id)
    gone = {"occupant": Forgotten(), "rating_before": None, "rating_after": None}
    return [
        public_view(match.with_seat(seat, **gone))
        for match in ended
        for seat, member_id in match.members.items()
        if member_id == user_id
    ]
