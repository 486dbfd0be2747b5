"""A private board for a game that is being played somewhere else."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from bot.game.errors import RuleError
from bot.game.notation import parse_position, position_text
from bot.game.notebook import Notebook
from bot.game.position import Position, Shot
from bot.game.rules import DEFAULT_RULES, RuleSet
from bot.service import daily
from bot.service.errors import Command, Refusal
from bot.service.solver_queue import SolverQueues
from bot.service.transactions import Database, Transaction, reads, writes
from bot.solver.chances import require_fit
from bot.solver.suggestions import Scoring, Suggestion, suggest, with_answer
from bot.storage import matches, members
from bot.storage.members import AssistantBoard as AssistantBoard
from bot.words import _

# Runs on the solver's thread, and may raise a `RuleError`.
Change = Callable[[AssistantBoard], AssistantBoard]


class Assisted(NamedTuple):
    board: AssistantBoard
    suggestion: Suggestion
    can_undo: bool


def _stored(tx: Transaction, user_id: int) -> AssistantBoard:
    """Version 0 is the blank board of a member who has yet to choose a rule set."""
    if any(match.unrated is None for match in matches.running(tx, user_id)):
        raise Refusal(_("The assistant is closed while you are in a rated match. Finish it first."))
    if daily.is_midway_today(tx, user_id):
        raise Refusal(
            _(
                "The assistant is closed midway through today's {daily}. Finish it first.",
                daily=Command("daily"),
            )
        )
    blank = AssistantBoard(user_id, position_text(Position(DEFAULT_RULES)), Scoring.TRUE.value)
    return members.assistant_board(tx, user_id) or blank


@reads
def board_of(tx: Transaction, user_id: int) -> AssistantBoard:
    return _stored(tx, user_id)


async def look(queues: SolverQueues, board: AssistantBoard) -> Assisted:
    return await queues.advice.run(_assisted, board)


async def apply(
    db: Database, queues: SolverQueues, user_id: int, version: int | None, change: Change
) -> Assisted:
    """A change made for an earlier `version`, such as a double tap, leaves the board alone."""
    board = await board_of(db, user_id)
    if version in (None, board.version):
        changed = await queues.advice.run(lambda: _assisted(change(board)))
        if saved := await _save(db, changed.board, changed.suggestion.position.rules):
            return changed._replace(board=saved)
        board = await board_of(db, user_id)
    return await look(queues, board)


async def paste(db: Database, queues: SolverQueues, user_id: int, text: str) -> Assisted:
    try:
        return await apply(
            db,
            queues,
            user_id,
            None,
            _editing(lambda notebook: notebook.replaced_by(require_fit(text))),
        )
    except RuleError:
        await _keep_rejected(db, user_id, text)
        raise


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


def _notebook(board: AssistantBoard) -> Notebook:
    replaced = parse_position(board.replaced_position) if board.replaced_position else None
    return Notebook(parse_position(board.position), replaced)


def _assisted(board: AssistantBoard) -> Assisted:
    notebook = _notebook(board)
    return Assisted(board, suggest(notebook.position, Scoring(board.scoring)), notebook.can_undo)


@writes
def _save(tx: Transaction, board: AssistantBoard, rules: RuleSet) -> AssistantBoard | None:
    if _stored(tx, board.user_id).version != board.version:
        return None
    members.save_assistant_board(tx, saved := replace(board, version=board.version + 1))
    # It could be mirroring a game against the AI, which then no longer counts as unaided.
    for match in matches.running(tx, board.user_id):
        if match.ai and match.terms.rules == rules and not match.seats[0].hints_used:
            matches.save(tx, match.with_seat(0, hints_used=1))
    return saved


@writes
def _keep_rejected(tx: Transaction, user_id: int, text: str) -> None:
    """So that the form opens again with what they typed."""
    members.save_assistant_board(tx, replace(_stored(tx, user_id), rejected_text=text))
