"""The assistant's three ways of looking at a position, in Discord and in the terminal."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from bot.game.cells import Cell
from bot.game.notation.interpretation import with_result
from bot.game.position import Position
from bot.game.shots import Shot
from bot.solver.advice import advise
from bot.solver.chances import require_fleet
from bot.solver.strategies import choose_shot, density_map, gain_map
from bot.words import Text, _


class Scoring(StrEnum):
    TRUE = "true"
    DENSITY = "density"
    GAIN = "info-gain"


SCORING_TITLES = {
    Scoring.TRUE: _("True probabilities"),
    Scoring.DENSITY: _("Density"),
    Scoring.GAIN: _("Information gain"),
}


@dataclass(frozen=True)
class Suggestion:
    """`picks` is the next shot and then any runners-up; it is empty once the game is won."""

    position: Position
    scoring: Scoring
    values: Sequence[Sequence[float]] = ()
    picks: tuple[Cell, ...] = ()
    reason: Text = ""

    @property
    def is_percentages(self) -> bool:
        return self.scoring is Scoring.TRUE


def suggest(position: Position, scoring: Scoring) -> Suggestion:
    if position.is_finished:
        return Suggestion(position, scoring)
    if scoring is Scoring.TRUE:
        advice = advise(position)
        return Suggestion(
            position, scoring, advice.heatmap.probabilities, advice.shots, advice.reason
        )
    shot = choose_shot(position, scoring.value)
    if scoring is Scoring.DENSITY:
        scores = density_map(position)
        reason = _("{shot} scores highest by density.", shot=shot)
    else:
        scores = gain_map(position)
        reason = _("{shot} scores highest by information gain.", shot=shot)
    return Suggestion(position, scoring, scores, (shot,), reason)


def with_answer(position: Position, shot: Shot) -> Position:
    """Add what the opponent said. A `RuleError` gives the cause if no fleet fits it."""
    return with_result(position, shot, require_fleet)
