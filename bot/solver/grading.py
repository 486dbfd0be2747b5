"""How good each shot would be: the one measure behind hints and reviews."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from bot.game.cells import Cell
from bot.game.position import Position
from bot.game.rules import RuleSet
from bot.solver.chances import Heatmap, heatmap
from bot.solver.kernels import Floats, cell_at, index_of
from bot.solver.strategies.endgame import Endgame
from bot.solver.strategies.expert import (
    Appraisal,
    appraise,
    by_cell,
    endgame_in,
    most_noise,
    plain_scores,
    score_noise,
    searched,
)
from bot.solver.strategies.habits import no_habit

# Below this, a shot is a mistake.
LOWEST_SOUND_GRADE = 0.6

# The best score of a typical search. Learnt scores can lie near zero, so a share of the best
# alone would make much of a small difference.
_USUAL_BEST_SCORE = 0.6
# Always firing at the likeliest cell costs under one shot a game, so that is never a mistake.
_LIKELIEST_GRADE = 0.8


class Grading(NamedTuple):
    best: Cell
    grades: Floats  # [cell]: 1 for as good as the best, down to 0 where no ship can lie.
    chances: Floats  # [cell]
    appraisal: Appraisal
    endgame: Endgame | None  # Only if it was the playouts that put `best` on top.


def grade_cells(position: Position, true_chances: Heatmap, seed: int = 0) -> Grading:
    """The seed chooses `best` among shots that are equally good, and changes no grade."""
    chances = by_cell(true_chances)
    appraisal = appraise(position, no_habit(position.rules))
    scores = plain_scores(position.rules, appraisal, lambda: chances)
    # The expert's beliefs are approximate, and may allow a ship where none can lie.
    scores = np.where(chances > 0, scores, -np.inf)
    if not np.isfinite(scores.max()):
        scores = np.where(chances > 0, chances, -np.inf)
    endgame, unsearched = endgame_in(position, appraisal), scores
    scores = searched(unsearched, endgame)
    top = scores.max()

    shortfall = np.maximum(top - scores - most_noise(len(position.shots)), 0)
    by_score = 1 - shortfall / max(top, _USUAL_BEST_SCORE)
    grades = np.maximum(by_score, _LIKELIEST_GRADE * chances / chances.max())
    grades[chances == 1] = 1
    best = cell_at(int((scores + score_noise(position, seed)).argmax()))
    was_overruled = unsearched[index_of(best)] < unsearched.max()
    return Grading(best, grades, chances, appraisal, endgame if was_overruled else None)


@lru_cache(maxsize=16)
def opening_heatmap(rules: RuleSet) -> Heatmap:
    """The slowest heatmap, and the same in every match."""
    return heatmap(Position(rules))
