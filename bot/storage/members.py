"""What a member keeps across servers: preferences, saved fleets and the assistant's board."""

from dataclasses import asdict, dataclass

from sqlalchemy import select

from bot.game.fleet import Fleet
from bot.game.rules import RuleSet
from bot.storage.codec import decode_fleet, encode_fleet
from bot.storage.database import Transaction
from bot.storage.schema import assistant_boards, members, saved_fleets


@dataclass(frozen=True)
class Preferences:
    user_id: int
    text_boards: bool = False
    pings: bool = True
    challenges: bool = True
    prose_boards: bool = False
    # None follows their Discord.
    language: str | None = None


@dataclass(frozen=True)
class AssistantBoard:
    """Positions are in position text. Undo brings `replaced_position` back."""

    user_id: int
    position: str
    scoring: str
    replaced_position: str | None = None
    rejected_text: str | None = None
    version: int = 0


def preferences(tx: Transaction, user_id: int) -> Preferences:
    row = tx.connection.execute(select(members).where(members.c.user_id == user_id)).first()
    return Preferences(**row._mapping) if row else Preferences(user_id)


def save_preferences(tx: Transaction, chosen: Preferences) -> None:
    tx.put(members, **asdict(chosen))


def saved_fleet(tx: Transaction, user_id: int, rules: RuleSet) -> Fleet | None:
    found = select(saved_fleets.c.fleet).where(
        saved_fleets.c.user_id == user_id, saved_fleets.c.rules == rules.name
    )
    text = tx.connection.scalar(found)
    return decode_fleet(text, rules) if text else None


def save_fleet(tx: Transaction, user_id: int, fleet: Fleet) -> None:
    tx.put(saved_fleets, user_id=user_id, rules=fleet.rules.name, fleet=encode_fleet(fleet))


def assistant_board(tx: Transaction, user_id: int) -> AssistantBoard | None:
    found = select(assistant_boards).where(assistant_boards.c.user_id == user_id)
    row = tx.connection.execute(found).first()
    return AssistantBoard(**{c.key: row._mapping[c] for c in assistant_boards.c}) if row else None


def save_assistant_board(tx: Transaction, board: AssistantBoard) -> None:
    tx.put(assistant_boards, **asdict(board))
