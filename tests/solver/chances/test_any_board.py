"""The chances when names or the order are missing, against every fleet of a small board."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from bot.game import parse_position
from bot.game.matches.match import position_after
from bot.game.notation.positions import position_text
from bot.game.position import Position
from bot.game.rules import RULE_SETS
from bot.game.shots import Outcome
from bot.solver import choose_shot, heatmap
from bot.solver.strategies import STRATEGIES
from tests.game.notation.boards import grid, marks_of, midgame
from tests.solver.chances.brute_force import SMALL_RULES, chances, every_fleet


def unnamed(fleet, cells):
    shots = position_after(fleet, cells).shots
    return Position(fleet.rules, tuple(shot._replace(ship=None) for shot in shots))


def wrecks(fleet, cells):
    return {ship for ship, lie in enumerate(fleet.placements) if set(lie.cells) <= set(cells)}


def marked(fleet, cells):
    sunk = wrecks(fleet, cells)
    shots = tuple(
        shot._replace(outcome=Outcome.SUNK) if fleet.ship_at.get(shot.cell) in sunk else shot
        for shot in sorted(unnamed(fleet, cells).shots, key=lambda shot: shot.cell)
    )
    return Position(fleet.rules, shots, len(shots))


def listed(fleet, cells):
    board = marked(fleet, cells)
    hits = (s._replace(outcome=Outcome.HIT) if s.cell in board.hits else s for s in board.shots)
    return replace(board, shots=tuple(hits), listed_sunk=frozenset(wrecks(fleet, cells)))


def listed_then_played(fleet, cells):
    board = listed(fleet, cells[:-3])
    return replace(board, shots=board.shots + unnamed(fleet, cells).shots[-3:])


@pytest.mark.parametrize("told", [unnamed, marked, listed, listed_then_played])
@pytest.mark.parametrize("rules", ["named", "blind"])
def test_agrees_with_brute_force(rules, told):
    fleets, rng = every_fleet(SMALL_RULES[rules]), Random(1)
    for _ in range(12):
        hidden = rng.choice(fleets)
        cells = rng.sample(Position(hidden.rules).open_cells, rng.randrange(6, 14))
        position = told(hidden, cells)
        alike = (f for f in fleets if f.ship_at.keys() & cells == position.hits)
        fitting = [fleet for fleet in alike if told(fleet, cells) == position]
        assert np.allclose(heatmap(position).probabilities, chances(position, fitting))
        assert all(len(position.sunk) <= len(wrecks(fleet, cells)) for fleet in fitting)


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("name", ["classic", "blind-salvo", "sea-battle-8", "classic-apart"])
def test_every_strategy_finishes_a_board_with_unnamed_answers(name, strategy):
    fleet, played = midgame(RULE_SETS[name], 5)
    position = parse_position(f"rules: {name}\n{grid(marks_of(fleet, played))}")
    while not position.is_finished:
        cell = choose_shot(position, strategy, 1)
        position.require_open(cell)
        position = position.after(unnamed(fleet, [*position.fired, cell]).shots[-1])
    assert position.hits == fleet.ship_at.keys()
    assert parse_position(position_text(position)) == position
    assert strategy == "random" or position.open_cells
