"""The placement panel, by DM or privately in the channel."""

from functools import partial

from bot.chat.delivery.notes import Note
from bot.chat.features.placing.screens import fleet_form, placing_screen
from bot.chat.request import Request
from bot.chat.routes import Routes
from bot.chat.ui.control_ids import Control
from bot.chat.ui.screen import Screen
from bot.game.matches.match_id import MatchId
from bot.game.notation.summaries import ships_read
from bot.service.matches import placing
from bot.service.matches.placing import Draft
from bot.words import Text, _

routes = Routes()


@routes.control(Control.PLACE)
async def place_here(request: Request, match_id: MatchId) -> None:
    draft = await placing.view(request.db, match_id, request.user_id)
    if draft.match.battle:
        await request.publisher.update(request, draft.match)
    else:
        await request.publisher.renew_board_token(request, draft.match)
        await request.privately(_panel(request, draft), Note.PANEL)


@routes.control(Control.PICK_SHIP)
async def pick_ship(request: Request, match_id: MatchId) -> None:
    draft = await placing.view(request.db, match_id, request.user_id)
    await request.update(_panel(request, draft, int(request.choices[0])))


@routes.control(Control.MOVE_SHIP)
async def move_ship(
    request: Request, match_id: MatchId, ship: int, rows: int, columns: int
) -> None:
    draft = await placing.rearrange(
        request.db, match_id, request.user_id, lambda fleet: fleet.moved(ship, rows, columns)
    )
    await request.update(_panel(request, draft, ship))


@routes.control(Control.ROTATE_SHIP)
async def rotate_ship(request: Request, match_id: MatchId, ship: int) -> None:
    draft = await placing.rearrange(
        request.db, match_id, request.user_id, lambda fleet: fleet.rotated(ship)
    )
    await request.update(_panel(request, draft, ship))


@routes.control(Control.SHUFFLE)
async def shuffle(request: Request, match_id: MatchId, ship: int) -> None:
    draft = await placing.rearrange(request.db, match_id, request.user_id, placing.shuffled)
    await request.update(_panel(request, draft, ship))


@routes.control(Control.TYPE_FLEET)
async def open_form(request: Request, match_id: MatchId, ship: int) -> None:
    draft = await placing.view(request.db, match_id, request.user_id)
    if draft.seat.ready:
        await request.update(_panel(request, draft))
    else:
        await request.open_form(fleet_form(draft, ship))


@routes.control(Control.FLEET_FORM)
async def read_form(request: Request, match_id: MatchId, ship: int) -> None:
    draft = await placing.type_in(
        request.db, request.queues, match_id, request.user_id, request.typed
    )
    note = ships_read(draft.fleet, draft.typed)
    if draft.problem:
        note = _("Press **Type** to correct what you wrote.")
    await request.update(_panel(request, draft, ship, note))


@routes.control(Control.SAVE_FLEET)
async def save_fleet(request: Request, match_id: MatchId, ship: int) -> None:
    draft = await placing.save_for_later(request.db, match_id, request.user_id)
    note = _("💾 Saved as your fleet for {rules}.", rules=draft.match.rules.label)
    await request.update(_panel(request, draft, ship, note))


@routes.control(Control.LOAD_FLEET)
async def load_fleet(request: Request, match_id: MatchId, ship: int) -> None:
    draft = await placing.load_saved(request.db, match_id, request.user_id)
    await request.update(_panel(request, draft, ship))


@routes.control(Control.READY)
async def ready(request: Request, match_id: MatchId, draft_number: int) -> None:
    draft = await placing.confirm(
        request.db, match_id, request.user_id, draft_number, request.pressed_at
    )
    await request.update_note(_panel(request, draft), Note.PANEL)
    if draft.seat.ready:
        publisher, match = request.publisher, draft.match
        # Only the first time, or pressing Ready again would stop the clock.
        async with publisher.keeping_waiting(match, match.member_ids if match.is_ping_due else ()):
            await publisher.play_on(match, partial(publisher.redraw, answered=request))


def _panel(request: Request, draft: Draft, ship: int = 0, note: Text = "") -> Screen:
    return placing_screen(draft, request.publisher.outbox.guild_name(draft.match), ship, note)
