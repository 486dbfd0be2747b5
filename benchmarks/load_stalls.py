"""How long a transaction's Python holds the event loop, for a member with a long history."""

import gc
import time
from contextlib import contextmanager

import greenlet

from bot.service.members import erasing, export
from bot.service.records import reviews, stats
from bot.service.servers import admin
from tests.service.copies import multiply_first_match
from tests.service.table import ALICE, GUILD, Table

_MATCHES = 5000
_MOST_MILLISECONDS = 20


@contextmanager
def _stretches():
    """CPU seconds of each run of a transaction between two calls to the driver."""
    found, resumed, loop = [], 0, greenlet.getcurrent()

    def switched(_event, greenlets):
        nonlocal resumed
        if greenlets[0] is loop:
            resumed = time.thread_time()
        else:
            found.append(time.thread_time() - resumed)

    earlier = greenlet.settrace(switched)
    yield found
    greenlet.settrace(earlier)


async def measure_stalls(_options, folder):
    path = folder / "battleship.db"
    table = Table(str(path))
    match = await table.under_way()
    while match.ending is None:
        match = await table.shoot(match, hit=match.move > 70)
    multiply_first_match(path, _MATCHES)
    db = table.db
    actions = {
        "export": lambda: export.as_json(db, ALICE),
        "stats": lambda: stats.of_member(db, ALICE, GUILD),
        "ship map": lambda: stats.ship_map(db, ALICE, None),
        "history": lambda: stats.history(db, ALICE, GUILD, 300),
        "review": lambda: reviews.find(db, None, ALICE, GUILD),
        "a whole match": table.won,
        "admin's list": lambda: admin.unfinished(db, GUILD, ALICE, 15),
        "erasure": lambda: erasing.forget(db, ALICE),
    }
    gc.freeze()  # As `battleship run` does.
    print(f"A member of {_MATCHES:,} matches; CPU ms\n{'':14}longest  in all")
    worst = 0
    for name, action in actions.items():
        with _stretches() as stretches:
            await action()
        print(f"{name:14}{1000 * max(stretches):7.1f}{1000 * sum(stretches):8.1f}")
        worst = max(worst, 1000 * max(stretches))
    await table.close()
    words = f"no transaction holds the event loop for over {_MOST_MILLISECONDS} ms: {worst:.1f} ms"
    return [(words, worst <= _MOST_MILLISECONDS)]
