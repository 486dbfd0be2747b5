"""Claims in the ledger, with two processes."""

import asyncio

import pytest

from bot.game.posts import Key, Kind
from bot.service import posts
from bot.service.members import erasing
from bot.service.posts import Claimed
from tests.service.table import ALICE, GUILD

SHARE = Key(GUILD, Kind.SHARE, "2026-03-31", ALICE)


async def claims(table, key):
    both = (posts.claim(db, key) for db in (table.db, table.other_db))
    answers = await asyncio.gather(*both, return_exceptions=True)
    return [answer for answer in answers if not isinstance(answer, Claimed)]


async def test_one_of_two_processes_may_post_and_it_stays_posted(table):
    (held,) = await claims(table, SHARE)
    assert await claims(table, SHARE) == []
    assert len(await claims(table, SHARE._replace(guild_id=0))) == 1
    await posts.begin_sending(table.db, held, 5, "words")
    await posts.note_sent(table.db, SHARE, 5, 77)
    table.wait(days=9)
    assert [(p.channel_id, p.message_id) for p in await claims(table, SHARE)] == [(5, 77)] * 2


@pytest.mark.parametrize("minutes", [2, -60])
async def test_a_claim_that_died_is_taken_over_and_its_holder_cannot_post(table, minutes):
    stalled = await posts.claim(table.db, SHARE)
    await posts.begin_sending(table.db, stalled, 5, "words")
    table.wait(minutes=minutes)
    held = await posts.claim(table.other_db, SHARE)
    assert (held.channel_id, held.fingerprint) == (5, "words")
    await posts.release(table.db, stalled, was_refused=True)
    with pytest.raises(Claimed, match="on its way"):
        await posts.begin_sending(table.db, stalled, 5, "words")
    await posts.begin_sending(table.other_db, held, 6, "words")


@pytest.mark.parametrize("was_refused", [True, False])
async def test_a_send_that_failed_stays_in_doubt_unless_it_was_refused(table, was_refused):
    held = await posts.claim(table.db, SHARE)
    await posts.begin_sending(table.db, held, 5, "words")
    await posts.release(table.db, held, was_refused=was_refused)
    assert ((await posts.claim(table.db, SHARE)).sent_at is None) == was_refused


async def test_nothing_is_kept_or_posted_of_what_has_been_erased(table):
    replay = Key(GUILD, Kind.REPLAY, str(int((await table.solo()).id)))
    held = [await posts.claim(table.db, key) for key in (SHARE, replay)]
    await erasing.forget(table.db, ALICE)
    for post in held:
        with pytest.raises(Claimed):
            await posts.begin_sending(table.db, post, 5, "words")
        await posts.note_sent(table.db, post.key, 5, 77)
    assert await posts.claim(table.db, replay) is None
    assert await table.sql("SELECT * FROM posts") == []
