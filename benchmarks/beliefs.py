"""How close the expert's quick beliefs come to the true heatmap, and how quickly.

    python benchmarks/beliefs.py [RULES ...]

To try another CROWDING, change it in bot/solver/strategies/beliefs.py and run this again.
"""

import sys
import time

import numpy as np

from bot.game.cells import MAX_SIZE
from bot.game.matches.match import fire_at
from bot.game.position import Position
from bot.game.rules import RULE_SETS
from bot.solver.chances import heatmap, uniform_fleet
from bot.solver.strategies import choose_shot
from bot.solver.strategies.expert import appraise
from bot.solver.strategies.habits import no_habit

GAMES, EVERY = 20, 7


def positions(rules):
    for game in range(GAMES):
        fleet, position = uniform_fleet(rules, game), Position(rules)
        while not position.is_finished:
            if (len(position.shots) + game) % EVERY == 0:
                yield position
            position = fire_at(fleet, position, choose_shot(position, "density", game))


def believed(position):
    size = position.rules.size
    chances = appraise(position, no_habit(position.rules)).chances.sum(axis=0)
    return chances.reshape(MAX_SIZE, MAX_SIZE)[:size, :size]


def timed(chances_of, sample):
    chances_of(sample[0])
    start = time.process_time()
    chances = np.array([chances_of(position) for position in sample])
    return chances, 1000 * (time.process_time() - start) / len(sample)


def main(names):
    for name in names:
        sample = list(positions(RULE_SETS[name]))
        true, slow = timed(lambda position: heatmap(position).probabilities, sample)
        quick, fast = timed(believed, sample)
        error = 100 * np.sqrt(np.mean((quick - true)[true > 0] ** 2))
        print(f"{name}: {error:.2f} points rms off in {fast:.2f} ms; the heatmap takes {slow:.1f}")


if __name__ == "__main__":
    main(sys.argv[1:] or list(RULE_SETS))
