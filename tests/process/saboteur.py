"""The real `battleship` command, made to SIGKILL itself at a chosen commit.

python saboteur.py before|after TABLE COUNT run

The commit is the COUNTth that writes to TABLE.
"""

import os
import re
import signal
import sys
from contextvars import ContextVar

from sqlalchemy import Engine, event
from sqlalchemy.engine.default import DefaultDialect

from bot.cli import main


def die_at_commit(moment, table, count):
    writes_there = re.compile(rf"(INSERT INTO|UPDATE) {table}\b").match
    wrote_there = ContextVar("wrote_there", default=False)
    commit = DefaultDialect.do_commit
    left = int(count)

    @event.listens_for(Engine, "begin")
    def forget(_connection):
        wrote_there.set(False)

    @event.listens_for(Engine, "before_cursor_execute")
    def notice(_connection, _cursor, statement, *_):
        if writes_there(statement):
            wrote_there.set(True)

    def commit_or_die(dialect, connection):
        nonlocal left
        counts = wrote_there.get()
        left -= counts
        is_fatal = counts and not left
        if not (is_fatal and moment == "before"):
            commit(dialect, connection)
        if is_fatal:
            os.killpg(0, signal.SIGKILL)

    DefaultDialect.do_commit = commit_or_die


if __name__ == "__main__":
    assert os.getpgrp() == os.getpid(), "This kills its process group, so it needs its own."
    die_at_commit(*sys.argv[1:4])
    del sys.argv[1:4]
    main()
