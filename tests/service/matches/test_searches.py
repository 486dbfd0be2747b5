"""Firing ahead, on a real database."""

import asyncio
import json
from random import Random

import pytest

from bot.game.matches.stages import Ending
from bot.game.matches.terms import Hints
from bot.game.rules import RULE_SETS
from bot.service.errors import Refusal
from bot.service.matches import access, endings, firing, hints, searches
from bot.service.matches.views import public_view
from bot.service.members import erasing, export
from tests.game.matches.test_ahead import by_turns, whole_search
from tests.service.table import CAROL

only_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


def sides(match):
    """The member who fires first, and the other."""
    return match.members[match.first_seat], match.members[1 - match.first_seat]


def ships_facing(match, user_id):
    return list(match.game.fleets[1 - match.seat_of(user_id).number].ship_at)


async def fire(table, match, user_id, cells, db=None):
    search = await searches.view(table.db, match.id, user_id)
    for number, cell in enumerate(cells, start=len(search.position.shots)):
        search = await searches.fire(db or table.db, match.id, user_id, number, str(cell))
    return search


@pytest.mark.parametrize("rules", ["salvo", "sea-battle-8"])
async def test_two_processes_firing_at_once_store_the_match_played_by_turns(table, rules):
    match, random = await table.started(rules=RULE_SETS[rules]), Random(1)
    plans = [whole_search(match.game.fleets[1 - seat], random, 0.6) for seat in (0, 1)]
    dbs = table.db, table.other_db
    await asyncio.gather(*(fire(table, match, match.members[n], plans[n], dbs[n]) for n in (0, 1)))

    stored, expected = await table.load(match), by_turns(match.game, plans)
    assert (stored.game, stored.winner) == (expected, expected.winner)
    assert [seat.shots for seat in stored.seats] == [len(p.shots) for p in expected.positions]
    assert all(seat.rating_after and not seat.ahead for seat in stored.seats)


@only_sqlite
async def test_nothing_that_others_can_see_changes_while_a_player_is_ahead(table):
    match = await table.started()
    first, second = sides(match)

    async def seen_by_the_opponent():
        own = await searches.view(table.db, match.id, first)
        player = await access.running_match(table.db, match.id, first)
        return own, player, await export.as_json(table.db, first)

    before, ships = await seen_by_the_opponent(), ships_facing(match, second)
    await fire(table, match, second, ships[:5])
    await hints.give_hint(table.db, table.queues, match.id, second, ahead=True)
    assert await seen_by_the_opponent() == before
    assert (await fire(table, match, second, ships[5:])).position.is_finished
    assert await seen_by_the_opponent() == before
    (own,) = json.loads(await export.as_json(table.db, second))["players"]
    assert own["ahead"].split() == list(map(str, ships))
    with pytest.raises(Refusal, match="someone else's"):
        await searches.view(table.db, match.id, CAROL)


@only_sqlite
async def test_hints_ahead_are_limited_and_counted_when_the_match_reaches_them(table):
    match = await table.started()
    first, second = sides(match)
    seat, ships = 1 - match.first_seat, ships_facing(match, second)
    for cell, left in zip(ships, (2, 1, 0), strict=False):
        for _ in range(2):  # Asking again is free.
            given = await hints.give_hint(table.db, table.queues, match.id, second, ahead=True)
            assert (given.hints_left, given.is_news) == (left, False)
        await fire(table, match, second, [cell])
    with pytest.raises(Refusal, match="all 3"):
        await hints.give_hint(table.db, table.queues, match.id, second, ahead=True)
    for count, cell in enumerate(ships_facing(match, first)[:3], start=1):
        shown = await firing.fire(table.db, match.id, first, str(cell))
        assert (shown.move, shown.seats[seat].hints_used) == (2 * count, count)


@only_sqlite
async def test_a_press_that_comes_twice_or_after_the_end_fires_nothing(table):
    match = await table.started()
    _, second = sides(match)
    for cell in ("A1", "A2"):
        assert (await searches.fire(table.db, match.id, second, 0, cell)).shots_ahead == 1
    await endings.resign(table.db, match.id, second, True)
    assert (await searches.fire(table.db, match.id, second, 0, "A3")).match.move == 0


@only_sqlite
@pytest.mark.parametrize("leaver", ["ahead", "erased", "other"])
async def test_leaving_an_unrated_match_is_a_loss_only_for_whoever_is_ahead(table, leaver):
    match = await table.started(hints=Hints.UNLIMITED)
    first, second = sides(match)
    await fire(table, match, second, ["A1"])
    if leaver == "ahead":
        with pytest.raises(Refusal, match="leaving is a loss"):
            await endings.resign(table.db, match.id, second, False)
        await endings.resign(table.db, match.id, second, True)
    elif leaver == "erased":
        await erasing.forget(table.db, second)
    else:
        await endings.resign(table.db, match.id, first, False)
    ended = await table.load(match)
    assert ended.winner == (None if leaver == "other" else match.first_seat)
    assert await table.sql("SELECT ahead FROM players") == [(None,), (None,)]
    told = await table.sql("SELECT user_id FROM posts WHERE kind = 'result'")
    assert told == [(second,)] * (leaver == "other")


@only_sqlite
async def test_shots_beyond_the_end_count_for_nothing(table):
    match = await table.started()
    first, second = sides(match)
    await fire(table, match, second, ships_facing(match, second))
    await fire(table, match, first, ships_facing(match, first))
    ended = await table.load(match)
    assert (ended.ending, ended.winner) == (Ending.FLEET_SUNK, match.first_seat)
    assert (ended.seat_of(second).shots, ended.seat_of(second).hits) == (16, 16)
    assert public_view(ended).revealed.move == 33
