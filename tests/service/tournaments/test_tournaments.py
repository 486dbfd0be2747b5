"""Tournaments with two processes taking every step at once, and members coming and going."""

import asyncio
from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from bot.game.matches.stages import Ending
from bot.game.tournaments.pairing import MOST_PLAYERS, Decision, Format
from bot.game.tournaments.plan import Choices
from bot.game.tournaments.tournament import Close
from bot.service.errors import Refusal
from bot.service.matches import endings, placing
from bot.service.members import erasing
from bot.service.servers import admin, presence
from bot.service.tournaments import entries, planning, rounds, tournaments
from bot.service.tournaments.steps import next_step
from bot.service.upkeep import upkeep
from tests.service.table import ALICE, GUILD, HERE
from tests.service.tournaments.directing import direct, fill

only_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


async def entered(table, players, format=Format.SWISS):
    made = await planning.create(table.db, HERE, Choices(format))
    await fill(table.db, made.id, players)
    return made.id


async def something_happens(table, tournament, random):
    db, cup, user_id = table.db, tournament.id, ALICE + random.randrange(9)
    fixture = random.choice([f for f in tournament.this_round if not f.decision])
    players = [tournament.player(seed) for seed in fixture.players]
    player_id = getattr(random.choice(players), "user_id", None)
    match random.randrange(14):
        case 0 | 1:
            await entries.join(db, cup, GUILD, user_id)
        case 2:
            await entries.leave(db, cup, GUILD, user_id, knows_it_began=True)
        case 3:
            await entries.remove(db, cup, GUILD, user_id)
        case 4:
            await erasing.forget(db, user_id)
        case 5:
            await admin.remove_results(db, GUILD, user_id)
        case 6:
            await admin.call_off(db, GUILD, fixture.match_id)
        case 7:
            table.wait(minutes=5)
            await upkeep.expire(db, fixture.match_id)
        case _:
            await endings.end_match(db, fixture.match_id, Ending.RESIGNED, player_id)


@pytest.mark.parametrize("format", Format)
async def test_two_processes_pair_no_round_twice_whatever_happens(table, format):
    random, cup = Random(0), await entered(table, 7, format)
    await tournaments.start(table.db, cup, GUILD)
    while True:
        await asyncio.gather(direct(table.db, cup), direct(table.other_db, cup))
        tournament = await tournaments.find(table.db, cup, GUILD)
        running = await table.sql("SELECT id FROM matches WHERE stage != 'over'")
        undecided = [(f.match_id,) for f in tournament.fixtures if not f.decision]
        assert sorted(running) == sorted(undecided)
        if tournament.close:
            break
        with suppress(Refusal):
            await something_happens(table, tournament, random)
    assert await table.sql("SELECT * FROM posts") == []
    assert max(Counter((f.round, s) for f in tournament.fixtures for s in f.players).values()) == 1
    assert await table.sql("SELECT count(*) FROM matches") == await table.sql(
        "SELECT count(match_id) + sum(replays) FROM pairings"
    )


@only_sqlite
async def test_someone_who_leaves_during_the_pairing_is_not_paired(table):
    cup = await entered(table, 5)
    await tournaments.start(table.db, cup, GUILD)
    step = await next_step(table.db, cup, show_first=False)
    await entries.leave(table.db, cup, GUILD, ALICE, knows_it_began=True)
    await rounds.pair(table.db, step.tournament)
    assert [f.players for f in (await direct(table.db, cup)).fixtures] == [(2, 4), (3, 5)]


@only_sqlite
@pytest.mark.parametrize("format", Format)
async def test_a_bye_alone_wins_no_title(table, format):
    cup = await entered(table, 3, format)
    await tournaments.start(table.db, cup, GUILD)
    (fixture,) = (f for f in (await direct(table.db, cup)).fixtures if f.match_id)
    table.wait(minutes=5)
    await upkeep.expire(table.db, fixture.match_id)
    tournament = await direct(table.db, cup)
    assert tournament.fixtures[fixture.number].decision is Decision.NO_SHOW
    assert tournament.close
    assert tournament.champion is None


@only_sqlite
async def test_a_full_field_and_a_removed_player_are_refused(table):
    cup = await entered(table, 1)
    rows = ", ".join(f"({cup}, {n}, {GUILD}, 0, NULL, 'in')" for n in range(1, MOST_PLAYERS))
    await table.sql(f"INSERT INTO entrants VALUES {rows}")
    with pytest.raises(Refusal, match="full"):
        await entries.join(table.db, cup, GUILD, ALICE + 1)
    await entries.remove(table.db, cup, GUILD, ALICE)
    with pytest.raises(Refusal, match="removed you"):
        await entries.join(table.db, cup, GUILD, ALICE)
    with pytest.raises(Refusal, match="no longer exists"):
        await entries.join(table.db, cup, GUILD + 1, ALICE + 1)
    await entries.join(table.db, cup, GUILD, ALICE + 1)


@only_sqlite
async def test_removing_the_bot_ends_even_a_sign_up(table):
    cup = await entered(table, 3)
    await presence.note_removed(table.db, GUILD)
    assert (await direct(table.db, cup)).close is Close.BOT_REMOVED


@only_sqlite
@pytest.mark.parametrize("way", ["removes self", "removes opponent", "cancels"])
async def test_an_organiser_who_gets_out_of_their_own_rated_match_is_named(table, way):
    cup = await entered(table, 4)
    await tournaments.start(table.db, cup, GUILD)
    tournament = await direct(table.db, cup)
    fixture = tournament.fixtures[0]
    organiser, opponent = (tournament.player(seed).user_id for seed in fixture.players)
    for user_id in (organiser, opponent):
        await placing.confirm(table.db, fixture.match_id, user_id, 0)
    if way == "cancels":
        stopped = await tournaments.cancel(table.db, cup, GUILD, organiser)
    else:
        removed = organiser if way == "removes self" else opponent
        stopped = await entries.remove(table.db, cup, GUILD, removed, organiser)
    assert stopped.conclusion.winner is None
    assert stopped.seats[stopped.conclusion.by].occupant.user_id == organiser
    await direct(table.db, cup)
    assert await table.sql("SELECT sum(replays) FROM pairings") == [(0,)]
