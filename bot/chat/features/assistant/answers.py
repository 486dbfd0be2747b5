"""The buttons that say what happened, and where on the panel they go.

An answer is followed at once by the same question about another cell. So the answers take
turns between two sets of rows, and a second tap finds nothing there that records a result.
A button's id says which set it is in, so every other way to the panel, such as a cell chosen
by hand, can put the answers above, away from the finger.
"""

from discord import ButtonStyle

from bot.chat.ui.control_ids import Control
from bot.chat.ui.controls import Button, Row
from bot.game.cells import Cell
from bot.game.notation.deduction import named_answers
from bot.game.position import Position
from bot.game.rules import Ship
from bot.game.shots import Outcome
from bot.words import Text, layout, pgettext

_ANSWERS = {
    Outcome.MISS: pgettext("answer", "Miss"),
    Outcome.HIT: pgettext("answer", "Hit"),
    Outcome.SUNK: pgettext("answer", "Sunk"),
}


def answer_rows(position: Position, cell: Cell | None, version: int, *, below: bool) -> list[Row]:
    """Every answer is one tap: a row of plain ones, and one of ships where the rules name them.

    With no cell the game is won, and all are off.
    """
    rules = position.rules
    control = Control.ASSIST_ANSWER_BELOW if below else Control.ASSIST_ANSWER

    def answer(outcome: Outcome, ship: int | None = None, *, enabled: bool = True) -> Button:
        named = () if ship is None else (ship,)
        return Button(
            _ANSWERS[outcome] if ship is None else _naming(outcome, rules.ships[ship]),
            control.id(version, cell or Cell(0, 0), outcome.value, *named),
            ButtonStyle.primary if outcome is Outcome.MISS else ButtonStyle.danger,
            enabled=enabled and cell is not None,
        )

    plain = [answer(outcome) for outcome in Outcome]
    if not rules.names_sunk_ship:
        return [plain]
    outcomes = named_answers(position, cell) if cell else {}
    ships = range(len(rules.ships))
    return [plain, [answer(outcomes.get(s, Outcome.SUNK), s, enabled=s in outcomes) for s in ships]]


def _naming(outcome: Outcome, ship: Ship) -> Text:
    """As wide hit as sunk, and short: a fourth line of these would reach the next answers."""
    return layout("{}{} {}", "💥" if outcome is Outcome.HIT else "💀", ship.label, ship.length)
