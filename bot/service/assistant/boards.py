"""A private board for a game that is being played somewhere else."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from bot.game.fleet import Fleet
from bot.game.members import AssistantBoard
from bot.game.notation.positions import parse_position, position_text, rules_of
from bot.game.notebook import Notebook
from bot.game.position import Position
from bot.game.rules import DEFAULT_RULES, RuleSet
from bot.game.shots import Shot
from bot.service.assistant.penalties import AssistPenalty, penalty_for_help
from bot.service.solver_queue import SolverQueues
from bot.service.transactions import Database, reads, writes
from bot.solver.levels import LEVELS
from bot.solver.suggestions import Scoring, Suggestion, suggest, with_answer
from bot.storage import assistant
from bot.storage.engine.database import Transaction

# Runs on the solver's thread, and may raise a `RuleError`.
Change = Callable[[AssistantBoard], AssistantBoard]


class Assisted(NamedTuple):
    board: AssistantBoard
    suggestion: Suggestion
    can_undo: bool


class Withheld(NamedTuple):
    """There is no advice until the member agrees to its penalty."""

    rules: RuleSet
    penalty: AssistPenalty


def stored(tx: Transaction, user_id: int) -> AssistantBoard:
    """Version 0 is the blank board of a member who has yet to choose a rule set."""
    blank = AssistantBoard(user_id, position_text(Position(DEFAULT_RULES)), Scoring.TRUE.value)
    return assistant.assistant_board(tx, user_id) or blank


board_of = reads(stored)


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


async def suggest_fleet(queues: SolverQueues, rules: RuleSet) -> Fleet:
    return await queues.advice.run(LEVELS["admiral"].place_fleet, rules, secrets.randbits(63))


def new_game(rules: RuleSet) -> Change:
    return replaced_by(lambda _present: Position(rules))


def replaced_by(read: Callable[[Position], Position]) -> Change:
    """`read` is given the present position."""
    return _editing(lambda notebook: notebook.replaced_by(read(notebook.position)))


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
            sketch=None,
        )

    return change


# A tap that only moves about the panel finds its answer in these.
position_of = lru_cache(maxsize=128)(parse_position)
_suggestion = lru_cache(maxsize=128)(suggest)


def _notebook(board: AssistantBoard) -> Notebook:
    replaced = position_of(board.replaced_position) if board.replaced_position else None
    return Notebook(position_of(board.position), replaced)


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
    if stored(tx, board.user_id).version != board.version:
        return None
    to_ask = _withheld_by_penalty(tx, board.user_id, changed.suggestion.position.rules)
    assistant.save_assistant_board(tx, saved := replace(board, version=board.version + 1))
    return to_ask or changed._replace(board=saved)
