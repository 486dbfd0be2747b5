"""Players who leave a tournament or are removed, and tournaments that lose their message."""

import pytest

from bot.game.tournaments.tournament import Close
from bot.service.servers import admin
from tests.chat.tournaments.cup import Cup
from tests.chat.world import labels, private, text


@pytest.fixture
def cup(world):
    return Cup(world)


async def remove(cup, member):
    panel = (await cup.press(cup.organiser, "Manage")).response
    await cup.world.choose(cup.organiser, panel, "Remove", member)
    await cup.world.click(cup.organiser, panel, "Yes, remove")


async def forget(cup, member):
    offer = (await cup.world.slash(member, "forget-me")).response
    await cup.confirm(member, await cup.world.click(member, offer, "Erase my data"))


async def test_only_a_player_who_is_still_in_can_win(world, cup):
    await cup.start(4)
    (first, alice, carol), (second, bob, last) = await cup.running()
    await cup.resign(first, carol)
    await cup.confirm(alice, await cup.press(alice, "Leave"))
    await cup.resign(second, last)
    await world.wait(12)
    # Now all four have a point, and alice has the best of the tie-breaks.
    ((final, *_),) = await cup.running()
    await cup.resign(final, bob)
    await world.wait(12)

    assert (await cup.stored()).champion.user_id == carol.id
    assert "They won with 1 point, ahead of bob on the tie-break" in text(
        world.public_messages()[-1]
    )
    assert "`4.` alice: **1** point (withdrawn)" in text(await cup.message())
    assert "title" not in text((await world.slash(alice, "stats")).response)


@pytest.mark.parametrize(
    ("way", "shown"),
    [("removed", "Removed:** alice"), ("left", "Withdrawn:** alice"), ("erased", "Withdrawn:** A")],
)
async def test_a_player_who_goes_between_matches_is_out_of_the_bracket(world, cup, way, shown):
    await cup.start(3, format="knockout")
    live = await (await cup.message()).attachments[0].read()
    if way == "left":
        await cup.confirm(world.alice, await cup.press(world.alice, "Leave"))
    else:
        await (remove if way == "removed" else forget)(cup, world.alice)
    await world.wait(12)
    assert shown in text(await cup.message())
    assert await (await cup.message()).attachments[0].read() != live

    await cup.play_round()
    await world.wait(12)
    ended = await cup.stored()
    assert (ended.champion.user_id, ended.round) == (world.bob.id, 2)
    assert all(fixture.decision for fixture in ended.fixtures)
    assert "Final: bob beat" in (await cup.message()).attachments[0].description
    assert cup.saying("is no longer in the tournament")


async def test_the_bracket_says_why_a_match_was_not_played(world, cup):
    await cup.start(4, format="knockout")
    (first, _, conceder), (_, prompt, late) = await cup.running()
    await cup.resign(first, conceder)
    await cup.ready(prompt)
    await world.skip(minutes=5)
    await world.wait(12)
    shown = text(await cup.message())
    assert f"Conceded:** {world.shown(conceder)}" in shown
    assert f"Not ready in time:** {world.shown(late)}" in shown


@pytest.mark.parametrize("has_started", [False, True])
@pytest.mark.parametrize("erasure", ["forget-me", "results removed"])
async def test_an_erasure_does_not_undo_a_removal(world, cup, has_started, erasure):
    await (cup.start if has_started else cup.open)(5)
    await remove(cup, world.carol)
    if erasure == "forget-me":
        await forget(cup, world.carol)
    else:
        await admin.remove_results(world.db, world.guild.id, world.carol.id)
    await world.wait(12)
    before = await cup.stored()
    assert "can't rejoin" in private(await cup.press(world.carol, "Join"))
    after = await cup.stored()
    assert (after.seeds, after.entrants) == (before.seeds, before.entrants)
    assert str(world.carol.id) not in str(world.sql("SELECT * FROM tournaments"))


async def test_an_erased_player_gets_no_second_seed_and_the_mark_ends_with_it(world, cup):
    await cup.open(5, pace="slow")
    await forget(cup, world.bob)
    assert "You're in" in private(await cup.press(world.bob, "Join"))
    await cup.press(cup.organiser, "Start")
    await forget(cup, world.bob)
    await world.skip(hours=23)  # Past midnight.
    assert "can't rejoin" in private(await cup.press(world.bob, "Join"))
    assert (await cup.stored()).seeds == 5
    await cup.cancel()
    assert (await cup.stored()).barred == ()


@pytest.mark.parametrize("stage", ["untimed", "timed", "running"])
async def test_a_deleted_message_comes_back_unasked(world, cup, stage):
    await cup.open(pace="slow", **({"starts": "in 3 days"} if stage == "timed" else {}))
    if stage == "running":
        await cup.press(cup.organiser, "Start")
    await world.wait(12)
    purged = await cup.message()
    world.simulator.delete_message(world.channel.id, purged.id)
    await world.wait(130)
    assert (await cup.message()).id > purged.id
    await world.wait(130)
    assert sum("Manage" in labels(message) for message in world.public_messages()) == 1


async def test_the_command_leads_to_the_tournament_in_the_way(world, cup):
    await cup.open()
    world.simulator.delete_message(world.channel.id, (await cup.message()).id)
    elsewhere = world.guild.create_text_channel("other")
    answer = await world.slash(cup.organiser, "tournament", elsewhere, starts="nonsense")
    assert f"<#{world.channel.id}>" in private(answer)
    assert "alice" not in private(answer)
    assert "Start" in labels(await cup.message())

    assert "Join" in labels((await world.slash(world.bob, "tournament")).response)
    assert "Manage Events" in private(await world.slash(world.bob, "tournament", elsewhere))
    panel = (await world.click(cup.organiser, answer.response, "Manage")).response
    await world.click(cup.organiser, panel, "Cancel tournament")
    await world.click(cup.organiser, panel, "Yes, cancel it")
    assert not (await world.slash(cup.organiser, "tournament", elsewhere)).response.ephemeral


@pytest.mark.parametrize("code", [50035, 200000])
async def test_a_message_that_discord_rejects_ends_nothing(world, cup, code, logged_errors):
    await cup.open(pace="slow")
    path = f"/channels/{world.channel.id}/messages"
    world.env.inject_error("POST", path, status=400, code=code, times=None)
    await cup.press(cup.organiser, "Start")
    await world.skip(hours=23)
    assert await cup.running()
    assert (await cup.stored()).close is None
    assert bool(logged_errors) == (code == 50035)
    world.simulator.clear_faults()
    await world.skip(minutes=59)
    await world.slash(world.alice, "board")
    assert (await cup.play_out()).close is Close.PLAYED_OUT
    logged_errors.clear()


async def test_players_are_still_pinged_when_automod_blocks_the_news(world, cup):
    await cup.open()
    path = f"/channels/{world.channel.id}/messages"
    world.env.inject_error("POST", path, status=400, code=200000, times=1)
    await cup.press(cup.organiser, "Start")
    (news,) = (m for m in cup.saying("Round 1 of 2") if m.mentions)
    assert [user.id for user in news.mentions] == [world.carol.id]
