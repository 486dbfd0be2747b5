"""`/assistant`."""

from collections.abc import Callable
from functools import partial

from bot.chat.features.assistant.screens import (
    board_screen,
    fleet_screen,
    grid_form,
    other_cell_screen,
    position_form,
    price_screen,
    rules_screen,
)
from bot.chat.request import Request
from bot.chat.routes import Routes
from bot.chat.ui.control_ids import Control
from bot.chat.ui.markdown import code_block
from bot.chat.ui.screen import Screen
from bot.game.cells import MAX_SIZE, parse_cell
from bot.game.notation.positions import rules_of
from bot.game.rules import parse_rules
from bot.game.shots import Outcome, Shot
from bot.service.assistant import boards, penalties
from bot.service.assistant.boards import Assisted, Change, Withheld
from bot.solver.suggestions import Scoring
from bot.words import N_

routes = Routes()


@routes.command("assistant", N_("Get the best shots for a game on GamePigeon or a real board"))
async def assistant_command(request: Request) -> None:
    await _open(request)


@routes.control(Control.ASSIST_ANYWAY)
async def accept_price(request: Request, rules: str, last_match: int, last_day: int) -> None:
    await penalties.accept_penalty(
        request.db, request.user_id, last_match, last_day, parse_rules(rules)
    )
    await _open(request)


@routes.control(Control.ASSIST_MENU)
async def offer_rules(request: Request) -> None:
    await request.update(rules_screen(await boards.board_of(request.db, request.user_id)))


@routes.control(Control.ASSIST_START)
async def start(request: Request) -> None:
    await _apply(request, boards.new_game(parse_rules(request.choices[0])))


@routes.control(Control.ASSIST_ANSWER)
async def answer(
    request: Request, version: int, cell: str, outcome: Outcome, ship: int | None = None
) -> None:
    shot = Shot(parse_cell(cell, MAX_SIZE), outcome, ship)
    await _apply(request, boards.answered(shot), version, _ANSWERS_BELOW)


@routes.control(Control.ASSIST_ANSWER_BELOW)
async def answer_below(
    request: Request, version: int, cell: str, outcome: Outcome, ship: int | None = None
) -> None:
    shot = Shot(parse_cell(cell, MAX_SIZE), outcome, ship)
    await _apply(request, boards.answered(shot), version)


@routes.control(Control.ASSIST_UNDO)
async def undo(request: Request, version: int) -> None:
    await _apply(request, boards.undone(), version)


@routes.control(Control.ASSIST_SCORING)
async def change_scoring(request: Request, cell: str | None = None) -> None:
    await _apply(request, boards.scored_by(Scoring(request.choices[0])), draw=_aimed_at(cell))


@routes.control(Control.ASSIST_SCORING_BELOW)
async def change_scoring_below(request: Request) -> None:
    await _apply(request, boards.scored_by(Scoring(request.choices[0])), draw=_ANSWERS_BELOW)


@routes.control(Control.ASSIST_ROW)
async def choose_row(request: Request, row: int) -> None:
    def draw(assisted: Assisted) -> Screen:
        is_won = assisted.suggestion.position.is_finished
        return board_screen(assisted) if is_won else other_cell_screen(assisted, row)

    await _show(request, await _look(request), draw)


@routes.control(Control.ASSIST_AIM)
async def aim(request: Request, cell: str | None = None) -> None:
    await _show(request, await _look(request), _aimed_at(cell))


@routes.control(Control.ASSIST_FLEET)
async def suggest_fleet(request: Request) -> None:
    rules = rules_of((await boards.board_of(request.db, request.user_id)).position)
    await request.privately(fleet_screen(await boards.suggest_fleet(request.queues, rules)))


@routes.control(Control.ASSIST_OTHER_FLEET)
async def suggest_another(request: Request, name: str | None = None) -> None:
    rules = parse_rules(name or request.choices[0])
    await request.update(fleet_screen(await boards.suggest_fleet(request.queues, rules)))


@routes.control(Control.ASSIST_ENTER)
async def open_grid(request: Request) -> None:
    board = await boards.board_of(request.db, request.user_id)
    language = await request.audience.private_language()
    await request.open_form(grid_form(board, await boards.as_grid(board), language))


@routes.control(Control.ASSIST_COPY)
async def copy_text(request: Request) -> None:
    board = await boards.board_of(request.db, request.user_id)
    await request.privately(code_block(board.position.strip()))


@routes.control(Control.ASSIST_PASTE)
async def open_form(request: Request) -> None:
    await request.open_form(position_form(await boards.board_of(request.db, request.user_id)))


@routes.control(Control.ASSIST_FORM)
async def read_form(request: Request, over_grid: bool = False) -> None:
    pasted = await boards.paste(
        request.db, request.queues, request.user_id, request.typed, over_grid=over_grid
    )
    await _show(request, pasted)


Draw = Callable[[Assisted], Screen]
_ANSWERS_BELOW = partial(board_screen, below=True)


def _aimed_at(cell: str | None) -> Draw:
    chosen = parse_cell(cell, MAX_SIZE) if cell else None
    return lambda assisted: board_screen(assisted, chosen)


async def _open(request: Request) -> None:
    board = await boards.board_of(request.db, request.user_id)
    try:
        if not board.version:
            await boards.withheld(request.db, board)  # Only to say at once what is closed.
        seen = await boards.look(request.db, request.queues, board) if board.version else None
    except penalties.Closed as closed:
        await request.privately(rules_screen(board, closed.message))
        return
    if isinstance(seen, Withheld):
        await request.privately(price_screen(seen))
    else:
        await request.privately(board_screen(seen) if seen else rules_screen(board))


async def _look(request: Request) -> Assisted | Withheld:
    board = await boards.board_of(request.db, request.user_id)
    return await boards.look(request.db, request.queues, board)


async def _apply(
    request: Request, change: Change, version: int | None = None, draw: Draw = board_screen
) -> None:
    changed = await boards.apply(request.db, request.queues, request.user_id, version, change)
    await _show(request, changed, draw)


async def _show(request: Request, seen: Assisted | Withheld, draw: Draw = board_screen) -> None:
    if isinstance(seen, Withheld):
        # A message of its own, so that a double tap cannot agree to it.
        await request.privately(price_screen(seen))
    else:
        await request.update(draw(seen))
