"""What the AI may know when it places its fleet."""

import asyncio
import threading

import pytest

from bot.game.occupants import AI_SEAT
from bot.game.rules import DEFAULT_RULES, RULE_SETS
from bot.service.matches import ai, challenges, endings
from bot.service.members import erasing
from bot.solver import levels
from bot.solver.chances import uniform_fleet
from tests.service.table import ALICE, BOB, HERE


@pytest.fixture
def told(monkeypatch):
    """The hunts that each of the top levels' fleets was placed by."""
    told = []

    def place(rules, seed, hunts):
        told.append(hunts)
        return uniform_fleet(rules, seed)

    monkeypatch.setattr(levels, "elusive_fleet", place)
    return told


async def played(table, level, shots, *, resign=True):
    match = await table.solo(level)
    for _ in range(shots):
        match = await table.answered(await table.shoot(match, hit=False))
    if resign:
        await endings.resign(table.db, match.id, ALICE, True)
    return match.game.fleets[AI_SEAT], tuple(match.game.positions[1 - AI_SEAT].fired)


async def test_the_admiral_hides_by_that_players_finished_hunts_of_it_until_erased(table, told):
    async def known(user_id=ALICE, level="admiral", rules=DEFAULT_RULES):
        await ai.place_fleet(table.db, table.queues, user_id, levels.LEVELS[level], rules)
        return told[-1]

    first = await played(table, "admiral", 2)
    await played(table, "commodore", 1)
    await played(table, "admiral", 0)
    second = await played(table, "admiral", 1)
    await played(table, "admiral", 1, resign=False)
    assert told[-1] == await known() == [first, second]
    assert await known(BOB) == await known(level="commodore") == []
    assert await known(rules=RULE_SETS["salvo"]) == []

    await erasing.forget(table.db, ALICE)
    assert await known() == []


async def test_members_play_on_while_the_admiral_places(table, monkeypatch):
    other = await table.solo("cadet")
    placing, shot_fired = threading.Event(), threading.Event()

    def place(rules, seed, hunts):
        placing.set()
        assert shot_fired.wait(10)
        return uniform_fleet(rules, seed)

    monkeypatch.setattr(levels, "elusive_fleet", place)
    starting = asyncio.create_task(
        challenges.start_solo(table.db, table.queues, HERE, BOB, levels.LEVELS["admiral"], None)
    )
    assert await asyncio.to_thread(placing.wait, 120)
    await table.shoot(other, hit=False)
    shot_fired.set()
    await starting
