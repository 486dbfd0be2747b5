"""The buttons that say what happened, and where on the panel they go.

An answer is followed at once by the same question about another cell. So the answers take
turns between two sets of rows, and a second tap finds nothing there that records a result.
"""

from discord import ButtonStyle

from bot.chat.ui.control_ids import Control
from bot.chat.ui.controls import Button, Row
from bot.game.cells import Cell
from bot.game.deduction import named_answers
from bot.game.position import Outcome, Position
from bot.service.assistant import Assisted
from bot.words import layout, pgettext

_ANSWERS = {
    Outcome.MISS: pgettext("answer", "Miss"),
    Outcome.HIT: pgettext("answer", "Hit"),
    Outcome.SUNK: pgettext("answer", "Sunk"),
}


def answer_rows(position: Position, cell: Cell | None, version: int) -> list[Row]:
    """Every answer is one tap: a row of plain ones, and one of ships where the rules name them.

    With no cell the game is won, and all are off.
    """
    rules = position.rules

    def answer(outcome: Outcome, ship: int | None = None, *, enabled: bool = True) -> Button:
        label, named = _ANSWERS[outcome], () if ship is None else (ship,)
        ships = [(rules.ships[each].label, rules.ships[each].length) for each in named]
        return Button(
            layout("{}: {} ({})", label, *ships[0]) if ships else label,
            Control.ASSIST_ANSWER.id(version, cell or Cell(0, 0), outcome.value, *named),
            ButtonStyle.primary if outcome is Outcome.MISS else ButtonStyle.danger,
            enabled=enabled and cell is not None,
        )

    plain = [answer(outcome) for outcome in Outcome]
    if not rules.names_sunk_ship:
        return [plain]
    outcomes = named_answers(position, cell) if cell else {}
    ships = range(len(rules.ships))
    return [plain, [answer(outcomes.get(s, Outcome.SUNK), s, enabled=s in outcomes) for s in ships]]


def answers_are_lower(assisted: Assisted) -> bool:
    """Every answer changes this."""
    position = assisted.suggestion.position
    if position.rules.names_sunk_ship:
        # These rows trade places with the menu, so a change of view must not move them.
        return len(position.shots) % 2 == 1
    # Here an answer can also turn earlier misses into the water round a wreck.
    return assisted.board.version % 2 == 0
