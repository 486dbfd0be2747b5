from itertools import product

import numpy as np
import pytest

from bot.game import Position
from bot.game.matches.match import fire_at
from bot.game.rules import RULE_SETS
from bot.solver.advice import advise
from bot.solver.chances import heatmap, uniform_fleet
from bot.solver.chances.bits import cell_flags
from bot.solver.kernels import CELLS, index_of
from bot.solver.strategies import STRATEGIES
from bot.solver.strategies.expert import appraise, by_cell, endgame_in
from bot.solver.strategies.habits import no_habit

TOUCHING = ["classic", "blind-salvo"]


def endgames(name, seed):
    """Each searched position of one game by `density`, which leaves the search much to do."""
    rules = RULE_SETS[name]
    fleet, position = uniform_fleet(rules, seed), Position(rules)
    while not position.is_finished:
        if endgame := endgame_in(position, appraise(position, no_habit(rules))):
            yield position, endgame
        position = fire_at(fleet, position, STRATEGIES["density"](position, seed, ()))


def misses_by_hand(fleets, regard, names_hits, cell):
    """The same playout with plain sets. A fleet is each ship's cells that are yet to be hit."""
    if cell is None:
        if len(fleets) == 1 or not any(fleets[0]):
            return 0
        cell = max(
            range(CELLS),
            key=lambda c: (regard[c] * sum(c in ship for f in fleets for ship in f), c),
        )
    by_answer = {}
    for fleet in fleets:
        left = [ship - {cell} for ship in fleet]
        ship = next((at for at, cells in enumerate(fleet) if cell in cells), None)
        is_sunk = ship is not None and not left[ship]
        answer = "miss" if ship is None else (is_sunk, ship if is_sunk or names_hits else None)
        by_answer.setdefault(answer, []).append(left)
    later = sum(misses_by_hand(each, regard, names_hits, None) for each in by_answer.values())
    return len(by_answer.get("miss", ())) + later


@pytest.mark.parametrize("name", TOUCHING)
def test_it_lists_the_very_fleets_that_the_heatmap_counts(name):
    found = [each for seed in range(4) for each in endgames(name, seed)]
    assert len(found) > 20
    for position, endgame in found:
        shares = cell_flags(endgame.fleets[:, -1]).mean(axis=0)
        assert shares == pytest.approx(by_cell(heatmap(position)))


@pytest.mark.parametrize("name", TOUCHING)
def test_a_playout_agrees_with_one_done_by_hand(name):
    found = [e for seed in range(12) for _, e in endgames(name, seed) if len(e.fleets) < 300]
    with_several_ships = [each for each in found if each.fleets.shape[1] > 2]
    assert with_several_ships
    for endgame in (*found[::8], *with_several_ships[:4]):
        fleets = [[set(np.flatnonzero(s)) for s in cell_flags(f[:-1])] for f in endgame.fleets]
        cell = int(min(set().union(*fleets[0])))
        expected = misses_by_hand(fleets, endgame.regard, endgame.names_hits, cell)
        assert endgame.misses_after(cell) == expected / len(fleets)


def test_a_searched_hint_is_the_experts_shot_and_its_reason_is_true():
    gains = []
    for name, seed in product(TOUCHING, range(5)):
        for position, endgame in endgames(name, seed):
            advice = advise(position)
            assert advice.shots[0] == STRATEGIES["expert"](position, 0, ())
            if "every ending is played out" in str(advice.reason):
                rival, shot = (index_of(cell) for _name, cell in advice.reason.values)
                gains.append(endgame.misses_after(rival) - endgame.misses_after(shot))
    assert len(gains) > 3
    assert min(gains) > 0
