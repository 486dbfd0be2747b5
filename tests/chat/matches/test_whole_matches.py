import asyncio
import re
import shutil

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


async def output_of(command):
    if not shutil.which("sha256sum"):
        pytest.skip("The seal's command needs sha256sum")
    shell = await asyncio.create_subprocess_shell(command, stdout=asyncio.subprocess.PIPE)
    return (await shell.communicate())[0].decode().strip()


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
    assert proof.startswith("✅ **The seal holds.**")
    command = proof.split("```")[1].strip()
    assert max(map(len, command.splitlines())) <= 32
    assert await output_of(command) == f"{seal.replace(' ', '')}  -"
    assert seal in text(await world.board())
    assert all(str(lie) in command for lie in match.game.fleets[1].placements)
    assert match.game.positions[1].shots
    assert "Unrated" in text(await world.board())
    assert world.sql("SELECT * FROM standings WHERE rating IS NOT NULL") == []


async def test_the_seal_is_broken_if_the_ais_fleet_has_changed(world):
    await world.started_solo(level="cadet")
    await world.resign(world.alice)
    world.sql("UPDATE players SET fleet = (SELECT fleet FROM players WHERE seat = 0)")
    proof = private(await world.click(world.alice, await world.board(), "Check the seal"))
    assert proof.startswith("❌ **The seal is broken.**")


async def test_in_classic_again_a_hit_fires_again_and_names_its_ship(world):
    first, second = await world.started(rules="classic-again")
    for _ in range(2):
        member, cell = await world.next_shot(hit=True)
        assert member is first
        await world.tap(member, cell)
    match = await world.match()
    struck = match.terms.rules.ships[match.game.fleets[1 - match.first_seat].ship_at[cell]]
    assert struck.name in text(await world.board())
    await world.miss()
    assert (await world.next_shot(hit=False))[0] is second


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
