"""A feature's own periodic work. It is declared with `@routes.chore`, and the sweep runs it."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from bot.chat.delivery.publisher import Publisher
from bot.game.servers import Shards
from bot.service.transactions import Database


class SweepRound(NamedTuple):
    """`shards` are those that this process is connected to: a chore keeps to their servers."""

    db: Database
    publisher: Publisher
    shards: Shards


# Started in each round, unless it is still busy from an earlier one. It returns whether it has
# more to do soon, which brings the next round within five seconds instead of a minute.
Chore = Callable[[SweepRound], Awaitable[bool]]
