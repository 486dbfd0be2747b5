import json

import pytest

from bot.game.matches.terms import Hints, Unrated
from bot.game.records import Measure
from bot.game.rules import RULE_SETS
from bot.service.assistant import pasting
from bot.service.errors import Refusal
from bot.service.matches import ai, endings, hints
from bot.service.matches.access import Place
from bot.service.members import erasing, export, preferences
from bot.service.puzzles import daily
from bot.service.records import leaderboards, reviews, stats
from bot.service.servers import admin
from bot.service.solver_queue import SolverQueue
from bot.storage import puzzles
from tests.service.table import ALICE, BOB, CAROL, GUILD


async def ranking(table, *view):
    page = await leaderboards.page(table.db, GUILD, ALICE, *view)
    return [(place, row.user_id, row.score(page.measure)) for place, row in page.rows]


async def hidden_cells(table, day):
    return await table.db.read(lambda tx: puzzles.load(tx, day).fleet.ship_at)


async def test_a_result_and_its_ratings_are_one_transaction(table, monkeypatch):
    match = await table.under_way()
    with monkeypatch.context() as patch:
        patch.setattr("bot.service.matches.endings.save_change", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            await endings.resign(table.db, match.id, BOB, True)
    assert await table.sql("SELECT * FROM standings") == []

    winner, loser = (await endings.resign(table.db, match.id, BOB, True)).seats
    assert winner.rating_after > winner.rating_before == loser.rating_before > loser.rating_after
    assert await ranking(table) == [(1, ALICE, winner.rating_after), (2, BOB, loser.rating_after)]


async def test_tables_by_rule_set_month_and_season(table):
    await table.won(ALICE, BOB)
    table.wait(days=1)
    await table.won(BOB, CAROL, rules=RULE_SETS["salvo"])
    await admin.start_season(table.db, GUILD, 2)
    await table.won(CAROL, ALICE)

    async def winners(*view):
        return {user for _, user, _ in await ranking(table, Measure.WINS, *view)}

    assert await winners() == {CAROL}
    assert await winners("season-1") == {ALICE, BOB}
    assert await winners("month") == {BOB, CAROL}
    assert await winners("all", "classic") == {ALICE, CAROL}
    assert [place for place, *_ in await ranking(table, Measure.WINS, "all")] == [1, 1, 1]
    assert len((await stats.of_member(table.db, ALICE, GUILD)).rated_this_season) == 1


async def test_repeated_wins_stop_counting_for_a_day(table):
    played = [await table.won() for _ in range(4)]
    assert [match.unrated for match in played] == [None] * 3 + [Unrated.REPEATED_WINS]
    assert await ranking(table, Measure.WINS) == [(1, ALICE, 3)]
    assert (await table.won(ALICE, CAROL)).unrated is None
    table.wait(days=1)
    assert (await table.won()).unrated is None


async def test_playing_at_once_does_not_get_round_that(table):
    running = [await table.started(place=Place(GUILD, channel)) for channel in range(1, 5)]
    assert [match.unrated for match in running] == [None] * 3 + [Unrated.REPEATED_WINS]


async def test_a_win_before_the_other_has_fired_is_unrated(table):
    match = await table.started(rules=RULE_SETS["sea-battle-8"])
    while match.ending is None:
        match = await table.shoot(match, hit=True)
    assert (match.winner, match.unrated) == (match.first_seat, Unrated.ONE_SIDED)
    assert await ranking(table) == []


@pytest.mark.parametrize("hinted", [False, True])
async def test_only_unaided_wins_count_for_fewest_shots(table, hinted):
    match = await table.solo()
    if hinted:
        await hints.give_hint(table.db, table.queues, match.id, ALICE)
    while match.ending is None:
        match = await table.answered(await table.shoot(match, hit=True))
    assert await ranking(table, Measure.FEWEST_SHOTS) == ([] if hinted else [(1, ALICE, 17)])


async def test_the_admiral_is_told_only_that_players_revealed_fleets(table, monkeypatch):
    told = []
    monkeypatch.setattr(
        ai, "choose_shot", lambda position, *rest: told.append(rest[-1]) or position.open_cells[0]
    )
    revealed = (await table.won()).seats[0].fleet
    await table.won(rules=RULE_SETS["salvo"])
    await endings.resign(table.db, (await table.started(hints=Hints.UNLIMITED)).id, ALICE, False)
    await table.answered(await table.shoot(await table.solo("admiral"), hit=False))
    assert told[-1] == [revealed]

    await erasing.forget(table.db, ALICE)
    await table.answered(await table.shoot(await table.solo("admiral"), hit=False))
    assert told[-1] == []


async def test_everything_about_a_member_is_exported_and_erased(table):
    match = await table.won()
    found = await reviews.find(table.db, None, ALICE, GUILD)
    judged = await reviews.reviewed(table.db, table.queues, found)
    assert (await reviews.find(table.db, match.id, BOB, GUILD)).reviews == judged.reviews
    await pasting.paste(table.db, table.queues, ALICE, "rules: salvo\nA1 miss")
    await preferences.change_preferences(table.db, ALICE, pings=False)
    attempt = await daily.open_puzzle(table.db, ALICE, GUILD)
    for move, cell in enumerate(await hidden_cells(table, attempt.day)):
        await daily.fire(table.db, ALICE, attempt.day, move, str(cell))
    assert await daily.scores_in(table.db, GUILD, attempt.day) == [(ALICE, 17)]

    exported = json.loads(await export.as_json(table.db, ALICE))
    assert exported["attempts"][0]["day"] == "2026-03-31"
    await erasing.forget(table.db, ALICE)
    assert not any(json.loads(await export.as_json(table.db, ALICE)).values())
    assert [user for _, user, _ in await ranking(table)] == [BOB]


@pytest.mark.parametrize(("gone", "by_an_admin"), [([BOB], True), ([ALICE, BOB], False)])
async def test_erasure_keeps_the_limit_for_that_pair_and_nobody_else(table, gone, by_an_admin):
    for _ in range(3):
        await table.won()
    for user_id in gone:
        if by_an_admin:
            await admin.remove_results(table.db, GUILD, user_id)
        else:
            await erasing.forget(table.db, user_id)
    kept = await table.sql("SELECT DISTINCT digest FROM vacated_seats")
    assert [len(digest.split()[1]) for (digest,) in kept] == [3] * len(gone)

    table.wait(hours=23)
    await table.sweep()
    assert (await table.won(ALICE, CAROL)).unrated is None
    assert (await table.won(CAROL, BOB)).unrated is None
    assert (await table.won(ALICE, BOB, Place(GUILD + 1, 1))).unrated is None
    assert (await table.won(BOB, ALICE)).unrated is Unrated.REPEATED_WINS
    table.wait(hours=1)
    await table.sweep()
    assert await table.sql("SELECT * FROM vacated_seats") == []
    assert (await table.won()).unrated is None


async def test_being_forgotten_resets_neither_the_cap_on_wins_nor_the_puzzle(table):
    for _ in range(3):
        await table.won()
    day = (await daily.open_puzzle(table.db, BOB, GUILD)).day
    await daily.fire(table.db, BOB, day, 0, "A1")
    await erasing.forget(table.db, BOB)

    assert (await table.started(BOB, ALICE)).unrated is Unrated.REPEATED_WINS
    with pytest.raises(Refusal, match="had today's attempt"):
        await daily.open_puzzle(table.db, BOB, GUILD)
    table.wait(hours=12)
    await table.sweep()
    assert await table.sql("SELECT * FROM spent_attempts") == []


async def test_a_daily_streak_shows_only_in_servers_where_it_was_played(table):
    day = (await daily.open_puzzle(table.db, ALICE, GUILD)).day
    for move, cell in enumerate(await hidden_cells(table, day)):
        await daily.fire(table.db, ALICE, day, move, str(cell))
    seen = [await stats.of_member(table.db, ALICE, guild) for guild in (GUILD, None, GUILD + 1)]
    assert [career.daily_streak for career in seen] == [1, 1, 0]

    table.queues.studies = SolverQueue("full", capacity=0)
    assert await daily.par_of(table.db, table.queues, day) is None
