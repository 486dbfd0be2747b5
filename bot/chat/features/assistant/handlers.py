"""`/assistant`."""

from collections.abc import Callable
from functools import partial

from bot.chat.features.assistant.pasting import answer_in, position_form, unread_screen
from bot.chat.features.assistant.screens import (
    board_screen,
    entered_screen,
    fleet_screen,
    other_cell_screen,
    penalty_screen,
    rules_screen,
    which_rules_screen,
)
from bot.chat.features.assistant.sketching import (
    Brush,
    impossible_screen,
    sketch_screen,
)
from bot.chat.request import Request
from bot.chat.routes import Routes
from bot.chat.ui.control_ids import Control
from bot.chat.ui.markdown import code_block
from bot.chat.ui.screen import Screen
from bot.game.cells import MAX_SIZE, parse_cell
from bot.game.notation.positions import rules_of
from bot.game.position import Position
from bot.game.rules import RuleSet, parse_rules
from bot.game.shots import Outcome, Shot
from bot.service.assistant import boards, pasting, penalties, sketching
from bot.service.assistant.boards import Assisted, Change, Withheld
from bot.service.assistant.pasting import Unread
from bot.service.assistant.sketching import Impossible
from bot.solver.suggestions import Scoring
from bot.words import N_

routes = Routes()


@routes.command("assistant", N_("Get the best shots for a game on GamePigeon or a real board"))
async def assistant_command(request: Request) -> None:
    await _open(request)


@routes.control(Control.ASSIST_ANYWAY)
async def accept_penalty(request: Request, rules: str, last_match: int, last_day: int) -> None:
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
    board = await boards.board_of(request.db, request.user_id)
    if board.version:
        await _show(request, await boards.look(request.db, request.queues, board), _aimed_at(cell))
    else:
        await request.update(rules_screen(board))


@routes.control(Control.ASSIST_FLEET)
async def suggest_fleet(request: Request) -> None:
    rules = rules_of((await boards.board_of(request.db, request.user_id)).position)
    await request.privately(fleet_screen(await boards.suggest_fleet(request.queues, rules)))


@routes.control(Control.ASSIST_OTHER_FLEET)
async def suggest_another(request: Request, name: str | None = None) -> None:
    rules = parse_rules(name or request.choices[0])
    await request.update(fleet_screen(await boards.suggest_fleet(request.queues, rules)))


@routes.control(Control.ASSIST_ENTER)
async def enter_board(request: Request) -> None:
    sketch = await sketching.resume(request.db, request.user_id)
    await request.update(sketch_screen(sketch) if sketch else _WHICH_RULES)


@routes.control(Control.ASSIST_SKETCH_NEW)
async def enter_new_board(request: Request) -> None:
    """Both the button, and the menu that it leads to."""
    if rules := _rules_in(*request.choices):
        blank = await sketching.begin(request.db, request.user_id, Position(rules))
        await request.update(sketch_screen(blank))
    else:
        await request.update(_WHICH_RULES)


@routes.control(Control.ASSIST_SKETCH_ROW)
@routes.control(Control.ASSIST_SKETCH_BRUSH)
async def choose_row_or_mark(request: Request, brush: Brush, row: int | None = None) -> None:
    board = await boards.board_of(request.db, request.user_id)
    await _show_sketch(request, board.sketch, brush, row)


@routes.control(Control.ASSIST_SKETCH_MARK)
async def mark_cell(request: Request, brush: Brush, name: str) -> None:
    cell = parse_cell(name, MAX_SIZE)
    sketch = await sketching.mark(request.db, request.user_id, cell, brush.outcome)
    await _show_sketch(request, sketch, brush, cell.row)


@routes.control(Control.ASSIST_SKETCH_DONE)
async def finish_entering(request: Request) -> None:
    rules = _rules_in(*request.choices)
    seen = await sketching.finish(request.db, request.queues, request.user_id, rules)
    await _show_entered(request, seen)


@routes.control(Control.ASSIST_COPY)
async def copy_text(request: Request) -> None:
    board = await boards.board_of(request.db, request.user_id)
    await request.privately(code_block(board.position.strip()))


@routes.control(Control.ASSIST_PASTE)
async def open_form(request: Request, rules: str | None = None) -> None:
    board = await boards.board_of(request.db, request.user_id)
    await request.open_form(position_form(board.rejected_text, _rules_in(rules)))


@routes.control(Control.ASSIST_PASTE_ANOTHER)
async def open_empty_form(request: Request, rules: str | None = None) -> None:
    await request.open_form(position_form(None, _rules_in(rules)))


@routes.control(Control.ASSIST_FORM)
async def read_form(request: Request, rules: str | None = None) -> None:
    seen = await pasting.paste(
        request.db, request.queues, request.user_id, request.typed, _rules_in(rules)
    )
    await _show_entered(request, seen)


@routes.control(Control.ASSIST_TEXT_RULES)
async def read_under_rules(request: Request) -> None:
    rules = parse_rules(request.choices[0])
    seen = await pasting.read_again(request.db, request.queues, request.user_id, rules)
    await _show_entered(request, seen)


@routes.control(Control.ASSIST_TEXT_KEY)
async def read_with_answer(request: Request, rules: str, _menu: int) -> None:
    answers = answer_in(request.choices[0])
    seen = await pasting.read_again(
        request.db, request.queues, request.user_id, parse_rules(rules), answers
    )
    await _show_entered(request, seen)


Draw = Callable[[Assisted], Screen]
_ANSWERS_BELOW = partial(board_screen, below=True)
_WHICH_RULES = which_rules_screen(Control.ASSIST_SKETCH_NEW)


def _aimed_at(cell: str | None) -> Draw:
    chosen = parse_cell(cell, MAX_SIZE) if cell else None
    return lambda assisted: board_screen(assisted, chosen)


def _rules_in(name: str | None = None) -> RuleSet | None:
    return parse_rules(name) if name else None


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
        await request.privately(penalty_screen(seen))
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
        await request.privately(penalty_screen(seen))
    else:
        await request.update(draw(seen))


async def _show_entered(request: Request, seen: Assisted | Withheld | Unread | Impossible) -> None:
    if isinstance(seen, Unread):
        await request.update(unread_screen(seen))
    elif isinstance(seen, Impossible):
        await request.update(impossible_screen(seen))
    else:
        await _show(request, seen, entered_screen)


async def _show_sketch(
    request: Request, sketch: Position | None, brush: Brush, row: int | None
) -> None:
    """A tap that lags behind Done finds none."""
    await (request.update(sketch_screen(sketch, brush, row)) if sketch else aim(request))
