"""Each member's board in the assistant."""

from sqlalchemy import select

from bot.game.members import AssistantBoard
from bot.game.position import Position
from bot.game.rules import RULE_SETS
from bot.game.shots import Outcome, Shot
from bot.game.sketches import sketch_from
from bot.storage.codec import CELLS
from bot.storage.engine.database import Transaction
from bot.storage.schema import assistant_boards


def assistant_board(tx: Transaction, user_id: int) -> AssistantBoard | None:
    found = select(assistant_boards).where(assistant_boards.c.user_id == user_id)
    if not (row := tx.connection.execute(found).first()):
        return None
    values = {column.key: row._mapping[column] for column in assistant_boards.c}
    sketch = values.pop("sketch")
    return AssistantBoard(**values, sketch=_decoded(sketch) if sketch else None)


def save_assistant_board(tx: Transaction, board: AssistantBoard) -> None:
    tx.put(assistant_boards, **vars(board) | {"sketch": board.sketch and _encoded(board.sketch)})


def _encoded(sketch: Position) -> str:
    """Like `classic A1:miss: B2:hit:4`, where 4 is a ship that was named."""
    marks = (f"{s.cell}:{s.outcome.value}:{'' if s.ship is None else s.ship}" for s in sketch.shots)
    return " ".join([sketch.rules.name, *marks])


def _decoded(text: str) -> Position:
    rules, *words = text.split()
    marks = (
        Shot(CELLS[cell], Outcome(outcome), int(ship) if ship else None)
        for cell, outcome, ship in (word.split(":") for word in words)
    )
    return sketch_from(RULE_SETS[rules], marks)
