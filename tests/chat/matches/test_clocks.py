import re

from bot.game.matches.stages import Ending
from tests.chat.world import has_overrun, text


def pings(world):
    return [m for m in world.public_messages() if "your match" in m.content]


async def shown_deadline(world):
    return int(re.search(r"<t:(\d+):R>", text(await world.board()))[1])


async def test_a_live_turn_has_one_ping_and_is_lost_after_its_overtime(world):
    first, second = await world.under_way()
    assert await shown_deadline(world) == int(world.env.now().timestamp()) + 180
    await world.wait(55)
    assert pings(world) == []
    await world.wait(120)
    (ping,) = pings(world)
    assert [user.id for user in ping.mentions] == [first.id]

    await world.wait(200)
    (board,) = world.public_messages()
    assert f"{world.shown(second)} **wins!** {world.shown(first)} ran out of time" in text(board)
    assert "rating" in text(board)


async def test_a_ping_leaves_the_chosen_row_alone_and_goes_with_the_shot(world):
    first, _ = await world.under_way()
    board = await world.board()
    await world.click(first, board, "G")
    await world.wait(66)
    assert len(pings(world)) == 1
    await world.click(first, board, "G7")
    assert pings(world) == []


async def test_a_slow_turn_pings_at_once_and_again_before_the_end(world):
    first, second = await world.started(pace="slow")
    assert first.mention in world.public_messages()[-1].content
    await world.miss()
    (ping,) = pings(world)
    assert second.mention in ping.content

    await world.skip(hours=21, minutes=55)
    assert [p.id for p in pings(world)] == [ping.id]
    await world.wait(400)
    (reminder,) = pings(world)
    assert reminder.id != ping.id
    assert (await world.match()).ending is None


async def test_a_member_can_turn_pings_off(world):
    for member in (world.alice, world.bob):
        await world.click(
            member, (await world.slash(member, "preferences")).response, "Turn pings off"
        )
    await world.started(pace="slow")
    await world.miss()
    assert pings(world) == []


async def test_waits_that_run_out_before_both_have_fired_are_called_off(world):
    await world.slash(world.alice, "challenge")
    await world.wait(610)
    assert "Nobody answered" in text(await world.board())

    await world.accepted()
    await world.click(world.alice, world.dm(world.alice), "Ready")
    await world.wait(310)
    assert f"**Called off**, unrated. {world.shown(world.bob)} didn't place" in text(
        await world.board()
    )

    await world.started(hints="unlimited")
    await world.miss()
    await world.wait(375)
    match = await world.match()
    assert (match.ending, match.winner) == (Ending.OUT_OF_TIME, None)
    assert not (await world.board()).attachments
    assert world.sql("SELECT * FROM standings") == []


async def test_a_solo_match_has_no_clock_and_expires_after_thirty_idle_days(world):
    await world.started_solo()
    assert "<t:" not in text(await world.board())
    await world.skip(days=29, hours=23)
    assert (await world.match()).ending is None
    await world.skip(hours=1, minutes=1)
    assert "Nobody played for 30 days" in text(await world.board())


async def test_time_that_the_bot_was_down_is_given_back(world):
    await world.under_way()
    await world.wait(100)
    await world.restart(down_for=3600)
    await world.wait(6)

    assert 70 <= await shown_deadline(world) - world.env.now().timestamp() <= 85
    assert not await has_overrun(world)
    await world.wait(90)
    assert await has_overrun(world)


async def test_a_host_that_slept_gives_the_time_back_in_one_round(world):
    await world.under_way()
    await world.wait(6)
    world.simulator.advance_clock(30 * 86400)
    await world.wait(6)
    assert 160 <= await shown_deadline(world) - world.env.now().timestamp() <= 180


async def test_time_that_a_shard_was_disconnected_is_given_back(world):
    await world.under_way()
    world.env.bot.dispatch("shard_disconnect", 0)
    await world.wait(600)
    world.env.bot.dispatch("shard_resumed", 0)
    await world.wait(170)
    assert not await has_overrun(world)
    await world.wait(30)
    assert await has_overrun(world)


async def test_an_unreadable_match_is_called_off_and_the_sweep_goes_on(world, logged_errors):
    await world.under_way()
    await world.under_way(world.guild.create_text_channel("other"))
    world.sql("UPDATE players SET fleet = 'rubbish' WHERE match_id = 1")

    await world.wait(190)

    assert "record is damaged" in text(await world.board(1))
    assert await has_overrun(world)
    assert "Calling off match 1" in logged_errors.pop()
    assert world.sql("SELECT DISTINCT fleet FROM players WHERE match_id = 1") == [("rubbish",)]
    assert not (await world.slash(world.alice, "solo")).ephemeral


async def test_each_players_first_overrun_earns_one_more_turns_time(world):
    for member in await world.under_way():
        await world.wait(190)
        (ping,) = pings(world)
        assert ping.content.startswith(f"{member.mention}, your time ran out")
        assert await shown_deadline(world) - world.env.now().timestamp() > 165
        await world.miss()
    await world.wait(190)
    assert (await world.match()).ending is Ending.OUT_OF_TIME


async def test_a_relaxed_turn_lasts_an_hour(world):
    await world.under_way(pace="relaxed")
    assert await shown_deadline(world) == int(world.env.now().timestamp()) + 3600
    (first_ping,) = pings(world)
    await world.skip(minutes=51)
    assert pings(world)[0].id != first_ping.id


async def test_once_both_are_ready_leaving_a_rated_match_is_a_loss(world):
    first, second = await world.started(rules="sea-battle")
    await world.resign(second)
    assert f"{world.shown(first)} **wins!**" in text(await world.board())
    assert world.sql("SELECT DISTINCT user_id FROM standings WHERE losses = 1") == [(second.id,)]

    await world.started()
    await world.wait(375)
    match = await world.match()
    assert (match.winner, match.unrated) == (1 - match.first_seat, None)


async def test_pings_that_fall_due_together_are_spread_over_the_round(world):
    for _ in range(7):
        await world.accepted(pace="slow")
    before = len(world.public_messages())
    await world.skip(minutes=6)
    at_once = len(world.public_messages()) - before
    await world.wait(1)
    assert (at_once, len(world.public_messages()) - before) == (4, 7)


async def test_a_ping_draws_no_picture_unless_the_board_has_gone(world):
    def pictures():
        return sum("attachment://" in str(call.json) for call in world.env.http_requests)

    await world.under_way()
    drawn = pictures()
    await world.wait(66)
    assert (len(pings(world)), pictures()) == (1, drawn)

    await world.miss()
    world.simulator.delete_message(world.channel.id, (await world.board()).id)
    drawn = pictures()
    await world.wait(66)
    assert len(pings(world)) == 1
    assert pictures() > drawn
    assert (await world.board()).attachments
