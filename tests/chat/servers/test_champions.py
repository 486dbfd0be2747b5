import discord
import pytest

from bot.game.matches.terms import Terms
from bot.game.occupants import Member
from bot.game.posts import Kind
from bot.game.tournaments.pairing import Format
from bot.game.tournaments.plan import Plan
from bot.game.tournaments.tournament import Close, Entrant, Tournament
from bot.service.posts import owe
from bot.service.servers import champions
from bot.service.tournaments.notices import key_of
from bot.storage import tournaments
from tests.chat.tournaments.cup import Cup
from tests.chat.world import controls, labels, text


@pytest.fixture
def admin(world):
    return world.join("admin", manage_guild=True, manage_roles=True)


@pytest.fixture
def role(world, admin):
    """A new role goes below the others."""
    return world.guild.create_role("Champion")


async def page_for(world, member):
    panel = (await world.slash(member, "settings")).response
    await world.click(member, panel, "Announcements")
    return panel


async def choose(world, admin, menu, *values):
    page = await page_for(world, admin)
    await world.choose(admin, page, menu, *values)
    await world.wait(61)
    return text(page)


async def win(world, member, channel=None, *, is_end_told=True):
    """Only the stored end of a tournament."""
    number, channel_id = (
        len(world.sql("SELECT * FROM tournaments")) + 1,
        (channel or world.channel).id,
    )

    def store(tx):
        event = Tournament(
            number, world.guild.id, channel_id, None, Plan(Format.SWISS, Terms()), tx.now, None
        )
        tournaments.add(tx, event, None if is_end_told else tx.now)
        tournaments.save_entrants(tx, event, [Entrant(Member(member.id), tx.now, 1)])
        end = {"close": Close.PLAYED_OUT, "ended_at": tx.now}
        tournaments.note(tx, number, seeds=4, champion_seed=1, **end)
        if not is_end_told:
            owe(tx, key_of(event, Kind.END))
        champions.crown(tx, world.guild.id, number, channel_id)

    await world.db.write(store)
    await world.wait(61)


def holders(world, role):
    return world.simulator.role_holders(world.guild, role)


def change(world, role, **changes):
    world.simulator.edit_role(world.guild, role, changes)


def bots_role(world):
    return world.simulator.bots_role(world.guild)


async def test_a_whole_tournament_ends_in_its_announcement_role_and_results(world, admin, role):
    cup, news = Cup(world), world.guild.create_text_channel("news")
    await choose(world, admin, "Channel", news)
    await choose(world, admin, "Role for the", role)
    await cup.start(format="knockout")
    listed = text((await world.slash(admin, "matches")).response)
    assert "round 1 of 2" in listed
    assert world.channel.threads[0].mention in listed
    await cup.play_out()
    await world.wait(61)
    (post,) = news.history()
    assert "**alice** won a tournament of 3 players" in text(post)
    assert holders(world, role) == [world.alice.id]
    assert len(cup.saying("**wins!**")) == 2


async def test_a_champion_is_announced_unless_the_tournament_did_that_there(world, admin):
    news = world.guild.create_text_channel("news")
    await win(world, world.carol)
    await choose(world, admin, "Channel", news)
    await win(world, world.alice)
    await win(world, world.bob, news)
    (post,) = news.history()
    assert f"{world.alice.mention}** won a tournament of 4 players" in text(post)


async def test_the_role_moves_to_each_winner_and_goes_when_it_is_turned_off(world, admin, role):
    await win(world, world.alice)
    assert "**Champion's role:** Champion" in await choose(world, admin, "Role for the", role)
    assert holders(world, role) == [world.alice.id]
    await world.restart(down_for=60)
    await win(world, world.bob)
    assert holders(world, role) == [world.bob.id]
    world.guild.remove_member(world.bob)
    await win(world, world.carol)
    assert holders(world, role) == [world.carol.id]
    assert world.sql("SELECT user_id FROM departures") == [(world.bob.id,)]
    await choose(world, admin, "Role for the")
    assert holders(world, role) == []
    assert world.sql("SELECT * FROM posts") == []


async def test_a_champion_who_had_the_role_by_hand_keeps_it(world, admin, role):
    owner = world.guild.add_member(world.env.create_user("dora"), roles=[role])
    await choose(world, admin, "Role for the", role)
    await win(world, owner)
    await win(world, world.bob)
    assert sorted(holders(world, role)) == sorted([owner.id, world.bob.id])


async def test_an_unfit_role_is_refused_with_the_reason(world, admin, role):
    guild, junior = world.guild, world.join("junior", manage_guild=True)
    banning = guild.create_role("Mods", permissions=discord.Permissions(ban_members=True))
    local, lowest = guild.create_role("Helpers"), guild.create_role("Lowest")
    deleting = {local: discord.PermissionOverwrite(manage_messages=True)}
    channel = guild.create_text_channel("help", overwrites=deleting)
    for chooser, unfit, reason in [
        (admin, banning, "no match should win: **Ban Members**"),
        (admin, local, f"permissions in {channel.mention}"),
        (admin, bots_role(world), "doesn't let anyone give"),
        (admin, guild.default_role, "doesn't let anyone give"),
        (admin, guild.create_role("Top", position=99), "only roles below my own"),
        (admin, guild.roles["alice"], "admin can't give **alice** by hand"),
        (junior, lowest, "junior can't give **Lowest** by hand"),
    ]:
        assert reason in await choose(world, chooser, "Role for the", unfit)
    change(world, bots_role(world), permissions=0)
    assert "I need the **Manage Roles**" in await choose(world, admin, "Role for the", role)
    assert world.sql("SELECT * FROM champion_roles") == []


@pytest.mark.parametrize("cause", ["powers", "chooser"])
async def test_the_role_is_checked_again_when_it_is_given(world, admin, role, cause):
    await choose(world, admin, "Role for the", role)
    await win(world, world.alice)
    changed, spoilt, mended, warning = {
        "powers": (role, discord.Permissions(kick_members=True).value, 0, "**Kick Members**"),
        "chooser": (world.guild.roles["admin"], 1 << 5, 1 << 5 | 1 << 28, "by hand"),
    }[cause]
    change(world, changed, permissions=spoilt)
    await win(world, world.bob)
    assert holders(world, role) == []
    assert warning in text(await page_for(world, admin))
    change(world, changed, permissions=mended)
    await world.wait(180)
    assert holders(world, role) == [world.bob.id]


async def test_an_erased_champion_loses_the_role_and_nobody_inherits_it(world, admin, role):
    await choose(world, admin, "Role for the", role)
    await win(world, world.alice)
    await win(world, world.bob)
    message = (await world.slash(world.bob, "forget-me")).response
    for _ in range(2):
        message = (await world.click(world.bob, message, labels(message)[0])).response
    assert holders(world, role) == []
    await choose(world, admin, "Role for the", role)
    assert holders(world, role) == []


async def test_removing_results_takes_the_role_and_keeps_the_setting(world, admin, role):
    await choose(world, admin, "Role for the", role)
    await win(world, admin)
    panel = (await world.slash(admin, "settings")).response
    await world.click(admin, panel, "Results")
    await world.choose(admin, panel, "Remove a member", admin)
    await world.click(admin, panel, "Remove them")
    await world.wait(61)
    assert holders(world, role) == []
    await win(world, world.bob)
    assert holders(world, role) == [world.bob.id]


async def test_the_role_goes_on_moving_after_the_admin_who_chose_it_has_left(world, admin, role):
    await choose(world, admin, "Role for the", role)
    world.guild.remove_member(admin)
    await win(world, world.alice)
    assert holders(world, role) == [world.alice.id]
    change(world, role, permissions=discord.Permissions(kick_members=True).value)
    await win(world, world.bob)
    assert holders(world, role) == []


async def test_a_tournaments_end_says_if_the_role_cannot_be_given(world, admin, role):
    await choose(world, admin, "Role for the", role)
    for powers in (discord.Permissions(), discord.Permissions(kick_members=True)):
        change(world, role, permissions=powers.value)
        await win(world, world.alice, is_end_told=False)
        end = text(world.public_messages()[-1])
        assert "is the champion" in end
        assert ("can't give the champion's role" in end) == powers.kick_members


async def hide(world, name, role):
    """A channel that the role can manage, as Discord sends one that the bot may not view."""
    everyone = world.guild.default_role
    overwrites = {everyone: discord.PermissionOverwrite(view_channel=False)}
    managing = {role: discord.PermissionOverwrite(view_channel=True, manage_channels=True)}
    channel = world.guild.create_text_channel(name, overwrites=overwrites | managing)
    sent = world.simulator.channel_payload(channel)
    kept = [each for each in sent["permission_overwrites"] if int(each["id"]) == everyone.id]
    redacted = {"name": "___hidden___", "flags": 1 << 17, "permission_overwrites": kept}
    await world.emit("CHANNEL_UPDATE", sent | redacted)
    return channel


async def ask(world, admin, role):
    page = await page_for(world, admin)
    await world.choose(admin, page, "Role for the", role)
    return page


async def test_a_role_that_cannot_be_judged_is_chosen_only_once_confirmed(world, admin, role):
    staff = await hide(world, "staff", role)
    await win(world, world.alice)
    page = await ask(world, admin, role)
    await world.wait(61)
    assert holders(world, role) == []
    assert staff.mention in text(page)
    assert world.channel.mention not in text(page)
    await world.click(admin, page, "Back")
    assert "**Champion's role:** off" in text(page)

    await world.choose(admin, page, "Role for the", role)
    await world.click(admin, page, "It has none")
    await world.wait(61)
    assert holders(world, role) == [world.alice.id]
    assert "⚠️" not in text(page)
    await win(world, world.bob)
    assert holders(world, role) == [world.bob.id]
    await hide(world, "logs", role)
    await win(world, world.carol)
    assert holders(world, role) == []


async def test_a_confirmation_is_of_the_channels_that_were_named(world, admin, role):
    await hide(world, "staff", role)
    page = await ask(world, admin, role)
    logs = await hide(world, "logs", role)
    await world.click(admin, page, "It has none")
    assert logs.mention in text(page)
    change(world, role, permissions=discord.Permissions(kick_members=True).value)
    await world.click(admin, page, "It has none")
    assert "**Kick Members**" in text(page)
    assert world.sql("SELECT * FROM champion_roles") == []


async def test_only_an_admin_who_could_give_the_role_can_confirm_it(world, admin, role):
    junior = world.join("junior", manage_guild=True)
    await hide(world, "staff", role)
    yes = controls(await ask(world, admin, role))[0]["custom_id"]
    page = await page_for(world, junior)
    await world.press_id(junior, page, yes)
    assert "by hand" in text(page)
    assert world.sql("SELECT * FROM champion_roles") == []


async def test_a_role_chosen_earlier_waits_for_an_admin_if_a_channel_is_hidden(world, admin, role):
    chosen = "INSERT INTO champion_roles (guild_id, role_id, user_id) VALUES (?, ?, ?)"
    world.sql(chosen, world.guild.id, role.id, admin.id)
    await win(world, world.alice)
    assert holders(world, role) == [world.alice.id]
    staff = await hide(world, "staff", role)
    await win(world, world.bob, is_end_told=False)
    assert holders(world, role) == []
    assert "can't give the champion's role" in text(world.public_messages()[-1])

    page = await page_for(world, admin)
    await world.click(admin, page, "Confirm the role")
    assert staff.mention in text(page)
    await world.click(admin, page, "It has none")
    await world.wait(61)
    assert holders(world, role) == [world.bob.id]


async def test_hundreds_of_hidden_channels_fit_the_question(world, admin, role):
    unseen = {world.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    for number in range(200):
        world.guild.create_text_channel(f"ticket-{number}", overwrites=unseen)
    question = text(await ask(world, admin, role))
    assert question.count("<#") == 40
    assert "160 more" in question
