"""Merges a match's waiting redraws into one, and keeps it from using up its channel's edits."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from bot.chat.bounded_dict import BoundedDict
from bot.game.matches.stages import Stage
from bot.service.matches.views import MatchView

# A channel takes about five edits in five seconds, for all of its matches together, and a token
# five requests in two.
_MOST_EDITS, _WINDOW = 3, timedelta(seconds=5)
_MOST_REMEMBERED = 500


@dataclass
class _Queue:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    waiting: MatchView | None = None
    drawn_at: deque[datetime] = field(default_factory=lambda: deque(maxlen=_MOST_EDITS))


class RedrawQueue:
    def __init__(self, clock: Callable[[], datetime]) -> None:
        self._clock = clock
        self._queues: BoundedDict[int, _Queue] = BoundedDict(_MOST_REMEMBERED)

    @asynccontextmanager
    async def turn(self, match: MatchView) -> AsyncIterator[MatchView | None]:
        """The newest view that is waiting, or None once another caller has drawn in its place."""
        queue = self._queues[match.id] = self._queues.get(match.id) or _Queue()
        queue.waiting = max(match, queue.waiting or match, key=_age)
        async with queue.lock:
            if queue.waiting:
                await self._wait_for_room(queue.drawn_at)
            newest, queue.waiting = queue.waiting, None
            yield newest

    async def _wait_for_room(self, drawn_at: deque[datetime]) -> None:
        if len(drawn_at) == _MOST_EDITS:
            # Bounded, in case the host's clock is set back.
            wait = min(drawn_at[0] + _WINDOW - self._clock(), _WINDOW)
            await asyncio.sleep(max(wait.total_seconds(), 0))
        drawn_at.append(self._clock())


def _age(match: MatchView) -> tuple[bool, int]:
    return match.stage is Stage.OVER, match.display.version
