"""Discord's rate limits, with the headers that announce them."""

import math
import re
import time
from dataclasses import dataclass
from hashlib import sha256

from aiohttp import web

# Each is (requests, seconds). Discord documents only the global one; the others are what its
# headers are commonly reported to say.
_GLOBAL = (50, 1)
_BY_ROUTE = {
    "POST /channels/{channel_id}/messages": (5, 5),
    "PATCH /channels/{channel_id}/messages/{message_id}": (5, 5),
    "DELETE /channels/{channel_id}/messages/{message_id}": (5, 1),
}
_BY_TOKEN = (5, 2)


class RateLimited(Exception):
    def __init__(self, seconds, headers, *, is_global=False):
        self.body = {
            "message": "You are being rate limited.",
            "retry_after": round(seconds + 0.001, 3),
            "global": is_global,
        }
        self.headers = headers | {
            "Retry-After": str(int(seconds) + 1),
            "X-RateLimit-Scope": "global" if is_global else "user",
        }
        if is_global:
            self.headers["X-RateLimit-Global"] = "true"


class Block:
    """Cloudflare turning the host's address away. `knocks` has the time of each request it met."""

    def __init__(self):
        self.knocks = []
        self._seconds, self._path = 0, ""

    def begin(self, seconds, path=""):
        """For every request, or only those whose path has this pattern, timed from the first."""
        self.knocks, self._seconds, self._path = [], seconds, path

    @web.middleware
    async def turn_away(self, request, handler):
        left = self._seconds - (time.monotonic() - self.knocks[0] if self.knocks else 0)
        if left <= 0 or not re.search(self._path, request.path):
            return await handler(request)
        self.knocks.append(time.monotonic())
        page = "<html>Error 1015: You are being rate limited</html>"
        headers = {"Retry-After": str(math.ceil(left))}
        return web.Response(status=429, text=page, content_type="text/html", headers=headers)


@dataclass
class _Bucket:
    remaining: int
    resets_at: float


class Limits:
    def __init__(self, clock=time.monotonic):
        self._clock = clock
        self._buckets = {}

    def exhaust_global(self, seconds):
        """Refuse all but interactions for that long, as if another process had used the limit."""
        self._buckets["global"] = _Bucket(0, self._clock() + seconds)

    def admit(self, route, parameters):
        """Count one request. Returns its response's headers, or raises `RateLimited`."""
        if "interaction_token" in parameters:
            return {}
        if "webhook_token" in parameters:
            return self._take(route, parameters["webhook_token"], *_BY_TOKEN)
        everything, wait = self._bucket("global", *_GLOBAL)
        if not everything.remaining:
            raise RateLimited(wait, {}, is_global=True)
        everything.remaining -= 1
        owner = parameters.get("channel_id") or parameters.get("guild_id")
        return self._take(route, owner, *_BY_ROUTE.get(route, _GLOBAL))

    def _take(self, route, owner, size, seconds):
        bucket, wait = self._bucket((route, owner), size, seconds)
        had_room = bucket.remaining > 0
        bucket.remaining -= had_room
        headers = {
            "X-RateLimit-Limit": str(size),
            "X-RateLimit-Remaining": str(bucket.remaining),
            "X-RateLimit-Reset": f"{time.time() + wait:.3f}",
            "X-RateLimit-Reset-After": f"{wait + 0.001:.3f}",
            "X-RateLimit-Bucket": sha256(route.encode()).hexdigest()[:32],
        }
        if not had_room:
            raise RateLimited(wait, headers)
        return headers

    def _bucket(self, key, size, seconds):
        now = self._clock()
        if key not in self._buckets or self._buckets[key].resets_at <= now:
            self._buckets[key] = _Bucket(size, now + seconds)
        return self._buckets[key], self._buckets[key].resets_at - now
