"""Nobody misfires, loses the board, or is left waiting without knowing."""

import re

import pytest

from tests.chat.world import controls, labels, private, text


def cells_on_offer(board):
    return [c["label"] for c in controls(board) if c["custom_id"].startswith("fire:")]


@pytest.mark.parametrize("game", ["solo", "daily"])
async def test_a_rows_last_cell_leaves_no_live_shot_under_the_finger(world, game):
    if game == "solo":
        await world.started_solo(level="cadet")
    board = (
        await world.board() if game == "solo" else (await world.slash(world.alice, game)).response
    )
    row = [f"C{number}" for number in range(1, 11)]
    for cell in row:
        await world.tap(world.alice, cell, board)
    assert labels(board)[10:20] == row
    assert not set(row) & set(labels(board, enabled=True))


async def test_no_redraw_moves_the_cells_on_offer_to_another_row(world):
    first, _ = await world.under_way()
    await world.click(first, await world.board(), "G")
    await world.restart(down_for=600)
    await world.wait(11)
    await world.slash(first, "board")
    assert cells_on_offer(await world.board())[0] == "G1"


async def test_both_are_told_when_firing_begins_and_no_panel_goes_stale(world):
    await world.accepted()
    await world.click(world.alice, world.dm(world.alice), "Ready")
    assert "placing" not in text(world.dm(world.alice))
    assert (await world.click(world.alice, await world.board(), "My fleet")).response.attachments
    await world.click(world.bob, world.dm(world.bob), "Ready")
    news = world.public_messages()[-1]
    assert "both fleets are ready" in news.content
    assert {user.id for user in news.mentions} == {world.alice.id, world.bob.id}
    await world.miss()
    assert len(world.public_messages()) == 1


async def test_private_notes_go_once_they_have_done_their_job(world):
    first, _ = await world.under_way()
    board = await world.board()
    for _ in range(2):
        await world.slash(first, "fire", cell="Z9")
    assert len(world.notes(first)) == 1
    for label in ("My fleet", "Hint") * 2:
        await world.click(first, board, label)
    assert len(world.notes(first)) == 2
    await world.miss()
    assert world.notes(first) == []


async def test_a_shot_from_a_hint_leads_to_the_live_board(world):
    await world.started_solo()
    hint = (await world.slash(world.alice, "hint")).response
    await world.carol.send(world.channel, "chatter")
    await world.click(world.alice, hint, labels(hint)[0])
    assert world.notes(world.alice) == []
    assert [m.author.bot for m in world.public_messages()] == [False, True]
    assert world.public_messages()[-1].id == (await world.board()).id


async def test_no_link_leads_to_a_message_that_may_move(world):
    first, _ = await world.started(pace="slow")
    said = [text(m) for m in (*world.public_messages(), world.dm(first))]
    said.append(private(await world.slash(first, "history")))
    assert not any("discord.com/channels" in words for words in said)


async def test_fire_finds_the_match_from_its_parent_channel_and_from_dms(world):
    admin = world.join("admin", manage_guild=True)
    await world.click(admin, (await world.slash(admin, "settings")).response, "Turn threads on")
    first, second = await world.started()
    (thread,) = world.channel.threads
    assert thread.mention in private(await world.slash(first, "fire", cell="A1"))
    assert "B2: " in private(await second.user.slash("fire", cell="B2"))
    assert "B2: " in text(await world.board())

    await world.slash(first, "solo")
    await world.click(first, world.dm(first), "Ready")
    for asked in (await world.slash(first, "fire", cell="C3"), await first.user.slash("board")):
        assert all(each.mention in private(asked) for each in world.channel.threads)
    assert (await world.match(1)).move == 2


async def test_fire_says_that_a_challenge_is_pending(world):
    await world.slash(world.alice, "challenge", opponent=world.bob)
    assert "not been accepted" in private(await world.slash(world.alice, "fire", cell="A1"))
    assert "alice has challenged you" in private(await world.slash(world.bob, "fire", cell="A1"))


async def test_a_whole_salvo_is_fired_or_none_of_it(world):
    first, _ = await world.started(rules="salvo")
    for cells, cause in [
        ("J1 J1", "J1 is there twice"),
        ("J1 K2", "no row K"),
        ("J1 J2 J", "not a cell"),
        ("A1 A2 A3 A4 A5 A6", "only 5 shots"),
    ]:
        refusal = private(await world.slash(first, "fire", cell=cells))
        assert cause in refusal
        assert not re.search("hit|miss", refusal)
    assert (await world.match()).move == 0
    offered = await first.autocomplete(world.channel, "fire", "cell", "j1, j")
    assert offered[0]["value"] == "J1 J2"

    board = (await world.slash(first, "fire", cell="j1,J2  3-j")).response
    assert "2 shots left" in text(board)
    log = board.embeds[0].description.splitlines()
    assert [line.split()[1] for line in log[:3]] == ["J1:", "J2:", "J3:"]


async def test_the_ending_has_both_players_last_shots(world):
    await world.under_way()
    await world.resign(world.alice)
    ending = text(await world.board())
    assert all(f"{name} fired " in ending for name in ("alice", "bob"))


async def test_help_explains_the_marks_the_hints_and_the_clock(world):
    panel = (await world.slash(world.alice, "help")).response
    for topic, words in [("marks", "is a miss"), ("hints", "for free"), ("clock", "is a loss")]:
        await world.choose(world.alice, panel, "Rules, marks", topic)
        assert words in text(panel)


async def test_a_screen_reader_gets_prose_instead_of_symbols(world):
    panel = (await world.slash(world.alice, "preferences")).response
    await world.click(world.alice, panel, "Describe boards in words")
    await world.under_way()
    shown = (await world.click(world.alice, await world.board(), "My fleet")).response
    assert str((await world.match()).seats[0].fleet.placements[0]) in shown.content
    assert "```" not in shown.content
    assert not shown.attachments
