"""A hint: the true chances, the best shots, and why."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from bot.game.cells import Cell
from bot.game.errors import RuleError
from bot.game.position import Position
from bot.game.rules import RuleSet
from bot.solver.chances import Heatmap, heatmap
from bot.solver.grading import LOWEST_SOUND_GRADE, Grading, grade_cells, opening_heatmap
from bot.solver.kernels import cell_at, index_of
from bot.solver.strategies import features
from bot.solver.strategies.expert import is_weighable, weights_for
from bot.words import N_, Message, Text, _

_RUNNERS_UP = 2
# Many cells grade almost alike. Of those, a player expects to be shown the likelier.
_LEAN_TO_CHANCE = 0.8
# How much more of a measure the shot must have, as a share, for a reason to claim it.
_CLEARLY = 0.02

_OWN_CHANCE = [features.CHANCE, features.SQUARED]
_RIVALS = [features.BEST_RIVAL, features.MEAN_RIVAL]
_UNFOUND = [features.BOATS, features.SMALL, features.MIDDLE, features.LARGE]


class _Merit(NamedTuple):
    """A part of the score that can put a shot above a likelier one.

    The words are true if the first of the measures, summed over the groups, differs by the `sign`.
    """

    words: str
    groups: list[int]
    measures: list[int]
    sign: int = 1


_OF_THE_SEARCH = (
    _Merit(
        N_("{rival} is likelier, but {shot} is better for finding a one-cell boat."),
        [features.BOATS],
        _OWN_CHANCE,
    ),
    _Merit(
        N_("{rival} is likelier, but {shot} is better for finding the shorter ships."),
        [features.SMALL],
        _OWN_CHANCE,
    ),
    _Merit(
        N_("{rival} is likelier, but {shot} keeps to a diagonal pattern that nets ships sooner."),
        [features.SMALL, features.MIDDLE],
        [features.BEST_LATTICE, features.LATTICE],
    ),
    _Merit(
        N_(
            "{rival} is likelier, but {shot} checks hiding places that other good shots would skip."
        ),
        _UNFOUND,
        _RIVALS,
        sign=-1,
    ),
    _Merit(
        N_("{rival} is likelier, but sinking a ship at {shot} would clear more of the board."),
        _UNFOUND,
        [features.CLEARANCE, features.RING],
    ),
)
_OF_THE_FINISH = (
    _Merit(
        N_("{rival} is likelier, but {shot} tests the damaged ship and also looks for another."),
        _UNFOUND,
        list(range(len(features.FEATURES))),
    ),
    _Merit(
        N_("{rival} is likelier, but {shot} has more chance of hitting the damaged ship."),
        [features.STRUCK],
        _OWN_CHANCE,
    ),
    _Merit(
        N_(
            "{rival} is likelier, but {shot} checks hiding places that other good shots would skip."
        ),
        [features.STRUCK, *_UNFOUND],
        _RIVALS,
        sign=-1,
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
    shots = (grading.best, *others[:_RUNNERS_UP])
    return Advice(chances, shots, _reason(position, grading, shots))


def _reason(position: Position, grading: Grading, shots: tuple[Cell, ...]) -> Message:
    """Why the first shot beats the likeliest of the others, or else the likeliest cell of all."""
    shot, percents = shots[0], np.round(100 * grading.chances)
    if grading.chances[index_of(shot)] == 1:
        return _("{shot} is a certain hit.", shot=shot)
    if percents[index_of(shot)] == percents.max():
        return _("{shot} has the best chance of a hit.", shot=shot)
    rival = max(shots, key=lambda cell: percents[index_of(cell)])
    if rival == shot:
        rival = cell_at(int(grading.chances.argmax()))
    if grading.endgame and grading.endgame.ends_sooner(index_of(shot), than=index_of(rival)):
        return _(
            "{rival} is likelier, but {shot} wins sooner when every ending is played out.",
            rival=rival,
            shot=shot,
        )
    if words := _merit(position, grading, rival):
        return Message(words, (("rival", rival), ("shot", shot)))
    if grading.grades[index_of(rival)] >= 1 - _CLEARLY:
        return _(
            "{rival} is likelier, but over a whole game {shot} is as good.", rival=rival, shot=shot
        )
    return _(
        "{rival} is likelier, but {shot} does more for the rest of the search.",
        rival=rival,
        shot=shot,
    )


def _merit(position: Position, grading: Grading, rival: Cell) -> str | None:
    """The true sentence whose part of the score does most to put the shot above the rival."""
    if not is_weighable(position.rules, grading.appraisal):
        return None
    measured, chances, phase = grading.appraisal
    ours, theirs = measured[:, :, index_of(grading.best)], measured[:, :, index_of(rival)]
    gains = weights_for(position.rules)[phase] * (ours - theirs)

    def gain(merit: _Merit) -> float:
        has, lacks = (each[merit.groups, merit.measures[0]].sum() for each in (ours, theirs))
        is_true = merit.sign * (has - lacks) > _CLEARLY * max(has, lacks)
        if merit.groups == [features.SMALL]:  # "Shorter" needs something longer.
            is_true &= chances[features.MIDDLE].any()
        return float(gains[np.ix_(merit.groups, merit.measures)].sum()) if is_true else 0.0

    best = max(_OF_THE_FINISH if phase == features.FINISHING else _OF_THE_SEARCH, key=gain)
    return best.words if gain(best) > 0 else None
