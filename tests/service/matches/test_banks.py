"""Clocks that bound a whole match, late shots, and delays that are nobody's."""

from datetime import timedelta
from random import Random

import pytest

from bot.game.matches.stages import Ending
from bot.game.matches.terms import Pace
from bot.game.rules import RULE_SETS
from bot.service.errors import Refusal
from bot.service.matches import challenges, firing, hints, placing, searches
from bot.service.matches.access import Place
from bot.service.matches.challenges import ChosenTerms
from bot.service.matches.views import public_view
from bot.service.upkeep import upkeep
from tests.service.table import ALICE, BOB, HERE, next_shot

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


def banks(match):
    """In seconds, for whoever fired first and then for the other."""
    seats = public_view(match).seats
    return [seats[n].time_left.total_seconds() for n in (match.first_seat, 1 - match.first_seat)]


@pytest.mark.parametrize(("pace", "minutes"), [(Pace.BLITZ, 12), (Pace.LIVE, 65)])
@pytest.mark.parametrize("rules", ["classic", "salvo", "sea-battle"])
@pytest.mark.parametrize("place", [HERE, Place(None, 7, answers_only=True)])
async def test_no_stalling_outlasts_the_pace(table, pace, minutes, rules, place):
    if place.answers_only and pace is Pace.LIVE:
        place = HERE._replace(channel_id=8)  # Between friends only blitz ends by itself.
    terms = ChosenTerms(RULE_SETS[rules], pace, by_claim=place.answers_only)
    match, *_ = await challenges.challenge(table.db, place, ALICE, BOB, terms)
    match, *_ = await challenges.accept(table.db, match.id, BOB)
    accepted, random = table.now, Random(0)
    table.now = match.deadline - timedelta(seconds=1)
    for user_id in (ALICE, BOB):
        await placing.confirm(table.db, match.id, user_id, 0)
    while (match := await table.load(match)).ending is None:
        left = (match.clock.deadline - table.now).total_seconds()
        if left <= 1 or (pace is Pace.LIVE and random.random() < 0.1):
            table.now = match.clock.deadline
            await upkeep.expire(table.db, match.id)
        else:
            table.wait(seconds=round(left / 4 + 0.4) if pace is Pace.BLITZ else min(left - 1, 170))
            await table.shoot(match, hit=random.random() < 0.4)
    assert match.ending is Ending.OUT_OF_TIME
    assert timedelta(minutes=minutes * 0.8) < table.now - accepted <= timedelta(minutes=minutes)


async def test_only_the_player_who_holds_the_match_up_is_charged(table):
    match = await table.started(pace=Pace.BLITZ)
    second = match.members[1 - match.first_seat]
    for number in range(2):
        table.wait(seconds=10)
        await searches.fire(table.db, match.id, second, number, f"A{number + 1}")
    for expected in ([275, 300], [270, 300], [265, 300]):
        table.wait(seconds=5)
        match = await table.shoot(await table.load(match), hit=False)
        assert banks(match) == expected
    table.wait(seconds=30)
    assert banks(await table.shoot(match, hit=False)) == [265, 270]


async def test_a_shot_is_timed_by_its_press_and_a_late_one_does_not_count(table):
    match = await table.started(pace=Pace.BLITZ)
    deadline = match.clock.deadline
    table.now = deadline + timedelta(seconds=2)
    user_id, cell = next_shot(match, hit=False)
    for late in (
        firing.fire(table.db, match.id, user_id, cell, at=deadline),
        searches.fire(table.db, match.id, user_id, 0, cell),
        hints.give_hint(table.db, table.queues, match.id, user_id),
    ):
        with pytest.raises(Refusal, match="time had run out"):
            await late
    assert await table.load(match) == match
    await firing.fire(table.db, match.id, user_id, cell, at=deadline - timedelta(seconds=1))
    assert banks(await table.load(match)) == [1, 300]


async def test_a_late_shot_uses_up_overtime_and_a_later_one_does_not_count(table):
    match = await table.started(pace=Pace.RELAXED)
    table.wait(minutes=61)
    match = await table.shoot(await table.shoot(match, hit=False), hit=False)
    assert match.awaited[0].had_overtime
    table.wait(minutes=60)
    with pytest.raises(Refusal, match="time had run out"):
        await table.shoot(match, hit=False)


async def test_a_late_ready_does_not_count(table):
    match, *_ = await challenges.challenge(table.db, HERE, ALICE, BOB, ChosenTerms(pace=Pace.BLITZ))
    await challenges.accept(table.db, match.id, BOB)
    table.wait(minutes=2)
    with pytest.raises(Refusal, match="time had run out"):
        await placing.confirm(table.db, match.id, ALICE, 0)


@pytest.mark.parametrize("away", [60, 3600])
async def test_a_shot_that_beats_the_first_sweep_after_an_outage_is_not_charged_for_it(table, away):
    match = await table.started(pace=Pace.BLITZ)
    table.wait(seconds=20)
    await table.sweep()
    table.wait(seconds=away)
    assert banks(await table.shoot(match, hit=False)) == [280, 300]


async def test_an_outage_that_the_sweep_gives_back_stays_in_the_bank(table):
    match = await table.started(pace=Pace.BLITZ)
    await table.sweep()
    table.wait(hours=1)
    await table.sweep()
    table.wait(seconds=4)
    assert banks(await table.shoot(await table.load(match), hit=False)) == [296, 300]


async def test_a_match_from_before_there_were_banks_keeps_its_terms(table):
    match = await table.started()
    await table.sql("UPDATE matches SET bank_0 = NULL, bank_1 = NULL")
    for _ in range(24):
        table.wait(seconds=170)
        match = await table.shoot(await table.load(match), hit=False)
    assert match.clock.deadline - table.now == timedelta(minutes=3)


async def test_an_outage_is_given_back_once_though_the_turn_goes_on(table):
    match = await table.started(pace=Pace.BLITZ, rules=RULE_SETS["salvo"])
    table.wait(seconds=200)
    await table.sweep()
    table.wait(hours=1)
    match = await table.shoot(match, hit=False)
    await table.sweep()
    assert (await table.load(match)).clock.deadline - table.now == timedelta(seconds=100)


@pytest.mark.parametrize(("pace", "left"), [(Pace.BLITZ, 130), (Pace.LIVE, 1630)])
async def test_while_discord_fails_the_bank_neither_drains_nor_grows(table, pace, left):
    match = await table.started(pace=pace)
    table.wait(seconds=170)
    for seconds in (1, 1, 1, *[10] * 40):
        await upkeep.hold_clock(table.db, match.id)
        table.wait(seconds=seconds)
    assert banks(await table.shoot(await table.load(match), hit=False))[0] == left


async def test_the_sweep_waits_for_a_press_that_is_on_its_way(table):
    async def redraw(_match):
        pass

    match = await table.started(pace=Pace.BLITZ)
    table.now = match.clock.deadline + timedelta(seconds=2.9)
    assert await upkeep.settle_overdue(table.db, match.id, redraw) is None
    pressed_at = match.clock.deadline - timedelta(seconds=0.1)
    shown = await firing.fire(table.db, match.id, *next_shot(match, hit=False), at=pressed_at)
    assert shown.move == 1
