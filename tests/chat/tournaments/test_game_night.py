"""A night that is on time, quiet, and run by one person or by nobody."""

import re
from collections import Counter
from datetime import timedelta

import discord
import pytest

from bot.chat.features.tournaments import screens
from bot.game.matches.terms import Pace
from bot.game.tournaments.pairing import Format
from bot.service.tournaments import listings
from tests.chat.servers.test_settings import allow_threads
from tests.chat.tournaments.cup import Cup, pinged
from tests.chat.world import controls, labels, private, text


@pytest.fixture
def cup(world):
    return Cup(world)


def stamp(message, style):
    return int(re.search(rf"<t:(\d+):{style}>", text(message))[1])


def mentions_so_far(world):
    """By what was sent, so that a ping which has since been deleted counts."""
    sent = (r.json for r in world.env.http_requests if r.method == "POST" and r.json)
    allowed = (body.get("allowed_mentions", {}).get("users", ()) for body in sent)
    return Counter(int(user_id) for users in allowed for user_id in users)


async def events(world):
    return await world.env.bot.get_guild(world.guild.id).fetch_scheduled_events()


async def test_each_player_is_mentioned_once_a_round_and_no_thread_stays_open(world, cup):
    await cup.open(5, starts="in 1 hour", rounds=2, rules="sea-battle-8")
    assert stamp(await cup.message(), "t") - stamp(await cup.message(), "F") == 2 * 13 * 60
    await world.skip(minutes=50)
    await world.wait(6)
    assert pinged(*cup.saying("⏰")) == {member.id for member in cup.members}
    await world.skip(minutes=10)
    await world.wait(6)
    (match, *pair), _ = await cup.running()
    assert "forfeits" in text(await world.board(match.id))
    await world.wait(66)  # An ordinary match would ping those who are still placing.
    await cup.ready(*pair)
    second = pair[1 - match.first_seat]
    ahead = (await world.click(second, await world.board(match.id), "Fire ahead")).response
    await world.click(second, ahead, "A1")
    await cup.resign(match, pair[match.first_seat])
    assert "Rematch" not in labels(board := await world.board(match.id))
    old_button = f"rematch:{match.id.written}"
    assert "must wait" in private(await world.press_id(second, board, old_button))
    ended = await cup.play_out()
    await world.wait(12)

    expected = {member.id: 1 + 2 + (member.id == ended.champion.user_id) for member in cup.members}
    assert mentions_so_far(world) == expected
    assert not world.simulator.dm_channels
    threads = [
        await world.env.bot.fetch_channel(f.channel_id) for f in ended.fixtures if f.match_id
    ]
    assert [(t.archived, t.auto_archive_duration) for t in threads] == [(True, 60)] * 4


async def test_a_call_in_the_channel_leads_to_the_board_even_without_its_words(world, cup):
    await allow_threads(world, False)
    await cup.start()
    (call,) = cup.saying("place your fleets and")
    assert labels(call) == ["Show the board"]
    stored, ((match, *_),) = await cup.stored(), await cup.running()
    fixture = stored.fixture_of(world.alice.id)
    screen = screens.call_screen(stored, fixture, match.id, pings=True)
    assert screens.bare_screen(stored, screen).rows == screen.rows


async def test_another_match_keeps_nobody_from_being_paired(world, cup):
    await world.started()
    await cup.start()
    ((_, *pair),) = await cup.running()
    assert pair == [world.alice, world.bob]


async def test_manage_changes_the_terms_and_tells_the_entrants_once(world, cup):
    await cup.open()
    assert "2 rounds, and it takes at most 26 minutes" in text(await cup.message())
    panel = (await cup.press(cup.organiser, "Manage")).response
    await world.click(cup.organiser, panel, "Change the terms")
    for menu, label in (("Rounds", "3 rounds"), ("Format", "Knockout"), ("How much", "Live")):
        (control,) = (c for c in controls(panel) if c.get("placeholder", "").startswith(menu))
        value = next(each["value"] for each in control["options"] if label in each["label"])
        await world.choose(cup.organiser, panel, menu, value)
    assert (await cup.stored()).terms.pace is Pace.BLITZ
    await world.click(cup.organiser, panel, "Save")
    await world.wait(12)

    stored = await cup.stored()
    assert (stored.format, stored.terms.pace, stored.plan.rounds) == (Format.KNOCKOUT, "live", None)
    (notice,) = cup.saying("has made a change")
    assert pinged(notice) == {member.id for member in cup.members}
    assert all("Live: 3 minutes" in text(each) for each in (notice, panel, await cup.message()))


async def test_manage_holds_a_round_and_sends_only_admins_to_the_settings(world, cup):
    await cup.start(4)
    assert "/settings" in private(await cup.press(world.join("ada", manage_guild=True), "Manage"))
    panel = (await cup.press(cup.organiser, "Manage")).response
    assert "/settings" not in text(panel)
    hold = controls(panel)[0]["custom_id"]
    assert "Manage Events" in private(await world.press_id(world.bob, await cup.message(), hold))
    await world.click(cup.organiser, panel, "Hold the next round")
    await cup.play_round()
    await world.restart(down_for=60)
    await world.wait(12)
    assert not await cup.running()
    assert len(cup.saying("is holding the next round")) == 2  # Its message, and the notice.
    await world.click(cup.organiser, panel, "Let the next round go")
    assert len(await cup.running()) == 2
    assert "Hold the next round" not in labels((await cup.press(cup.organiser, "Manage")).response)


async def test_a_series_comes_back_by_itself_until_it_is_stopped(world, cup):
    await cup.open(2, starts="in 1 hour", repeat="weekly", format="knockout")
    first = await cup.stored()
    await world.skip(hours=1)
    await world.wait(6)
    end = world.public_messages()[-1]
    assert stamp(end, "F") == (first.starts_at + timedelta(weeks=1)).timestamp()
    again = await world.slash(cup.organiser, "tournament", starts="in 1 hour", repeat="weekly")
    assert labels(again.response) == ["Stop series"]
    assert labels((await world.click(cup.organiser, end, "Manage")).response) == ["Stop series"]

    await world.restart(down_for=6 * 24 * 3600)
    await world.wait(12)
    assert (await cup.stored()).starts_at == first.starts_at + timedelta(weeks=1)
    assert "It is held every week" in text(await cup.message())
    panel = (await cup.press(cup.organiser, "Manage")).response
    for label in ("Stop series", "Yes, stop it"):
        await world.click(cup.organiser, panel, label)
    assert "every week" not in text(await cup.message())
    assert "Join" in labels(await cup.message())
    assert world.sql("SELECT * FROM series") == []


async def test_the_settings_stop_a_series_between_its_nights(world, cup):
    await cup.open(0, starts="in 1 hour", repeat="weekly")
    await world.skip(hours=1)
    admin = world.join("ada", manage_guild=True)
    panel = (await world.slash(admin, "settings")).response
    assert "weekly tournament" in text(panel)
    for label in ("Matches", "Stop series", "Yes, stop it"):
        await world.click(admin, panel, label)
    assert world.sql("SELECT * FROM series") == []


@pytest.mark.parametrize(("chosen", "played"), [(["live"], "live"), (["slow", "none"], "blitz")])
async def test_a_pace_chosen_in_the_settings_is_a_tournaments_too(world, cup, chosen, played):
    admin = world.join("ada", manage_guild=True)
    panel = (await world.slash(admin, "settings")).response
    for pace in chosen:
        await world.choose(admin, panel, "Default pace", pace)
    await cup.open(0)
    await world.slash(world.alice, "challenge")
    assert (await cup.stored()).terms.pace == played
    assert world.sql("SELECT pace FROM matches") == [("live",)]


async def test_a_night_that_clashes_is_skipped_in_one_post(world, cup):
    await cup.open(0, starts="in 1 hour", repeat="weekly")
    await world.skip(hours=1)
    await cup.open(0)
    before = len(world.public_messages())
    await world.skip(days=6, hours=23, minutes=50)
    await world.wait(66)
    (skipped,) = world.public_messages()[before:]
    assert "is skipped" in text(skipped)


async def test_the_servers_event_is_kept_in_step(world, cup):
    await cup.open(4, starts="in 1 hour")
    await world.wait(12)
    (event,), stored = await events(world), await cup.stored()
    assert (event.name, event.start_time) == ("Swiss tournament", stored.starts_at)
    assert event.end_time - event.start_time == timedelta(minutes=26)
    await cup.press(world.join("fifth"), "Join")
    await world.wait(12)
    assert (await events(world))[0].end_time - event.start_time == timedelta(minutes=39)
    await cup.press(cup.organiser, "Start")
    await world.wait(12)
    assert [(e.id, e.status) for e in await events(world)] == [
        (event.id, discord.EventStatus.active)
    ]
    await cup.cancel()
    await world.wait(12)
    assert await events(world) == []


async def test_an_event_is_made_once_through_a_lost_receipt_and_stays_deleted(
    world, cup, monkeypatch
):
    async def lose(*_):
        pass

    with monkeypatch.context() as patch:
        patch.setattr(listings, "note_listed", lose)
        await cup.open(0, starts="in 1 hour")
        await world.wait(6)
    await world.wait(66)
    (event,) = await events(world)
    assert (await cup.stored()).event_id == event.id
    await event.delete()
    await cup.press(world.alice, "Join")
    await world.wait(12)
    assert await events(world) == []
    assert world.sql("SELECT * FROM posts") == []


async def test_without_create_events_nothing_is_asked_or_said(world, cup):
    role = world.simulator.bots_role(world.guild)
    allowed = discord.Permissions(
        world.env.bot.get_guild(world.guild.id).me.guild_permissions.value
    )
    allowed.update(create_events=False, administrator=False)
    world.simulator.edit_role(world.guild, role, {"permissions": allowed.value})
    await cup.open(starts="in 1 hour")
    await world.wait(12)
    assert not [r for r in world.env.http_requests if "scheduled-events" in r.path]
    assert world.sql("SELECT * FROM posts") == []


async def test_the_tie_break_is_shown_only_where_it_decides_a_place(world, cup):
    await cup.start(5, rounds=3)
    assert "SB" not in text(await cup.message())
    table = (await cup.play_out()).table
    lines = [line for line in text(await cup.message()).splitlines() if line.startswith("`")]
    decides = [any(o.points == s.points and o[2] != s[2] for o in table) for s in table]
    assert ["SB" in line for line in lines] == decides
    assert {*decides} == {True, False}


async def test_a_change_of_language_redraws_it(world, cup):
    await cup.open()
    admin = world.join("ada", manage_guild=True)
    panel = (await world.slash(admin, "settings")).response
    await world.click(admin, panel, "Language and time")
    await world.choose(admin, panel, "Language", "de")
    assert "Schweizer Turnier" in text(await cup.message())


async def test_so_does_a_change_of_the_servers_language_in_discord(world, cup):
    await cup.open()
    await world.env.bot.get_guild(world.guild.id).edit(preferred_locale=discord.Locale.french)
    await world.wait(1)
    assert "Tournoi suisse" in text(await cup.message())
