import asyncio

import pytest
from sqlalchemy import text

from bot.storage import engines
from tests.service.table import Table


@pytest.mark.parametrize("scheme", ["postgres", "postgresql", "postgresql+asyncpg"])
def test_every_form_of_postgres_url_is_accepted(scheme):
    url = engines.database_url(f"{scheme}://me:p%40ss@db.example/games?sslmode=require")
    assert (url.drivername, url.password, url.database) == ("postgresql+psycopg", "p@ss", "games")
    assert url.query == {"sslmode": "require"}


@pytest.mark.parametrize("form", ["{}", "sqlite:///{}", "sqlite+aiosqlite:///{}"])
def test_every_form_of_sqlite_url_is_accepted(form, tmp_path):
    url = engines.database_url(form.format(tmp_path / "a b.db"))
    assert (url.drivername, url.database) == ("sqlite", str(tmp_path / "a b.db"))


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("mysql://me:secret@db/x", "mysql"),
        ("sqlite://", "a file"),
        ("postgres://me:secret@db:x", "not a URL"),
    ],
)
def test_a_bad_url_is_explained_without_its_password(url, cause):
    with pytest.raises(engines.StorageError, match=cause) as refusal:
        engines.database_url(url)
    assert "secret" not in str(refusal.value)


async def test_no_update_is_lost_between_two_writers(database_url):
    table = Table(database_url)
    await table.sql("INSERT INTO heartbeats VALUES (1, 0, 0, 0)")

    def count_up(tx):
        seen = tx.connection.scalar(text("SELECT seen_at FROM heartbeats"))
        tx.connection.execute(text(f"UPDATE heartbeats SET seen_at = {seen + 1}"))

    await asyncio.gather(*(db.write(count_up) for db in (table.db, table.other_db) * 25))
    assert await table.sql("SELECT seen_at FROM heartbeats") == [(50,)]
    await table.close()
