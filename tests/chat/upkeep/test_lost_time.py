"""A server's outage, the host's clock being set, and other things that nobody should pay for."""

from datetime import timedelta

import pytest

from tests.chat.simulator import alter_interactions
from tests.chat.world import has_overrun


async def seconds_left(world):
    return ((await world.match()).clock.deadline - world.env.now()).total_seconds()


async def test_a_servers_outage_holds_its_clocks(world):
    await world.under_way()
    await world.wait(30)
    await world.emit("GUILD_DELETE", {"id": str(world.guild.id), "unavailable": True})
    await world.wait(600)
    assert not await has_overrun(world)
    assert len(world.public_messages()) == 1

    payload = world.simulator.guild_payload(world.guild)
    await world.emit("GUILD_CREATE", payload | {"unavailable": False})
    assert 150 <= await seconds_left(world) <= 155
    await world.wait(165)
    assert await has_overrun(world)


@pytest.mark.parametrize("hours", [-1, 1])
async def test_a_turn_is_as_long_whichever_way_the_clock_is_set(world, hours):
    await world.under_way()
    await world.wait(30)
    world.simulator.shift_time_of_day(timedelta(hours=hours))
    await world.wait(140)
    assert 10 <= await seconds_left(world) <= 20
    await world.wait(30)
    assert await has_overrun(world)


@pytest.mark.parametrize("hours", [-1, 1])
async def test_a_turn_begun_just_after_the_clock_is_set_is_left_alone(world, hours):
    await world.under_way()
    await world.wait(6)
    world.simulator.shift_time_of_day(timedelta(hours=hours))
    await world.miss()
    await world.wait(20)
    assert 160 <= await seconds_left(world) <= 165


@pytest.mark.parametrize("had_the_bot", [False, True])
async def test_a_server_with_only_the_commands_is_not_taken_for_removed(
    world, monkeypatch, had_the_bot
):
    without_the_bot = {"guild_id": "5", "authorizing_integration_owners": {"0": "5"}}
    alter_interactions(monkeypatch, lambda _record, payload: payload.update(without_the_bot))
    await world.slash(world.alice, "daily")
    if had_the_bot:
        world.sql("UPDATE guilds SET removed_at = ?", int(world.env.now().timestamp() * 1000))
        await world.slash(world.alice, "daily")
    await world.restart()
    assert world.sql("SELECT guild_id, removed_at FROM guilds") == [(5, None)]


async def test_a_failed_sync_is_tried_again(world):
    world.sql("UPDATE synced_commands SET digest = 'old'")
    world.env.inject_error("PUT", "/applications/*/commands", status=400, code=30034)
    await world.restart()
    await world.under_way()
    assert world.sql("SELECT digest FROM synced_commands") == [("old",)]
    await world.wait(70)
    assert world.sql("SELECT digest FROM synced_commands") != [("old",)]
