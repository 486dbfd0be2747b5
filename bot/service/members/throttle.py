"""How fast one member may act."""

from collections import Counter, deque
from datetime import datetime, timedelta

from bot.service.errors import Refusal
from bot.words import ngettext

ACTIONS = 30
WINDOW = timedelta(seconds=10)


class Throttle:
    """Holds only the actions of the last window, so it does not grow with the members seen."""

    def __init__(self) -> None:
        self._recent: deque[tuple[datetime, int]] = deque()
        self._counts: Counter[int] = Counter()

    def admit(self, user_id: int, now: datetime) -> None:
        if self._recent and (step := self._recent[-1][0] - now) > timedelta():
            # The host's clock was set back.
            self._recent = deque((at - step, member) for at, member in self._recent)
        while self._recent and self._recent[0][0] <= now - WINDOW:
            _, earlier = self._recent.popleft()
            self._counts[earlier] -= 1
            if not self._counts[earlier]:
                del self._counts[earlier]
        if self._counts[user_id] >= ACTIONS:
            raise Refusal(
                ngettext(
                    "Slow down a little: the limit is {count} action in 10 seconds.",
                    "Slow down a little: the limit is {count} actions in 10 seconds.",
                    ACTIONS,
                )
            )
        self._recent.append((now, user_id))
        self._counts[user_id] += 1
