"""Reading a channel's messages. Only a history that fits in one page is served."""

from tests.process.standin import payloads
from tests.process.standin.state import Refused

HISTORY = "GET /channels/{channel_id}/messages"
_PAGE = 100


def _history(discord, call):
    channel = discord.channels.get(int(call.path["channel_id"]))
    if channel is None:
        raise Refused(404, 10003, "Unknown Channel")
    public = [message for _, message in sorted(channel.messages.items()) if not message.viewer]
    assert len(public) < _PAGE
    return [payloads.message(message) for message in reversed(public)]


ENDPOINTS = {HISTORY: _history}
