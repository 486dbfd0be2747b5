"""Reads a DATABASE_URL. No message here repeats the text, because any of it may be a password."""

import os
import re
import sqlite3
from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from bot.errors import StorageError

_OLDEST_SQLITE = (3, 34)
_FORMS = "Write a file name like battleship.db, or postgres://user:password@host/database."
# As shells, Windows, hosting dashboards and tutorials write them.
_PLACEHOLDER = re.compile(r"\$[{(a-z_]|\{[\w .]+\}|%[a-z_]\w{2,}%|<[\w -]+>|\[[a-z_ -]+\]", re.I)
_DRIVE = re.compile(r"^(\\\\\?\\)?[A-Za-z]:(?=[\\/])")
_ENDING = r"\.(db3?|sqlite3?)"
# A scheme or a name before the path, a ~ that is nobody's home, or more after its end.
_NO_PATH = re.compile(rf"^[^\\/]*[:=]|^~|{_ENDING}[\s,;]", re.IGNORECASE)
_CREDENTIALS = re.compile(r":.*@|password\s*=", re.IGNORECASE)
_LOGIN = re.compile(r"^[^:]*://([^:/]*(:[^@]*)?@)?")
_OPTIONS_THAT_MAY_HOLD_AN_AT = re.compile(r"[?&](user|password|application_name)=[^&]*")


def database_url(text: str, name: str = "DATABASE_URL") -> URL:
    """Accepts a bare file name, and `postgres://` or any driver suffix that hosts hand out."""
    if not text.isprintable():
        raise StorageError(f"{name} holds a tab, a line break or an invisible character.")
    if "://" not in text:
        return _sqlite_url(URL.create("sqlite", database=text), name)
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        _refuse_placeholder(text, name)
        _refuse_stray_at(text, name)
        raise StorageError(f"{name} is not a URL. {_FORMS}") from None
    backend = url.get_backend_name().lower()
    if backend == "sqlite":
        return _sqlite_url(url, name)
    if backend not in ("postgres", "postgresql"):
        raise StorageError(f"{name} names {backend}; only SQLite and PostgreSQL work.")
    _refuse_placeholder(f"{url.username} {url.host} {url.database}", name)
    _refuse_stray_at(text, name)
    if "=" in f"{url.host}{url.database}":
        raise StorageError(f"{name} has options in the wrong place. They go after a ? at its end.")
    # PostgreSQL would fill either gap with a default of its own.
    if not (url.database or {"dbname", "service"} & url.query.keys()):
        raise StorageError(f"{name} names no database after its host. {_FORMS}")
    if url.password is not None and not (url.host or {"host", "service"} & url.query.keys()):
        raise StorageError(f"{name} names no host after its password. {_FORMS}")
    return url.set(drivername="postgresql+psycopg")


def is_sqlite(url: URL) -> bool:
    return url.get_backend_name() == "sqlite"


def file_of(url: URL) -> Path:
    return Path(str(url.database))


def shown(url: URL) -> str:
    """Where the database is, without its password."""
    return str(url.database if is_sqlite(url) else url.set(drivername="postgresql", query={}))


def _sqlite_url(url: URL, name: str) -> URL:
    path = url.database or ""
    if path in ("", ":memory:") or url.host:
        raise StorageError(f"{name} must name a file, like sqlite:///battleship.db.")
    # Path's own methods raise for an unknown home and a closed folder, which are explained later.
    path = os.path.expanduser(path)  # noqa: PTH111
    if not os.path.isfile(path):  # noqa: PTH113
        _require_name_of_new_file(path, name)
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise StorageError(
            f"{name} names a file, which needs SQLite {_OLDEST_SQLITE[0]}.{_OLDEST_SQLITE[1]} or "
            f"newer, and this Python has {sqlite3.sqlite_version}. Use a newer system, the "
            "Dockerfile or PostgreSQL."
        )
    return url.set(drivername="sqlite", database=str(Path(path).absolute()))


def _require_name_of_new_file(path: str, name: str) -> None:
    """SQLite would make an empty database of any slip."""
    _refuse_placeholder(path, name)
    path = _DRIVE.sub("", path)
    if _NO_PATH.search(path) or _CREDENTIALS.search(path):
        raise StorageError(f"{name} is neither a URL nor a file name. {_FORMS}")
    if "//" in path[1:]:
        raise StorageError(f"{name} has nothing between two slashes, as an unset variable leaves.")
    if not re.search(rf"[^\\/]{_ENDING}$", path, re.IGNORECASE):
        raise StorageError(
            f"{name} names no file that exists, and a new one's name must end in .db or .sqlite. "
            f"{_FORMS}"
        )


def _refuse_placeholder(text: str, name: str) -> None:
    if _PLACEHOLDER.search(text):
        raise StorageError(f"{name} holds a placeholder that nothing has filled in. {_FORMS}")


def _refuse_stray_at(text: str, name: str) -> None:
    """The rest of such a password would be taken for the host: looked up, and printed."""
    if "@" in _OPTIONS_THAT_MAY_HOLD_AN_AT.sub("", _LOGIN.sub("", text)):
        raise StorageError(f"{name} has an @ too many. In a password, write each @ as %40.")
