"""Carrying out an erasure a little at a time, so that everyone else can go on playing.

It is stored when it is asked for, and every step can be repeated, so a crash loses nothing.
"""

from functools import partial

from bot.service.transactions import Database
from bot.storage import erasure, remnants
from bot.storage.erasure import Erasure


async def carry_out(db: Database, job: Erasure) -> None:
    if job.user_id is None:
        await _clear_remnants(db, None, await db.read(erasure.owed_clearings))
        return
    match_ids = await db.read(partial(erasure.finished_matches, job=job))
    for start in range(0, len(match_ids), erasure.MATCHES_AT_ONCE):
        some = match_ids[start : start + erasure.MATCHES_AT_ONCE]
        await db.write(partial(erasure.erase_from_matches, job=job, match_ids=some))
    while await db.write(partial(erasure.erase_some_rows, job=job)):
        pass
    if clearing := await db.write(partial(erasure.conclude, job=job)):
        await _clear_remnants(db, job.user_id, [clearing])


async def _clear_remnants(db: Database, user_id: int | None, owed: list[Erasure]) -> None:
    if await remnants.clear(db, user_id):
        await db.write(partial(erasure.strike_off, jobs=owed))
