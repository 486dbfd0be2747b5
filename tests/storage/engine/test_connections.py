import asyncio
from pathlib import Path

import pytest
from sqlalchemy import text

from bot.storage.engine import urls
from tests.service.table import Table


@pytest.mark.parametrize("scheme", ["postgres", "postgresql", "postgresql+asyncpg"])
def test_every_form_of_postgres_url_is_accepted(scheme):
    url = urls.database_url(f"{scheme}://me:p%40ss@db.example/games?sslmode=require")
    assert (url.drivername, url.password, url.database) == ("postgresql+psycopg", "p@ss", "games")
    assert url.query == {"sslmode": "require"}


@pytest.mark.parametrize("form", ["{}", "sqlite:///{}", "sqlite+aiosqlite:///{}"])
def test_every_form_of_sqlite_url_is_accepted(form, tmp_path):
    url = urls.database_url(form.format(tmp_path / "a b.db"))
    assert (url.drivername, url.database) == ("sqlite", str(tmp_path / "a b.db"))


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("mysql://me:secret@db/x", "mysql"),
        ("sqlite://", "a file"),
        ("postgres://me:secret@db:x", "not a URL"),
        ("jdbc:postgresql://db/x?password=secret", "not a URL"),
        ("${{Postgres.DATABASE_URL}}", "placeholder"),
        ("$DATABASE_URL", "placeholder"),
        ("%DATABASE_URL%", "placeholder"),
        ("sqlite:///${DATA}/battleship.db", "placeholder"),
        ("postgres://me:secret@${PGHOST}/x", "placeholder"),
        ("./$DATA/battleship.db", "placeholder"),
        (r".\%DATA%\battleship.db", "placeholder"),
        ("sqlite:///{name}.db", "placeholder"),
        ("postgres://$PGUSER:secret@db/x", "placeholder"),
        ("postgres://me:secret@db/", "no database"),
        ("postgres://me:secret@/x", "no host"),
        (".//battleship.db", "two slashes"),
        ("changeme", "must end in .db"),
        ("localhost/games", "must end in .db"),
        ("data/.db", "must end in .db"),
        ('sqlite:///battleship.db"', "must end in .db"),
        ("\N{ZERO WIDTH SPACE}battleship.db", "invisible"),
        ("battleship.db ; was old.db", "neither"),
        ("DATABASE_URL=battleship.db", "neither"),
        ("~battleship.db", "neither"),
        ("host=db password=secret", "neither"),
        ("host=db dbname=games.db", "neither"),
        ("Server=db;Password=secret;", "neither"),
        ("postgres:/me:secret@db/x", "neither"),
        ("postgres//me:secret@db/x.db", "neither"),
        ("me:secret@db/x", "neither"),
        ("db:5432/x", "neither"),
        ("sqlite:battleship.db", "neither"),
        ("sqlite://me:secret@db/x", "a file"),
        ("sqlite:///postgres://me:secret@db/x", "a file"),
        ("postgres://db/x&password=secret", "wrong place"),
        ("postgres://db;user=me;password=secret", "wrong place"),
        ("postgres://me:top@secret@db/x", "%40"),
        ("postgres://me:top@secret/word@db/x", "%40"),
        ("postgres://me:top@secret?a=b@db/x", "%40"),
        ("postgres://me:top@secret:word@db:5432/x", "%40"),
    ],
)
def test_a_bad_url_is_explained_without_its_password(url, cause):
    with pytest.raises(urls.StorageError, match=cause) as refusal:
        urls.database_url(url)
    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize(
    "name",
    [
        "José (1).db",
        "data/x.sqlite3",
        "/home/me@work/a=b/games.db",
        r"C:\Bots\x.db",
        "~/x.db",
    ],
)
def test_what_is_plainly_a_file_name_is_accepted(name):
    assert urls.database_url(name).database == str(Path(name).expanduser().absolute())


@pytest.mark.parametrize("name", ["games", "$old [copy].bak"])
def test_a_file_that_exists_may_have_any_name(name, tmp_path):
    (tmp_path / name).touch()
    assert urls.database_url(str(tmp_path / name)).database == str(tmp_path / name)


@pytest.mark.parametrize(
    "url", ["postgres://me@azure:secret@db/x", "postgres://db/x?user=me@azure&password=se@cret"]
)
def test_an_at_sign_that_is_not_ambiguous_is_accepted(url):
    assert urls.database_url(url).host == "db"


async def test_a_new_database_and_its_log_are_private(tmp_path):
    table = Table(str(tmp_path / "new.db"))
    await table.started()
    assert [path.stat().st_mode & 0o077 for path in tmp_path.iterdir()] == [0, 0, 0]
    await table.close()


async def test_no_update_is_lost_between_two_writers(database_url):
    table = Table(database_url)
    await table.sql("INSERT INTO heartbeats VALUES (1, 0, 0, 0, false, NULL)")

    def count_up(tx):
        seen = tx.connection.scalar(text("SELECT seen_at FROM heartbeats"))
        tx.connection.execute(text(f"UPDATE heartbeats SET seen_at = {seen + 1}"))

    await asyncio.gather(*(db.write(count_up) for db in (table.db, table.other_db) * 25))
    assert await table.sql("SELECT seen_at FROM heartbeats") == [(50,)]
    await table.close()
