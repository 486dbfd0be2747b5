from datetime import date

from alembic import command
from sqlalchemy import text

from bot.game.records import Measure
from bot.game.tournaments.plan import Choices
from bot.service.members import erasing
from bot.service.records import leaderboards
from bot.service.servers import admin
from bot.service.tournaments import planning, tournaments
from bot.storage.engine.connections import open_engine
from bot.storage.engine.upgrade import alembic_config
from tests.service.records.past_tournaments import add_won
from tests.service.table import ALICE, BOB, CAROL, GUILD, HERE


async def win(table, champion_id, rules="classic", guild_id=GUILD):
    table.wait(hours=5)
    number = int(table.now.timestamp())
    await table.db.write(lambda tx: add_won(tx, guild_id, number, champion_id, rules))


async def ranking(table, *view):
    page = await leaderboards.page(table.db, GUILD, ALICE, Measure.TITLES, *view)
    return [(place, row.user_id, row.titles) for place, row in page.rows]


async def test_titles_count_in_their_own_server_month_season_and_rule_set(table):
    await win(table, ALICE)
    await win(table, BOB, "salvo")
    await win(table, ALICE)  # The first in April.
    await admin.start_season(table.db, GUILD, 2)
    await win(table, CAROL)
    await win(table, CAROL, guild_id=GUILD + 1)

    assert await ranking(table, "all") == [(1, ALICE, 2), (2, CAROL, 1), (2, BOB, 1)]
    assert await ranking(table, "all", "salvo") == [(1, BOB, 1)]
    assert await ranking(table, "2026-03") == [(1, BOB, 1), (1, ALICE, 1)]
    assert await ranking(table, "month") == [(1, CAROL, 1), (1, ALICE, 1)]
    assert await ranking(table) == [(1, CAROL, 1)]
    await admin.start_season(table.db, GUILD, 3)
    assert await ranking(table) == []
    assert await ranking(table, "season-2") == [(1, CAROL, 1)]
    assert await ranking(table, "season-1") == [(1, ALICE, 2), (2, BOB, 1)]
    page = await leaderboards.page(table.db, GUILD, ALICE, Measure.TITLES)
    assert page.past_months == [date(2026, 3, 1)]


async def test_the_erased_and_the_removed_lose_their_titles_and_the_tournaments_stay(table):
    for champion_id in (ALICE, BOB, CAROL):
        await win(table, champion_id)
    called_off = await planning.create(table.db, HERE, Choices())
    await tournaments.cancel(table.db, called_off.id, GUILD)
    await erasing.forget(table.db, ALICE)
    await admin.remove_results(table.db, GUILD, BOB)

    assert await ranking(table) == [(1, CAROL, 1)]
    listed = (await leaderboards.tournaments_page(table.db, GUILD, 0)).rows
    assert [(n, past.champion_id) for n, past in listed] == [(3, CAROL), (2, None), (1, None)]


async def test_both_lists_have_pages(table):
    for champion_id in (ALICE, *range(1, 12)):
        await win(table, champion_id)
    first = await leaderboards.page(table.db, GUILD, ALICE, Measure.TITLES)
    assert (first.page_count, len(first.rows), first.own[0]) == (2, 10, 1)
    assert await ranking(table, "all", "all", 9) == [(1, 1, 1), (1, ALICE, 1)]
    last = await leaderboards.tournaments_page(table.db, GUILD, 9)
    assert (last.number, [number for number, _past in last.rows]) == (1, [2, 1])


async def test_an_upgrade_gives_a_title_to_its_season_where_that_can_be_told(table):
    for guild_id, seasons in ((GUILD, 2), (GUILD + 1, 3)):
        await win(table, ALICE, guild_id=guild_id)
        table.wait(minutes=1)
        for season in range(2, seasons + 1):
            await admin.start_season(table.db, guild_id, season)
        await win(table, BOB, guild_id=guild_id)
    engine = open_engine(table.db.url, "migrate")
    with engine.begin() as connection:
        command.downgrade(alembic_config(connection), "0021")
        command.upgrade(alembic_config(connection), "head")
        seasons = connection.scalars(text("SELECT season FROM tournaments ORDER BY id")).all()
    engine.dispose()
    assert seasons == [1, None, 0, None]
