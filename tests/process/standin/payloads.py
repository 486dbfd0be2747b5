"""The stand-in's state as the JSON that Discord sends."""

import discord

from tests.process.standin.state import APPLICATION_ID, EPHEMERAL, LOADING

_LONG_AGO = "2024-01-01T00:00:00+00:00"
_GRANTED = str(
    discord.Permissions(
        view_channel=True,
        send_messages=True,
        embed_links=True,
        attach_files=True,
        read_message_history=True,
        create_public_threads=True,
        send_messages_in_threads=True,
    ).value
)
# With no bot user, only the bits that affect answers.
_TO_ANSWER = str(discord.Permissions(embed_links=True, attach_files=True).value)
_AS_MANAGER = str(int(_GRANTED) | discord.Permissions(manage_guild=True).value)


def user(user_id):
    is_bot = user_id == APPLICATION_ID
    name = "Battleship" if is_bot else f"member{user_id}"
    return {
        "id": str(user_id),
        "username": name,
        "discriminator": "0",
        "avatar": None,
        "bot": is_bot,
    }


def member(user_id):
    return {
        "user": user(user_id),
        "roles": [],
        "joined_at": _LONG_AGO,
        "flags": 0,
        "permissions": _AS_MANAGER,
    }


def resolved(user_ids, place):
    """The members that a command's options name, each with their permissions in that channel."""
    found = {"users": {str(user_id): user(user_id) for user_id in user_ids}}
    if place.guild:
        found["members"] = {
            str(each): member(each) | ({"permissions": "0"} if each in place.hidden_from else {})
            for each in user_ids
        }
    return found


def application(takes_user_installs=False):
    return {
        "integration_types_config": {"0": {}} | ({"1": {}} if takes_user_installs else {}),
        "id": str(APPLICATION_ID),
        "name": "Battleship",
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(1),
        "verify_key": "",
        "flags": 0,
    }


def channel(place):
    if place.guild is None and place.installer:  # Recipients may be absent.
        group = {"type": 3, "name": None, "icon": None, "owner_id": str(place.installer)}
        return {"id": str(place.id)} | (group if place.is_group else {"type": 1})
    if place.guild is None:
        return {"id": str(place.id), "type": 1, "recipients": [user(place.recipient)]}
    common = {"id": str(place.id), "guild_id": str(place.guild.id), "name": "battleship"}
    if place.parent is None:
        kind = {"type": 2, "bitrate": 64_000, "user_limit": 0} if place.is_voice else {"type": 0}
        return common | kind | {"position": 0, "permission_overwrites": []}
    return common | {
        "type": 11,
        "parent_id": str(place.parent.id),
        "owner_id": str(APPLICATION_ID),
        "message_count": 0,
        "member_count": 1,
        "thread_metadata": {
            "archived": place.is_archived,
            "auto_archive_duration": 1440,
            "archive_timestamp": _LONG_AGO,
        },
    }


def guild(server):
    return {
        "id": str(server.id),
        "name": "Harbour",
        "unavailable": False,
        "owner_id": "1",
        "member_count": 1,
        "roles": [{"id": str(server.id), "name": "@everyone", "permissions": _GRANTED}],
        "members": [member(APPLICATION_ID)],
        "channels": [channel(place) for place in server.channels if not place.parent],
        "threads": [channel(place) for place in server.channels if place.parent],
    }


def message(shown):
    return {
        "id": str(shown.id),
        "channel_id": str(shown.channel.id),
        "type": 0,
        "author": user(APPLICATION_ID),
        "content": shown.content,
        "embeds": shown.embeds,
        "components": shown.components,
        "attachments": shown.attachments,
        "flags": (EPHEMERAL if shown.viewer else 0) | (LOADING if shown.is_loading else 0),
        "timestamp": _LONG_AGO,
        "edited_timestamp": None,
        "mentions": [],
        "mention_roles": [],
        "mention_everyone": False,
        "pinned": False,
        "tts": False,
    }


def interaction(asked):
    server = asked.channel.guild
    payload = {
        "id": str(asked.id),
        "application_id": str(APPLICATION_ID),
        "type": asked.type,
        "token": asked.token,
        "version": 1,
        "data": asked.data,
        "channel": channel(asked.channel),
        "channel_id": str(asked.channel.id),
        "app_permissions": _GRANTED if server and server.has_bot else _TO_ANSWER,
        "attachment_size_limit": 10 * 2**20,
        "authorizing_integration_owners": {"0": str(server.id if server else 0)},
        "context": 0 if server else 1,
        "locale": "en-GB",
    }
    if installer := asked.channel.installer:
        payload["authorizing_integration_owners"] = {"1": str(installer)}
        payload["context"] = 0 if server else 2
    if asked.pressed:
        payload["message"] = message(asked.pressed)
    if server:
        return payload | {"guild_id": str(server.id), "member": member(asked.user_id)}
    return payload | {"user": user(asked.user_id)}
