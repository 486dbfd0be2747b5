"""A tournament's terms, its start and its reminder, and holding a round."""

from datetime import timedelta

import pytest

from bot.game.matches.stages import Ending
from bot.game.matches.terms import Pace
from bot.game.tournaments.pairing import Format
from bot.game.tournaments.plan import Choices
from bot.game.tournaments.start import Start
from bot.game.tournaments.tournament import Close
from bot.service.errors import Refusal
from bot.service.matches import endings
from bot.service.servers import admin
from bot.service.tournaments import planning, receipts, rounds, tournaments
from bot.service.tournaments.notices import Topic
from bot.service.tournaments.steps import Pair, next_step
from tests.service.table import ALICE, GUILD, HERE
from tests.service.tournaments.directing import direct, fill

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


def in_minutes(table, minutes):
    return Start(table.now + timedelta(minutes=minutes))


async def opened(table, players=4, minutes=None, **choices):
    start = in_minutes(table, minutes) if minutes else None
    cup = (await planning.create(table.db, HERE, Choices(**choices), start)).id
    await fill(table.db, cup, players)
    return cup


async def sent_after(table, cup, **span):
    table.wait(**span)
    await direct(table.db, cup, notices := [])
    return [notice.topic for notice in notices]


async def finish_round(table, cup):
    tournament = await direct(table.db, cup)
    for fixture in (each for each in tournament.this_round if not each.decision):
        loser = tournament.player(fixture.other).user_id
        await endings.end_match(table.db, fixture.match_id, Ending.RESIGNED, loser)


@pytest.mark.parametrize(
    ("servers", "organisers", "played"),
    [(None, None, Pace.BLITZ), (Pace.LIVE, None, Pace.LIVE), (Pace.LIVE, Pace.SLOW, Pace.SLOW)],
)
async def test_it_is_blitz_unless_someone_has_chosen_a_pace(table, servers, organisers, played):
    await admin.change_settings(table.db, GUILD, lambda was: was.with_pace(Pace.RELAXED))
    await admin.change_settings(table.db, GUILD, lambda was: was.with_pace(servers))
    assert (await planning.create(table.db, HERE, Choices(pace=organisers))).terms.pace is played


async def test_a_knockout_takes_no_number_of_rounds(table):
    with pytest.raises(Refusal, match="Only a Swiss"):
        await opened(table, format=Format.KNOCKOUT, rounds=3)


async def test_entrants_are_reminded_once_and_once_more_of_a_new_time(table):
    cup = await opened(table, minutes=60)
    assert await sent_after(table, cup, minutes=49, seconds=59) == []
    assert await sent_after(table, cup, seconds=1) == [Topic.REMINDER]
    assert await sent_after(table, cup, minutes=1) == []
    later = in_minutes(table, 30)
    for told in ([Topic.CHANGED], []):
        await planning.move_start(table.db, cup, GUILD, later)
        assert await sent_after(table, cup) == told
    assert await sent_after(table, cup, minutes=20) == [Topic.REMINDER]
    assert not (await direct(table.db, cup)).has_started
    table.wait(minutes=10)
    assert (await direct(table.db, cup)).seeds == 4
    for change in (planning.move_start, planning.change_terms):
        with pytest.raises(Refusal, match="already started"):
            await change(table.db, cup, GUILD, None)


@pytest.mark.parametrize(("minutes", "away_for"), [(10, 5), (60, 61)])
async def test_no_reminder_comes_just_after_the_sign_up_or_after_the_start(
    table, minutes, away_for
):
    cup = await opened(table, minutes=minutes)
    assert await sent_after(table, cup, minutes=away_for) == []


async def test_each_of_a_full_field_is_mentioned_once_in_posts_that_discord_takes(table):
    cup = await opened(table, players=0, minutes=60)
    rows = ", ".join(f"({cup}, {n}, {GUILD}, 0, NULL, 'in')" for n in range(1, 129))
    await table.sql(f"INSERT INTO entrants VALUES {rows}")
    table.wait(minutes=50)
    await direct(table.db, cup, notices := [])
    assert sorted(m.user_id for each in notices for m in each.to_mention) == [*range(1, 129)]
    assert max(len(each.to_mention) for each in notices) == 50


async def test_a_held_round_is_not_paired_even_if_its_pairing_had_begun(table):
    cup = await opened(table)
    await tournaments.start(table.db, cup, GUILD)
    await finish_round(table, cup)
    while not isinstance(step := await next_step(table.db, cup, show_first=False), Pair):
        await receipts.note_told(table.db, step.tournament, step.news.key)
    for _twice in range(2):
        await tournaments.hold(table.db, cup, GUILD, is_held=True)
    await rounds.pair(table.db, step.tournament)
    assert await sent_after(table, cup, days=1) == [Topic.HELD]
    held = await direct(table.db, cup)
    assert (held.round, held.latest_end) == (1, None)

    await tournaments.hold(table.db, cup, GUILD, is_held=False)
    going = await direct(table.db, cup)
    assert (going.round, going.latest_end) == (2, table.now + timedelta(minutes=13))
    with pytest.raises(Refusal, match="none left to hold"):
        await tournaments.hold(table.db, cup, GUILD, is_held=True)
    await finish_round(table, cup)
    ended = await direct(table.db, cup)
    assert (ended.close, ended.champion.user_id) == (Close.PLAYED_OUT, ALICE)
