"""Carrying out an erasure a little at a time, so that everyone else can go on playing.

It is stored when it is asked for, and every step can be repeated, so a crash loses nothing.
"""

from dataclasses import replace
from functools import partial

from bot.game.matches.stages import Ending
from bot.game.occupants import Forgotten, Member
from bot.service.matches.endings import finish_if_unfinished
from bot.service.matches.views import MatchView
from bot.service.tournaments import entries
from bot.service.transactions import Database, writes
from bot.storage import puzzles
from bot.storage.engine.database import Transaction
from bot.storage.matches import matches
from bot.storage.members import erasure, remnants
from bot.storage.members.erasure import Erasure, FileScrub


async def carry_out(db: Database, job: Erasure | FileScrub) -> None:
    if isinstance(job, FileScrub):
        await _scrub_files(db, None, await db.read(erasure.owed_scrubs))
        return
    match_ids = await db.read(partial(erasure.finished_matches, job=job))
    for start in range(0, len(match_ids), erasure.MATCHES_AT_ONCE):
        some = match_ids[start : start + erasure.MATCHES_AT_ONCE]
        await db.write(partial(erasure.erase_from_matches, job=job, match_ids=some))
    while await db.write(partial(erasure.erase_some_rows, job=job)):
        pass
    if scrub := await db.write(partial(erasure.conclude, job=job)):
        await _scrub_files(db, job.user_id, [scrub])


async def _scrub_files(db: Database, user_id: int | None, owed: list[FileScrub]) -> None:
    if await remnants.clear(db, user_id):
        await db.write(partial(erasure.note_scrubbed, scrubs=owed))


async def forget(db: Database, user_id: int) -> list[MatchView]:
    """Erase a member everywhere. Returns the matches that this ended, without their id."""
    ended = await _leave_everything(db, user_id)
    await carry_out(db, Erasure(user_id))
    return ended


@writes
def _leave_everything(tx: Transaction, user_id: int) -> list[MatchView]:
    entries.forget(tx, user_id)
    ended = []
    for each in matches.engagements(tx, user_id):
        unaccepted = Ending.CANCELLED if each.is_own_challenge else Ending.DECLINED
        ending = Ending.RESIGNED if each.is_running else unaccepted
        if match := finish_if_unfinished(tx, each.match_id, ending, user_id):
            ended.append(_with_member_forgotten(match, user_id))
    if puzzles.cells_fired(tx, user_id, tx.now.date()):
        # Or they could come straight back and play a fleet that they have seen.
        puzzles.mark_spent(tx, user_id, tx.now.date())
    erasure.begin(tx, Erasure(user_id))
    return ended


def _with_member_forgotten(match: MatchView, user_id: int) -> MatchView:
    zero, one = (
        replace(seat, occupant=Forgotten(), rating_before=None, rating_after=None)
        if seat.occupant == Member(user_id)
        else seat
        for seat in match.seats
    )
    return replace(match, seats=(zero, one))
