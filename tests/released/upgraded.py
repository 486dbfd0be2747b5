"""Today's bot, started on the released database, among the messages that the release left."""

import re
from datetime import datetime

import simcord
from simcord.backend import serializers

from tests.chat.world import text
from tests.released.record import restore

_BUTTON, _MENU = 2, 3
_PRESS, _FORM = 3, 5
_SECONDS_DOWN = 60
_PERMISSIONS = {
    "admin": {"manage_guild": True, "manage_roles": True},
    "olga": {"manage_events": True},
}


class Upgraded:
    """Simcord hands out its own ids, so they take the place of the recorded ones in the dump."""

    def __init__(self, world, release):
        self.world, self.sql, self._backend = world, world.sql, world.env.backend
        self.release, facts = release, release.facts
        self.members = {"alice": world.alice, "bob": world.bob, "carol": world.carol}
        self.channels = {"games": world.channel}
        self._ids = {facts["guild"]: world.guild.id}
        for name, old_id in facts["members"].items():
            if name not in self.members:
                self.members[name] = world.join(name, **_PERMISSIONS.get(name, {}))
            self._ids[old_id] = self.members[name].id
        self.signposts = {}
        self._make_channels()

        running = [*facts["running"], facts.get("friends")]
        if tournament := facts.get("tournament"):
            running.append(tournament["running"])
            self._leave_what_tournaments_left(tournament["controls"])
        shown = {each["match"]: each["controls"] for each in running if each}
        self._boards = {}
        query = "SELECT id, channel_id, message_id, ping_message_id FROM matches"
        for match_id, channel_id, message_id, ping_id in release.recorded(query):
            self._boards[match_id] = self._repost(channel_id, message_id, shown.get(match_id, ()))
            if ping_id:
                self._repost(channel_id, ping_id)

    def _make_channels(self):
        world, facts = self.world, self.release.facts
        if "tournament" in facts:
            threads = "SELECT id, channel_id FROM matches WHERE parent_id IS NOT NULL"
            for match_id, old_id in self.release.recorded(threads):
                # A thread has the id of the message that it hangs from.
                signpost = self.signposts[match_id] = self._post(world.channel.id)
                thread = self._backend.create_thread(
                    world.channel.id, "cup", world.bot_user.id, message_id=signpost.id
                )
                self._ids[old_id] = thread.id
        for name, old_id in facts["channels"].items():
            if old_id not in self._ids:
                if name not in self.channels:
                    self.channels[name] = world.guild.create_text_channel(name)
                self._ids[old_id] = self.channels[name].id

    def _leave_what_tournaments_left(self, custom_ids):
        """And the posted replay, which came with the same release."""
        recorded = self.release.recorded
        self.champions_role = self.world.guild.create_role("Champion")
        for user_id, role_id in recorded("SELECT user_id, role_id FROM given_roles"):
            self._ids[role_id] = self.champions_role.id
            self._backend.add_member_role(
                self.world.guild.id, self._ids[user_id], self.champions_role.id
            )
        where = "SELECT channel_id, message_id FROM"
        for place in recorded(f"{where} tournaments WHERE ended_at IS NOT NULL"):
            self._repost(*place)
        (place,) = recorded(f"{where} tournaments WHERE ended_at IS NULL")
        self.tournament = self._repost(*place, custom_ids)
        (self.replay,) = (self._repost(*place) for place in recorded(f"{where} replays"))

    async def start(self, path):
        dump = re.sub(r"\d{19}", self._new_id, self.release.dump)
        self._left_behind = {message.id for message in self._messages()}
        self.world.move_to(restore(path, dump))
        played_for = datetime.fromisoformat(self.release.facts["now"]) - self.world.env.now()
        await self.world.restart(down_for=played_for.total_seconds() + _SECONDS_DOWN)

    def posts(self, channel=None):
        """The public messages sent since the upgrade, in a channel or anywhere."""
        new = (each for each in self._messages() if each.id not in self._left_behind)
        posts = [simcord.ResponseMessage(self.world.env, each) for each in new]
        where = channel and self.channels[channel].id
        return [text(p) for p in posts if not p.ephemeral and where in (None, p.channel_id)]

    def _messages(self):
        return [each for channel in self._backend.messages.values() for each in channel.values()]

    def _new_id(self, old):
        return str(self._ids.get(int(old[0]), old[0]))

    def among_friends(self, base_payload):
        """Simcord has no DM between members, so one channel's interactions are made to be one's."""
        friends = self.release.facts.get("friends")

        def payload_of(backend, **details):
            record, payload = base_payload(backend, **details)
            if friends and record.channel_id == self.channels[friends["channel"]].id:
                del payload["guild_id"], payload["guild_locale"], payload["member"]
                installer = self.members[friends["installer"]]
                payload |= {
                    "channel": {"id": str(record.channel_id), "type": 1},
                    "user": serializers.user_payload(backend.get_user(record.user_id)),
                    "context": 2,
                    "authorizing_integration_owners": {"1": str(installer.id)},
                }
            return record, payload

        return payload_of

    def board(self, match_id):
        """The message that the release posted for a match."""
        return self._boards[match_id]

    def board_now(self, match_id):
        (place,) = self.sql("SELECT channel_id, message_id FROM matches WHERE id = ?", match_id)
        return simcord.ResponseMessage(self.world.env, self._backend.get_message(*place))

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

    def _repost(self, old_channel_id, old_id, custom_ids=()):
        message = self._post(self._ids[old_channel_id], custom_ids)
        self._ids[old_id] = message.id
        return message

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
