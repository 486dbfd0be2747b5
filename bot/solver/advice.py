"""A hint: the true chances, the best shots, and why."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from bot.game.cells import Cell
from bot.game.errors import RuleError
from bot.game.position import Position
from bot.game.rules import RuleSet
from bot.solver.chances import Heatmap, heatmap
from bot.solver.grading import LOWEST_SOUND_GRADE, Grading, grade_cells, opening_heatmap
from bot.solver.kernels import index_of
from bot.solver.strategies import features
from bot.solver.strategies.expert import is_weighable, weights_for
from bot.words import N_, Message, Text, _

_RUNNERS_UP = 2
# Many cells grade almost alike. Of those, a player expects to be shown the likelier.
_LEAN_TO_CHANCE = 0.8
# The share of the best chance on the board that may still be called one of the best.
_NEARLY = 0.9

_OWN_CHANCE = [features.CHANCE, features.SQUARED]
_UNFOUND = [features.BOATS, features.SMALL, features.MIDDLE, features.LARGE]

# What may favour a shot in the search: the words, the groups and the features of the score that
# they speak of, and which way the first of those features must differ for the words to be true.
_MERITS = (
    (
        N_("{shot} is a good place to look for a one-cell boat, the hardest ship to find."),
        [features.BOATS],
        _OWN_CHANCE,
        1,
    ),
    (
        N_("{shot} is a good place to look for one of the shorter ships still hiding."),
        [features.SMALL],
        _OWN_CHANCE,
        1,
    ),
    (
        N_("{shot} is part of a diagonal pattern that catches ships like a net."),
        [features.SMALL, features.MIDDLE],
        [features.BEST_LATTICE, features.LATTICE],
        1,
    ),
    (
        N_("{shot} checks hiding places that other good shots would skip."),
        _UNFOUND,
        [features.BEST_RIVAL, features.MEAN_RIVAL],
        -1,
    ),
    (
        N_("Sinking a ship at {shot} would also clear the water around it."),
        _UNFOUND,
        [features.CLEARANCE, features.RING],
        1,
    ),
)


@dataclass(frozen=True)
class Advice:
    heatmap: Heatmap
    shots: tuple[Cell, ...]  # The best, then up to two others that a review would not fault.
    reason: Text


def advise(position: Position, seed: int = 0) -> Advice:
    """Raises a `ValueError` for a finished game, or a position that no fleet fits."""
    if position == Position(position.rules):
        return _opening_advice(position.rules, seed)
    return _later_advice(position, seed)


# Apart from the others, which would push it out: it is the slowest, and the most asked for.
@lru_cache(maxsize=16)
def _opening_advice(rules: RuleSet, seed: int) -> Advice:
    return _advice(Position(rules), opening_heatmap(rules), seed)


@lru_cache(maxsize=128)
def _later_advice(position: Position, seed: int) -> Advice:
    if position.is_finished:
        raise RuleError(_("Every ship is already sunk."))
    return _advice(position, heatmap(position), seed)


def _advice(position: Position, chances: Heatmap, seed: int) -> Advice:
    grading = grade_cells(position, chances, seed)
    appeal = grading.grades + _LEAN_TO_CHANCE * grading.chances
    others = [
        cell
        for cell in position.open_cells
        if cell != grading.best and grading.grades[index_of(cell)] >= LOWEST_SOUND_GRADE
    ]
    others.sort(key=lambda cell: -appeal[index_of(cell)])
    return Advice(chances, (grading.best, *others[:_RUNNERS_UP]), _reason(position, grading))


def _reason(position: Position, grading: Grading) -> Message:
    shot, appraisal = grading.best, grading.appraisal
    chance, most = grading.chances[index_of(shot)], grading.chances.max()
    if chance == 1:
        return _("{shot} is a certain hit.", shot=shot)
    if round(100 * chance) == round(100 * most):
        return _("{shot} has the best chance of a hit.", shot=shot)
    if is_weighable(position.rules, appraisal):
        if appraisal.phase == features.FINISHING:
            return _("{shot} could hit more of a ship that you have already found.", shot=shot)
        if merit := _merit(position, grading):
            return Message(merit, (("shot", shot),))
    if chance >= _NEARLY * most:
        return _("{shot} has one of the best chances of a hit.", shot=shot)
    return _("Even a miss at {shot} helps, by leaving the ships fewer places to hide.", shot=shot)


def _merit(position: Position, grading: Grading) -> str | None:
    """The sentence for the part of the score that does most to put the shot above the likeliest."""
    measured, chances, phase = grading.appraisal
    ours, likeliest = index_of(grading.best), int(grading.chances.argmax())
    lead = measured[:, :, ours] - measured[:, :, likeliest]
    gains = weights_for(position.rules)[phase] * lead
    # "A good place" needs nearly the group's best chance, and "shorter" something longer.
    is_good_place = chances[:, ours] >= _NEARLY * chances.max(axis=1)
    is_good_place[features.SMALL] &= chances[features.MIDDLE].any()
    merits = {
        words: gains[np.ix_(groups, measures)].sum()
        for words, groups, measures, sign in _MERITS
        if sign * lead[groups, measures[0]].sum() > 0
        and (measures is not _OWN_CHANCE or is_good_place[groups].all())
    }
    best = max(merits, key=merits.__getitem__, default=None)
    return best if best and merits[best] > 0 else None
