"""Each member's board in the assistant."""

from dataclasses import asdict

from sqlalchemy import select

from bot.game.members import AssistantBoard
from bot.storage.engine.database import Transaction
from bot.storage.schema import assistant_boards


def assistant_board(tx: Transaction, user_id: int) -> AssistantBoard | None:
    found = select(assistant_boards).where(assistant_boards.c.user_id == user_id)
    row = tx.connection.execute(found).first()
    return AssistantBoard(**{c.key: row._mapping[c] for c in assistant_boards.c}) if row else None


def save_assistant_board(tx: Transaction, board: AssistantBoard) -> None:
    tx.put(assistant_boards, **asdict(board))
