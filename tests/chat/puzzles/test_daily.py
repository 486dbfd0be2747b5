from datetime import date

from bot.game.rules import DEFAULT_RULES
from bot.storage.codec import decode_fleet
from tests.chat.world import cells_named, controls, labels, private, running_world, text


def hidden(world):
    ((stored,),) = world.sql("SELECT fleet FROM puzzles ORDER BY day DESC LIMIT 1")
    return decode_fleet(stored, DEFAULT_RULES)


async def finish(world, member, panel, fired=0):
    for cell in sorted(hidden(world).ship_at)[fired:]:
        await world.tap(member, cell, panel)


async def test_from_the_first_shot_to_the_table(world):
    panel = (await world.slash(world.alice, "daily")).response
    assert panel.ephemeral
    assert "Hint" not in labels(panel)
    await finish(world, world.alice, panel)
    ((par,),) = world.sql("SELECT par FROM puzzles")
    assert f"**17 shots**.\nThat is {par - 17} under the expert's par of {par}" in text(panel)

    shared = (await world.click(world.alice, panel, "Share")).response
    assert not shared.ephemeral
    assert not shared.attachments
    assert cells_named(text(shared)) == []
    assert text(shared).count("💥") == 5

    bobs = (await world.click(world.bob, shared, "Today's puzzle")).response
    water = next(
        c
        for c in cells_named("A1 B2 C3 D4 E5 F6 G7 H8 I9 J10 J1 A10 B9 C8 D7 E6 F5 G4")
        if c not in hidden(world).ship_at
    )
    await world.tap(world.bob, water, bobs)
    await finish(world, world.bob, bobs)
    table = private(await world.click(world.carol, shared, "Server table"))
    assert (
        f"🥇 {world.shown(world.alice)} **17 shots**\n🥈 {world.shown(world.bob)} **18 shots**"
        in table
    )
    assert "17 shots" in private(await world.slash(world.alice, "daily"))


async def test_an_attempt_resumes_after_a_restart_and_past_midnight(world):
    panel = (await world.slash(world.alice, "daily")).response
    await world.tap(world.alice, min(hidden(world).ship_at), panel)
    await world.restart(down_for=86400)

    panel = (await world.slash(world.alice, "daily")).response
    assert "1 January" in text(panel)
    assert "**1 shot** so far" in text(panel)
    await finish(world, world.alice, panel, fired=1)

    today = (await world.click(world.alice, panel, "Today's puzzle")).response
    assert "2 January" in text(today)
    await finish(world, world.alice, today)
    assert "Streak: **2 days**" in text(today)
    assert "**Daily streak:** 2 days" in text((await world.slash(world.alice, "stats")).response)
    board = (await world.slash(world.bob, "leaderboard")).response
    await world.choose(world.bob, board, "Rank by", "streak")
    assert f"{world.shown(world.alice)} **2 days**" in text(board)


async def test_a_double_tap_costs_no_shot(world):
    panel = (await world.slash(world.alice, "daily")).response
    first, second = [c["custom_id"] for c in controls(panel) if c["label"] in ("A1", "A2")]
    for custom_id in (first, first, second):
        await world.press_id(world.alice, panel, custom_id)
    assert world.sql("SELECT cells FROM attempts") == [("A1",)]


async def test_the_fleet_cannot_be_told_from_the_date(tmp_path):
    fleets = []
    for name in ("one.db", "another.db"):
        async with running_world(tmp_path / name) as world:
            await world.slash(world.alice, "daily")
            await world.bob.user.slash("daily")
            assert world.sql("SELECT day FROM puzzles") == [(str(date(2026, 1, 1)),)]
            fleets.append(hidden(world))
    assert fleets[0] != fleets[1]


async def test_a_row_tap_answers_with_the_whole_screen(world):
    panel = (await world.slash(world.alice, "daily")).response
    before = panel.attachments[0].id
    await world.click(world.alice, panel, "C")
    assert "C5" in labels(panel)
    assert panel.attachments[0].id != before


async def test_share_posts_once_and_can_be_tried_again_if_discord_refuses(world):
    panel = (await world.slash(world.alice, "daily")).response
    early = await world.press_id(world.alice, panel, "daily_share:2026-01-01")
    assert "Finish the puzzle" in private(early)
    await finish(world, world.alice, panel)

    world.env.inject_error("POST", "/interactions/*", status=400, times=1)
    assert "Try again" in private(await world.click(world.alice, panel, "Share"))
    assert world.public_messages() == []
    await world.click(world.alice, panel, "Share")
    await world.restart(down_for=600)
    again = (await world.slash(world.alice, "daily")).response
    assert "already shared" in private(await world.click(world.alice, again, "Share"))
    assert len(world.public_messages()) == 1
