"""Each way in which Discord goes wrong ends with the match going on, or ending with a reason."""

import copy
import re

import discord
import pytest

from bot.game.matches.stages import Ending
from tests.chat.world import has_overrun, labels, private, text

EDIT = ("PATCH", "/channels/*/messages/*")


async def withdraw(world, **permissions):
    """Deny these to the bot in the match's channel."""
    channel = world.env.bot.get_channel(world.channel.id)
    overwrite = discord.PermissionOverwrite(**dict.fromkeys(permissions, False))
    with world.env.time_context():
        await channel.set_permissions(channel.guild.me, overwrite=overwrite)
    await world.env.settle()


async def in_thread(world):
    with world.env.time_context():
        parent = world.env.bot.get_channel(world.channel.id)
        thread = await parent.create_thread(name="t", type=discord.ChannelType.public_thread)
    await world.under_way(world.channel.threads[0])
    return thread


async def assert_called_off(world, ending, words):
    match = await world.match()
    assert (match.ending, match.winner) == (ending, None)
    for member in (world.alice, world.bob):
        assert words in text(world.dm(member))
    assert world.sql("SELECT * FROM players WHERE playing_in IS NOT NULL") == []


async def test_a_purged_message_comes_back_by_itself(world):
    await world.under_way()
    world.simulator.delete_message(world.channel.id, (await world.board()).id)
    await world.wait(66)
    assert "your turn" in text(await world.board())
    await world.miss()
    assert (await world.match()).move == 3


async def test_a_purged_message_comes_back_on_board(world):
    await world.started_solo()
    world.simulator.delete_message(world.channel.id, (await world.board()).id)
    await world.slash(world.alice, "board")
    assert len(world.public_messages()) == 1


@pytest.mark.parametrize("code", [30046, 50083], ids=["cap on old edits", "archived thread"])
async def test_a_message_that_cannot_be_edited_is_replaced(world, code):
    first, _ = await world.under_way()
    old = (await world.board()).id
    world.env.inject_error(*EDIT, status=400, code=code)
    await world.slash(first, "hint")
    (board,) = world.public_messages()
    assert board.id == (await world.match()).display.message_id != old
    assert " 1/3" in text(board)


async def test_a_deleted_channel_ends_its_matches(world):
    await world.under_way()
    world.simulator.delete_channel(world.channel.id)
    await world.env.settle()
    await assert_called_off(world, Ending.CHANNEL_DELETED, "channel was deleted")


async def test_a_channel_deleted_unannounced_is_noticed_before_anyone_loses_on_time(world):
    await world.under_way()
    world.env.inject_error(*EDIT, status=404, code=10003, times=None)
    await world.wait(200)
    await assert_called_off(world, Ending.CHANNEL_DELETED, "channel was deleted")


async def test_a_deleted_thread_ends_its_matches(world):
    thread = await in_thread(world)
    await world.emit(
        "THREAD_DELETE",
        {"id": thread.id, "guild_id": world.guild.id, "parent_id": world.channel.id, "type": 11},
    )
    await assert_called_off(world, Ending.CHANNEL_DELETED, "channel was deleted")


async def test_archiving_a_thread_ends_nothing_but_locking_it_does(world):
    thread = await in_thread(world)
    with world.env.time_context():
        await thread.edit(archived=True)
        await world.env.settle()
        assert (await world.match()).ending is None
        await thread.edit(archived=False, locked=True)
    await world.env.settle()
    await assert_called_off(world, Ending.THREAD_LOCKED, "thread was locked")


async def test_a_press_in_a_thread_unlocked_again_shows_the_end_and_sends_no_more_news(world):
    thread = await in_thread(world)
    with world.env.time_context():
        await thread.edit(locked=True)
        await world.env.settle()
        await thread.edit(locked=False)
    await world.wait(600)
    news = world.dm(world.bob).id
    assert "is over" in private(await world.click(world.alice, await world.board(), "My fleet"))
    assert world.dm(world.bob).id == news
    assert "thread was locked" in text(await world.board())


async def test_a_thread_locked_unannounced(world):
    thread = await in_thread(world)
    world.env.inject_error(*EDIT, status=400, code=50083, times=None)
    world.env.inject_error("POST", f"/channels/{thread.id}/messages", status=403, code=160005)
    await world.wait(66)
    await assert_called_off(world, Ending.THREAD_LOCKED, "thread was locked")


async def test_a_match_does_not_start_without_send_messages(world):
    await withdraw(world, send_messages=True)
    for command in ("challenge", "solo"):
        assert "**Send Messages**" in private(await world.slash(world.alice, command))
    assert world.sql("SELECT * FROM matches") == []


@pytest.mark.parametrize(
    ("permission", "name", "at_start"),
    [
        ("embed_links", "Embed Links", True),
        ("attach_files", "Attach Files", True),
        ("embed_links", "Embed Links", False),
        ("attach_files", "Attach Files", False),
        ("send_messages", "Send Messages", False),
    ],
)
async def test_a_missing_permission_is_named_and_only_redraws_are_text(
    world, permission, name, at_start
):
    if at_start:
        await withdraw(world, **{permission: True})
    first, _ = await world.under_way(rules="sea-battle")
    await withdraw(world, **{permission: True})
    await world.miss()
    await world.miss()
    hint = await world.slash(first, "hint")

    def assert_is_text(message):
        assert (message.embeds, message.attachments) == ([], [])
        assert "```" in message.content
        assert f"**{name}**" in message.content

    assert hint.response.attachments
    assert_is_text(await world.board())
    await world.miss()
    assert (await world.board()).attachments
    await world.resign(first)
    assert_is_text(await world.board())
    assert "wins!" in text(await world.board())


async def test_a_permission_that_only_discord_knows_is_gone(world):
    first, _ = await world.under_way()
    world.env.inject_error(*EDIT, status=403, code=50013)
    await world.slash(first, "hint")
    assert "**Attach Files**" in (await world.board()).content


async def test_shut_out_of_the_channel_the_bot_pings_and_reports_by_dm(world):
    first, second = await world.under_way()
    for method, path in (EDIT, ("POST", f"/channels/{world.channel.id}/messages")):
        world.env.inject_error(method, path, status=403, code=50001, times=None)
    await world.wait(66)
    assert "your turn" in text(world.dm(first))
    assert "**View Channel**" in text(world.dm(first))
    await world.wait(310)
    assert "ran out of time" in text(world.dm(second))


async def test_dms_closed_midway(world):
    await world.accepted()
    world.close_dms()
    for member in (world.alice, world.bob):
        panel = await world.click(member, await world.board(), "Place fleet")
        await world.click(member, panel.response, "Ready")
    await world.miss()
    world.simulator.delete_channel(world.channel.id)
    await world.wait(60)
    assert (await world.match()).ending is Ending.CHANNEL_DELETED
    assert world.sql("SELECT catch_up_at FROM matches") == [(None,)]


async def test_a_player_who_leaves_loses_without_the_other_waiting_out_the_clock(world):
    first, second = await world.under_way()
    world.guild.remove_member(first)
    await world.wait(66)
    assert f"{world.shown(second)} **wins!** {world.shown(first)} left the server" in text(
        await world.board()
    )
    assert world.shown(first) in text((await world.slash(second, "leaderboard")).response)


async def test_an_outage_ends_nothing_but_removal_does(world):
    await world.under_way()
    await world.emit("GUILD_DELETE", {"id": str(world.guild.id), "unavailable": True})
    assert (await world.match()).ending is None
    await world.emit("GUILD_DELETE", {"id": str(world.guild.id)})
    await assert_called_off(world, Ending.BOT_REMOVED, "removed from the server")


async def test_removal_while_the_bot_was_down(world):
    await world.under_way()
    world.sql("UPDATE matches SET guild_id = 5")
    world.sql("UPDATE guilds SET guild_id = 5")
    await world.restart()
    await assert_called_off(world, Ending.BOT_REMOVED, "removed from the server")


async def test_an_event_delivered_twice_acts_once(world):
    events = []
    world.simulator.listen(lambda *event: events.append(copy.deepcopy(event)))
    await world.slash(world.alice, "challenge")
    await world.emit(*events[0])
    assert events[0][0] == "INTERACTION_CREATE"
    assert len(world.sql("SELECT * FROM matches")) == len(world.public_messages()) == 1


async def test_an_expired_token_falls_back_to_editing_the_message(world):
    first, second = await world.started()
    world.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await world.click(first, await world.board(), "A1")
    assert f"{world.shown(second)}, **your turn**" in text(await world.board())


async def test_a_match_outlives_every_token(world):
    await world.under_way(pace="slow")
    await world.skip(hours=20)
    await world.miss()
    await world.resign(world.alice)
    assert "wins!" in text(await world.board())


@pytest.mark.parametrize("status", [429, 500, 503])
async def test_a_board_that_discord_would_not_take_is_drawn_later(world, status):
    first, second = await world.started()
    board = await world.board()
    world.env.inject_error("POST", "/interactions/*", status=status)
    world.env.inject_error(*EDIT, status=status, times=2)
    await world.click(first, board, "A1")
    assert f"{world.shown(first)}, **your turn**" in text(board)
    await world.wait(50)
    assert f"{world.shown(second)}, **your turn**" in text(board)


async def test_a_challenge_whose_answer_was_lost_is_still_posted(world):
    world.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await world.slash(world.alice, "challenge")
    (message,) = world.public_messages()
    assert "Accept" in labels(message)


async def test_a_press_on_a_leftover_copy_removes_it(world):
    first, _ = await world.started()
    old = await world.board()
    world.env.inject_error("DELETE", "/channels/*/messages/*")
    await world.slash(first, "board")
    await world.click(first, old, "A1")
    (board,) = world.public_messages()
    assert "A1: " in text(board)


async def test_an_unexpected_error_gives_a_reference_that_is_in_the_log(
    world, logged_errors, monkeypatch
):
    first, _ = await world.started()
    with monkeypatch.context() as patch:
        patch.setattr("bot.game.matches.clocks.start", lambda *_: 1 / 0)
        answer = private(await world.slash(first, "fire", cell="A1"))
    (reference,) = re.findall("Reference: `(\\w+)`", answer)
    entry = logged_errors.pop()
    assert reference in entry
    assert "ZeroDivisionError" in entry
    assert "ZeroDivisionError" not in answer
    assert (await world.match()).move == 0


async def test_a_press_on_an_unreadable_match_frees_its_players(world, logged_errors):
    first, _ = await world.started()
    board = await world.board()
    world.sql("UPDATE matches SET rules = 'chess'")
    assert "damaged" in private(await world.click(first, board, "A1"))
    assert "cannot be read" in logged_errors.pop()
    assert "**Called off**" in text(board)


async def test_an_owed_ai_turn_is_played_by_the_sweep(world, monkeypatch):
    await world.started_solo()
    with monkeypatch.context() as patch:
        patch.setattr(world.env.bot._queues.moves, "_room", 0)
        await world.miss()
        assert "taking aim" in text(await world.board())
    await world.wait(11)
    assert "your turn" in text(await world.board())
    assert len((await world.match()).game.last_turns(2)) == 2


@pytest.mark.parametrize("shot_is_lost", [True, False])
async def test_nobody_loses_on_time_while_discord_is_down(world, shot_is_lost):
    first, _ = await world.under_way()
    board = await world.board()
    await world.wait(0 if shot_is_lost else 100)
    world.env.inject_error("*", "*", status=503, times=None)
    if shot_is_lost:
        await world.click(first, board, labels(board, enabled=True)[-5])
    await world.wait(240)
    world.simulator.clear_faults()
    await world.wait(140)
    match = await world.match()
    assert not await has_overrun(world)
    assert f"<t:{int(match.clock.deadline.timestamp())}:R>" in text(board)
    await world.wait(50 + 15)  # It stood still until the try that would have come next.
    assert await has_overrun(world)


async def test_an_edit_that_will_never_be_taken_is_not_tried_for_ever(world):
    await world.under_way()
    world.env.inject_error(*EDIT, status=400, code=200000, times=None)
    await world.wait(380)
    assert (await world.match()).ending is Ending.OUT_OF_TIME
    assert world.sql("SELECT catch_up_at FROM matches") == [(None,)]


async def test_choosing_a_row_in_an_archived_thread_gets_a_new_board(world):
    first, _ = await world.started()
    old = await world.board()
    for request in (("POST", "/interactions/*"), EDIT):
        world.env.inject_error(*request, status=400, code=50083)
    await world.click(first, old, "G")
    assert (await world.board()).id != old.id


async def test_an_old_panel_does_not_announce_the_end_again(world):
    await world.accepted()
    panel = world.dm(world.alice)
    world.simulator.delete_channel(world.channel.id)
    await world.wait(600)
    requests = len(world.env.http_requests)
    assert "match is over" in private(await world.click(world.alice, panel, "Shuffle"))
    assert len(world.env.http_requests) == requests + 1


@pytest.mark.parametrize("is_resigned", [False, True])
async def test_a_redraw_that_a_player_overtook_is_put_right_at_once(world, is_resigned):
    first, _ = await world.under_way()
    overtaken = await world.view()
    await (world.resign(first) if is_resigned else world.miss())
    board = await world.board()
    newest = text(board), labels(board)
    await world.bots[0]._publisher.redraw(overtaken)
    assert (text(board), labels(board)) == newest


async def test_a_stale_board_is_redrawn_when_it_is_pressed(world):
    first, second = await world.started()
    board = await world.board()
    await world.wait(6)
    world.sql("INSERT INTO shots VALUES (1, 1, ?, 'J10')", (await world.match()).first_seat)
    assert "earlier move" in private(await world.click(first, board, "A1"))
    assert f"{world.shown(second)}, **your turn**" in text(board)


async def test_a_match_in_a_channel_out_of_reach_can_be_resigned_from_history(world):
    await world.started_solo()
    listed = (await world.alice.user.slash("history")).response
    asked = await world.choose(world.alice, listed, "Resign a match", await world.ref())
    await world.click(world.alice, asked.response, "Yes, call it off")
    assert f"{world.shown(world.alice)} backed out" in text(await world.board())


def dms_opened(world):
    return sum(request.path == "/users/@me/channels" for request in world.env.http_requests)


async def test_told_that_it_opens_dms_too_fast_the_bot_warns_and_pauses(world, caplog):
    world.env.inject_error("POST", "/users/@me/channels", status=403, code=40003)
    await world.accepted(pace="slow")
    await world.slash(world.carol, "solo")
    assert dms_opened(world) == 1
    (warning,) = (record for record in caplog.records if "too fast" in record.getMessage())
    assert warning.levelname == "WARNING"
    assert text(await world.board(1)).count("press **Place fleet**") == 2
    for member in (world.alice, world.bob):
        panel = await world.click(member, await world.board(1), "Place fleet")
        await world.click(member, panel.response, "Ready")
    assert "your turn" in text(await world.board(1))

    await world.skip(minutes=11)
    newcomer = world.join("dave")
    await world.slash(newcomer, "solo")
    assert "Ready" in labels(world.dm(newcomer))


async def test_news_that_only_a_dm_can_carry_waits_for_the_pause_to_end(world):
    await world.under_way()
    path = f"/channels/{world.dm(world.bob).channel.id}/messages"
    world.env.inject_error("POST", path, status=403, code=40003)
    world.simulator.delete_channel(world.channel.id)
    await world.wait(60)
    assert "channel was deleted" not in text(world.dm(world.bob))
    await world.skip(minutes=11)
    await world.wait(40)
    for member in (world.alice, world.bob):
        assert sum("channel was deleted" in text(m) for m in member.user.dm_channel.history()) == 1
    assert world.sql("SELECT catch_up_at FROM matches") == [(None,)]


async def test_a_malformed_board_is_the_bots_bug_and_nobody_loses_by_it(world, logged_errors):
    first, second = await world.under_way()
    board = await world.board()
    for request in (("POST", "/interactions/*"), EDIT):
        world.env.inject_error(*request, status=400, code=50035, times=None)
    await world.click(first, board, labels(board, enabled=True)[-5])
    await world.wait(400)
    assert (await world.match()).ending is None
    assert not await has_overrun(world)
    assert logged_errors
    assert all("a bug in this bot" in entry for entry in logged_errors)

    world.simulator.clear_faults()
    logged_errors.clear()
    await world.wait(15)
    assert (await world.board()).id == board.id
    assert f"{world.shown(second)}, **your turn**" in text(board)


@pytest.mark.parametrize("what", ["panel", "ping"])
async def test_any_other_malformed_message_is_logged_and_ends_nothing(world, logged_errors, what):
    if what == "ping":
        await world.under_way()
    world.env.inject_error("POST", "/channels/*/messages", status=400, code=50035)
    await (world.wait(66) if what == "ping" else world.accepted())
    assert "a bug in this bot" in logged_errors.pop()
    assert (await world.match()).ending is None
