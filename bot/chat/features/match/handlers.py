"""Firing by button or `/fire`, and the other things that a player does in a match."""

from contextlib import suppress
from functools import partial

from discord import app_commands

from bot.chat.delivery.failures import UNDELIVERED
from bot.chat.delivery.notes import Note
from bot.chat.features.match.choosing import choice_screen, meant_or_ask
from bot.chat.features.match.ending import verdict
from bot.chat.features.match.screens import glimpse_screen, own_fleet_screen, resigning_screen
from bot.chat.features.match.seal import proof_screen
from bot.chat.request import Request
from bot.chat.routes import RETIRED_CONTROL, Routes
from bot.chat.ui.control_ids import Control
from bot.chat.ui.screen import Screen
from bot.game.cells import MAX_SIZE, Cell, read_cells, words_of
from bot.game.matches.match_id import MatchId
from bot.service.errors import Refusal
from bot.service.matches import access, endings, firing, meant, overdue
from bot.service.matches.meant import Meant
from bot.service.matches.views import MatchView
from bot.words import N_, _

routes = Routes()

_LONGEST_SALVO = 40


async def suggest_cells(request: Request, typed: str) -> list[str]:
    """The open cells that fit what is being typed, after any whole cells of a salvo."""
    words = words_of(typed)
    is_between_cells = typed[-1:] in (" ", ",") and len(words) % 2 == 0
    whole = len(words) if is_between_cells else max(0, len(words) - 1) // 2 * 2
    earlier = ["".join(words[n : n + 2]).upper() for n in range(0, whole, 2)]
    if len(" ".join(earlier)) > _LONGEST_SALVO:
        return []
    return [
        " ".join([*earlier, name])
        for name in map(str, await _open_cells(request))
        if name not in earlier
        and all(name[0].lower() == word or name[1:].startswith(word) for word in words[whole:])
    ]


async def _open_cells(request: Request) -> list[Cell]:
    """In reading order, which says nothing about where the ships are likely to be."""
    try:
        match, others = await meant.to_fire_in(request.db, request.here, request.user_id)
    except Refusal:
        return []
    positions = [
        each.battle.positions[each.seat_of(request.user_id).number]
        for each in ([match] if match else others)
        if each.battle
    ]
    return sorted({cell for position in positions for cell in position.open_cells})


async def bring_down(request: Request, match: MatchView) -> None:
    """Answer with the live board, or with a glimpse of it if it lives in another channel."""
    if match.display.channel_id == request.here.channel_id:
        await request.publisher.post(request, match)
    else:
        glimpse = glimpse_screen(match.as_seen_in(request.guild_id_if_any))
        await request.privately(glimpse, Note.RECEIPT)
        await request.publisher.redraw(match)


@routes.command("fire", N_("Fire at a cell"), cell=suggest_cells)
@app_commands.describe(cell=N_("A row letter and a column number, like D4. A salvo: J1 J2 J3"))
async def fire_command(request: Request, cell: str) -> None:
    found = await meant.to_fire_in(request.db, request.here, request.user_id)
    if found.match is None:
        await _ask_where_to_fire(request, found, cell)
        return
    match = await firing.fire(
        request.db, found.match.id, request.user_id, cell, at=request.pressed_at
    )
    await request.publisher.show_shots(request, match, partial(bring_down, request))
    await request.remove_notes(*Note)


async def _ask_where_to_fire(request: Request, found: Meant, typed: str) -> None:
    cells = " ".join(str(cell.on(MAX_SIZE)) for cell in read_cells(typed))
    if len(cells) > _LONGEST_SALVO:
        raise Refusal(_("That is more shots than any turn has, so nothing was fired."))
    question = (
        _("Nothing is fired yet. In which match do you mean **{cells}**?", cells=cells)
        if len(found.others) > 1
        else _("Your other match is over. Do you mean **{cells}** in this one?", cells=cells)
    )
    await meant_or_ask(
        request,
        found,
        question,
        lambda match: Control.FIRE_FROM_NOTE.id(match.id, match.move, cells),
    )


@routes.control(Control.FIRE_FROM_NOTE)
async def fire_from_note(request: Request, match_id: MatchId, move: int, cell: str) -> None:
    """From a hint, or from the question of which match was meant."""
    match = await firing.fire(request.db, match_id, request.user_id, cell, move, request.pressed_at)
    with suppress(*UNDELIVERED):
        await request.defer()
    await request.publisher.show_shots(request, match, partial(bring_down, request))
    with suppress(*UNDELIVERED):
        await request.dismiss()
    await request.remove_notes(*Note)


@routes.control(Control.FIRE)
async def fire_button(request: Request, match_id: MatchId, move: int, cell: str) -> None:
    match = await firing.fire(request.db, match_id, request.user_id, cell, move, request.pressed_at)
    await request.publisher.show_shots(request, match, partial(request.publisher.update, request))
    await request.remove_notes(*Note)


@routes.control(Control.ROW)
async def choose_row(request: Request, match_id: MatchId, _move: int, row: int) -> None:
    # With the picture again: an answer of buttons alone has been reported to drop it.
    match = await firing.aim(request.db, match_id, request.user_id, row)
    async with request.publisher.keeping_waiting(match, match.member_ids):
        await request.publisher.update(request, match)


@routes.command("board", N_("Bring your match or challenge to the bottom of the channel"))
async def board_command(request: Request) -> None:
    def button_id(match: MatchView) -> str:
        return Control.BOARD.id(match.id)

    found = await meant.to_show(request.db, request.here, request.user_id)
    if match := await meant_or_ask(request, found, _("Which board do you mean?"), button_id):
        await request.publisher.play_on(match, partial(bring_down, request))
        if found.others:
            others = choice_screen(_("You also have:"), found.others, request.user_id, button_id)
            await request.privately(others, Note.QUESTION)


@routes.control(Control.BOARD)
async def show_board(request: Request, match_id: MatchId) -> None:
    match = await access.own_match(request.db, match_id, request.user_id)
    publisher, show = request.publisher, partial(bring_down, request)
    if publisher.is_on_its_ping(request, match):
        show = partial(publisher.update, request)
    elif match.display.answers_only and match.display.channel_id == request.here.channel_id:
        show = partial(publisher.move_down, request, pings=())
    await publisher.play_on(match, show)


@routes.control(Control.MY_FLEET)
async def my_fleet(request: Request, match_id: MatchId, _move: int) -> None:
    player = await access.running_match(request.db, match_id, request.user_id)
    await request.privately(own_fleet_screen(player), Note.FLEET)


@routes.command("resign", N_("Give up your match in this channel"))
async def resign_command(request: Request) -> None:
    found = await meant.to_resign(request.db, request.here, request.user_id)
    question = _("Which match do you want to give up?")
    if match := await meant_or_ask(request, found, question, lambda m: Control.RESIGN.id(m.id)):
        await ask_to_resign(request, match.id)


@routes.control(Control.RESIGN)
async def ask_to_resign(request: Request, match_id: MatchId, _move: int | None = None) -> None:
    player = await access.running_match(request.db, match_id, request.user_id)
    await request.publisher.renew_board_token(request, player.match)
    await request.privately(resigning_screen(player), Note.QUESTION)


@routes.control(Control.CONFIRM_RESIGN)
async def resign(request: Request, match_id: MatchId, knows_it_counts: bool) -> None:
    match = await endings.resign(request.db, match_id, request.user_id, knows_it_counts)
    await request.update_note(Screen(verdict(match)), Note.RECEIPT)
    await request.publisher.redraw(match, request)
    await request.remove_notes(*Note)


@routes.control(Control.REFRESH)
async def refresh(request: Request, match_id: MatchId) -> None:
    """Anyone may, as it shows only what is public."""
    match = await access.public_match(request.db, match_id)
    await request.publisher.play_on(match, partial(request.publisher.update, request))


@routes.control(Control.CLAIM)
async def claim_win(request: Request, match_id: MatchId) -> None:
    match = await overdue.claim_win(request.db, match_id, request.user_id)
    await request.publisher.update(request, match)


@routes.control(Control.DISMISS)
async def dismiss(request: Request) -> None:
    await request.dismiss()


@routes.control(Control.CHECK_SEAL)
async def check_seal(request: Request, match_id: MatchId) -> None:
    match = await access.public_match(request.db, match_id)
    if not (match.seal and match.seal.proof):
        raise Refusal(RETIRED_CONTROL)
    await request.privately(proof_screen(match.seal), Note.RECEIPT)
