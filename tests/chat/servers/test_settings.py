import discord
import pytest

from bot.chat.features.settings import handlers as settings
from bot.chat.ui.control_ids import Control
from bot.game.matches.stages import Ending
from tests.chat.servers.test_announcements import solve
from tests.chat.world import private, text


@pytest.fixture
def admin(world):
    return world.join("admin", manage_guild=True)


@pytest.fixture
async def panel(world, admin):
    return (await world.slash(admin, "settings")).response


async def allow_threads(world, allowed):
    channel = world.env.bot.get_channel(world.channel.id)
    overwrite = discord.PermissionOverwrite(create_public_threads=allowed)
    with world.env.time_context():
        await channel.set_permissions(channel.guild.me, overwrite=overwrite)


async def test_every_control_checks_for_manage_server(world, panel):
    for control in settings.routes.controls:
        assert "Manage Server" in private(await world.press_id(world.alice, panel, control.id(2)))
        world.pause()
    assert world.sql("SELECT * FROM guilds") == []


async def test_defaults_apply_unless_the_challenge_chooses(world, admin, panel):
    for menu, value in [("rule set", "salvo"), ("pace", "slow"), ("hints", "none")]:
        await world.choose(admin, panel, f"Default {menu}", value)
    await world.slash(world.alice, "challenge")
    await world.slash(world.alice, "challenge", rules="classic", pace="live", hints="3")
    await world.slash(world.alice, "solo")
    assert world.sql("SELECT rules, pace, hints FROM matches") == [
        ("salvo", "slow", "none"),
        ("classic", "live", "3"),
        ("salvo", "slow", "unlimited"),
    ]


async def test_matches_start_only_in_the_chosen_channels(world, admin, panel):
    arena = world.guild.create_text_channel("arena")
    await world.choose(admin, panel, "Limit matches", arena)
    for command in ("challenge", "solo"):
        assert arena.mention in private(await world.slash(world.alice, command))
        assert not (await world.slash(world.alice, command, arena)).ephemeral
    await world.choose(admin, panel, "Limit matches")
    assert not (await world.slash(world.alice, "solo")).ephemeral


async def test_each_match_gets_its_own_thread(world, admin, panel):
    await world.click(admin, panel, "Turn threads on")
    first, _ = await world.started()
    (thread,) = world.channel.threads
    assert thread.name == "alice vs bob"
    signpost = world.public_messages()[0]
    assert thread.mention in signpost.content
    assert not signpost.components
    await world.slash(first, "fire", thread, cell="A1")
    assert "A1: " in text(thread.last_message)
    assert not (await world.slash(world.alice, "solo")).ephemeral


async def test_a_missing_permission_is_named_and_the_match_stays_in_the_channel(
    world, admin, panel
):
    assert "every permission" in text(panel)
    await allow_threads(world, False)
    await world.click(admin, panel, "Turn threads on")
    assert "I lack **Create Public Threads** here" in text(panel)
    assert "**Create Public Threads**" in private(await world.slash(world.alice, "solo"))
    assert (await world.match()).display.channel_id == world.channel.id


async def test_calling_off_a_match(world, admin, panel):
    await world.under_way()
    await world.click(admin, panel, "Matches")
    await world.choose(admin, panel, "Find a member", world.carol)
    assert "has no match here" in text(panel)
    await world.choose(admin, panel, "Find a member", world.bob)
    await world.choose(admin, panel, "Call off", await world.ref())
    await world.click(admin, panel, "Call it off")
    match = await world.match()
    assert (match.ending, match.winner) == (Ending.STOPPED_BY_ADMIN, None)
    assert "admin stopped" in text(await world.board())


@pytest.mark.parametrize(("hints", "is_named"), [("3", True), ("unlimited", False)])
async def test_an_admin_who_calls_off_their_own_rated_match_is_named(world, admin, hints, is_named):
    world.alice = admin
    await world.under_way(hints=hints)
    panel = (await world.slash(admin, "settings")).response
    await world.press_id(admin, panel, Control.CALL_OFF.id((await world.match()).id))
    assert ("stopped their own match" in text(await world.board())) == is_named
    match = await world.match()
    assert (match.winner, match.conclusion.by) == (None, 0 if is_named else None)


async def test_removing_a_members_results_leaves_their_opponents(world, admin, panel):
    await world.under_way()
    await world.resign(world.bob)
    await world.click(admin, panel, "Results")
    await world.choose(admin, panel, "Remove a member", world.alice)
    await world.click(admin, panel, "Remove them")
    table = text((await world.slash(world.bob, "leaderboard")).response)
    assert world.shown(world.alice) not in table
    assert "0–1" in table
    assert "No finished" in text((await world.slash(world.alice, "stats")).response)


async def test_a_new_season_keeps_the_old_table_readable(world, admin, panel):
    await world.under_way()
    await world.resign(world.bob)
    await world.click(admin, panel, "Results")
    await world.click(admin, panel, "Start season 2")
    await world.click(admin, panel, "Start it")
    assert "already begun" in private(await world.press_id(admin, panel, "new_season:2"))

    board = (await world.slash(world.carol, "leaderboard")).response
    assert "Nobody is here yet" in text(board)
    for period in ("season-1", "all"):
        await world.choose(world.carol, board, "Period", period)
        assert f"🥇 {world.shown(world.alice)}" in text(board)


async def test_deleting_the_only_allowed_channel_blocks_nobody(world, admin, panel):
    arena = world.guild.create_text_channel("arena")
    await world.choose(admin, panel, "Limit matches", arena)
    world.simulator.delete_channel(arena.id)
    await world.env.settle()
    assert not (await world.slash(world.alice, "solo")).ephemeral


async def test_server_commands_are_not_offered_in_dms(world):
    tree = world.env.bot.tree
    in_servers_only = {c.name for c in tree.get_commands() if c.to_dict(tree)["contexts"] == [0]}
    assert in_servers_only == {"settings", "leaderboard", "matches", "tournament"}


async def test_a_channel_deleted_while_the_bot_was_away_blocks_nobody(world, admin, panel):
    for name, member in (("solo", world.alice), ("tournament", admin)):
        arena = world.guild.create_text_channel("arena")
        await world.choose(admin, panel, "Limit matches", arena)
        world.simulator.delete_channel_unannounced(world.guild, arena)
        await world.restart()
        assert not (await world.slash(member, name)).ephemeral


async def remove_results(world, admin, member):
    panel = (await world.slash(admin, "settings")).response
    await world.click(admin, panel, "Results")
    await world.choose(admin, panel, "Remove a member", member)
    question = text(panel)
    return question, await world.click(admin, panel, "Remove them")


async def test_the_server_is_told_when_an_admin_removes_their_own_results(world, admin, panel):
    question, _done = await remove_results(world, admin, world.alice)
    assert "I will say so" not in question
    assert world.public_messages() == []

    question, _done = await remove_results(world, admin, admin)
    assert f"I will say so in {world.channel.mention}" in question
    (notice,) = world.public_messages()
    assert "admin has removed their own results" in text(notice)

    news = world.guild.create_text_channel("news")
    await world.click(admin, panel, "Announcements")
    await world.choose(admin, panel, "Channel", news)
    await remove_results(world, admin, admin)
    assert (len(world.public_messages()), len(news.history())) == (1, 1)


async def test_an_admins_own_results_stay_if_the_server_cannot_be_told(world, admin):
    await solve(world, admin)
    world.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    _question, refused = await remove_results(world, admin, admin)
    assert "nothing was removed" in private(refused)
    assert world.sql("SELECT * FROM removed_attempts") == []
    await remove_results(world, admin, admin)
    assert len(world.sql("SELECT * FROM removed_attempts")) == 1
