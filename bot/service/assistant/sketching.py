"""Entering a board by tapping its cells. The marks are judged only when they are all there."""

import asyncio
from dataclasses import replace
from typing import NamedTuple

from bot.game.cells import Cell
from bot.game.errors import RuleError
from bot.game.notation.positions import position_text
from bot.game.position import Position
from bot.game.rules import RuleSet
from bot.game.shots import Outcome
from bot.game.sketches import marked, sketch_of, under
from bot.service.assistant import boards
from bot.service.assistant.boards import Assisted, Withheld
from bot.service.assistant.penalties import penalty_for_help
from bot.service.solver_queue import SolverQueues
from bot.service.transactions import Database, writes
from bot.solver.chances import require_fit
from bot.storage import assistant
from bot.storage.engine.database import Transaction
from bot.words import Text


class Impossible(NamedTuple):
    """No fleet fits the marks, which are kept."""

    sketch: Position
    cause: Text


async def resume(db: Database, user_id: int) -> Position | None:
    """The marks left unfinished, or else the present board's. None before any rule set."""
    board = await boards.board_of(db, user_id)
    if board.sketch or not board.version:
        return board.sketch
    sketch = await asyncio.to_thread(lambda: sketch_of(boards.position_of(board.position)))
    return await begin(db, user_id, sketch)


@writes
def begin(tx: Transaction, user_id: int, sketch: Position) -> Position:
    """Raises `Closed` now, rather than after the last mark."""
    penalty_for_help(tx, user_id, sketch.rules)
    assistant.save_assistant_board(tx, replace(boards.stored(tx, user_id), sketch=sketch))
    return sketch


@writes
def mark(tx: Transaction, user_id: int, cell: Cell, outcome: Outcome | None) -> Position | None:
    """Needs no version: taps may be repeated, or come faster than they are drawn."""
    board = boards.stored(tx, user_id)
    if not board.sketch:
        return None
    sketch = marked(board.sketch, cell, outcome)
    assistant.save_assistant_board(tx, replace(board, sketch=sketch))
    return sketch


async def finish(
    db: Database, queues: SolverQueues, user_id: int, rules: RuleSet | None = None
) -> Assisted | Withheld | Impossible:
    """`rules` is for marks that were made under the wrong rule set."""
    board = await boards.board_of(db, user_id)
    if not (sketch := board.sketch):
        return await boards.look(db, queues, board)
    if rules and rules != sketch.rules and rules.size == sketch.rules.size:
        sketch = await begin(db, user_id, under(rules, sketch))

    def read(present: Position) -> Position:
        # Marks that say nothing new must not cost the order of the shots.
        return present if sketch == sketch_of(present) else require_fit(position_text(sketch))

    try:
        return await boards.apply(db, queues, user_id, None, boards.replaced_by(read))
    except RuleError as error:
        return Impossible(sketch, error.cause)
