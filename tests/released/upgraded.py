"""Today's bot, started on the released database, among the messages that the release left."""

import re
from datetime import datetime

import simcord
from simcord.backend import serializers

from tests.released.record import DUMP, FACTS, recorded, restore

_BUTTON, _MENU = 2, 3
_PRESS, _FORM = 3, 5
_SECONDS_DOWN = 60


class Upgraded:
    """Simcord hands out its own ids, so they take the place of the recorded ones in the dump."""

    def __init__(self, world):
        self.world, self.sql, self._backend = world, world.sql, world.env.backend
        self.members = {"alice": world.alice, "bob": world.bob, "carol": world.carol}
        self.members["admin"] = world.join("admin", manage_guild=True)
        self._ids = {FACTS["guild"]: world.guild.id}
        for name, old_id in FACTS["members"].items():
            self._ids[old_id] = self.members[name].id
        for name, old_id in FACTS["channels"].items():
            channel = world.channel if name == "games" else world.guild.create_text_channel(name)
            self._ids[old_id] = channel.id

        self._boards = {}
        shown = {running["match"]: running["controls"] for running in FACTS["running"]}
        query = "SELECT id, channel_id, message_id, ping_message_id FROM matches"
        for match_id, channel_id, message_id, ping_id in recorded(query):
            self._boards[match_id] = self._post(self._ids[channel_id], shown.get(match_id, ()))
            self._ids[message_id] = self._boards[match_id].id
            if ping_id:
                self._ids[ping_id] = self._post(self._ids[channel_id]).id

    async def start(self, path):
        dump = re.sub(r"\d{19}", lambda old: str(self._ids.get(int(old[0]), old[0])), DUMP)
        self.world.move_to(restore(path, dump))
        played_for = datetime.fromisoformat(FACTS["now"]) - self.world.env.now()
        await self.world.restart(down_for=played_for.total_seconds() + _SECONDS_DOWN)

    def board(self, match_id):
        """The message that the release posted for a match."""
        return self._boards[match_id]

    def old_message(self):
        """Stands for any other message of the release's in the main channel."""
        return self._post(self.world.channel.id)

    def old_dm(self, name):
        return self._post(self._backend.get_dm_channel(self.members[name].id).id)

    async def press(self, name, message, custom_id, *, choice=None, typed=None):
        """Sends a button, a menu's `choice` or a form's `typed` text, whatever the message has."""
        kind, data = _PRESS, {"component_type": _BUTTON}
        if choice is not None:
            data = {"component_type": _MENU, "values": [choice]}
        if typed is not None:
            field = {"type": 4, "custom_id": "text", "value": typed}
            kind, data = _FORM, {"components": [{"type": 18, "component": field}]}
        self.world.pause()
        record, payload = simcord.interactions.base_payload(
            self._backend,
            type=kind,
            channel_id=message.channel_id,
            guild_id=self._backend.get_channel(message.channel_id).guild_id,
            user_id=self.members[name].id,
            data=data | {"custom_id": custom_id},
        )
        stored = self._backend.get_message(message.channel_id, message.id)
        payload["message"] = serializers.message_payload(self._backend, stored)
        record.source_message_id = message.id
        await self.world.emit("INTERACTION_CREATE", payload)
        return simcord.InteractionResult(self.world.env, record)

    def _post(self, channel_id, custom_ids=()):
        buttons = [{"type": _BUTTON, "style": 2, "label": i, "custom_id": i} for i in custom_ids]
        rows = [{"type": 1, "components": buttons[n : n + 5]} for n in range(0, len(buttons), 5)]
        stored = self._backend.create_message(
            channel_id, self._backend.bot_user.id, "From the release", components=rows
        )
        return simcord.ResponseMessage(self.world.env, stored)


def answer(result):
    """The message that an interaction ended in, be it new or the pressed one redrawn."""
    return result.followups[-1] if result.followups else result.response
