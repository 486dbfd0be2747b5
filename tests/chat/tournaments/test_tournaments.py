from dataclasses import replace
from random import Random

import pytest

from bot.chat.features.tournaments.overview import page_screen, tournament_screen
from bot.chat.features.tournaments.screens import news_screen
from bot.chat.ui.screen import Style
from bot.game.matches.stages import Ending, Origin
from bot.game.matches.terms import Hints, Unrated
from bot.game.occupants import Member
from bot.game.tournaments import knockout
from bot.game.tournaments.pairing import Decision
from bot.game.tournaments.tournament import Close, Entrant, Fixture
from bot.service.servers import admin
from bot.service.tournaments import tournaments
from bot.service.tournaments.notices import News
from bot.service.upkeep import upkeep
from bot.words import ENGLISH
from tests.chat.tournaments.cup import Cup, pinged
from tests.chat.world import labels, private, text


@pytest.fixture
def cup(world):
    return Cup(world)


async def test_a_swiss_runs_from_one_command_to_a_title(world, cup):
    await cup.open(5, rules="salvo")
    assert "**5 players**\nalice, bob, carol, player3, player4" in text(await cup.message())
    assert "Manage Events" in private(await cup.press(world.bob, "Start"))
    await cup.press(cup.organiser, "Start")

    (match, one, other), _ = await cup.running()
    assert (match.terms.rules.name, match.terms.hints) == ("salvo", Hints.NONE)
    assert match.display.parent_id == world.channel.id
    assert f"<@{one.id}>" in text(await world.board(match.id))
    assert f"alice vs carol · <#{match.display.channel_id}>" in text(await cup.message())
    (bye,) = cup.saying("has a bye")
    assert pinged(bye) == {cup.members[4].id}

    await cup.play_round()
    assert (await world.match(match.id)).seats[0].rating_after > 1000
    await world.restart(down_for=600)
    await cup.play_round()
    await cup.play_round()
    assert "`1.` alice: **3** points" in text(await cup.message())
    assert "Sonneborn–Berger" in text(await cup.message())
    end = world.public_messages()[-1]
    assert f"<@{world.alice.id}> **is the champion!**" in text(end)
    assert pinged(end) == {world.alice.id}
    assert "1 tournament title" in text((await world.slash(world.alice, "stats")).response)
    assert "title" not in text((await world.slash(world.bob, "stats")).response)

    # A board of the last release has the button.
    await world.press_id(other, await world.board(match.id), f"rematch:{match.id.written}")
    assert (await world.match()).origin is Origin.REMATCH


async def test_a_knockout_seeds_by_rating_and_shows_its_bracket(world, cup):
    await world.under_way()
    await world.resign(world.alice)
    await cup.start(format="knockout")
    assert pinged(*cup.saying("has a bye")) == {world.bob.id}
    assert "can't be joined" in private(
        await world.press_id(
            cup.organiser, await cup.message(), f"tournament_join:{(await cup.stored()).id}"
        )
    )
    await cup.play_round()
    (picture,) = (await cup.message()).attachments
    assert "Final: bob vs alice. Semi-finals: bob has a bye;" in picture.description

    preferences = (await world.slash(world.carol, "preferences")).response
    await world.click(world.carol, preferences, next(x for x in labels(preferences) if "text" in x))
    assert "alice beat carol" in private(await cup.press(world.carol, "Bracket"))
    await cup.play_round()
    assert (await cup.stored()).champion.user_id == world.alice.id


async def test_no_shows_forfeit_score_nothing_together_and_may_rejoin(world, cup):
    await cup.start(6, pace="live")
    await world.wait(6)
    (first, alice, late), (_, *absent), (last, *present) = await cup.running()
    await cup.ready(alice, *present)
    await cup.resign(last, present[1])
    await world.skip(minutes=5)
    await world.wait(12)

    assert "**Forfeited**" in text(await world.board(first.id))
    assert pinged(*cup.saying("wasn't ready in time")) & {alice.id, late.id} == {late.id}
    (news,) = cup.saying("Both are withdrawn")
    stored = await cup.stored()
    assert stored.round == 2
    assert {e.member.user_id for e in stored.present} == {m.id for m in (alice, *present)}
    assert sum(score.points for score in stored.table) == 2 + 1  # One is the new round's bye.

    assert "from the next round" in private(await world.click(absent[0], news, "Rejoin"))
    await cup.play_round()
    assert (await cup.stored()).fixture_of(absent[0].id).decision is None


async def test_late_joins_close_at_half_way(world, cup):
    await cup.start(4)
    cup.members += [world.join("late"), world.join("later")]
    assert "from the next round" in private(await cup.press(cup.members[4], "Join"))
    assert "already in" in private(await cup.press(cup.members[4], "Join"))
    await cup.play_round()
    assert (await cup.stored()).fixture_of(cup.members[4].id).match_id
    assert "Join" not in labels(await cup.message())
    join = f"tournament_join:{(await cup.stored()).id}"
    assert "too late" in private(await world.press_id(cup.members[5], await cup.message(), join))


@pytest.mark.parametrize("way", ["leave", "forget-me", "leave the server", "removed"])
async def test_going_concedes_the_match_and_tells_the_opponent(world, cup, way):
    await cup.start(4, format="knockout", pace="relaxed")
    (match, goer, stayer), _ = await cup.running()
    await cup.ready(stayer)
    if way == "leave":
        await cup.confirm(goer, await cup.press(goer, "Leave"))
    elif way == "forget-me":
        offer = (await world.slash(goer, "forget-me")).response
        await cup.confirm(goer, await world.click(goer, offer, "Erase my data"))
    elif way == "removed":
        await cup.ready(goer)
        panel = (await cup.press(cup.organiser, "Manage")).response
        await world.choose(cup.organiser, panel, "Remove", goer)
        await world.click(cup.organiser, panel, "Yes, remove")
    else:
        world.guild.remove_member(goer)
        await world.skip(minutes=5)
    await world.wait(12)

    assert pinged(*cup.saying("is no longer in the tournament")) == {stayer.id}
    assert (await world.match(match.id)).seats[1].rating_after is None
    assert "Concede" not in labels(await world.board(match.id))
    alt = (await cup.message()).attachments[0].description
    assert f"beat {'A former player' if way == 'forget-me' else 'alice'} by forfeit" in alt
    assert (await cup.play_out()).champion.user_id == world.bob.id


async def test_the_limit_on_repeated_wins_does_not_change_the_result(world, cup):
    for _ in range(3):
        await world.started()
        await world.resign(world.bob)
    await cup.start(format="knockout")
    await cup.play_round()
    await cup.play_round()
    final = await world.match()
    assert (final.unrated, final.winner) == (Unrated.REPEATED_WINS, None)
    assert (await cup.stored()).champion is not None


async def test_a_match_that_is_called_off_is_played_again(world, cup):
    await cup.start()
    for _ in range(3):
        ((match, *_),) = await cup.running()
        thread = {"id": str(match.display.channel_id), "guild_id": str(world.guild.id), "type": 11}
        await world.emit("THREAD_DELETE", thread | {"parent_id": str(world.channel.id)})
        await world.wait(12)
    ((again, *pair),) = await cup.running()
    assert (again.first_seat, again.display.channel_id) == (match.first_seat, world.channel.id)
    assert pinged(*cup.saying("is played again")) == {member.id for member in pair}


async def test_cancelling_calls_the_matches_off_and_makes_room_for_another(world, cup):
    await cup.start()
    refusal = private(await world.slash(cup.organiser, "tournament"))
    assert "a Swiss tournament with 3 players" in refusal
    assert "alice, bob, carol" in refusal
    ((match, *_),) = await cup.running()
    assert "Manage Server" in private(await cup.press(world.alice, "Manage"))
    panel = (await cup.press(cup.organiser, "Manage")).response
    await world.click(cup.organiser, panel, "Cancel tournament")
    await world.click(cup.organiser, panel, "Yes, cancel it")
    assert "Its tournament has ended" in text(await world.board(match.id))
    assert "cancelled" in text(world.public_messages()[-1])
    assert labels(await cup.message()) == []
    assert "Join" in labels((await world.slash(cup.organiser, "tournament")).response)


async def test_a_deleted_channel_ends_it_and_the_players_hear_by_dm(world, cup):
    await cup.start()
    ((match, *_),) = await cup.running()
    world.simulator.delete_channel(world.channel.id)
    await world.wait(66)
    assert (await cup.stored()).close is Close.CHANNEL_LOST
    assert (await world.match(match.id)).ending in (Ending.CHANNEL_DELETED, Ending.TOURNAMENT_ENDED)
    assert all("no longer post in its channel" in text(world.dm(m)) for m in cup.members)


async def test_nobody_forfeits_a_match_that_they_could_not_be_told_of(world, cup):
    await cup.start(pace="live")
    ((match, *_),) = await cup.running()
    await admin.call_off(world.db, world.guild.id, match.id)
    world.env.inject_error("POST", "/channels/*/messages", status=503, times=None)
    await world.wait(66)
    await world.skip(minutes=20)
    world.sql("UPDATE matches SET deadline = 1, catch_up_at = NULL WHERE deadline IS NOT NULL")
    await upkeep.expire(world.db, (await world.match()).id)
    assert (await world.match()).ending is None
    world.simulator.clear_faults()
    await world.wait(12)
    ((match, *_),) = await cup.running()
    assert (match.clock.deadline - world.env.now()).total_seconds() > 280
    assert not world.sql("SELECT * FROM posts WHERE subject LIKE ?", f"% {int(match.id)}")


@pytest.mark.parametrize("comes_back", [True, False])
async def test_a_missing_permission_holds_it_up_for_the_placing_time(world, cup, comes_back):
    await cup.open(pace="live")
    world.env.inject_error(
        "POST", f"/channels/{world.channel.id}/messages", status=403, code=50013, times=None
    )
    await cup.press(cup.organiser, "Start")
    await world.skip(minutes=4)
    if comes_back:
        world.simulator.clear_faults()
    await world.skip(minutes=2)
    assert (await cup.stored()).close is (None if comes_back else Close.CHANNEL_LOST)
    assert bool(await cup.running()) == comes_back


async def test_it_starts_at_its_time_or_is_off_for_want_of_players(world, cup):
    assert "time zone" in private(await world.slash(cup.organiser, "tournament", starts="20:00"))
    await cup.open(3, starts="in 10 min")
    await cup.press(world.carol, "Leave")
    assert "2 have joined" in private(await cup.press(cup.organiser, "Start"))
    await world.skip(minutes=10)
    assert "needed at least 3" in text(world.public_messages()[-1])

    await cup.open(3, starts="in 10 min")
    await world.skip(minutes=9)
    assert not await cup.running()
    await world.wait(66)
    assert await cup.running()


async def test_a_purged_message_comes_back(world, cup):
    await cup.start()
    purged = await cup.message()
    world.simulator.delete_message(world.channel.id, purged.id)
    await cup.play_round()
    assert (await cup.message()).id > purged.id
    assert "Round 2 of 2" in text(await cup.message())


async def test_a_table_that_discord_refuses_holds_up_no_match(world, cup):
    await cup.open()
    path = f"/channels/{world.channel.id}/messages/{(await cup.message()).id}"
    world.env.inject_error("PATCH", path, status=400, code=200000, times=None)
    await cup.press(cup.organiser, "Start")
    assert await cup.running()


async def test_the_largest_field_fits_discords_limits_even_as_plain_text(world, cup):
    for format in ("swiss", "knockout"):
        await world.slash(cup.organiser, "tournament", format=format)
        signed_up = await cup.stored()
        entrants = [Entrant(Member(n, "*_" * 16), signed_up.created_at, n) for n in range(1, 129)]
        history = []
        for _ in range(3):
            pairings = knockout.pair(128, history, Random(0))
            history += [
                Fixture(**vars(p) | {"decision": Decision.NO_SHOW, "winner": p.one})
                for p in pairings
            ]
        full = replace(signed_up, entrants=tuple(entrants))
        running = replace(full, seeds=128, rounds=7, round=3, fixtures=tuple(history))
        screens = [tournament_screen(full), tournament_screen(running)]
        screens += [page_screen(running, 1, n) for n in (0, 99)]
        for screen in (*screens, news_screen(running, News(None, True, history[:8]))):
            plain = await screen.to_send(Style(ENGLISH, ["embed_links"]))
            assert 0 < len(plain["content"]) <= 2000
            assert screen.pings or plain["content"].count("\\*") >= 16
        await tournaments.cancel(world.db, signed_up.id, world.guild.id)
