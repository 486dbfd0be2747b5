"""Discord repeating itself, failing and dropping out, and the bot's own work being slow."""

import time
from datetime import UTC, datetime, timedelta

import pytest

from tests.process.member import reply_to, resign, shown_move, to_move
from tests.process.standin.endpoints import CALLBACK, EDIT, EDIT_ORIGINAL, TOKEN_SECONDS
from tests.process.waiting import until

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_an_event_delivered_twice_fires_once_and_is_answered_once(live):
    match = await live.new_match(rules="salvo")
    callbacks = live.discord.requests[CALLBACK]
    await reply_to(await live.discord.deliver(await match.fire()))
    await reply_to(await match.fire())
    assert live.stored.match(match.id).move == 2
    assert live.discord.requests[CALLBACK] == callbacks + 2


@pytest.mark.parametrize("status", [429, 502])
async def test_a_failed_callback_is_tried_again(live, status):
    match = await live.new_match()
    failures = live.discord.statuses[status]
    live.discord.fail(CALLBACK, status)
    assert await reply_to(await match.fire()) is match.board
    assert shown_move(match.board) == live.stored.match(match.id).move == 1
    assert live.discord.statuses[status] == failures + 1


async def test_a_failed_edit_is_tried_again(live):
    match = await live.new_match(shots=4)
    edits = live.discord.requests[EDIT]
    live.discord.fail(EDIT, 429, 502)
    await resign(match.board, match.members[0])
    assert "resigned" in match.board.text
    assert live.discord.requests[EDIT] >= edits + 3


async def test_slow_work_is_deferred_in_time_for_a_button_and_for_a_command(live):
    pressed, typed = await live.new_match(), await live.new_match()
    channel = typed.board.channel
    with live.stored.locked():
        press = await pressed.fire()
        command = await to_move(typed.board, typed.members).command(channel, "fire", cell="D4")
        await until(lambda: press.was_deferred and command.was_deferred, "the deferrals", 5)
    assert await reply_to(press) is pressed.board
    assert shown_move(pressed.board) == 1
    await until(lambda: [*map(shown_move, channel.messages.values())] == [1], "one new board")
    (board,) = channel.messages.values()
    assert board.viewer is None
    assert "D4" in board.text


async def test_the_board_is_redrawn_when_the_token_has_expired(live):
    match = await live.new_match()
    attempts = live.discord.requests[EDIT_ORIGINAL]
    with live.stored.locked():
        press = await match.fire()
        await until(lambda: press.was_deferred, "the deferral", 5)
        press.sent_at -= TOKEN_SECONDS
    await until(lambda: shown_move(match.board) == 1, "the redraw")
    assert live.discord.requests[EDIT_ORIGINAL] == attempts + 1
    assert press.reply is None


async def test_a_resumed_session_gets_what_it_missed_and_gives_the_time_back(live):
    waiting, played = await live.new_match(), await live.new_match()
    await reply_to(await waiting.fire())
    await until(
        lambda: not live.stored.match(waiting.id).display.catch_up_at, "a round of the sweep"
    )
    deadline, gateway = live.stored.match(waiting.id).clock.deadline, live.discord.gateway
    identified = gateway.counts["identify"]

    await gateway.drop()
    dropped_at = datetime.now(UTC)
    # Lateness of under three seconds is not counted as an outage.
    await until(lambda: time.time() > next_round_due(live) + 3.5, "the sweep to miss a round")
    missed, outage = await played.fire(), datetime.now(UTC) - dropped_at
    await gateway.restore()

    assert shown_move(await reply_to(missed)) == 1
    assert gateway.counts["identify"] == identified
    await until(lambda: live.stored.match(waiting.id).clock.deadline != deadline, "the time back")
    later = live.stored.match(waiting.id).clock.deadline
    assert later - deadline >= outage - timedelta(seconds=1)
    await until(lambda: f"<t:{int(later.timestamp())}:" in waiting.board.text, "the new deadline")


async def test_nobody_loses_on_time_to_an_outage_that_ends_the_session(live):
    match = await live.new_match(shots=4)
    gateway = live.discord.gateway
    identified = gateway.counts["identify"]
    await gateway.drop(can_resume=False)
    await until(lambda: gateway.has_client_waiting, "the bot to notice")
    an_hour_passes(live)
    await gateway.restore()

    await until(lambda: gateway.counts["identify"] > identified, "a new session")
    await until(lambda: not is_overdue(live.stored.match(match.id)), "the sweep")
    await until(
        lambda: not live.stored.match(match.id).display.catch_up_at, "the new deadline to be shown"
    )
    assert not any(seat.had_overtime for seat in live.stored.match(match.id).seats)
    assert shown_move(await reply_to(await match.fire())) == 5


def next_round_due(live):
    return live.stored.rows("SELECT expected_by FROM heartbeats")[0].expected_by / 1000


def is_overdue(match):
    return match.stage.is_running and match.clock.deadline < datetime.now(UTC)


def an_hour_passes(live):
    hour = 3_600_000
    live.stored.change(
        f"UPDATE heartbeats SET seen_at = seen_at - {hour}, expected_by = expected_by - {hour}",
        f"UPDATE matches SET clock_started_at = clock_started_at - {hour},"
        f" deadline = deadline - {hour}, remind_at = remind_at - {hour}",
    )
