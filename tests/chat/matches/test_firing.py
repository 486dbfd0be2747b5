import json
import re

from bot.game.matches.stages import Ending
from bot.storage.codec import encode_fleet
from tests.chat.world import cells_named, controls, labels, private, text
from tests.game.notation.boards import parse_fleet


def id_of(message, label):
    return next(c["custom_id"] for c in controls(message) if c.get("label") == label)


async def test_any_cell_is_two_taps_and_a_shot_is_one_request(world):
    first, second = await world.under_way()
    board = await world.board()
    _, cell = await world.next_shot(hit=True)
    await world.click(first, board, str(cell)[0])
    row = [f"{str(cell)[0]}{number}" for number in range(1, 11)]
    assert labels(board) == [*"ABCDEFGHIJ", *row, "Fire ahead", "My fleet", "Hint", "Resign"]

    requests = len(world.env.http_requests)
    await world.click(first, board, str(cell))

    (request,) = world.env.http_requests[requests:]
    assert request.path.endswith("/callback")
    assert re.search(f"{cell}: hit, (Carrier|Battleship|Destroyer|Submarine|Patrol)", text(board))
    assert f"{world.shown(second)}, **your turn**" in text(board)
    assert len(board.attachments) == 1
    await world.miss()
    assert str(cell) in labels(board, enabled=False)


async def test_a_salvo_counts_down(world):
    await world.started(rules="salvo")
    assert "5 shots left" in text(await world.board())
    await world.miss()
    assert "4 shots left" in text(await world.board())


async def test_a_refused_shot_is_private_names_its_cause_and_costs_nothing(world):
    first, second = await world.started(rules="sea-battle")
    match = await world.match()
    boat = match.game.fleets[1 - match.first_seat].placements[-1]
    await world.slash(first, "fire", cell=f" {str(boat.start).lower()} ")

    for member, cell, cause in [
        (first, "A11", "no column 11"),
        (first, "K1", "no row K"),
        (first, "A1x", "not a cell"),
        (first, "**@everyone**", "“\\*\\*@\u200beveryone\\*\\*” is not a cell"),
        (first, str(boat.start), "already fired at"),
        (first, str(boat.ring(10)[0]), "known water"),
        (second, "A1", "not your turn"),
        (world.carol, "A1", "no match running in this channel"),
    ]:
        assert cause in private(await world.slash(member, "fire", cell=cell))
    board = await world.board()
    for label in (labels(board, enabled=True)[-5], "A", "Fire ahead", "My fleet", "Hint", "Resign"):
        assert "someone else's match" in private(await world.click(world.carol, board, label))
    assert "not your turn" in private(await world.click(second, board, "A"))
    assert (await world.match()).move == 1


async def test_a_double_tap_or_stale_button_never_fires_again(world):
    first, second = await world.started(rules="salvo")
    board = await world.board()
    a1, a2 = id_of(board, "A1"), id_of(board, "A2")
    await world.click(first, board, "A1")

    for member, custom_id in [(first, a1), (first, a2), (second, a2)]:
        assert "earlier move" in private(await world.press_id(member, board, custom_id))
    assert (await world.match()).move == 1
    assert "no longer works" in private(await world.press_id(first, board, "retired:1"))


async def test_fire_and_board_leave_one_live_copy_at_the_bottom(world):
    first, second = await world.started()
    for member, command, options in [(first, "fire", {"cell": "４－ｄ"}), (first, "board", {})]:
        await world.carol.send(world.channel, "chatter")
        answer = await world.slash(member, command, **options)
        ours = [m.id for m in world.public_messages() if m.author.bot]
        assert ours == [answer.response.id] == [world.channel.last_message.id]
    assert "D4: " in text(answer.response)
    await world.tap(second, "J10")
    assert (await world.match()).move == 2


async def test_autocomplete_offers_open_cells_in_reading_order(world):
    first, _ = await world.started()
    await world.tap(first, "A1")

    async def offered(member, typed):
        choices = await member.autocomplete(world.channel, "fire", "cell", typed)
        return [choice["value"] for choice in choices]

    assert await offered(first, "") == [f"{r}{n}" for r in "ABC" for n in range(1, 11)][1:26]
    assert await offered(first, "d-1") == await offered(first, "1d") == ["D1", "D10"]
    assert await offered(first, "zz") == await offered(world.carol, "") == []


async def test_my_fleet_is_private_and_shows_the_pressers_own(world):
    await world.started()
    shown = (await world.click(world.bob, await world.board(), "My fleet")).response
    assert shown.ephemeral
    fleet = (await world.match()).seats[1].fleet
    assert all(str(lie) in shown.attachments[0].description for lie in fleet.placements)


async def test_resigning_asks_first(world):
    await world.under_way()
    asked = await world.slash(world.alice, "resign")
    assert "counts as a loss" in private(asked)
    await world.click(world.alice, asked.response, "Keep playing")
    assert (await world.match()).ending is None

    await world.resign(world.alice)
    match = await world.match()
    assert (match.ending, match.winner) == (Ending.RESIGNED, 1)
    assert f"{world.shown(world.alice)} resigned" in text(await world.board())


async def test_a_second_resign_replaces_the_question(world):
    await world.under_way()
    await world.slash(world.alice, "resign")
    asked = await world.click(world.alice, await world.board(), "Resign")
    assert [note.id for note in world.notes(world.alice)] == [asked.response.id]


async def test_no_line_of_shots_can_wrap_before_a_dot(world):
    first, _ = await world.started(rules="salvo")
    await world.slash(first, "fire", cell="J1 J2 J3 J4 J5")
    await world.resign(first)
    (ending,) = (await world.board()).embeds
    assert ending.description.count("\N{NO-BREAK SPACE}·") == 4
    assert " ·" not in ending.description


async def test_an_old_offer_to_call_off_cannot_become_a_loss(world):
    await world.started(hints="unlimited")
    asked = await world.slash(world.alice, "resign")
    call_off = controls(asked.response)[0]["custom_id"]
    await world.miss()
    await world.miss()
    answer = await world.press_id(world.alice, await world.board(), call_off)
    assert "leaving is a loss" in private(answer)
    assert (await world.match()).ending is None


async def test_three_hints_each_and_asking_again_is_free(world):
    first, _ = await world.started()
    board = await world.board()
    for left in ("2 hints left", "1 hint left", "0 hints left"):
        for _ in range(2):
            hint = await world.slash(first, "hint")
            assert left in private(hint)
        assert "%" in private(hint) or "is a certain hit" in private(hint)
        assert hint.response.attachments[0].description
        best = labels(hint.response)[0]
        assert f"{3 - int(left[0])}/3" in text(board)
        assert "Hint" in labels(board, enabled=True)
        await world.click(first, hint.response, best)
        board = await world.board()
        assert f"{best.removeprefix('Fire ')}: " in text(board)
        await world.miss()
    assert "Hint" in labels(board, enabled=False)
    assert "used all 3" in private(await world.slash(first, "hint"))


async def test_the_channel_never_sees_what_a_hint_said(world):
    first, _ = await world.started()
    board = await world.board()
    before = (await board.attachments[0].read(), board.components)
    await world.slash(first, "hint")
    assert re.search("Hints used: .*1/3", text(board))
    assert cells_named(text(board)) == []
    assert (await board.attachments[0].read(), board.components) == before


async def test_a_challenge_may_choose_no_hints_or_unlimited(world):
    first, _ = await world.started(hints="none")
    assert "without hints" in private(await world.slash(first, "hint"))
    await world.resign(first)

    before = world.sql("SELECT * FROM standings")
    first, _ = await world.under_way(hints="unlimited")
    assert "left" not in private(await world.slash(first, "hint"))
    await world.resign(first)
    assert "Unrated: hints are unlimited" in text(await world.board())
    assert world.sql("SELECT * FROM standings") == before


async def test_nothing_public_depends_on_a_hidden_ship(world, monkeypatch):
    # The simulator jumps to this timer whenever a handler is slow, which would show on the clocks.
    monkeypatch.setattr("bot.chat.member_queues._LONGEST_HOLD_SECONDS", 0)

    async def public_output(hidden):
        """A match in which only the Patrol Boat, and open water, are fired at."""
        await world.accepted(rules="blind-salvo", hints="unlimited")
        match = await world.match()
        fleet = encode_fleet(parse_fleet(f"{hidden}; A1 across", match.terms.rules))
        world.sql("UPDATE players SET fleet = ? WHERE match_id = ?", fleet, match.id)
        world.sql("UPDATE matches SET first_seat = 0")
        seen = []

        async def look():
            board = await world.board()
            files = [(f.filename, f.description, await f.read()) for f in board.attachments]
            ids = re.sub(rf"([a-z]):{match.id.written}\b", r"\1", json.dumps(board.components))
            said = re.sub(r"<t:\d+", "", text(board))
            seen.append((said, ids, files))

        for member in (world.alice, world.bob):
            await world.click(member, world.dm(member), "Ready")
            await look()
        for cell in ("A1", "A2", "A3", "B1", "B2"):
            await world.slash(world.alice, "hint")
            await world.tap(world.alice, cell)
            await look()
        await world.resign(world.bob)
        await look()
        return seen

    assert await public_output("C1 h; D1 h; E1 h; F1 h") == await public_output(
        "F10 v; G8 v; A5 v; J2 h"
    )


async def test_thirty_actions_in_ten_seconds(world):
    for _ in range(30):
        assert "Slow down" not in private(await world.alice.slash(world.channel, "help"))
    assert "30 actions in 10 seconds" in private(await world.alice.slash(world.channel, "help"))
    assert "Slow down" not in private(await world.bob.slash(world.channel, "help"))
    await world.wait(10)
    assert "Slow down" not in private(await world.alice.slash(world.channel, "help"))


async def test_against_the_ai_the_board_says_what_a_hint_costs(world):
    await world.started_solo()
    assert "does not count for fewest shots" in text(await world.board())
    await world.slash(world.alice, "hint")
    assert "Hints used: 🔵 1" in text(await world.board())
