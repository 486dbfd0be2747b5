from datetime import UTC, datetime, time, timedelta

import discord
import pytest

from bot.errors import StorageError
from bot.service import posts
from bot.service.puzzles import daily
from bot.service.servers import announcements
from bot.storage import puzzles
from tests.chat.world import cells_named, private, text


@pytest.fixture
def admin(world):
    return world.join("admin", manage_guild=True)


@pytest.fixture
async def page(world, admin):
    panel = (await world.slash(admin, "settings")).response
    await world.click(admin, panel, "Announcements")
    return panel


@pytest.fixture
async def news(world, admin, page):
    channel = world.guild.create_text_channel("news")
    await world.choose(admin, page, "Channel", channel)
    assert channel.mention in text(page)
    return channel


async def solve(world, member):
    await world.slash(member, "daily")
    day = world.env.now().date()
    fleet = (await world.db.read(lambda tx: puzzles.load(tx, day))).fleet
    for move, cell in enumerate(fleet.ship_at):
        await daily.fire(world.db, member.id, day, move, str(cell))


async def pass_until(world, day):
    await world.skip(seconds=(datetime.combine(day, time(), UTC) - world.env.now()).total_seconds())
    await world.wait(70)


async def pass_midnight(world):
    await pass_until(world, world.env.now().date() + timedelta(1))


async def start_season(world, admin):
    panel = (await world.slash(admin, "settings")).response
    for label in ("Results", "Start season 2", "Start it"):
        await world.click(admin, panel, label)


async def test_both_are_off_at_first(world, page):
    assert "**Announcements:** off" in text(page)
    assert "**Champion's role:** off" in text(page)
    await solve(world, world.alice)
    await pass_midnight(world)
    assert world.public_messages() == []


async def test_yesterdays_puzzle_is_told_once_and_only_if_someone_finished_it(world, news):
    await solve(world, world.alice)
    await pass_midnight(world)
    await world.restart(down_for=600)
    await pass_midnight(world)
    (post,) = news.history()
    assert "🥇 alice **17 shots**" in text(post)
    assert "streak: **1 day**" in text(post)
    assert not cells_named(text(post))
    assert not post.attachments
    assert not post.mentions
    assert "Sink this fleet" in private(await world.click(world.bob, post, "Today's puzzle"))


async def test_the_podiums_of_a_season_and_a_month(world, admin, news):
    await world.under_way()
    await world.resign(world.bob)
    await start_season(world, admin)
    await world.wait(61)
    await pass_until(world, (world.env.now().date().replace(day=1) + timedelta(31)).replace(day=1))
    season, month = news.history()
    assert "podium for season 1" in text(season)
    for post in (season, month):
        assert "🥇 alice" in text(post)
        assert "🥈 bob" in text(post)
        table = private(await world.click(world.bob, post, "Full table"))
        assert "0–1 · *provisional* ←" in table


@pytest.mark.parametrize("step", ["begin_sending", "note_sent", "conclude"])
async def test_a_crash_either_side_of_the_post_leaves_exactly_one(
    world, news, step, monkeypatch, logged_errors
):
    """The simulator ignores nonces, as Discord does after a few minutes."""

    async def crash(*arguments):
        if step == "begin_sending":
            await real(*arguments)
        raise StorageError("Killed.")

    owner = announcements if step == "conclude" else posts
    real = getattr(owner, step)
    await solve(world, world.alice)
    with monkeypatch.context() as patch:
        patch.setattr(owner, step, crash)
        await pass_midnight(world)
    assert len(news.history()) == (step != "begin_sending")
    logged_errors[:] = [error for error in logged_errors if error != "Killed."]
    await world.restart(down_for=7200)
    await world.wait(120)
    assert len(news.history()) == 1


async def test_a_channel_that_the_bot_cannot_use_is_refused(world, admin, page):
    closed = {world.bot_user: discord.PermissionOverwrite(read_message_history=False)}
    channel = world.guild.create_text_channel("closed", overwrites=closed)
    await world.choose(admin, page, "Channel", channel)
    assert f"I need **Read Message History** in {channel.mention}" in text(page)
    assert "**Announcements:** off" in text(page)


async def test_a_refused_post_is_tried_again_and_clearing_the_menu_stops_them(
    world, admin, page, news
):
    await solve(world, world.alice)
    world.env.inject_error("POST", f"/channels/{news.id}/messages", status=403, code=50013)
    await pass_midnight(world)
    await world.wait(61)
    assert len(news.history()) == 1
    panel = (await world.slash(admin, "settings")).response
    await world.click(admin, panel, "Announcements")
    await world.choose(admin, panel, "Channel")
    await solve(world, world.alice)
    await pass_midnight(world)
    assert len(news.history()) == 1
