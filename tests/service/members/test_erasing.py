"""Erasure in batches: others go on playing, a crash resumes, and the bytes go too."""

import asyncio
import sqlite3
import subprocess
import sys
from collections import Counter
from contextlib import closing
from random import Random

import pytest

from bot.errors import StorageError
from bot.service.matches.challenges import Place
from bot.service.members import erasing
from bot.service.servers import admin, presence
from bot.storage.members import erasure
from tests.service.copies import multiply_first_match
from tests.service.table import ALICE, BOB, CAROL, CHANNEL, GUILD

only_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
HERS = f"SELECT count(*) FROM players WHERE user_id = {ALICE}"


async def erase(table, what):
    if what == "member":
        await erasing.forget(table.db, ALICE)
    elif what == "results":
        await admin.remove_results(table.db, GUILD, ALICE)
    else:
        await presence.note_removed(table.db, GUILD)
        table.wait(days=30)
        await presence.erase_if_still_removed(table.db, GUILD)


async def sweep_erasures(table):
    table.wait(seconds=15)
    chores = await table.sweep()
    if chores.abandoned_erasure:
        await erasing.carry_out(table.db, chores.abandoned_erasure)
    if chores.guild_to_erase:
        await presence.erase_if_still_removed(table.db, chores.guild_to_erase)


def file_bytes(path):
    """Read by another process, since closing the files in this one would drop SQLite's locks."""
    copy = "import sys; [sys.stdout.buffer.write(open(p, 'rb').read()) for p in sys.argv[1:]]"
    files = path.parent.glob(f"{path.name}*")
    return subprocess.check_output([sys.executable, "-S", "-c", copy, *files])


@pytest.mark.parametrize("what", ["member", "results", "server"])
async def test_an_erasure_cut_short_is_finished_by_the_sweep(table, monkeypatch, what):
    monkeypatch.setattr(erasure, "MATCHES_AT_ONCE", 1)
    for _ in range(2):
        await table.won()
    await table.won(BOB, CAROL, Place(GUILD + 1, CHANNEL))
    write = table.db.write

    async def crash_midway(work):
        if await table.other_db.read(lambda tx: tx.connection.exec_driver_sql(HERS).scalar()) == 1:
            raise StorageError("The power is cut.")
        return await write(work)

    with monkeypatch.context() as patched:
        patched.setattr(table.db, "write", crash_midway)
        with pytest.raises(StorageError):
            await erase(table, what)
    await sweep_erasures(table)
    assert await table.sql(HERS) == [(0,)]
    assert await table.sql(f"SELECT * FROM standings WHERE user_id = {ALICE}") == []
    assert await table.sql("SELECT * FROM erasures") == []
    assert await table.sql("SELECT count(*) FROM matches") == [(1 if what == "server" else 3,)]


@only_sqlite
async def test_a_match_begun_during_a_members_erasure_goes_on(table, sqlite_file):
    await table.won()
    multiply_first_match(sqlite_file, 3000)
    forgetting = asyncio.create_task(erasing.forget(table.db, ALICE))
    await asyncio.sleep(0)
    match = await table.started()
    assert not forgetting.done()
    await forgetting
    assert (await table.shoot(match, hit=False)).members == match.members
    assert await table.sql(HERS) == [(1,)]


@only_sqlite
async def test_a_forgotten_id_leaves_the_files_even_from_the_unused_space_of_a_page(
    table, sqlite_file
):
    rng = Random(1)
    crowd = [2**60 + rng.getrandbits(59) for _ in range(150)]
    with closing(sqlite3.connect(sqlite_file)) as other, other:
        other.execute("PRAGMA secure_delete = ON")
        other.executemany(
            "INSERT OR REPLACE INTO standings (guild_id, period, rules, user_id, rating, wins,"
            " losses) VALUES (1, 'all', ?, ?, ?, 1, 1)",
            [(rng.randrange(12), rng.choice(crowd), rng.randrange(2000)) for _ in range(4000)],
        )
    everyone = "SELECT * FROM standings ORDER BY rules, user_id"
    before = await table.sql(everyone)
    # Those with more copies in the file than their rows and index entries account for.
    [(copies,)] = await table.sql("SELECT count(*) + 1 FROM pragma_index_list('standings')")
    with closing(sqlite3.connect(sqlite_file)) as other:
        other.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    file = file_bytes(sqlite_file)
    rows = Counter(row[3] for row in before)
    gone = [who for who in crowd if file.count(who.to_bytes(8)) > copies * rows[who]][:8]
    assert gone
    for user_id in gone:
        await erasing.forget(table.db, user_id)
        assert user_id.to_bytes(8) not in file_bytes(sqlite_file)
    assert await table.sql(everyone) == [row for row in before if row[3] not in gone]
    assert await table.sql("PRAGMA integrity_check") == [("ok",)]


@only_sqlite
async def test_the_bytes_go_once_a_backup_is_out_of_the_way(table, sqlite_file):
    match = await table.won()
    with closing(sqlite3.connect(sqlite_file)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM players").fetchall()
        await erasing.forget(table.db, ALICE)
        assert ALICE.to_bytes(8) in file_bytes(sqlite_file)
    await sweep_erasures(table)
    assert ALICE.to_bytes(8) not in file_bytes(sqlite_file)
    assert await table.sql("SELECT * FROM erasures") == []
    assert list((await table.load(match)).members.values()) == [BOB]
