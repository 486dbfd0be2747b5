"""How an action is declared: a plain function under `@reads` or `@writes`."""

from collections.abc import Awaitable, Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeAlias, TypeVar

from bot.storage.engine import database
from bot.storage.engine.database import Transaction

# All that `chat` knows of storage: a handle that it gives to each action.
Database: TypeAlias = database.Database

Arguments = ParamSpec("Arguments")
T = TypeVar("T")


def reads(
    work: Callable[Concatenate[Transaction, Arguments], T],
) -> Callable[Concatenate[Database, Arguments], Awaitable[T]]:
    """Turn `work(tx, ...)` into `await work(db, ...)`, run in one read-only transaction."""

    @wraps(work)
    def run(db: Database, /, *args: Arguments.args, **kw: Arguments.kwargs) -> Awaitable[T]:
        return db.read(lambda tx: work(tx, *args, **kw))

    return run


def writes(
    work: Callable[Concatenate[Transaction, Arguments], T],
) -> Callable[Concatenate[Database, Arguments], Awaitable[T]]:
    """As `reads`, in one transaction that is committed, or rolled back if `work` raises."""

    @wraps(work)
    def run(db: Database, /, *args: Arguments.args, **kw: Arguments.kwargs) -> Awaitable[T]:
        return db.write(lambda tx: work(tx, *args, **kw))

    return run
