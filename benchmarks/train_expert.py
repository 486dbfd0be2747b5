"""Learns the expert's weights by playing, and writes them to bot/solver/strategies/weights.json.

    python benchmarks/train_expert.py classic
    python benchmarks/train_expert.py blind-salvo
    python benchmarks/train_expert.py sea-battle

Each round plays with a little randomness, measures how many misses each choice saved, and moves
the weights towards the linear fit of that. Most of a game's length is luck; whether a shot hit,
less its chance of hitting, has mean zero, so the part that it explains is taken out first.
"""

import argparse
import json
from pathlib import Path

import numpy as np
from numba import njit

from bot.game.cells import MAX_SIZE
from bot.game.position import Position
from bot.game.rules import RULE_SETS
from bot.solver.chances import uniform_fleet
from bot.solver.kernels import CELLS
from bot.solver.strategies.beliefs import UNFOUND, WOUNDED, believe, cases_of
from bot.solver.strategies.board import (
    EMPTY,
    OPEN,
    SLOTS,
    UNNAMED_HIT,
    board_of,
    cell_of,
    clear_pinned_wrecks,
    corners_of,
    slot_of,
)
from bot.solver.strategies.expert import WEIGHTS_FILE, family_of, weights_for
from bot.solver.strategies.features import (
    CHANCE,
    FEATURES,
    FINISHING,
    GROUPS,
    PHASES,
    STRUCK,
    describe,
    group_lengths,
    score,
)
from bot.solver.strategies.habits import no_habit

GROUP_COUNT, FEATURE_COUNT = len(GROUPS), len(FEATURES)
FIRST_SEED = 1 << 63  # The simulator's fleets all have lower seeds.
TRACE = 0.93  # How much of the next move's surprise is put down to this one.
RIDGE = 3.0


@njit(error_model="numpy")
def summarise(chances, groups, expected, summary):
    """For each group: how many ships, and three measures of the shots needed to find one."""
    for length in range(1, len(groups)):
        summary[groups[length], 0] += expected[UNFOUND, length].sum()
    for group in range(GROUP_COUNT):
        total = squares = peak = 0.0
        even = odd = 1e-9
        for cell in range(CELLS):
            chance = chances[group, cell]
            total, squares, peak = total + chance, squares + chance**2, max(peak, chance)
            if (cell // MAX_SIZE + cell) % 2:
                odd += chance**2
            else:
                even += chance**2
        if group == STRUCK:
            summary[group] = total / 3, peak, squares / 3, peak * peak
        elif summary[group, 0] > 0.3:
            ships = summary[group, 0]
            summary[group, 1] = ships * total / squares / 30
            summary[group, 2] = ships / peak / 30
            summary[group, 3] = ships * total / 2 / max(even, odd) / 30


@njit
def chances_of_sinking(expected, marks, cell):
    """A ship of each length. Where hits are unnamed, that is much of a game's luck."""
    chances = np.zeros(expected.shape[1])
    for length in range(len(chances)):
        for slot in range(SLOTS):
            if expected[WOUNDED, length, slot] > 0:
                unhit, is_here = 0, False
                for part in range(length):
                    unhit += marks[cell_of(slot, part)] == OPEN
                    is_here |= cell_of(slot, part) == cell
                chances[length] += expected[WOUNDED, length, slot] * (is_here and unhit == 1)
    return chances


@njit
def play(board, is_blind, habits, fleet, weights, temperature, dice, moves):
    """One game, one row of `moves` a shot. Returns the shots; 0 if too many ships lay wounded."""
    phases, contrasts, summaries, surprises, misses = moves
    gap, struck_at, sunk_at = board.gap, board.struck_at.copy(), board.sunk_at.copy()
    lengths, marks, unhit = board.lengths.copy(), board.marks.copy(), board.lengths.copy()
    owners = np.full(CELLS, -1)
    for ship in range(len(fleet)):
        for part in range(lengths[ship]):
            owners[cell_of(fleet[ship], part)] = ship
    shot = 0
    while unhit.any():
        claims, _ = clear_pinned_wrecks(gap, lengths, marks, struck_at, sunk_at)
        cases = cases_of(lengths, marks, claims)
        expected, _ = believe(gap, lengths, marks, claims, cases, habits[0], habits[1])
        features, chances, phase = describe(gap, marks, expected)
        scores = score(weights, features, chances, phase)
        if scores.max() == -np.inf:
            summaries[:shot] = 0
            return 0
        odds = np.exp((scores - scores.max()) / temperature)
        odds /= odds.sum()
        cell = np.searchsorted(np.cumsum(odds), dice[shot] * 0.999999 + 1e-9)
        flat = features.reshape(-1, CELLS)
        for feature in range(len(flat)):
            contrasts[shot, feature] = flat[feature, cell]
        for other in range(CELLS):
            for feature in range(len(flat) if odds[other] > 1e-5 else 0):
                contrasts[shot, feature] -= odds[other] * flat[feature, other]

        groups, _ = group_lengths(gap, expected)
        summarise(chances, groups, expected, summaries[shot])
        ship = owners[cell]
        phases[shot], misses[shot] = phase, ship < 0
        for group in range(GROUP_COUNT):
            surprises[shot, group] = -chances[group, cell]
        if is_blind:
            surprises[shot, GROUP_COUNT:] = -chances_of_sinking(expected, marks, cell)
        marks[cell] = EMPTY if ship < 0 else UNNAMED_HIT if gap or is_blind else ship
        struck_at[cell] = shot
        shot += 1
        if ship < 0:
            continue
        surprises[shot - 1, STRUCK if unhit[ship] < lengths[ship] else groups[lengths[ship]]] += 1
        unhit[ship] -= 1
        if unhit[ship] == 0 and is_blind:
            marks[cell], sunk_at[ship] = ship, shot - 1
            surprises[shot - 1, GROUP_COUNT + lengths[ship]] += 1
        elif unhit[ship] == 0:
            top, left, bottom, right = corners_of(fleet[ship], lengths[ship])
            for row in range(max(top - gap, 0), min(bottom + gap + 1, MAX_SIZE)):
                for column in range(max(left - gap, 0), min(right + gap + 1, MAX_SIZE)):
                    marks[row * MAX_SIZE + column] = EMPTY
            lengths[ship] = 0
    return shot


def play_many(rules, weights, temperature, seeds):
    """Every move's record, and each game's length."""
    rows, is_blind = CELLS * len(seeds), family_of(rules) == "hits unnamed"
    moves = (
        np.zeros(rows, np.int64),
        np.zeros((rows, GROUP_COUNT * FEATURE_COUNT)),
        np.zeros((rows, GROUP_COUNT, 4)),
        np.zeros((rows, GROUP_COUNT + is_blind * (1 + rules.lengths[0]))),
        np.zeros(rows),
    )
    board, rng = board_of(Position(rules)), np.random.default_rng(seeds[0])
    habits = no_habit(rules).weights, np.zeros(1)
    shots, used = [], 0
    for seed in seeds:
        fleet = np.array([slot_of(way) for way in uniform_fleet(rules, seed).placements])
        rest = tuple(column[used:] for column in moves)
        dice = rng.random(CELLS)
        shots.append(play(board, is_blind, habits, fleet, weights, temperature, dice, rest))
        used += shots[-1]
    return tuple(column[:used] for column in moves), np.array([n for n in shots if n])


def solve(inputs, outputs, ridge):
    return np.linalg.solve(inputs.T @ inputs + ridge * np.eye(inputs.shape[1]), inputs.T @ outputs)


@njit
def sum_ahead(values, is_last, decay):
    sums = values.copy()
    for move in range(len(sums) - 2, -1, -1):
        if not is_last[move]:
            sums[move] += decay * sums[move + 1]
    return sums


def extra_misses(moves, shots, keep_own=False):
    """What each move cost beyond what its position promised, and the luck that was taken out."""
    phases, _, summaries, surprises, misses = moves
    is_last = np.zeros(len(misses), bool)
    is_last[np.cumsum(shots) - 1] = True
    counts, spans = summaries[:, 1:, 0], summaries[:, 1:, 1]
    shares = spans / (spans.sum(axis=1, keepdims=True) + 1e-9)
    ones = np.ones((len(misses), 1))
    brief = np.hstack([ones, summaries[:, STRUCK], counts, spans, spans * shares, spans * counts])
    crossed = (counts[:, :, None] * spans[:, None, :]).reshape(len(misses), -1)
    finer = [summaries[:, 1:, measure] * by for measure in (2, 3) for by in (1, shares)]
    state = np.hstack([brief, crossed, spans * shares**2, spans / np.maximum(counts, 1), *finer])
    luck_inputs = (surprises[:, :, None] * brief[:, None, :]).reshape(len(misses), -1)

    luck, values = np.zeros(len(misses)), np.zeros(len(misses))
    for _ in range(2):
        to_come = sum_ahead(misses - luck, is_last, 1.0)
        for phase in np.unique(phases):
            its = phases == phase
            values[its] = state[its] @ solve(state[its], to_come[its], 0.1)
        steps = misses + np.where(is_last, 0, np.roll(values, -1)) - values
        luck = luck_inputs @ solve(luck_inputs, steps, 0.1)
    # A move keeps its own luck: where the beliefs are off, that is how the weights find out.
    return sum_ahead(steps - luck, is_last, TRACE) + luck * keep_own, luck


def shots_less_luck(moves, shots):
    return shots - np.add.reduceat(extra_misses(moves, shots)[1], np.cumsum(shots) - shots)


def train(rules, rounds, games, resume):
    weights = np.zeros((len(PHASES), GROUP_COUNT, FEATURE_COUNT))
    weights[:, :, CHANCE] = 1
    weights[FINISHING, STRUCK + 1 :, CHANCE] = 0.1
    if resume:
        weights = weights_for(rules).copy()
    for done in range(resume, rounds):
        temperature = np.interp(done, [0, rounds], [0.035, 0.015])
        seeds = range(FIRST_SEED + done * games, FIRST_SEED + (done + 1) * games)
        moves, shots = play_many(rules, weights, temperature, seeds)
        costs, luck = extra_misses(moves, shots, keep_own=not rules.ships_may_touch)
        phases, contrasts = moves[:2]
        for phase in np.unique(phases):
            its = phases == phase
            unexplained = -costs[its] - contrasts[its] @ weights[phase].ravel()
            step = solve(contrasts[its], unexplained, RIDGE).reshape(GROUP_COUNT, FEATURE_COUNT)
            weights[phase] += step * 1.5 / (done + 4)
        steady = shots - np.add.reduceat(luck, np.cumsum(shots) - shots)
        error = steady.std() / games**0.5
        print(f"{done + 1}: {shots.mean():.2f} shots; {steady.mean():.2f} ± {error:.2f} less luck")
        yield weights


def save(path, family, weights):
    table = json.loads(path.read_text()) if path.exists() else {}
    table[family] = {
        f"{phase}: {group}": np.round(row, 3).tolist()
        for phase, rows in zip(PHASES, weights, strict=True)
        for group, row in zip(GROUPS, rows, strict=True)
    }
    blocks = (
        f' "{name}": {{\n' + ",\n".join(f'  "{key}": {row}' for key, row in rows.items()) + "\n }"
        for name, rows in table.items()
    )
    path.write_text("{\n" + ",\n".join(blocks) + "\n}\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rules", choices=["classic", "blind-salvo", "sea-battle"])
    parser.add_argument("--rounds", type=int, default=24)
    parser.add_argument("--games", type=int, default=4000, help="in each round")
    parser.add_argument("--resume", type=int, default=0, help="rounds behind the saved weights")
    parser.add_argument("--output", type=Path, default=WEIGHTS_FILE)
    options = parser.parse_args()
    rules = RULE_SETS[options.rules]
    for weights in train(rules, options.rounds, options.games, options.resume):
        save(options.output, family_of(rules), weights)


if __name__ == "__main__":
    main()
