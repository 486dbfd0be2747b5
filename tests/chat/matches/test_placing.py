from bot.game.notation.fleets import fleet_text
from tests.chat.world import controls, labels, private, text

STACKED = "A1 across\nB1 across\nC1 across\nD1 across\nE1 across"


async def fleet(world):
    return (await world.match()).seats[0].fleet


async def test_the_dm_names_the_server_and_opponent_and_ready_links_back(world):
    await world.accepted()
    panel = world.dm(world.alice)
    assert "**Harbour**" in text(panel)
    assert world.shown(world.bob) in text(panel)
    assert str((await fleet(world)).placements[0]) in panel.attachments[0].description

    await world.click(world.alice, panel, "Ready")

    assert world.channel.mention in text(world.dm(world.alice))
    assert f"{world.shown(world.alice)} is ready" in text(await world.board())


async def test_a_servers_name_stays_text(world):
    world.guild = world.env.create_guild("**[x](https://a.example)** @everyone <@1>")
    world.channel = world.guild.create_text_channel("games")
    await world.slash(world.guild.add_member(world.alice.user), "solo")
    words = text(world.dm(world.alice))
    assert not any(raw in words for raw in ("****", " [x]", "https://", "@everyone", " <@1>"))


async def test_moving_rotating_and_shuffling(world):
    await world.accepted()
    await world.fill_in(world.alice, world.dm(world.alice), "Type", STACKED)
    await world.choose(world.alice, world.dm(world.alice), "Pick a ship", "4")
    for label in ("↓", "→", "→", "Rotate", "←"):
        await world.click(world.alice, world.dm(world.alice), label)
    arranged = await fleet(world)
    assert str(arranged.placements[4]) == "F2 down"

    await world.click(world.alice, world.dm(world.alice), "Shuffle")
    assert await fleet(world) != arranged


async def test_an_illegal_change_says_why_and_loses_nothing(world):
    await world.accepted()
    await world.fill_in(world.alice, world.dm(world.alice), "Type", STACKED)
    draft = await fleet(world)

    await world.click(world.alice, world.dm(world.alice), "↑")
    assert "Carrier would run off the board" in text(world.dm(world.alice))
    await world.fill_in(world.alice, world.dm(world.alice), "Type", "submarine a1 down")
    assert "Submarine and Carrier would overlap at A1" in text(world.dm(world.alice))

    assert await fleet(world) == draft
    reopened = await world.click(world.alice, world.dm(world.alice), "Type")
    assert reopened.modal["components"][0]["component"]["value"] == "submarine a1 down"


async def test_with_dms_closed_the_panel_opens_privately_in_the_channel(world):
    world.close_dms()
    await world.accepted()
    board = await world.board()
    assert text(board).count("press **Place fleet**") == 2
    assert "someone else's" in private(await world.click(world.carol, board, "Place fleet"))

    for member in (world.alice, world.bob):
        panel = (await world.click(member, board, "Place fleet")).response
        assert panel.ephemeral
        await world.click(member, panel, "Ready")
    assert "your turn" in text(board)


async def test_ready_never_locks_in_a_fleet_that_its_panel_did_not_show(world):
    await world.accepted()
    in_channel = (await world.click(world.alice, await world.board(), "Place fleet")).response
    await world.click(world.alice, in_channel, "Shuffle")

    await world.click(world.alice, world.dm(world.alice), "Ready")
    assert not (await world.match()).seats[0].ready
    assert "was changed" in text(world.dm(world.alice))
    assert "as it was" not in text(world.dm(world.alice))

    await world.click(world.alice, world.dm(world.alice), "Ready")
    locked = await fleet(world)
    await world.click(world.alice, in_channel, "Shuffle")
    assert "Your fleet is ready" in text(in_channel)
    assert labels(in_channel) == ["Show the board", "My fleet"]
    assert await fleet(world) == locked


async def test_a_saved_fleet_loads_with_one_tap_in_its_own_rule_set(world):
    await world.slash(world.alice, "solo")
    assert "Load saved" in labels(world.dm(world.alice), enabled=False)
    await world.click(world.alice, world.dm(world.alice), "Save")
    saved = await fleet(world)

    await world.slash(world.alice, "solo", world.guild.create_text_channel("b"), rules="salvo")
    assert "Load saved" in labels(world.dm(world.alice), enabled=False)
    await world.slash(world.alice, "solo", world.guild.create_text_channel("c"))
    await world.click(world.alice, world.dm(world.alice), "Load saved")

    assert fleet_text(await fleet(world)) == fleet_text(saved)
    assert str(saved.placements[0]) in controls(world.dm(world.alice))[0]["options"][0]["label"]
