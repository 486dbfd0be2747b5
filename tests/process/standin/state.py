"""What the stand-in remembers: servers, channels, messages and interactions."""

import asyncio
import itertools
import secrets
import time
from dataclasses import dataclass, field

APPLICATION_ID = 900_000_000_000_000_001
EPHEMERAL = 1 << 6
LOADING = 1 << 7
_DISCORD_EPOCH_MS = 1_420_070_400_000
_serial = itertools.count(1)


def snowflake():
    """Later ids are larger, as Discord's are."""
    return ((int(time.time() * 1000) - _DISCORD_EPOCH_MS) << 22) + next(_serial) % (1 << 22)


class Refused(Exception):
    """An error response. `is_violation` marks one that a correct bot never earns."""

    def __init__(self, status, code, message, *, is_violation=False):
        super().__init__(message)
        self.status, self.code, self.is_violation = status, code, is_violation


def malformed(reason):
    return Refused(400, 50035, f"Invalid Form Body: {reason}", is_violation=True)


@dataclass(eq=False)
class Guild:
    id: int
    channels: list = field(default_factory=list)
    has_bot: bool = True


@dataclass(eq=False)
class Channel:
    """A text channel, a thread if it has a `parent`, or a DM if it has a `recipient`.

    With an `installer` the bot is not in it: it is that member's DM, group or server.
    """

    guild: Guild | None
    id: int = field(default_factory=snowflake)
    parent: "Channel | None" = None
    recipient: int | None = None
    is_voice: bool = False
    is_archived: bool = False
    installer: int | None = None
    is_group: bool = False
    # Those who lack Use External Apps.
    silenced: set = field(default_factory=set)
    hidden_from: set = field(default_factory=set)
    messages: dict = field(default_factory=dict)
    nonces: dict = field(default_factory=dict)

    def showing(self, control):
        """The public messages that have such a control, oldest first."""
        return [m for m in self.messages.values() if not m.viewer and m.controls(control)]


@dataclass(eq=False)
class Message:
    """`viewer` is the one member who sees an ephemeral message.

    Discord is reported to head a follow-up, or an answer to a press, with `reply_to`.
    """

    channel: Channel
    id: int = field(default_factory=snowflake)
    viewer: int | None = None
    reply_to: "Message | None" = field(default=None, repr=False)
    is_loading: bool = False
    content: str = ""
    pinged: list = field(default_factory=list)
    embeds: list = field(default_factory=list)
    components: list = field(default_factory=list)
    attachments: list = field(default_factory=list)

    @property
    def is_orphan(self):
        """Whether it is headed "Original message was deleted"."""
        return self.reply_to is not None and self.reply_to.id not in self.channel.messages

    @property
    def text(self):
        parts = [embed.get(key, "") for embed in self.embeds for key in ("title", "description")]
        return "\n".join([self.content, *parts])

    def controls(self, name=None):
        """Those that can be used, or only those whose id starts with this name."""
        return [
            control
            for row in self.components
            for control in row["components"]
            if "custom_id" in control
            and not control.get("disabled")
            and name in (None, control["custom_id"].partition(":")[0])
        ]


@dataclass(eq=False)
class Interaction:
    """`answer` is the acknowledgement's body, and `original` the message that it concerns."""

    type: int
    user_id: int
    channel: Channel
    data: dict
    pressed: Message | None = None
    id: int = field(default_factory=snowflake)
    token: str = field(default_factory=lambda: f"interaction-{secrets.token_hex(16)}")
    sent_at: float = field(default_factory=lambda: time.monotonic())
    seconds_to_acknowledge: float | None = None
    seconds_to_answer: float | None = None
    answer: dict | None = None
    original: Message | None = None
    reply: Message | None = None
    follow_ups: list = field(default_factory=list)
    acknowledged: asyncio.Event = field(default_factory=asyncio.Event)
    answered: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def age(self):
        return time.monotonic() - self.sent_at

    @property
    def was_deferred(self):
        return self.answer is not None and self.answer["type"] in (5, 6)

    def __str__(self):
        return self.data.get("custom_id") or f"/{self.data['name']}"
