"""Fire ahead, as members meet it."""

import pytest

from bot.chat.delivery.reply import Reply
from bot.game.matches.stages import Ending
from bot.service.matches import searches
from tests.chat.tournaments.cup import Cup
from tests.chat.world import controls, labels, private, text


async def open_board(world, member, match_id=None):
    return (await world.click(member, await world.board(match_id), "Fire ahead")).response


async def targets(world, member, *, hit=True, match_id=None):
    match = await world.match(match_id)
    seat = match.seat_of(member.id).number
    ships = match.game.fleets[1 - seat].ship_at
    return [cell for cell in match.game.positions[seat].open_cells if (cell in ships) == hit]


def results(world, member):
    return [
        m for m in world.public_messages() if f"{member.mention}, your match is over" in text(m)
    ]


async def test_two_visits_each_finish_a_slow_match(world):
    first, second = await world.started(pace="slow", rules="salvo")
    ping = world.public_messages()[-1]
    assert labels(ping) == ["Fire ahead", "Show the board"]
    assert "No need to wait" in text(await world.board())
    board = (await world.click(second, ping, "Fire ahead")).response
    assert board.ephemeral
    assert "Every shot is final" in text(board)
    await world.wait(6)

    requests = len(world.env.http_requests)
    for cell in await targets(world, second):
        await world.tap(second, cell, board)
    await world.wait(6)
    assert "nothing more to do" in text(board)
    assert labels(board) == []
    assert not [r for r in world.env.http_requests[requests:] if r.path.startswith("/channels")]

    await world.skip(hours=20)
    for cell in (await targets(world, first, hit=False))[:30]:
        if (await world.match()).ending is None:
            await world.tap(first, cell)
    await world.wait(12)
    assert (await world.match()).winner == (await world.match()).seat_of(second.id).number
    await world.restart(down_for=600)
    await world.wait(70)
    (told,) = results(world, second)
    assert {user.id for user in told.mentions} == {second.id}
    assert (await world.click(second, told, "Replay")).response.attachments
    assert not results(world, first)


async def test_pings_go_only_to_the_player_who_holds_the_match_up(world):
    first, second = await world.started(pace="relaxed")
    board = await open_board(world, second)
    for cell in (await targets(world, second))[:2]:
        await world.tap(second, cell, board)
    assert "**2 shots** ahead" in text(board)
    for _ in range(2):
        await world.miss()
        await world.wait(6)
        assert len(world.public_messages()) == 1
    await world.miss()
    assert [user.id for user in world.public_messages()[-1].mentions] == [second.id]
    assert "Your turn" in text(await open_board(world, second))
    assert "**0 shots** ahead" in text(await open_board(world, first))


async def test_a_shot_on_the_private_board_in_turn_moves_the_match(world):
    first, _ = await world.started(pace="blitz")
    assert labels(await world.board())[-4] == "Fire ahead"
    assert "🔵 5:00  🟠 5:00" in text(await world.board())
    (cell, *_) = await targets(world, first, hit=False)
    await world.wait(30)
    await world.tap(first, cell, await open_board(world, first))
    assert f"{cell}: miss" in text(await world.board())
    assert "4:2" in text(await world.board())


async def test_fire_out_of_turn_offers_it_and_fires_nothing(world):
    _, second = await world.started()
    refused = await world.slash(second, "fire", cell="D4")
    assert "not your turn" in private(refused)
    board = (await world.click(second, refused.response, "Fire ahead")).response
    assert "Take your first shot" in text(board)
    assert "someone else's" in private(
        await world.click(world.carol, await world.board(), "Fire ahead")
    )


async def test_a_hint_on_the_private_board_fires_there(world):
    _, second = await world.started()
    board = await open_board(world, second)
    hint = (await world.click(second, board, "Hint")).response
    assert "2 hints left" in text(hint)
    assert "🔵 0/3 🟠 0/3" in text(await world.board())
    await world.click(second, hint, labels(hint)[0])
    (left,) = world.notes(second)
    assert "**1 shot** ahead" in text(left)


async def test_it_is_kept_through_a_restart_and_shown_as_text(world):
    _, second = await world.started()
    await world.tap(second, (await targets(world, second))[0], await open_board(world, second))
    await world.restart(down_for=86400)
    choices = (await world.slash(second, "preferences")).response
    await world.click(second, choices, next(x for x in labels(choices) if "text" in x))
    board = await open_board(world, second)
    assert "**1 shot** ahead" in text(board)
    assert "```" in text(board)
    assert not board.attachments


async def test_a_private_board_that_outlives_its_match_shows_the_result(world):
    first, second = await world.under_way()
    board = await open_board(world, second)
    await world.resign(first)
    fire = next(
        c for c in controls(board) if c["custom_id"].startswith("ahead_fire") and not c["disabled"]
    )
    await world.click(second, board, fire["label"])
    assert "**wins!**" in text(board)
    assert labels(board) == ["Replay", "Review"]


@pytest.mark.parametrize("pings", [True, False])
async def test_a_blitz_staller_loses_with_no_overtime(world, pings):
    _, second = await world.started(pace="blitz")
    if not pings:
        await world.click(
            second, (await world.slash(second, "preferences")).response, "Turn pings off"
        )
    await searches.fire(world.db, (await world.match()).id, second.id, 0, "A1")
    await world.skip(minutes=5)
    await world.wait(16)
    assert (await world.match()).ending is Ending.OUT_OF_TIME
    assert len(results(world, second)) == pings


async def test_a_board_that_is_slow_to_appear_costs_the_next_player_nothing(world, monkeypatch):
    async def slowly(*arguments):
        await update(*arguments)
        world.simulator.advance_clock(20)

    first, _ = await world.started(pace="blitz")
    (cell, *_), update = await targets(world, first, hit=False), Reply.update
    await world.click(first, await world.board(), str(cell)[0])
    monkeypatch.setattr(Reply, "update", slowly)
    world.sql("UPDATE heartbeats SET expected_by = expected_by + 60000")
    await world.tap(first, cell)
    assert ((await world.match()).clock.deadline - world.env.now()).total_seconds() > 295


async def test_a_tournaments_match_is_played_ahead_in_its_thread(world):
    cup = Cup(world)
    await cup.start(pace="blitz", rules="sea-battle-8", format="knockout")
    ((match, *pair),) = await cup.running()
    await cup.ready(*pair)
    for member in reversed(pair) if match.first_seat == 0 else pair:
        board = await open_board(world, member, match.id)
        for cell in await targets(world, member, match_id=match.id):
            await world.tap(member, cell, board)
    await world.wait(12)
    assert (await cup.stored()).round == 2
    assert (await world.match(match.id)).winner == match.first_seat


async def test_there_is_none_against_the_ai(world):
    await world.started_solo()
    assert "Fire ahead" not in labels(await world.board())
    refused = await world.press_id(world.alice, await world.board(), f"ahead:{await world.ref()}")
    assert "no need" in private(refused)


async def test_a_match_without_hints_has_no_hint_button_on_either_board(world):
    _, second = await world.started(hints="none")
    board = await world.board()
    assert labels(board)[20:] == ["Fire ahead", "My fleet", "Resign"]
    assert labels((await world.click(second, board, "Fire ahead")).response)[20:] == []
