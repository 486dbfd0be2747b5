"""The ways in which a request to Discord fails."""

import logging
from enum import IntEnum

import aiohttp
import discord


class Code(IntEnum):
    """The error codes of Discord's that the bot acts on."""

    UNKNOWN_CHANNEL = 10003
    UNKNOWN_MEMBER = 10007
    UNKNOWN_MESSAGE = 10008
    UNKNOWN_USER = 10013
    OLD_MESSAGE_EDIT_CAP = 30046
    OPENING_DMS_TOO_FAST = 40003
    MISSING_ACCESS = 50001
    MISSING_PERMISSION = 50013
    MALFORMED = 50035
    THREAD_ARCHIVED = 50083
    ALREADY_HAS_A_THREAD = 160004
    THREAD_LOCKED = 160005
    BLOCKED_BY_AUTOMOD = 200000
    TITLE_BLOCKED_BY_AUTOMOD = 200001


MEMBER_IS_GONE = (Code.UNKNOWN_MEMBER, Code.UNKNOWN_USER)

# Discord refused a request, or the network did.
UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, TimeoutError, ConnectionError)


def is_passing(error: Exception) -> bool:
    """Whether it is an outage or a rate limit, rather than an answer that will stand."""
    return not isinstance(error, discord.HTTPException) or error.status in (429, *range(500, 600))


def code_of(error: Exception) -> int | None:
    return error.code if isinstance(error, discord.HTTPException) else None


def is_malformed(error: BaseException) -> bool:
    """Whether the fault is in the request, which then says nothing of its channel or message."""
    return isinstance(error, discord.HTTPException) and error.code == Code.MALFORMED


def log_failure(log: logging.Logger, level: int, what: str, error: BaseException) -> None:
    """At that level, unless it is the bot's own fault."""
    if is_malformed(error):
        log.error("%s, because of a bug in this bot: %s", what, error)
    else:
        log.log(level, "%s: %s", what, error)
