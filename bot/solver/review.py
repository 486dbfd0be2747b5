"""How well one player shot, by the measure that hints use, and how lucky they were."""

from dataclasses import dataclass
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from bot.game.cells import Cell
from bot.game.position import Position
from bot.game.shots import Outcome, Shot
from bot.solver.chances import Heatmap, heatmap
from bot.solver.grading import LOWEST_SOUND_GRADE, grade_cells, opening_heatmap
from bot.solver.kernels import index_of

# The hit chance that a shot had to give up to be a mistake, before shots had grades.
_UNGRADED_MISTAKE = 0.05


class ShotReview(NamedTuple):
    """The chance of a hit at the chosen cell and at the best, just before the shot.

    In a review stored before shots had grades, `grade` is None and `best` is the likeliest cell.
    """

    cell: Cell
    hit: bool
    chance: float
    best: Cell
    best_chance: float
    grade: float | None = None

    @property
    def cost(self) -> float:
        return self.best_chance - self.chance if self.grade is None else 1 - self.grade

    @property
    def is_mistake(self) -> bool:
        if self.grade is None:
            return self.cost >= _UNGRADED_MISTAKE
        return self.grade < LOWEST_SOUND_GRADE


@dataclass(frozen=True)
class Review:
    shots: tuple[ShotReview, ...]

    @property
    def is_graded(self) -> bool:
        return all(shot.grade is not None for shot in self.shots)

    @property
    def skill(self) -> float:
        """The mean grade, 0 to 100, or without grades the share of the hit chance on offer."""
        if not self.shots:
            return 0.0
        if self.is_graded:
            return 100 * (1 - fmean(shot.cost for shot in self.shots))
        on_offer = sum(shot.best_chance for shot in self.shots)
        return 100 * (sum(shot.chance for shot in self.shots) / on_offer)

    @property
    def luck(self) -> float:
        """Hits made, less the hits that the chosen cells promised."""
        return sum((shot.hit - shot.chance for shot in self.shots), 0.0)

    def mistakes(self, count: int) -> list[int]:
        """The indexes of up to `count` mistakes, worst first."""
        found = [index for index, shot in enumerate(self.shots) if shot.is_mistake]
        return sorted(found, key=lambda index: -self.shots[index].cost)[:count]


def review(position: Position) -> Review:
    """Judge each shot by what the shooter had been told when they fired it."""
    return Review(
        tuple(_judge(shot, position.first(index)) for index, shot in enumerate(position.shots))
    )


@lru_cache(maxsize=64)
def heatmap_as_judged(before: Position) -> Heatmap:
    """The very chances that the review saw, kept for paging back and forth."""
    return _heatmap(before)


def _heatmap(before: Position) -> Heatmap:
    return heatmap(before) if before.shots else opening_heatmap(before.rules)


def _judge(shot: Shot, before: Position) -> ShotReview:
    hinted, grades, chances, *_ = grade_cells(before, _heatmap(before))
    grade = round(float(grades[index_of(shot.cell)]), 4)
    # The chosen cell wins a tie.
    best = shot.cell if grade == 1 else hinted
    chance, best_chance = (float(chances[index_of(cell)]) for cell in (shot.cell, best))
    hit = shot.outcome is not Outcome.MISS
    return ShotReview(shot.cell, hit, chance, best, best_chance, grade)
