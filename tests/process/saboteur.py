"""The real `battleship` command, made to SIGKILL itself at a chosen commit.

python saboteur.py before|after TABLE COUNT run

The commit is the COUNTth that writes to TABLE.
"""

import os
import re
import signal
import sys
from contextvars import ContextVar

from sqlalchemy import Engine, Pool, event

from bot.cli import main


def die_at_commit(moment, table, count):
    writes_there = re.compile(rf"(INSERT INTO|UPDATE) {table}\b").match
    wrote_there = ContextVar("wrote_there", default=False)
    is_fatal = ContextVar("is_fatal", default=False)
    left = int(count)

    @event.listens_for(Engine, "begin")
    def forget(_connection):
        wrote_there.set(False)

    @event.listens_for(Engine, "before_cursor_execute")
    def notice(_connection, _cursor, statement, *_):
        if writes_there(statement):
            wrote_there.set(True)

    @event.listens_for(Engine, "commit")
    def before_commit(_connection):
        nonlocal left
        left -= wrote_there.get()
        is_fatal.set(wrote_there.get() and not left)
        if is_fatal.get() and moment == "before":
            os.killpg(0, signal.SIGKILL)

    # No event follows a commit, but the connection goes back to its pool before anything else runs.
    @event.listens_for(Pool, "reset")
    def after_commit(_connection, _record, _state):
        if is_fatal.get():
            os.killpg(0, signal.SIGKILL)


if __name__ == "__main__":
    assert os.getpgrp() == os.getpid(), "This kills its process group, so it needs its own."
    die_at_commit(*sys.argv[1:4])
    del sys.argv[1:4]
    main()
