"""`/hint` and the Hint button."""

from bot.chat.delivery.notes import Note
from bot.chat.features.hints.screens import hint_screen
from bot.chat.features.match.choosing import meant_or_ask
from bot.chat.request import Request
from bot.chat.routes import Routes
from bot.chat.ui.control_ids import Control
from bot.game.matches.match_id import MatchId
from bot.service.matches import hints, meant
from bot.words import N_, _

routes = Routes()


@routes.command("hint", N_("See, privately, where the ships are likeliest to be"))
async def hint_command(request: Request) -> None:
    found = await meant.to_fire_in(request.db, request.here, request.user_id)
    question = (
        _("In which match do you want a hint?")
        if len(found.others) > 1
        else _("Your other match is over. Do you want a hint in this one?")
    )
    if match := await meant_or_ask(request, found, question, lambda m: Control.HINT.id(m.id)):
        await give_hint(request, match.id)


@routes.control(Control.HINT)
async def give_hint(request: Request, match_id: MatchId, _move: int | None = None) -> None:
    given = await hints.give_hint(
        request.db, request.queues, match_id, request.user_id, at=request.pressed_at
    )
    await request.publisher.renew_board_token(request, given.match)
    await request.privately(hint_screen(given), Note.HINT)
    if given.is_news:
        await request.publisher.redraw(given.match, request)
