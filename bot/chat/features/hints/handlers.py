"""`/hint`, the Hint button, and firing where a hint says."""

from contextlib import suppress
from functools import partial

from bot.chat.delivery.failures import UNDELIVERED
from bot.chat.delivery.notes import Note
from bot.chat.features.hints.screens import hint_screen
from bot.chat.features.match.handlers import bring_down
from bot.chat.request import Request
from bot.chat.routes import Routes
from bot.chat.ui.control_ids import Control
from bot.game.matches.match_id import MatchId
from bot.service.matches import firing, hints
from bot.service.matches.access import MatchRef
from bot.words import N_

routes = Routes()


@routes.command("hint", N_("See, privately, where the ships are likeliest to be"))
async def hint_command(request: Request) -> None:
    await _give_hint(request, request.here)


@routes.control(Control.HINT)
async def hint_button(request: Request, match_id: MatchId, _move: int) -> None:
    await _give_hint(request, match_id)


@routes.control(Control.FIRE_AS_HINTED)
async def fire_as_hinted(request: Request, match_id: MatchId, move: int, cell: str) -> None:
    match = await firing.fire(request.db, match_id, request.user_id, cell, move, request.pressed_at)
    with suppress(*UNDELIVERED):
        await request.defer()
    await request.publisher.show_shots(request, match, partial(bring_down, request))
    with suppress(*UNDELIVERED):
        await request.dismiss()
    await request.remove_notes(*Note)


async def _give_hint(request: Request, which: MatchRef) -> None:
    given = await hints.give_hint(
        request.db, request.queues, which, request.user_id, at=request.pressed_at
    )
    await request.publisher.renew_board_token(request, given.match)
    await request.privately(hint_screen(given), Note.HINT)
    if given.is_news:
        await request.publisher.redraw(given.match, request)
