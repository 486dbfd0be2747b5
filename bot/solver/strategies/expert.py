"""`likeliest`, `expert` and `adaptive`: strategies that weigh whole fleets."""

import json
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from bot.game.cells import MAX_SIZE, Cell
from bot.game.fleet import Fleet
from bot.game.position import Position
from bot.game.rules import RuleSet
from bot.solver.chances import Heatmap, heatmap
from bot.solver.kernels import CELLS, Floats, cell_at
from bot.solver.strategies.beliefs import believe, cases_of
from bot.solver.strategies.board import NO_FIT, board_of, clear_pinned_wrecks, placement_at
from bot.solver.strategies.endgame import Endgame, endgame_of
from bot.solver.strategies.features import CERTAIN, GROUPS, PHASES, SMALL, describe, score
from bot.solver.strategies.habits import HabitMixture, habits_after, no_habit
from bot.solver.strategies.ties import cell_noise, top_cell

WEIGHTS_FILE = Path(__file__).with_name("weights.json")

# How far the seed may move a score: most in the opening, where little is at stake.
OPENING_NOISE = (0.15, 0.07, 0.03)
LATER_NOISE = 0.005

# The weights were learnt on uniform fleets; against a habit a likely hit is worth more.
EAGERNESS = 0.7

# Where ships take up more of the board than this, beliefs go astray, but few fleets fit and
# the true heatmap is quick.
_CROWDED = 0.55


class Appraisal(NamedTuple):
    features: Floats  # [group, feature, cell]
    chances: Floats  # [group, cell]
    phase: int


def likeliest_shot(position: Position, seed: int, history: Sequence[Fleet] = ()) -> Cell:
    return top_cell(position, _true_chances(position), seed)


def expert_shot(position: Position, seed: int, history: Sequence[Fleet] = ()) -> Cell:
    return cell_at(int(expert_scores(position, seed).argmax()))


def adaptive_shot(position: Position, seed: int, history: Sequence[Fleet] = ()) -> Cell:
    rules = position.rules
    appraisal = appraise(position, habits_after(rules, tuple(history)))
    if is_weighable(rules, appraisal):
        scores = score(weights_for(rules), *appraisal) + EAGERNESS * appraisal.chances.sum(axis=0)
    else:
        # What the beliefs get wrong with habits they get wrong without, so the ratio holds.
        plain = appraise(position, no_habit(rules)).chances.sum(axis=0)
        scores = _greedy(
            _true_chances(position) * (appraisal.chances.sum(0) + 0.01) / (plain + 0.01)
        )
    return cell_at(int((scores + score_noise(position, seed)).argmax()))


def expert_scores(position: Position, seed: int) -> Floats:
    """Each cell's worth, or minus infinity where a shot is pointless or not allowed."""
    appraisal = appraise(position, no_habit(position.rules))
    scores = plain_scores(position.rules, appraisal, lambda: _true_chances(position))
    return searched(scores, endgame_in(position, appraisal)) + score_noise(position, seed)


def endgame_in(position: Position, appraisal: Appraisal) -> Endgame | None:
    """None where there is nothing to search, or too much."""
    rules, chances = position.rules, appraisal.chances
    has_doubt = is_weighable(rules, appraisal) and chances.sum(axis=0).max() < CERTAIN
    if not (has_doubt and rules.ships_may_touch):
        return None
    return endgame_of(board_of(position), chances[SMALL], names_hits=rules.names_hit_ship)


def searched(scores: Floats, endgame: Endgame | None) -> Floats:
    """With the cell that plays out best put on top, beyond the reach of the seed."""
    if endgame is not None:
        scores = scores.copy()
        scores[endgame.best_of(scores)] = scores.max() + LATER_NOISE
    return scores


def plain_scores(rules: RuleSet, appraisal: Appraisal, chances: Callable[[], Floats]) -> Floats:
    """Before the seed moves them. The true `chances` are slow to count, and seldom needed."""
    if is_weighable(rules, appraisal):
        return score(weights_for(rules), *appraisal)
    return _greedy(chances())


def appraise(position: Position, habits: HabitMixture) -> Appraisal:
    board = board_of(position)
    claims, pinned = clear_pinned_wrecks(*board)
    cases = cases_of(board.lengths, board.marks, claims)
    if position.is_in_doubt:  # With no case to weigh, the true chances decide.
        cases = cases[:0]
    if len(habits.weights) > 1:
        slots = zip(pinned, position.rules.lengths, strict=True)
        wrecks = [placement_at(slot, length) for slot, length in slots if slot != NO_FIT]
        habits = habits.given([*filter(None, position.sunk.values()), *wrecks])
    expected, _ = believe(
        board.gap, board.lengths, board.marks, claims, cases, habits.weights, habits.log_priors
    )
    return Appraisal(*describe(board.gap, board.marks, expected))


def is_weighable(rules: RuleSet, appraisal: Appraisal) -> bool:
    """Not on a crowded board, nor with too many unnamed hits to go through their cases."""
    return not is_crowded(rules) and bool(appraisal.chances.any())


def score_noise(position: Position, seed: int) -> Floats:
    return most_noise(len(position.shots)) * cell_noise(seed)


def most_noise(fired: int) -> float:
    return OPENING_NOISE[fired] if fired < len(OPENING_NOISE) else LATER_NOISE


def weights_for(rules: RuleSet) -> Floats:
    """`[phase, group, feature]`, as benchmarks/train_expert.py learnt them."""
    return _weights(family_of(rules))


def family_of(rules: RuleSet) -> str:
    """Rule sets of one family share their weights."""
    if not rules.ships_may_touch:
        return "ships apart"
    return "ships may touch" if rules.names_hit_ship else "hits unnamed"


@cache
def _weights(family: str) -> Floats:
    table = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))[family]
    return np.array([[table[f"{phase}: {group}"] for group in GROUPS] for phase in PHASES])


@cache
def is_crowded(rules: RuleSet) -> bool:
    gap = 0 if rules.ships_may_touch else 1
    taken = sum((length + gap) * (1 + gap) for length in rules.lengths)
    return taken > _CROWDED * (rules.size + gap) ** 2


def _greedy(chances: Floats) -> Floats:
    """Scores on about the scale of the learnt ones, so that the noise moves both alike."""
    return np.where(chances > 0, 2 * chances / chances.max() + (chances == 1), -np.inf)


def _true_chances(position: Position) -> Floats:
    return by_cell(heatmap(position))


def by_cell(chances: Heatmap) -> Floats:
    size = len(chances.probabilities)
    padded = np.zeros((MAX_SIZE, MAX_SIZE))
    padded[:size, :size] = chances.probabilities
    return padded.reshape(CELLS)
