"""A member's own preferences, and their wish to be forgotten."""

from dataclasses import replace
from typing import Any

from bot.game.occupants import Forgotten, Member
from bot.game.stages import Ending
from bot.service import erasing, tournament_entries
from bot.service.endings import finish_if_unfinished
from bot.service.transactions import Database, Transaction, reads, writes
from bot.service.views import MatchView
from bot.storage import erasure, matches, members, puzzles
from bot.storage.erasure import Erasure
from bot.storage.members import Preferences as Preferences


@reads
def preferences_of(tx: Transaction, user_id: int) -> Preferences:
    return members.preferences(tx, user_id)


@writes
def change_preferences(tx: Transaction, /, user_id: int, **changes: Any) -> Preferences:
    chosen = replace(members.preferences(tx, user_id), user_id=user_id, **changes)
    members.save_preferences(tx, chosen)
    return chosen


async def forget(db: Database, user_id: int) -> list[MatchView]:
    """Erase a member everywhere. Returns the matches that this ended, without their id."""
    ended = await _withdraw(db, user_id)
    await erasing.carry_out(db, Erasure(user_id))
    return ended


@writes
def _withdraw(tx: Transaction, user_id: int) -> list[MatchView]:
    tournament_entries.forget(tx, user_id)
    running = matches.playing(tx, user_id).values()
    own_challenges = matches.challenges_by(tx, user_id)
    ended = []
    for match_id in matches.unfinished_of_member(tx, user_id):
        unaccepted = Ending.CANCELLED if match_id in own_challenges else Ending.DECLINED
        ending = Ending.RESIGNED if match_id in running else unaccepted
        if match := finish_if_unfinished(tx, match_id, ending, user_id):
            ended.append(_without(match, user_id))
    if puzzles.cells_fired(tx, user_id, tx.now.date()):
        # Or they could come straight back and play a fleet that they have seen.
        puzzles.mark_spent(tx, user_id, tx.now.date())
    erasure.begin(tx, Erasure(user_id))
    return ended


def _without(match: MatchView, user_id: int) -> MatchView:
    zero, one = (
        replace(seat, occupant=Forgotten(), rating_before=None, rating_after=None)
        if seat.occupant == Member(user_id)
        else seat
        for seat in match.seats
    )
    return replace(match, seats=(zero, one))
