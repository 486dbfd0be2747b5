"""A member's own preferences and data."""

import json
from dataclasses import replace

from bot.service.endings import finish_if_unfinished
from bot.service.transactions import Transaction, reads, writes
from bot.storage import erasure, matches, members, puzzles
from bot.storage.members import Preferences
from bot.storage.records import Ending, MatchRecord

preferences_of = reads(members.preferences)


@writes
def change_preferences(tx: Transaction, /, user_id: int, **changes: bool) -> Preferences:
    chosen = replace(members.preferences(tx, user_id), user_id=user_id, **changes)
    members.save_preferences(tx, chosen)
    return chosen


@reads
def export(tx: Transaction, user_id: int) -> bytes:
    tables = erasure.export_member(tx, user_id)
    return json.dumps(tables, default=lambda moment: moment.isoformat()).encode()


@writes
def forget(tx: Transaction, user_id: int) -> list[MatchRecord]:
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
    erasure.erase_member(tx, user_id)
    for match in ended:
        player = match.player(user_id)
        assert player is not None
        player.user_id = player.rating_before = player.rating_after = None
    return ended
