"""A private board for a game that is being played somewhere else."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from bot.game.errors import RuleError
from bot.game.notation import parse_position, position_text
from bot.game.position import Position, Shot
from bot.game.rules import DEFAULT_RULES, RuleSet
from bot.service import daily
from bot.service.errors import Refusal
from bot.service.solver_queue import SolverQueues
from bot.service.transactions import Database, Transaction, reads, writes
from bot.solver.chances import require_fit
from bot.solver.suggestions import Scoring, Suggestion, suggest, with_answer
from bot.storage import matches, members
from bot.storage.members import AssistantBoard

# Runs on the solver's thread, and may raise a `RuleError`.
Change = Callable[[AssistantBoard], AssistantBoard]


class Assisted(NamedTuple):
    board: AssistantBoard
    survey: Suggestion

    @property
    def can_undo(self) -> bool:
        return bool(self.board.replaced_position or self.survey.position.shots)


def _stored(tx: Transaction, user_id: int) -> AssistantBoard:
    """Version 0 is the blank board of a member who has yet to choose a rule set."""
    if any(match.unrated is None for match in matches.running(tx, user_id)):
        raise Refusal("The assistant is closed while you are in a rated match. Finish it first.")
    if daily.is_midway_today(tx, user_id):
        raise Refusal("The assistant is closed midway through today's `/daily`. Finish it first.")
    blank = AssistantBoard(user_id, position_text(Position(DEFAULT_RULES)), Scoring.TRUE.value)
    return members.assistant_board(tx, user_id) or blank


board_of = reads(_stored)


async def look(queues: SolverQueues, board: AssistantBoard) -> Assisted:
    return await queues.advice.run(_surveyed, board)


async def apply(
    db: Database, queues: SolverQueues, user_id: int, version: int | None, change: Change
) -> Assisted:
    """A change made for an earlier `version`, such as a double tap, leaves the board alone."""
    board = await board_of(db, user_id)
    if version in (None, board.version):
        changed = await queues.advice.run(lambda: _surveyed(change(board)))
        if saved := await _save(db, changed.board, changed.survey.position.rules):
            return changed._replace(board=saved)
        board = await board_of(db, user_id)
    return await look(queues, board)


async def paste(db: Database, queues: SolverQueues, user_id: int, text: str) -> Assisted:
    try:
        return await apply(db, queues, user_id, None, lambda b: _swap(b, require_fit(text)))
    except RuleError:
        await _keep_rejected(db, user_id, text)
        raise


def new_game(rules: RuleSet) -> Change:
    return lambda board: _swap(board, Position(rules))


def answered(shot: Shot) -> Change:
    return lambda board: _moved_to(board, with_answer(parse_position(board.position), shot))


def seen_through(lens: Scoring) -> Change:
    return lambda board: replace(board, lens=lens.value)


def undone(board: AssistantBoard) -> AssistantBoard:
    if board.replaced_position:
        return _moved_to(board, parse_position(board.replaced_position))
    position = parse_position(board.position)
    return _moved_to(board, Position(position.rules, position.shots[:-1]))


def _swap(board: AssistantBoard, position: Position) -> AssistantBoard:
    worth_keeping = board.position if parse_position(board.position).shots else None
    return replace(
        _moved_to(board, position), replaced_position=worth_keeping or board.replaced_position
    )


def _moved_to(board: AssistantBoard, position: Position) -> AssistantBoard:
    text = position_text(position)
    return replace(board, position=text, replaced_position=None, rejected_text=None)


def _surveyed(board: AssistantBoard) -> Assisted:
    return Assisted(board, suggest(parse_position(board.position), Scoring(board.lens)))


@writes
def _save(tx: Transaction, board: AssistantBoard, rules: RuleSet) -> AssistantBoard | None:
    if _stored(tx, board.user_id).version != board.version:
        return None
    members.save_assistant_board(tx, saved := replace(board, version=board.version + 1))
    # It could be mirroring a game against the AI, which then no longer counts as unaided.
    for match in matches.running(tx, board.user_id):
        if match.is_solo and match.rules == rules and not match.players[0].hints_used:
            match.players[0].hints_used = 1
            matches.save(tx, match)
    return saved


@writes
def _keep_rejected(tx: Transaction, user_id: int, text: str) -> None:
    """So that the form opens again with what they typed."""
    members.save_assistant_board(tx, replace(_stored(tx, user_id), rejected_text=text))
