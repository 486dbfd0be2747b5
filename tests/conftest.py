import gc
import logging
import os
import random
import secrets
import shutil
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import settings
from sqlalchemy import Engine, event

from bot.settings import Settings
from bot.storage.engine import urls
from bot.storage.engine.upgrade import upgrade
from tests.service.table import Table
from tests.storage.old_sqlite import refuse_newer_syntax
from tests.storage.postgres import new_database, pgbouncer

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")
event.listen(Engine, "before_cursor_execute", refuse_newer_syntax)


# These mostly wait for a real process, so their files are spread among those that keep a core busy.
_WAITING = ("process", "browser")
_FILES_BETWEEN_WAITS = 3
# The slowest come first, so that no worker is left with a long file at the end.
_FIRST = ("chat", "released", "solver", "service", "storage")
# Its bot must answer within Discord's three seconds while starting, so it needs the cores.
_LAST = "test_crash.py"


def _layer(file):
    return file.relative_to(Path(__file__).parent).parts[0]


def pytest_collection_modifyitems(items):
    files = list(dict.fromkeys(item.path for item in items))
    order = [file for folder in _FIRST for file in files if _layer(file) == folder]
    for number, file in enumerate(file for file in files if _layer(file) in _WAITING):
        order.insert(number * (_FILES_BETWEEN_WAITS + 1), file)
    places = {file: place for place, file in enumerate(order)}
    items.sort(key=lambda item: (item.path.name == _LAST, places.get(item.path, len(places))))


def pytest_terminal_summary(terminalreporter):
    reasons = Counter(report.longrepr[2] for report in terminalreporter.stats.get("skipped", ()))
    for reason, count in reasons.items():
        terminalreporter.line(f"{count} × {reason}")


def pytest_collection_finish():
    # Or every full collection walks all that was imported, a tenth of a second each time.
    gc.freeze()
    gc.set_threshold(100_000)


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("migrated") / "battleship.db"
    upgrade(urls.database_url(str(path)))
    return path


@pytest.fixture
def sqlite_file(migrated_file, tmp_path):
    """An empty database. Copying one is far quicker than migrating it."""
    return Path(shutil.copy(migrated_file, tmp_path))


@pytest.fixture(autouse=True)
def own_settings(monkeypatch):
    """A developer's real token and database must never reach a test."""
    for name in Settings.model_fields:
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)
        monkeypatch.delenv(f"{name.upper()}_FILE", raising=False)


@pytest.fixture(autouse=True)
def luck(request, monkeypatch):
    """In this process, each test gets the same fleets and first turns on every run."""
    seeded = random.Random(request.node.nodeid + os.environ.get("LUCK", ""))
    # `secrets` draws on a SystemRandom too.
    for name in ("random", "getrandbits", "randbytes"):
        monkeypatch.setattr(random.SystemRandom, name, getattr(seeded, name))
    monkeypatch.setattr(secrets, "randbits", seeded.getrandbits)
    return seeded


@pytest.fixture(autouse=True)
def logged_errors():
    """Any ERROR in the log fails the test, unless the test takes it out of this list."""
    errors = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = lambda record: errors.append(handler.format(record))
    logging.getLogger().addHandler(handler)
    yield errors
    logging.getLogger().removeHandler(handler)
    assert not errors, "\n".join(errors)


@pytest.fixture
def postgres_url():
    """A new, empty database on the server that TEST_POSTGRES_URL names."""
    server = os.environ.get("TEST_POSTGRES_URL")
    if not server:
        pytest.skip("PostgreSQL is not tested: set TEST_POSTGRES_URL")
    with new_database(server) as url:
        yield url


@pytest.fixture
def pgbouncer_url(postgres_url):
    with pgbouncer(postgres_url) as url:
        yield url


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request, tmp_path):
    if request.param != "sqlite":
        return request.getfixturevalue(f"{request.param}_url")
    return f"sqlite:///{tmp_path / 'battleship.db'}"


@pytest.fixture
async def table(sqlite_file, database_url):
    """`sqlite_file` is where the SQLite URL points, already migrated."""
    table = Table(database_url)
    yield table
    await table.close()
