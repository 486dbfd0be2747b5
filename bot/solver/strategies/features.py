"""What makes a cell worth a shot, measured for each group of ships."""

import math

import numpy as np

from bot.game.cells import MAX_SIZE
from bot.solver.kernels import CELLS, Floats, Integers, kernel
from bot.solver.strategies.beliefs import UNFOUND, WOUNDED
from bot.solver.strategies.board import OPEN, SLOTS, cell_of, corners_of

# The ships not yet found are boats of one cell, the shortest of the rest, the next, and others.
GROUPS = ("wounded", "boats", "small", "middle", "large")
STRUCK, BOATS, SMALL, MIDDLE, LARGE = range(len(GROUPS))

FEATURES = (
    "chance",  # That one of the group lies here.
    "chance squared",
    "mean rival",  # How likely the other cells of those placements are: they could find it too.
    "best rival",
    "lattice",  # How few shots would sweep the diagonal lattice through this cell.
    "best lattice",
    "ring",  # The chance that sinking one of the group will clear this cell for nothing.
    "clearance",  # How much of the search a sinking here would clear.
    "sinking",  # The chance of one, which tells whose the unnamed hits were.
    "cells left",  # The chance, weighed by how much of the ship would still be unhit.
)
CHANCE, SQUARED, MEAN_RIVAL, BEST_RIVAL, LATTICE, BEST_LATTICE = range(6)
RING, CLEARANCE, SINKING, CELLS_LEFT = range(6, len(FEATURES))

# Each phase has weights of its own. "Smallest" are boats where there is a gap, else ships of 2.
PHASES = (
    "finishing",
    "smallest and others",
    "smallest alone",
    "several larger",
    "one larger length",
)
FINISHING = 0

_GROUP_COUNT, _FEATURE_COUNT = len(GROUPS), len(FEATURES)
_UNLIKELY = 1e-7
_RULED_OUT = 1e-5
CERTAIN = 0.9999
_SURE_HIT_BONUS = 1000.0
_LATTICE_SHARPNESS = 30.0


@kernel(fastmath={"reassoc"})
def group_lengths(gap: int, expected: Floats) -> tuple[Integers, int]:
    """The group of an unfound ship of each length, and the phase if none lies wounded."""
    groups = np.zeros(expected.shape[1], np.int64)
    group, shortest, present = SMALL, 0, 0
    for length in range(1, len(groups)):
        count = 0.0
        for slot in range(SLOTS):
            count += expected[UNFOUND, length, slot]
        groups[length] = BOATS if length == 1 else group
        if count > 0.3:
            present += 1
            shortest = shortest or length
            group = min(group + (length > 1), LARGE)
    return groups, 1 + 2 * (shortest > 2 - gap) + (present <= 1)


@kernel(error_model="numpy")
def describe(gap: int, marks: Integers, expected: Floats) -> tuple[Floats, Floats, int]:
    """Each `[group, feature, cell]`, each `[group, cell]`'s chance of a hit, and the phase."""
    groups, phase = group_lengths(gap, expected)
    chances = np.zeros((_GROUP_COUNT, CELLS))
    for state in range(2):
        for length in range(1, len(groups)):
            group = STRUCK if state == WOUNDED else groups[length]
            for slot in range(SLOTS):
                if expected[state, length, slot] > _UNLIKELY:
                    for part in range(length):
                        cell = cell_of(slot, part)
                        chances[group, cell] += expected[state, length, slot]

    unfound, peaks = np.zeros(CELLS), np.zeros(_GROUP_COUNT)
    scale, struck_total = _UNLIKELY, 0.0
    for cell in range(CELLS):
        for group in range(_GROUP_COUNT):
            chances[group, cell] *= marks[cell] == OPEN
            peaks[group] = max(peaks[group], chances[group, cell], _UNLIKELY)
            unfound[cell] += chances[group, cell] * (group != STRUCK)
        scale = max(scale, unfound[cell])
        struck_total += chances[STRUCK, cell]
    if struck_total >= 0.5:  # A wreck whose cells are in doubt has none left to hit.
        phase = FINISHING

    features = np.zeros((_GROUP_COUNT, _FEATURE_COUNT, CELLS))
    for state in range(2):
        for length in range(1, len(groups)):
            group = STRUCK if state == WOUNDED else groups[length]
            for slot in range(SLOTS):
                if expected[state, length, slot] <= _UNLIKELY:
                    continue
                weight = expected[state, length, slot] / (1.0 if state == WOUNDED else scale)
                total = best = second = cleared = 0.0
                unhit = 0
                for part in range(length):
                    unhit += marks[cell_of(slot, part)] == OPEN
                    rival = chances[group, cell_of(slot, part)]
                    total += rival
                    best, second = max(best, rival), max(second, min(best, rival))
                if gap:
                    top, left, bottom, right = corners_of(slot, length)
                    for row in range(max(top - 1, 0), min(bottom + 2, MAX_SIZE)):
                        for column in range(max(left - 1, 0), min(right + 2, MAX_SIZE)):
                            features[group, RING, row * MAX_SIZE + column] += weight
                            cleared += unfound[row * MAX_SIZE + column]
                    cleared *= weight / (scale * 3 * (length + 2))
                for part in range(length):
                    cell = cell_of(slot, part)
                    own, relative = chances[group, cell], weight / peaks[group]
                    features[group, CHANCE, cell] += weight
                    features[group, SQUARED, cell] += relative * own
                    features[group, MEAN_RIVAL, cell] += relative * (total - own) / length
                    features[group, BEST_RIVAL, cell] += relative * (
                        second if own == best else best
                    )
                    features[group, RING, cell] -= weight * gap
                    features[group, CLEARANCE, cell] += cleared
                    features[group, SINKING, cell] += weight * (unhit == 1)
                    features[group, CELLS_LEFT, cell] += weight * (unhit - 2) / 2

    # A ship of length n crosses each of the 2n diagonal lattices of spacing n exactly once.
    # The lattice on which its chances are most concentrated takes the fewest shots.
    for length in range(2, len(groups)):
        group = groups[length]
        is_longest_of_group = length + 1 == len(groups) or groups[length + 1] != group
        if group == LARGE or not is_longest_of_group or peaks[group] <= _UNLIKELY:
            continue
        residues = np.zeros(2 * MAX_SIZE, np.int64)
        for diagonal in range(len(residues)):
            residues[diagonal] = diagonal % length
        focus = np.zeros((2, length))
        best = 0.0
        for cell in range(CELLS):
            row, column = cell // MAX_SIZE, cell % MAX_SIZE
            rising, falling = residues[row + column], residues[row + MAX_SIZE - column]
            focus[0, rising] += chances[group, cell] ** 2
            focus[1, falling] += chances[group, cell] ** 2
            best = max(best, focus[0, rising], focus[1, falling])
        for cell in range(CELLS):
            row, column = cell // MAX_SIZE, cell % MAX_SIZE
            rising, falling = residues[row + column], residues[row + MAX_SIZE - column]
            lag = 1.0 - max(focus[0, rising], focus[1, falling]) / best
            chance = features[group, CHANCE, cell]
            features[group, LATTICE, cell] = -chance * math.sqrt(lag)
            features[group, BEST_LATTICE, cell] = chance / (1.0 + _LATTICE_SHARPNESS * lag)
    return features, chances, phase


@kernel()
def score(weights: Floats, features: Floats, chances: Floats, phase: int) -> Floats:
    """Each cell's worth, or minus infinity. A wounded ship is finished first, sure hits first."""
    scores = np.zeros(CELLS)
    for group in range(_GROUP_COUNT):
        for feature in range(_FEATURE_COUNT):
            for cell in range(CELLS):
                scores[cell] += weights[phase, group, feature] * features[group, feature, cell]
    for cell in range(CELLS):
        chance = 0.0
        for group in range(STRUCK + 1 if phase == FINISHING else _GROUP_COUNT):
            chance += chances[group, cell]
        if chance < _RULED_OUT:
            scores[cell] = -np.inf
        elif chance > CERTAIN:
            scores[cell] += _SURE_HIT_BONUS
    return scores
