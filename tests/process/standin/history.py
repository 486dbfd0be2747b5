"""Reading a channel's messages."""

from tests.process.standin import payloads
from tests.process.standin.endpoints import channel_of

HISTORY = "GET /channels/{channel_id}/messages"


def _history(discord, call):
    channel = channel_of(discord, call)
    public = [message for _, message in sorted(channel.messages.items()) if not message.viewer]
    limit = int(call.query.get("limit", 50))
    if "after" in call.query:
        page = [message for message in public if message.id > int(call.query["after"])][:limit]
    else:
        before = int(call.query.get("before", 2**63))
        page = [message for message in public if message.id < before][-limit:]
    return [payloads.message(message) for message in reversed(page)]


ENDPOINTS = {HISTORY: _history}
