from collections import Counter
from itertools import product

import pytest

from bot.game.cells import board_cells, mask_of
from bot.game.errors import RuleError
from bot.game.notation.deduction import candidates
from bot.game.position import Position
from bot.game.rules import DEFAULT_RULES, RULE_SETS
from bot.game.shots import Outcome, Shot
from bot.solver.backtracking import find_layout
from bot.solver.people_fleets import apart_fleet, edge_fleet, people_fleet
from tests.solver.strategies.games import random_positions, small_rules


def ring_of(cell, size=10):
    return min(*cell, size - 1 - cell.row, size - 1 - cell.column)


def test_people_fleets_have_the_published_shares_ring_by_ring():
    fleets = 1200
    held = Counter(
        cell for seed in range(fleets) for cell in people_fleet(DEFAULT_RULES, seed).ship_at
    )

    def share(cells):
        return sum(held[cell] for cell in cells) / len(cells) / fleets

    rings = [share([c for c in board_cells(10) if ring_of(c) == ring]) for ring in range(5)]
    assert rings[:3] == pytest.approx([0.188, 0.168, 0.154], abs=0.008)
    assert rings[3:] == pytest.approx([0.152, 0.156], abs=0.015)
    assert share(list(product((0, 9), repeat=2))) == pytest.approx(0.178, abs=0.015)


@pytest.mark.parametrize("name", ["classic", "sea-battle", "sea-battle-8"])
def test_edge_fleets_lie_on_the_border_and_vary(name):
    rules = RULE_SETS[name]
    fleets = {edge_fleet(rules, seed) for seed in range(5)}
    assert len(fleets) == 5
    assert {ring_of(cell, rules.size) for fleet in fleets for cell in fleet.ship_at} == {0}


def test_a_fleet_too_long_for_the_border_is_refused():
    with pytest.raises(RuleError, match="does not fit on the border"):
        edge_fleet(RULE_SETS["sea-battle-9"], 0)


@pytest.mark.parametrize("touch", [True, False])
def test_packing_agrees_with_trying_every_fleet(touch):
    rules = small_rules(4, (2, 2, 2), touch=touch, names_hits=False)

    def fits(ways, hits):
        apart = all(
            not one.mask & other.claim(touch) for at, one in enumerate(ways) for other in ways[:at]
        )
        return apart and not mask_of(hits) & ~sum(way.mask for way in ways)

    answers = set()
    for seed in range(8):
        for real in list(random_positions(rules, seed))[4:]:
            for outcome in (Outcome.MISS, Outcome.HIT):
                position = Position(rules, (*real.shots, Shot(real.open_cells[0], outcome)))
                choices = candidates(position)
                laid = find_layout(rules, choices, position.hits)
                assert bool(laid) == any(fits(ways, position.hits) for ways in product(*choices))
                assert laid is None or fits(laid, position.hits)
                answers.add(bool(laid))
    assert answers == {True, False}


def test_apart_fleets_never_touch_though_the_rules_allow_it():
    for seed in range(30):
        fleet = apart_fleet(RULE_SETS["classic"], seed)
        assert fleet.rules.ships_may_touch
        assert not any(a.mask & b.ring_mask for a in fleet.placements for b in fleet.placements)
