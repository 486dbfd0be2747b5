"""Watches every request to Discord, to tell when the bot cannot send, and why."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime, timedelta

import aiohttp
import discord

from bot.chat.delivery.failures import UNDELIVERED

log = logging.getLogger(__name__)

# Trouble that passes within this time is ordinary.
_PATIENCE_SECONDS = 15
_ASK_EVERY_SECONDS = 5
# If a 429 does not say how long it lasts.
_USUAL_WAIT_SECONDS = 600
_LONGEST_WAIT_SECONDS = 86_400


class AddressBlocked(aiohttp.ClientError):
    """Takes the place of any request during a block. To its caller it is an outage."""

    def __init__(self) -> None:
        super().__init__("this host's address is blocked")


class Traffic:
    """`fault` says why the bot cannot send, worded for the host, and is None while it can."""

    def __init__(self, on_change: Callable[[], None]) -> None:
        self.fault: str | None = None
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_start.append(self._before_request)
        self.trace.on_request_end.append(self._after_answer)
        self.trace.on_request_exception.append(self._after_no_answer)
        self._on_change = on_change
        self._blocked_until = 0.0
        self._last_failure = ""
        self._in_doubt = asyncio.Event()

    @property
    def is_blocked(self) -> bool:
        return time.monotonic() < self._blocked_until

    async def unblocked(self) -> None:
        while self.is_blocked:  # noqa: ASYNC110 (it sleeps to the end, which may have moved)
            await asyncio.sleep(self._blocked_until - time.monotonic())

    async def watch(self, ask: Callable[[], Awaitable[object]]) -> None:
        """After any failure, makes a harmless request until one comes back.

        It waits wherever a message would, so this also notices requests that never leave.
        """
        while True:
            await self._in_doubt.wait()
            alarm = asyncio.get_running_loop().call_later(_PATIENCE_SECONDS, self._report_failure)
            try:
                await self._until_answered(ask)
            finally:
                alarm.cancel()
            if not self.is_blocked:
                self._report(None)

    async def _until_answered(self, ask: Callable[[], Awaitable[object]]) -> None:
        while True:
            await asyncio.sleep(_ASK_EVERY_SECONDS)
            await self.unblocked()
            self._in_doubt.clear()
            try:
                await ask()
                return
            except UNDELIVERED:
                if self.fault:
                    self._report_failure()

    async def _before_request(self, *_details: object) -> None:
        if self.is_blocked:
            raise AddressBlocked

    async def _after_answer(
        self, _session: object, _context: object, request: aiohttp.TraceRequestEndParams
    ) -> None:
        response = request.response
        if _is_block(response):
            self._note_failure(describe_429(response))
            self._report_failure()
            ends_at = time.monotonic() + _seconds_to_wait(response)
            self._blocked_until = max(self._blocked_until, ends_at)
            response.close()
            raise AddressBlocked
        if response.status == 429 and "X-RateLimit-Global" in response.headers:
            self._note_failure(describe_429(response))
        # A 401 to anything else is about an interaction's token.
        elif response.status == 401 and "Authorization" in request.headers:
            self._note_failure("Discord rejects DISCORD_TOKEN.")
        elif response.status >= 500:
            self._note_failure(f"Discord answers with error {response.status}.")

    async def _after_no_answer(
        self, _session: object, _context: object, request: aiohttp.TraceRequestExceptionParams
    ) -> None:
        self._note_failure(f"Discord cannot be reached: {describe_no_answer(request.exception)}.")

    def _note_failure(self, cause: str) -> None:
        """What was on its way as a block began does not hide the block."""
        if not self.is_blocked:
            self._last_failure = cause
            self._in_doubt.set()

    def _report_failure(self) -> None:
        self._report(self._last_failure)

    def _report(self, fault: str | None) -> None:
        if fault == self.fault:
            return
        self.fault = fault
        if fault:
            log.warning("The bot cannot send. %s", fault)
        else:
            log.info("The bot can send again.")
        self._on_change()


def describe_429(response: aiohttp.ClientResponse) -> str:
    end = datetime.now(UTC) + timedelta(seconds=_seconds_to_wait(response))
    until = f"{end:%Y-%m-%d %H:%M:%S} UTC"
    if not _is_block(response):
        return f"Discord is limiting this bot's requests until {until}."
    return (
        f"Discord has blocked this host's address until {until} or later, for too many refused "
        "requests from it. On a shared host they may be another customer's. The bot waits it out, "
        "and restarting does not help. If it recurs, move to an address of your own."
    )


def describe_no_answer(error: BaseException) -> str:
    """Not the error's own text, which may hold an address with a token in it."""
    if isinstance(error, aiohttp.ClientResponseError | discord.HTTPException):
        return f"error {error.status}"
    return getattr(error, "strerror", None) or type(error).__name__


def _is_block(response: aiohttp.ClientResponse) -> bool:
    """Discord's own answers come with `Via`. One without is from Cloudflare, in front of it."""
    return response.status == 429 and not response.headers.get("Via")


def _seconds_to_wait(response: aiohttp.ClientResponse) -> float:
    try:
        return min(_LONGEST_WAIT_SECONDS, max(1, float(response.headers["Retry-After"])))
    except (KeyError, ValueError):
        return _USUAL_WAIT_SECONDS
