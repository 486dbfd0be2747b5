"""A member's actions run one after another, so that a burst of taps cannot crowd others out."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

# An action that takes longer is waiting for something, and should not hold up the next.
_LONGEST_HOLD_SECONDS = 0.5


class MemberQueues:
    def __init__(self) -> None:
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def front_of(self, user_id: int) -> AsyncIterator[None]:
        lock = self._locks.setdefault(user_id, asyncio.Lock())
        await lock.acquire()
        is_held = True

        def release() -> None:
            nonlocal is_held
            if is_held:
                is_held = False
                lock.release()

        timer = asyncio.get_running_loop().call_later(_LONGEST_HOLD_SECONDS, release)
        try:
            yield
        finally:
            timer.cancel()
            release()
