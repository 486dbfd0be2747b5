"""What the tests need of simcord that only its backend offers, which is not public.

pyproject.toml caps simcord for its sake. Every name is read before it is set, so that a test
fails when one goes.
"""

import simcord
from simcord.backend import serializers

PRESS, FORM = 3, 5


def alter_interactions(monkeypatch, alter):
    """`alter` is given the record and the payload of each one, and may change the payload."""
    build = simcord.interactions.base_payload

    def altered(*arguments, **details):
        record, payload = build(*arguments, **details)
        alter(record, payload)
        return record, payload

    monkeypatch.setattr(simcord.interactions, "base_payload", altered)


class Simulator:
    def __init__(self, env):
        self._env, self._backend = env, env.backend

    def advance_clock(self, seconds):
        """Unlike `env.advance_time`, it runs no timer on the way."""
        self._backend.advance_clock(seconds)

    def shift_time_of_day(self, step):
        """Timers go on as they were."""
        self._backend.clock._epoch += step

    def emit(self, event, payload):
        self._backend.emit(event, payload)

    def listen(self, listener):
        self._backend.subscribers.append(listener)

    def clear_faults(self):
        self._backend.faults.clear()

    def interact(self, member, channel_id, message_id, kind, data):
        """A press or a form, whether or not the message has that control. Returns its record."""
        record, payload = simcord.interactions.base_payload(
            self._backend,
            type=kind,
            channel_id=channel_id,
            guild_id=self.guild_id_of(channel_id),
            user_id=member.id,
            data=data,
        )
        record.source_message_id = message_id
        message = self._backend.get_message(channel_id, message_id)
        payload["message"] = serializers.message_payload(self._backend, message)
        self.emit("INTERACTION_CREATE", payload)
        return record

    def resolve(self, member, chosen, resolved, channel_id):
        """Adds what was chosen in a menu to an interaction's resolved data."""
        simcord.interactions.resolve_handle(member, chosen, resolved, channel_id=channel_id)

    @property
    def bot_user(self):
        return simcord.UserHandle(self._env, self._backend.bot_user)

    @property
    def commands(self):
        return {each["name"]: each for each in self._backend.commands[None].values()}

    @property
    def dm_channels(self):
        """By user id."""
        return self._backend.dm_channels

    @property
    def stored_messages(self):
        """By channel id and then their own, private ones included."""
        return self._backend.messages

    @property
    def cdn(self):
        return self._backend.cdn

    def message(self, channel_id, message_id):
        return simcord.ResponseMessage(self._env, self._backend.get_message(channel_id, message_id))

    def guild_id_of(self, channel_id):
        return self._backend.get_channel(channel_id).guild_id

    def guild_payload(self, guild):
        return serializers.guild_create_payload(self._backend, self._backend.get_guild(guild.id))

    def channel_payload(self, channel):
        return serializers.channel_payload(self._backend, self._backend.get_channel(channel.id))

    def user_payload(self, user_id):
        return serializers.user_payload(self._backend.get_user(user_id))

    def delete_message(self, channel_id, message_id):
        self._backend.delete_message(channel_id, message_id)

    def delete_channel(self, channel_id):
        self._backend.delete_channel(channel_id)

    def delete_channel_unannounced(self, guild, channel):
        del self._backend.channels[channel.id]
        self._backend.get_guild(guild.id).channel_ids.remove(channel.id)

    def private_thread(self, guild, channel, members, *, announced):
        thread = self._backend.create_thread(
            channel.id, "aside", self.bot_user.id, type=12, broadcast=announced
        )
        for member in members:
            self._backend.add_thread_member(thread.id, member.id)
        return simcord.ChannelHandle(self._env, guild, thread)

    def rename(self, guild, member, nickname):
        stored = self._backend.get_guild(guild.id).members[member.id]
        assert hasattr(stored, "nick")
        stored.nick = nickname

    def role_holders(self, guild, role):
        members = self._backend.get_guild(guild.id).members
        return [user_id for user_id, member in members.items() if role.id in member.role_ids]

    def edit_role(self, guild, role, changes):
        self._backend.edit_role(guild.id, role.id, changes)

    def bots_role(self, guild):
        roles = self._backend.get_guild(guild.id).roles.values()
        return simcord.RoleHandle(self._env, guild, next(role for role in roles if role.managed))
