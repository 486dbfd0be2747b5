import hashlib
import re

import pytest

from bot.game.rules import RULE_SETS
from bot.solver.levels import LEVELS
from bot.storage.engine.upgrade import upgrade
from tests.chat.world import labels, private, running_world, text


@pytest.mark.parametrize("rules", RULE_SETS)
async def test_two_members_play_from_challenge_to_leaderboard(world, rules):
    await world.started(rules=rules)
    await world.play_out(winner=world.bob)

    (board,) = world.public_messages()
    assert f"{world.shown(world.bob)} **wins!**" in text(board)
    assert re.search(
        rf"{world.shown(world.bob)}: \d+ shots, \d+% accuracy, rating \*\*1\d+\*\* \(\+",
        text(board),
    )
    assert labels(board) == ["Rematch", "Review"]
    alt_text = board.attachments[0].description
    assert re.match("Both fleets revealed. alice.s fleet, .* bob.s fleet, ", alt_text)

    table = text((await world.slash(world.alice, "leaderboard")).response)
    assert table.index(world.shown(world.bob)) < table.index(world.shown(world.alice))
    assert table.count("provisional") == 2


async def test_old_buttons_work_across_restarts(world):
    challenge = await world.slash(world.alice, "challenge", opponent=world.bob)
    await world.restart()
    await world.click(world.bob, challenge.response, "Accept")
    form = await world.click(world.alice, world.dm(world.alice), "Type")
    await world.restart()
    await world.alice.user.submit_modal(form, {"text": "A1 h\nB1 h\nC1 h\nD1 h\nE1 h"})
    for member in (world.alice, world.bob):
        await world.click(member, world.dm(member), "Ready")
    await world.miss()
    await world.restart()

    match = await world.play_out(winner=world.alice)

    assert match.display.message_id == challenge.response.id
    assert match.winner == 0
    assert [str(lie.start) for lie in match.game.fleets[0].placements] == [f"{r}1" for r in "ABCDE"]


@pytest.mark.parametrize(("level", "rules"), list(zip([*LEVELS] * 2, RULE_SETS, strict=False)))
async def test_the_ai_answers_with_the_shot_and_keeps_its_seal(world, level, rules):
    await world.started_solo(level=level, rules=rules)
    (seal,) = re.findall("(?:[0-9a-f]{16} ){3}[0-9a-f]{16}", text(await world.board()))

    while (match := await world.match()).ending is None:
        assert match.game.turn == 0
        assert "salt" not in text(await world.board())
        assert seal in text(await world.board())
        await world.tap(*await world.next_shot(hit=match.move > 2))

    assert "salt" not in text(await world.board())
    proof = private(await world.click(world.carol, await world.board(), "Check the seal"))
    (revealed,) = re.findall("printf %s '(.*)' \\| sha256sum", proof)
    assert hashlib.sha256(revealed.encode()).hexdigest() == seal.replace(" ", "")
    assert seal in text(await world.board())
    assert all(str(lie) in revealed for lie in match.game.fleets[1].placements)
    assert match.game.positions[1].shots
    assert "Unrated" in text(await world.board())
    assert world.sql("SELECT * FROM standings WHERE rating IS NOT NULL") == []


async def test_solo_in_the_bots_dms(world):
    user = world.alice.user
    board = (await user.slash("solo")).response
    await world.click(user, world.dm(world.alice), "Ready")

    answer = await user.slash("fire", cell="d4")

    assert "D4: " in text(answer.response)
    assert answer.response.attachments
    assert board.id not in [message.id for message in user.dm_channel.history()]


async def test_a_start_migrates_once(tmp_path, monkeypatch):
    runs = []
    monkeypatch.setattr(
        "bot.storage.engine.database.upgrade", lambda url: runs.append(upgrade(url))
    )
    async with running_world(tmp_path / "new.db") as world:
        assert not (await world.slash(world.alice, "solo")).ephemeral
    assert len(runs) == 1
