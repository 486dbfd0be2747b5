"""However the presses fall, the match is the one that the two searches give by turns."""

from datetime import UTC, datetime
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.game.cells import board_cells
from bot.game.errors import RuleError
from bot.game.fleet import random_fleet
from bot.game.matches import ahead
from bot.game.matches.display import Display
from bot.game.matches.match import Match, fire_at
from bot.game.matches.match_id import MatchId
from bot.game.matches.record import MatchRecord, Seat
from bot.game.matches.stages import Origin, Stage
from bot.game.matches.terms import Terms
from bot.game.occupants import Member
from bot.game.position import Position
from bot.game.rules import RULE_SETS


def whole_search(fleet, random, aim):
    """In any order, leaning towards the ships by `aim`."""
    cells = sorted(
        board_cells(fleet.rules.size), key=lambda c: random.random() - aim * (c in fleet.ship_at)
    )
    position = Position(fleet.rules)
    for cell in cells:
        if not position.is_finished and cell in position.open_cells:
            position = fire_at(fleet, position, cell)
    return [shot.cell for shot in position.shots]


def by_turns(game, searches):
    left = [list(search) for search in searches]
    while game.winner is None and left[game.turn]:
        game = game.fire(left[game.turn].pop(0))
    return game


def record_of(game):
    seats = tuple(Seat(n, Member(n + 1), game.fleets[n], ready=True) for n in (0, 1))
    now, terms = datetime(2026, 1, 1, tzinfo=UTC), Terms(game.rules)
    return MatchRecord(
        MatchId(1),
        1,
        now,
        Origin.CHALLENGE,
        terms,
        game.first,
        seats,
        Display(1),
        Stage.FIRING,
        game=game,
    )


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
@given(
    seed=st.integers(0, 2**32),
    aims=st.tuples(*[st.sampled_from([0, 0.4, 1])] * 2),
    sittings=st.lists(st.tuples(st.integers(0, 1), st.sampled_from([1, 2, 7, 100])), max_size=30),
)
def test_any_interleaving_gives_the_match_played_by_turns(rules, seed, aims, sittings):
    random = Random(seed)
    fleets = random_fleet(rules, random), random_fleet(rules, random)
    start = Match.of(fleets, random.randrange(2))
    searches = [whole_search(fleets[1 - seat], random, aims[seat]) for seat in (0, 1)]
    match, pressed = record_of(start), [0, 0]
    for seat, count in (*sittings, (0, 100), (1, 100)):
        for cell in searches[seat][pressed[seat] :][:count]:
            if match.game.winner is None:
                match = ahead.merged(ahead.with_shot(match, seat, cell))
                pressed[seat] += 1
        so_far = [search[:count] for search, count in zip(searches, pressed, strict=True)]
        assert match.game == by_turns(start, so_far)
        assert [shot.cell for shot in ahead.search_of(match, seat).shots] == so_far[seat]
    assert match.game == by_turns(start, searches)
    assert match.game.winner is not None


def test_a_cell_that_was_fired_at_ahead_is_spent():
    fleet = random_fleet(RULE_SETS["classic"], Random(0))
    cell = board_cells(10)[0]
    match = ahead.with_shot(record_of(Match.of((fleet, fleet), 0)), 1, cell)
    with pytest.raises(RuleError):
        ahead.with_shot(match, 1, cell)
