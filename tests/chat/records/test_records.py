"""`/leaderboard`, `/stats`, `/history` and `/help`."""

from discord import AppCommandType

from bot.game.rules import RULE_SETS
from tests.chat.world import controls, labels, private, text
from tests.service.copies import multiply_first_match


async def won_by_alice(world, **options):
    await world.under_way(**options)
    await world.resign(world.bob)


async def test_every_view_of_an_empty_leaderboard_says_how_to_join(world):
    board = (await world.slash(world.alice, "leaderboard")).response
    for menu, value in [
        ("Rule set", "salvo"),
        ("Period", "month"),
        *(("Rank by", measure) for measure in ("wins", "fewest_shots", "streak", "rating")),
    ]:
        await world.choose(world.alice, board, menu, value)
        assert "Nobody is here yet" in text(board)
        assert "to join this table" in text(board)
    assert "This month · Salvo" in text(board)


async def test_the_leaderboard_pages_and_always_shows_your_own_place(world):
    rows = [(user_id, 2000 - user_id) for user_id in range(1, 25)] + [(world.alice.id, 900)]
    for user_id, rating in rows:
        world.sql(
            "INSERT INTO standings (guild_id, period, rules, user_id, rating, wins, losses)"
            " VALUES (?, 'all', 'all', ?, ?, 3, 3)",
            *(world.guild.id, user_id, rating),
        )
    board = (await world.slash(world.alice, "leaderboard")).response
    for last in (10, 20):
        assert f"`{last}.` <@{last}>" in text(board)
        assert f"⋯\n`25.` {world.shown(world.alice)}" in text(board)
        await world.click(world.alice, board, "Next")
    assert text(board).count(world.shown(world.alice)) == 1
    assert labels(board, enabled=True) == ["Previous"]

    assert "Page 2 of 3" in private(await world.click(world.bob, board, "Previous"))
    assert "Page 3 of 3" in text(board)


async def test_every_past_month_and_season_can_be_reached_within_25_options(world):
    months = [f"{year}-{month:02}" for year in (2023, 2024, 2025) for month in range(1, 13)]
    seasons = [f"season-{number}" for number in range(1, 31)]
    await world.slash(world.alice, "daily")
    world.sql("UPDATE guilds SET season = 30")
    for wins, period in enumerate(months + seasons, start=1):
        world.sql(
            "INSERT INTO standings (guild_id, period, rules, user_id, rating, wins, losses)"
            " VALUES (?, ?, 'all', ?, 1000, ?, 0)",
            *(world.guild.id, period, world.bob.id, wins),
        )
    board, offered = (await world.slash(world.alice, "leaderboard")).response, set()
    while True:
        (options,) = (c["options"] for c in controls(board) if c["placeholder"] == "Period")
        assert len(options) == 25
        further = [
            o["value"] for o in options if "earlier…" in o["label"] and o["value"] not in offered
        ]
        offered |= {o["value"] for o in options if "earlier…" not in o["label"]}
        if not further:
            break
        await world.choose(world.alice, board, "Period", further[0])
        assert f"· {(months + seasons).index(further[0]) + 1}–0" in text(board)
        assert "to join" not in text(board)
    assert offered == {"all", "month", *months, *seasons}


async def test_fewest_shots_against_the_ai(world):
    await world.started_solo(level="cadet", rules="sea-battle-8")
    match = await world.play_out(winner=world.alice)
    board = (await world.slash(world.bob, "leaderboard")).response
    await world.choose(world.bob, board, "Rank by", "fewest_shots")
    shots = match.seats[0].shots
    assert f"{world.shown(world.alice)} **{shots} shots**" in text(board)
    stats = text((await world.slash(world.alice, "stats")).response)
    assert "**Against Cadet:** 1 won, 0 lost" in stats
    assert f"**Shots to sink any fleet:** {shots}.0" in stats
    assert f"**Fewest shots to beat the AI unaided:** {shots}" in stats


async def test_stats_head_to_head_and_the_private_ship_map(world):
    assert "No finished matches" in text((await world.slash(world.alice, "stats")).response)
    await won_by_alice(world)
    await won_by_alice(world)

    hers = (await world.slash(world.bob, "stats", member=world.alice)).response
    assert "**Against members, rated or not:** 2 won, 0 lost" in text(hers)
    assert f"**Rating:** {(await world.match()).seats[0].rating_after} (prov" in text(hers)
    assert "**Wins in a row against members:** 2 (best 2)" in text(hers)
    assert f"**Against {world.shown(world.bob)}:** 2 won, 0 lost" in text(hers)
    assert hers.attachments[0].description
    assert labels(hers) == []

    own = (await world.slash(world.alice, "stats")).response
    habits = await world.click(world.alice, own, "My ship map")
    assert "over 2 fleets" in private(habits)
    await world.choose(world.alice, habits.response, "Rule set", "classic")
    assert habits.response.attachments
    assert "Finish a match" in private(await world.click(world.carol, own, "My ship map"))


async def test_stats_show_how_skill_has_moved_over_the_matches_reviewed(world):
    async def stats():
        return text((await world.slash(world.alice, "stats")).response)

    await world.under_way()
    await world.play_out(world.alice)
    assert "Skill" not in await stats()
    await world.slash(world.alice, "review")
    ((skill,),) = world.sql("SELECT skill_0 FROM reviews")
    assert f"**Last match reviewed:** {skill:.0f}" in await stats()

    multiply_first_match(world.path, 5)
    world.sql("DELETE FROM reviews")
    for match_id, skill in enumerate((10, 50, 60, 70, 90), start=1):
        insert = "INSERT INTO reviews (match_id, shots, skill_0, skill_1) VALUES (?, '[]', ?, 1)"
        world.sql(insert, match_id, skill)
    assert "**Last 5 matches reviewed:**\n10 → 50 → 60 → 70 → 90" in await stats()
    assert "80 in the last 2 matches, and 55 in the 2 before" in await stats()

    for match_id, shots in [(1, 1), (4, 10), (5, 30)]:
        world.sql("UPDATE players SET shots = ? WHERE match_id = ?", shots, match_id)
    assert "**Last 4 matches reviewed:**\n50 → 60 → 70 → 90" in await stats()
    assert "85 in the last 2 matches" in await stats()


async def test_servers_never_see_each_others_results(world):
    await won_by_alice(world)
    elsewhere = world.env.create_guild("Elsewhere")
    channel = elsewhere.create_text_channel("games")
    alice = elsewhere.add_member(world.alice.user)
    for command, words in [
        ("leaderboard", "Nobody"),
        ("stats", "No finished"),
        ("history", "None"),
    ]:
        assert words in text((await alice.slash(channel, command)).response)


async def test_history_lists_running_matches_first_and_opens_reviews(world):
    await won_by_alice(world)
    first, second = await world.started()
    listed = await world.slash(first, "history")
    words = private(listed)
    assert f"vs {world.shown(second)}: **your turn**" in words
    assert world.channel.mention in words
    assert words.index("Running") < words.index("Finished")
    assert "their turn" in private(await world.slash(second, "history"))
    assert "Review" in private(
        await world.choose(first, listed.response, "Open a review", await world.ref(1))
    )


async def test_help_covers_every_command_and_rule_set(world):
    panel = (await world.slash(world.alice, "help")).response
    commands = {
        command.name for command in world.env.bot.tree.get_commands(type=AppCommandType.chat_input)
    } - {"help"}
    assert all(f"`/{name}`" in text(panel) for name in commands)
    for name, rules in RULE_SETS.items():
        await world.choose(world.alice, panel, "Rules, marks", name)
        assert f"{rules.size}×{rules.size}" in text(panel)
        assert rules.turn.value in text(panel)


async def test_text_boards_are_for_the_members_own_views_only(world):
    panel = (await world.slash(world.alice, "preferences")).response
    await world.click(world.alice, panel, "Use text boards")
    await world.accepted()
    assert "```" in world.dm(world.alice).content
    assert not world.dm(world.alice).attachments
    assert world.dm(world.bob).attachments
    for member in (world.alice, world.bob):
        await world.click(member, world.dm(member), "Ready")
    board = await world.board()
    assert board.attachments
    assert "```" in private(await world.click(world.alice, board, "My fleet"))
    assert "```" in private(await world.slash(world.alice, "daily"))
