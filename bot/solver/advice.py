"""A hint: the true chances, the expert's best shots, and why."""

from dataclasses import dataclass

import numpy as np

from bot.game.cells import Cell
from bot.game.position import Position
from bot.solver.chances import Heatmap, heatmap
from bot.solver.strategies import choose_shot, features
from bot.solver.strategies.board import index_of
from bot.solver.strategies.expert import appraise, expert_scores, is_weighable, weights_for
from bot.solver.strategies.habits import no_habit
from bot.words import N_, Message, Text, _

_RUNNERS_UP = 2
# The expert scores many cells almost alike. Of those, a player expects to be shown the likelier.
_LEAN_TO_CHANCE = 0.5

_CLOSE = N_(
    "{shot} is less likely than {likeliest}, but "
    "they are close, and varying your shots makes you harder to dodge."
)
_FOLLOWS_UP = N_(
    "{shot} is less likely than {likeliest}, but it follows up a ship already wounded."
)
_SHORTER_SEARCH = N_(
    "{shot} is less likely than {likeliest}, but the expert expects a shorter search after it."
)

_OWN_CHANCE = [features.CHANCE, features.SQUARED]
_UNFOUND = [features.BOATS, features.SMALL, features.MIDDLE, features.LARGE]

# What may favour a shot: the words, the groups and the features of the score that they speak
# of, and which way the first of those features must differ for the words to be true.
_MERITS = (
    (
        N_(
            "{shot} is less likely than {likeliest}, but "
            "it is likelier to hit a ship already wounded."
        ),
        [features.STRUCK],
        _OWN_CHANCE,
        1,
    ),
    (
        N_(
            "{shot} is less likely than {likeliest}, but "
            "it is likelier to find a one-cell boat, the hardest ship."
        ),
        [features.BOATS],
        _OWN_CHANCE,
        1,
    ),
    (
        N_(
            "{shot} is less likely than {likeliest}, but "
            "it is likelier to find a short ship, and those take longest to find."
        ),
        [features.SMALL],
        _OWN_CHANCE,
        1,
    ),
    (
        N_(
            "{shot} is less likely than {likeliest}, but "
            "it keeps to a diagonal pattern that searches the board in fewer shots."
        ),
        [features.SMALL, features.MIDDLE],
        [features.BEST_LATTICE, features.LATTICE],
        1,
    ),
    (
        N_(
            "{shot} is less likely than {likeliest}, but "
            "it tests hiding places that other good shots would not."
        ),
        [features.STRUCK, *_UNFOUND],
        [features.BEST_RIVAL, features.MEAN_RIVAL],
        -1,
    ),
    (
        N_(
            "{shot} is less likely than {likeliest}, but "
            "sinking a ship there would clear more water."
        ),
        [features.STRUCK, *_UNFOUND],
        [features.CLEARANCE, features.RING],
        1,
    ),
)


@dataclass(frozen=True)
class Advice:
    heatmap: Heatmap
    shots: tuple[Cell, ...]  # The expert's shot, then up to two runners-up.
    reason: Text


def advise(position: Position, seed: int = 0) -> Advice:
    """Raises a `ValueError` where `choose_shot` does."""
    shot = choose_shot(position, "expert", seed)
    chances = heatmap(position)
    chance_of = {cell: chances.probabilities[cell.row][cell.column] for cell in position.open_cells}
    scores = expert_scores(position, seed)
    worth = {
        cell: scores[index_of(cell)] + _LEAN_TO_CHANCE * chance
        for cell, chance in sorted(chance_of.items())
        if cell != shot and chance > 0 and np.isfinite(scores[index_of(cell)])
    }
    others = sorted(worth, key=worth.__getitem__, reverse=True)
    return Advice(chances, (shot, *others[:_RUNNERS_UP]), _reason(position, chance_of, shot))


def _reason(position: Position, chance_of: dict[Cell, float], shot: Cell) -> Message:
    likeliest = max(chance_of, key=chance_of.__getitem__)
    if chance_of[shot] == 1:
        return _("{shot} is a certain hit.", shot=shot)
    if round(100 * chance_of[shot]) == round(100 * chance_of[likeliest]):
        return _("{shot} is as likely to hold a ship as any cell.", shot=shot)
    return Message(_merit(position, shot, likeliest), (("shot", shot), ("likeliest", likeliest)))


def _merit(position: Position, shot: Cell, likeliest: Cell) -> str:
    """The sentence for the part of the expert's score that does most to put `shot` ahead."""
    appraisal = appraise(position, no_habit(position.rules))
    if not is_weighable(position.rules, appraisal):
        return _CLOSE
    weights = weights_for(position.rules)
    ours, theirs = index_of(shot), index_of(likeliest)
    scores = features.score(weights, *appraisal)
    if scores[theirs] == -np.inf and appraisal.phase == features.FINISHING:
        return _FOLLOWS_UP
    if scores[theirs] >= scores[ours]:
        return _CLOSE
    lead = appraisal.features[:, :, ours] - appraisal.features[:, :, theirs]
    gains = weights[appraisal.phase] * lead
    merits = {
        words: gains[np.ix_(groups, measures)].sum()
        for words, groups, measures, sign in _MERITS
        if sign * lead[groups, measures[0]].sum() > 0
    }
    best = max(merits, key=merits.__getitem__, default=None)
    return best if best and merits[best] > 0 else _SHORTER_SEARCH
