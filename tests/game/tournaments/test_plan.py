from datetime import UTC, datetime, timedelta
from itertools import product
from zoneinfo import ZoneInfo

import pytest

from bot.game.matches.terms import Pace, Terms
from bot.game.rules import RULE_SETS
from bot.game.tournaments.pairing import Format
from bot.game.tournaments.plan import Choices, Plan
from bot.game.tournaments.series import Series

BLITZ = Plan(Format.SWISS, Terms(pace=Pace.BLITZ))


@pytest.mark.parametrize(
    ("chosen", "players", "rounds"),
    [(None, 0, 2), (None, 12, 4), (1, 12, 1), (7, 12, 7), (7, 4, 3), (7, 5, 5)],
)
def test_a_swiss_has_the_rounds_chosen_unless_everyone_would_have_met(chosen, players, rounds):
    assert BLITZ._replace(rounds=chosen).rounds_with(players) == rounds


@pytest.mark.parametrize(
    ("pace", "players", "minutes"),
    [(Pace.BLITZ, 32, 13), (Pace.BLITZ, 128, 14), (Pace.LIVE, 4, 66), (Pace.RELAXED, 4, 12121)],
)
def test_the_longest_round_allows_for_opening_its_matches(pace, players, minutes):
    plan = Plan(Format.SWISS, Terms(pace=pace))
    assert plan.longest_round(players) == timedelta(minutes=minutes)


def test_choices_come_back_from_a_controls_id():
    for values in product(Format, [None, *RULE_SETS.values()], [None, *Pace], (None, 12), (0, 1)):
        written = Choices(*values).written
        assert Choices.read(written) == values
        assert ":" not in written
        assert len(written) < 40


def test_a_night_in_the_hour_that_the_clocks_skip_is_back_at_its_time_a_week_later():
    night = datetime(2027, 3, 21, 2, 30, tzinfo=ZoneInfo("Europe/Berlin"))
    skipped = Series(1, 1, None, BLITZ, night).a_week_on()
    assert skipped.start.at == datetime(2027, 3, 28, 1, 30, tzinfo=UTC)
    assert skipped.a_week_on().start.at == datetime(2027, 4, 4, 0, 30, tzinfo=UTC)
