"""A position given as text. One that is refused is kept, to be edited or asked about."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from bot.game.errors import RuleError
from bot.game.notation.key import with_answers
from bot.game.notation.positions import (
    board_text,
    named_rules,
    parse_position,
    rules_of,
)
from bot.game.position import Position
from bot.game.rules import RuleSet
from bot.service.assistant import boards
from bot.service.assistant.boards import Assisted, Withheld
from bot.service.errors import Refusal
from bot.service.solver_queue import SolverQueues
from bot.service.transactions import Database, writes
from bot.solver.chances import require_fit
from bot.storage import assistant
from bot.storage.engine.database import Transaction


class Unread(NamedTuple):
    """`rules` judged the text, if any did. Another may be chosen unless the text names its own."""

    error: RuleError
    rules: RuleSet | None
    names_its_rules: bool


async def paste(
    db: Database, queues: SolverQueues, user_id: int, text: str, rules: RuleSet | None = None
) -> Assisted | Withheld | Unread:
    """A text that names no rule set goes by `rules`, or else by the present board's."""
    board = await boards.board_of(db, user_id)
    rules = rules or (rules_of(board.position) if board.version else None)

    def read(present: Position) -> Position:
        pasted = require_fit(text, rules)
        return present if _is_grid_of(present, pasted) else pasted

    try:
        return await boards.apply(db, queues, user_id, None, boards.replaced_by(read))
    except Refusal:
        await _keep(db, user_id, text)
        raise
    except RuleError as error:
        await _keep(db, user_id, text)
        return await queues.advice.run(_unread, error, text, rules)


async def read_again(
    db: Database,
    queues: SolverQueues,
    user_id: int,
    rules: RuleSet | None,
    answers: Mapping[str, str] | None = None,
) -> Assisted | Withheld | Unread:
    """The text that was kept, with the answers added to it as a key."""
    board = await boards.board_of(db, user_id)
    if not (text := board.rejected_text):
        return await boards.look(db, queues, board)
    return await paste(db, queues, user_id, with_answers(text, answers) if answers else text, rules)


def _unread(error: RuleError, text: str, assumed: RuleSet | None) -> Unread:
    try:
        named = named_rules(text)
    except RuleError:
        return Unread(error, None, names_its_rules=True)
    return Unread(error, named or assumed, names_its_rules=named is not None)


def _is_grid_of(present: Position, read: Position) -> bool:
    """A grid that says nothing new must not cost the order of the shots."""
    with suppress(RuleError):
        return read.hits == present.hits and read == parse_position(board_text(present))
    return False


@writes
def _keep(tx: Transaction, user_id: int, text: str) -> None:
    assistant.save_assistant_board(tx, replace(boards.stored(tx, user_id), rejected_text=text))
