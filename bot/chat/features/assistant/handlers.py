"""`/assistant`."""

from bot.chat.features.assistant.screens import (
    board_screen,
    other_cell_screen,
    position_form,
    rules_screen,
)
from bot.chat.routes import Request, Routes
from bot.chat.ui.control_ids import Control
from bot.chat.ui.markdown import code_block
from bot.game.cells import MAX_SIZE, parse_cell
from bot.game.position import Outcome, Shot
from bot.game.rules import RULE_SETS
from bot.service import assistant
from bot.service.assistant import Assisted, Change
from bot.solver.suggestions import Scoring
from bot.words import N_

routes = Routes()


@routes.command("assistant", N_("Get the best shots for a game on GamePigeon or a real board"))
async def assistant_command(request: Request) -> None:
    board = await assistant.board_of(request.db, request.user_id)
    if board.version:
        await request.privately(board_screen(await assistant.look(request.queues, board)))
    else:
        await request.privately(rules_screen(board))


@routes.control(Control.ASSIST_MENU)
async def offer_rules(request: Request) -> None:
    await request.update(rules_screen(await assistant.board_of(request.db, request.user_id)))


@routes.control(Control.ASSIST_START)
async def start(request: Request) -> None:
    await _apply(request, assistant.new_game(RULE_SETS[request.choices[0]]))


@routes.control(Control.ASSIST_ANSWER)
async def answer(
    request: Request, version: int, cell: str, outcome: Outcome, ship: int | None = None
) -> None:
    shot = Shot(parse_cell(cell, MAX_SIZE), outcome, ship)
    await _apply(request, assistant.answered(shot), version)


@routes.control(Control.ASSIST_UNDO)
async def undo(request: Request, version: int) -> None:
    await _apply(request, assistant.undone(), version)


@routes.control(Control.ASSIST_SCORING)
async def change_scoring(request: Request) -> None:
    await _apply(request, assistant.scored_by(Scoring(request.choices[0])))


@routes.control(Control.ASSIST_ROW)
async def choose_row(request: Request, row: int) -> None:
    assisted = await _look(request)
    is_won = assisted.suggestion.position.is_finished
    await request.update(board_screen(assisted) if is_won else other_cell_screen(assisted, row))


@routes.control(Control.ASSIST_AIM)
async def aim(request: Request, cell: str | None = None) -> None:
    chosen = parse_cell(cell, MAX_SIZE) if cell else None
    await request.update(board_screen(await _look(request), chosen))


@routes.control(Control.ASSIST_COPY)
async def copy_text(request: Request) -> None:
    board = await assistant.board_of(request.db, request.user_id)
    await request.privately(code_block(board.position.strip()))


@routes.control(Control.ASSIST_PASTE)
async def open_form(request: Request) -> None:
    await request.open_form(position_form(await assistant.board_of(request.db, request.user_id)))


@routes.control(Control.ASSIST_FORM)
async def read_form(request: Request) -> None:
    pasted = await assistant.paste(request.db, request.queues, request.user_id, request.typed)
    await request.update(board_screen(pasted))


async def _look(request: Request) -> Assisted:
    board = await assistant.board_of(request.db, request.user_id)
    return await assistant.look(request.queues, board)


async def _apply(request: Request, change: Change, version: int | None = None) -> None:
    changed = await assistant.apply(request.db, request.queues, request.user_id, version, change)
    await request.update(board_screen(changed))
