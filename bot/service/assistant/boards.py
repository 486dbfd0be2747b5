"""A private board for a game that is being played somewhere else."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from bot.game.errors import RuleError
from bot.game.fleet import Fleet
from bot.game.members import AssistantBoard
from bot.game.notation.positions import board_text, parse_position, position_text, rules_of
from bot.game.notebook import Notebook
from bot.game.position import Position
from bot.game.rules import DEFAULT_RULES, RuleSet
from bot.game.shots import Shot
from bot.service.assistant.penalties import AssistPenalty, penalty_for_help
from bot.service.errors import Refusal
from bot.service.solver_queue import SolverQueues
from bot.service.transactions import Database, reads, writes
from bot.solver.chances import require_fit
from bot.solver.levels import LEVELS
from bot.solver.suggestions import Scoring, Suggestion, suggest, with_answer
from bot.storage import assistant
from bot.storage.engine.database import Transaction

# Runs on the solver's thread, and may raise a `RuleError`.
Change = Callable[[AssistantBoard], AssistantBoard]
# Heads a stored `rejected_text` that was typed over the grid, to tell it from a pasted one.
_OVER_THE_GRID = "# Enter a board\n"


class Assisted(NamedTuple):
    board: AssistantBoard
    suggestion: Suggestion
    can_undo: bool


class Withheld(NamedTuple):
    """There is no advice until the member agrees to its penalty."""

    rules: RuleSet
    penalty: AssistPenalty


def _stored(tx: Transaction, user_id: int) -> AssistantBoard:
    """Version 0 is the blank board of a member who has yet to choose a rule set."""
    blank = AssistantBoard(user_id, position_text(Position(DEFAULT_RULES)), Scoring.TRUE.value)
    return assistant.assistant_board(tx, user_id) or blank


board_of = reads(_stored)


async def look(db: Database, queues: SolverQueues, board: AssistantBoard) -> Assisted | Withheld:
    """All advice leaves through here or `apply`. Raises `Closed` where it is not allowed."""
    return await withheld(db, board) or await queues.advice.run(_assisted, board)


async def apply(
    db: Database, queues: SolverQueues, user_id: int, version: int | None, change: Change
) -> Assisted | Withheld:
    """A change made for an earlier `version`, such as a double tap, leaves the board alone."""
    board = await board_of(db, user_id)
    if version in (None, board.version):
        changed = await queues.advice.run(lambda: _assisted(change(board)))
        if saved := await _save(db, changed):
            return saved
        board = await board_of(db, user_id)
    return await look(db, queues, board)


async def paste(
    db: Database, queues: SolverQueues, user_id: int, text: str, *, over_grid: bool = False
) -> Assisted | Withheld:
    def pasted(board: AssistantBoard) -> AssistantBoard:
        present = _position(board.position)
        read = require_fit(text, present.rules if board.version else None)
        kept = present if _is_grid_of(present, read) else read
        return _editing(lambda book: book.replaced_by(kept))(board)

    try:
        return await apply(db, queues, user_id, None, pasted)
    except (RuleError, Refusal):
        await _keep_rejected(db, user_id, _OVER_THE_GRID * over_grid + text)
        raise


def _is_grid_of(present: Position, read: Position) -> bool:
    """A grid that says nothing new must not cost the order of the shots."""
    with suppress(RuleError):
        return read.hits == present.hits and read == parse_position(board_text(present))
    return False


def rejected_text(board: AssistantBoard) -> str:
    return (board.rejected_text or "").removeprefix(_OVER_THE_GRID)


def rejected_grid(board: AssistantBoard) -> str:
    """What was refused, if it was typed over the grid."""
    return rejected_text(board) if (board.rejected_text or "").startswith(_OVER_THE_GRID) else ""


async def as_grid(board: AssistantBoard) -> str:
    return board_text(await asyncio.to_thread(_position, board.position))


async def suggest_fleet(queues: SolverQueues, rules: RuleSet) -> Fleet:
    return await queues.advice.run(LEVELS["admiral"].place_fleet, rules, secrets.randbits(63))


def new_game(rules: RuleSet) -> Change:
    return _editing(lambda notebook: notebook.replaced_by(Position(rules)))


def answered(shot: Shot) -> Change:
    return _editing(lambda notebook: notebook.moved_to(with_answer(notebook.position, shot)))


def undone() -> Change:
    return _editing(Notebook.undone)


def scored_by(scoring: Scoring) -> Change:
    return lambda board: replace(board, scoring=scoring.value)


def _editing(edit: Callable[[Notebook], Notebook]) -> Change:
    def change(board: AssistantBoard) -> AssistantBoard:
        after = edit(_notebook(board))
        return replace(
            board,
            position=position_text(after.position),
            replaced_position=position_text(after.replaced) if after.replaced else None,
            rejected_text=None,
        )

    return change


# A tap that only moves about the panel finds its answer in these.
_position = lru_cache(maxsize=128)(parse_position)
_suggestion = lru_cache(maxsize=128)(suggest)


def _notebook(board: AssistantBoard) -> Notebook:
    replaced = _position(board.replaced_position) if board.replaced_position else None
    return Notebook(_position(board.position), replaced)


def _assisted(board: AssistantBoard) -> Assisted:
    notebook = _notebook(board)
    suggestion = _suggestion(notebook.position, Scoring(board.scoring))
    return Assisted(board, suggestion, notebook.can_undo)


async def withheld(db: Database, board: AssistantBoard) -> Withheld | None:
    return await reads(_withheld_by_penalty)(db, board.user_id, rules_of(board.position))


def _withheld_by_penalty(tx: Transaction, user_id: int, rules: RuleSet) -> Withheld | None:
    penalty = penalty_for_help(tx, user_id, rules)
    return Withheld(rules, penalty) if penalty else None


@writes
def _save(tx: Transaction, changed: Assisted) -> Assisted | Withheld | None:
    board = changed.board
    if _stored(tx, board.user_id).version != board.version:
        return None
    to_ask = _withheld_by_penalty(tx, board.user_id, changed.suggestion.position.rules)
    assistant.save_assistant_board(tx, saved := replace(board, version=board.version + 1))
    return to_ask or changed._replace(board=saved)


@writes
def _keep_rejected(tx: Transaction, user_id: int, text: str) -> None:
    """So that the form opens again with what they typed."""
    assistant.save_assistant_board(tx, replace(_stored(tx, user_id), rejected_text=text))
