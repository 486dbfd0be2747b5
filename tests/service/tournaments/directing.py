"""The director's part, with a Discord that takes everything."""

from bot.service.tournaments import entries, receipts, rounds, tournaments
from bot.service.tournaments.steps import Notify, Open, Pair, Show, Tell, TellEnd, next_step
from tests.service.table import ALICE, GUILD


async def fill(db, cup, players):
    for user_id in range(ALICE, ALICE + players):
        await entries.join(db, cup, GUILD, user_id)


async def direct(db, cup, notices=None):
    """Returns the tournament once it is owed nothing. `notices` collects those that were sent."""
    while step := await next_step(db, cup, show_first=False):
        match step:
            case Pair(tournament):
                await rounds.pair(db, tournament)
            case Show(tournament):
                await receipts.note_shown(db, tournament, 1)
            case Tell(tournament, told) | Notify(tournament, told):
                await receipts.note_told(db, tournament, told.key)
            case Open(tournament, fixture):
                await receipts.note_opened(db, tournament, fixture.match_id)
            case TellEnd(tournament, key):
                await receipts.note_end_told(db, tournament, key, needs_dms=False)
        if isinstance(step, Notify) and notices is not None:
            notices.append(step.notice)
    return await tournaments.find(db, cup, GUILD)
