"""Reads a DATABASE_URL. No message here repeats the text, because any of it may be a password."""

import re
import sqlite3
from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from bot.errors import StorageError

_OLDEST_SQLITE = (3, 34)
_FORMS = "Write a file name like battleship.db, or postgres://user:password@host/database."
# As shells, Windows, hosting dashboards and tutorials write them.
_PLACEHOLDER = re.compile(r"\$[{(]|\{\{|^\$\w|^%\w+%|<[\w -]+>")
_DRIVE = re.compile(r"^(\\\\\?\\)?[A-Za-z]:(?=[\\/])")
_SIMPLE_PATH = re.compile(r"[\w ./\\~+-]+")
_PATH = re.compile(r"[~.]*[\\/].*|[^=]*\.(db3?|sqlite3?)", re.IGNORECASE)
_CREDENTIALS = re.compile(r":.*@|password\s*=", re.IGNORECASE)
_LOGIN = re.compile(r"^[^:]*://([^:/]*(:[^@]*)?@)?")
_OPTIONS_THAT_MAY_HOLD_AN_AT = re.compile(r"[?&](user|password|application_name)=[^&]*")


def database_url(text: str, name: str = "DATABASE_URL") -> URL:
    """Accepts a bare file name, and `postgres://` or any driver suffix that hosts hand out."""
    # `docker run --env-file` and Windows' `set` leave the quotes on.
    text = text.strip().strip("\"'“”‘’")
    if "://" not in text:
        _refuse_placeholder(text, name)
        if not _is_file_name(text):
            raise StorageError(f"{name} is neither a URL nor a file name. {_FORMS}")
        return _sqlite_url(URL.create("sqlite", database=text), name)
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        _refuse_placeholder(text, name)
        _refuse_stray_at(text, name)
        raise StorageError(f"{name} is not a URL. {_FORMS}") from None
    _refuse_placeholder(url.host or "", name)
    _refuse_placeholder(url.database or "", name)
    backend = url.get_backend_name().lower()
    if backend == "sqlite":
        return _sqlite_url(url, name)
    if backend not in ("postgres", "postgresql"):
        raise StorageError(f"{name} names {backend}; only SQLite and PostgreSQL work.")
    _refuse_stray_at(text, name)
    if "=" in f"{url.host}{url.database}":
        raise StorageError(f"{name} has options in the wrong place. They go after a ? at its end.")
    return url.set(drivername="postgresql+psycopg")


def is_sqlite(url: URL) -> bool:
    return url.get_backend_name() == "sqlite"


def file_of(url: URL) -> Path:
    return Path(str(url.database))


def shown(url: URL) -> str:
    """Where the database is, without its password."""
    return str(url.database if is_sqlite(url) else url.set(drivername="postgresql", query={}))


def _is_file_name(text: str) -> bool:
    path = _DRIVE.sub("", text)
    looks_right = _SIMPLE_PATH.fullmatch(path) or _PATH.fullmatch(path)
    has_scheme = ":" in re.split(r"[\\/]", path)[0]
    return bool(looks_right) and not has_scheme and not _CREDENTIALS.search(path)


def _sqlite_url(url: URL, name: str) -> URL:
    path = url.database or ""
    if path in ("", ":memory:") or url.host or _CREDENTIALS.search(_DRIVE.sub("", path)):
        raise StorageError(f"{name} must name a file, like sqlite:///battleship.db.")
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise StorageError(
            f"{name} names a file, which needs SQLite {_OLDEST_SQLITE[0]}.{_OLDEST_SQLITE[1]} or "
            f"newer, and this Python has {sqlite3.sqlite_version}. Use a newer system, the "
            "Dockerfile or PostgreSQL."
        )
    try:
        return url.set(drivername="sqlite", database=str(Path(path).expanduser().absolute()))
    except RuntimeError:
        raise StorageError(f"{name} starts with a ~ that names no home folder.") from None


def _refuse_placeholder(text: str, name: str) -> None:
    if _PLACEHOLDER.search(text):
        raise StorageError(f"{name} holds a placeholder that nothing has filled in. {_FORMS}")


def _refuse_stray_at(text: str, name: str) -> None:
    """The rest of such a password would be taken for the host: looked up, and printed."""
    if "@" in _OPTIONS_THAT_MAY_HOLD_AN_AT.sub("", _LOGIN.sub("", text)):
        raise StorageError(f"{name} has an @ too many. In a password, write each @ as %40.")
