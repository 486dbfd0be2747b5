from dataclasses import replace
from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from bot.game.fleet import random_fleet
from bot.game.matches import clocks, endings
from bot.game.matches.display import Display
from bot.game.matches.match import Match
from bot.game.matches.match_id import MatchId
from bot.game.matches.record import MatchRecord, Seat
from bot.game.matches.stages import Ending, Occasion, Origin, Stage
from bot.game.matches.terms import Pace, Terms
from bot.game.occupants import Member
from bot.game.rules import RULE_SETS

NOW, MINUTE = datetime(2026, 3, 31, 12, tzinfo=UTC), timedelta(minutes=1)


def begun(pace=Pace.LIVE, rules="salvo", by_claim=False):
    """Seat 0 is to fire."""
    terms = Terms(RULE_SETS[rules], pace, by_claim=by_claim)
    fleets = tuple(random_fleet(terms.rules, Random(seat)) for seat in (0, 1))
    seats = tuple(Seat(n, Member(n + 1), fleets[n], ready=True) for n in (0, 1))
    match = MatchRecord(MatchId(1), 1, NOW, Origin.CHALLENGE, terms, 0, seats, Display(1))
    return clocks.start(replace(match, stage=Stage.FIRING, game=Match.of(fleets, 0)), NOW)


def fired(match, shots=1):
    for _ in range(shots):
        game = match.game.fire(match.game.positions[match.game.turn].open_cells[0])
        match = clocks.after_shots(replace(match, game=game), match.move, NOW, NOW)
    return match


@pytest.mark.parametrize(
    ("pace", "occasions"),
    [
        (Pace.LIVE, [Occasion.TURN]),
        (Pace.RELAXED, [Occasion.TURN_BEGINS, Occasion.TURN]),
        (Pace.SLOW, [Occasion.TURN_BEGINS, Occasion.TURN]),
    ],
)
def test_the_reminders_of_a_turn(pace, occasions):
    match = fired(begun(pace, "classic"))
    for occasion in occasions:
        assert match.clock.occasion is occasion
        match = clocks.note_reminder(match, match.clock.remind_at)
    assert (match.clock.remind_at, match.clock.occasion) == (None, None)


def test_an_overtime_ping_is_still_one_after_the_clock_has_been_held():
    match = clocks.hold(clocks.grant_overtime(begun(), NOW), NOW + MINUTE)
    assert (match.clock.deadline, match.clock.occasion) == (NOW + 4 * MINUTE, Occasion.OVERTIME)


@pytest.mark.parametrize("pace", Pace)
def test_a_shot_overtakes_the_news_that_firing_begins(pace):
    assert fired(begun(pace)).clock.occasion in (Occasion.TURN, Occasion.TURN_BEGINS)


def test_the_second_overrun_loses_unless_the_win_must_be_claimed():
    late = NOW + 60 * MINUTE
    swept, claimed = (endings.run_out(begun(by_claim=each), late) for each in (False, True))
    assert (swept.clock.deadline, claimed.clock.deadline) == (late + 3 * MINUTE, NOW + 6 * MINUTE)
    assert endings.run_out(swept, late) == (Ending.OUT_OF_TIME, 0)
    assert endings.run_out(claimed, late) == replace(claimed, clock=None)


def test_the_other_seats_shots_leave_a_seats_aimed_row_alone():
    match = begun(rules="classic").with_seat(1, aimed_row=3, aimed_shot=0)
    seen = [fired(match, shots) for shots in range(4)]
    assert [each.aimed_row for each in seen] == [None, 3, None, None]
