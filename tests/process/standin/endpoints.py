"""The REST endpoints that the bot uses, named as in Discord's API description."""

from dataclasses import replace
from typing import NamedTuple

from tests.process.standin import payloads
from tests.process.standin.state import (
    APPLICATION_ID,
    EPHEMERAL,
    Message,
    Refused,
    malformed,
    snowflake,
)
from tests.process.standin.validation import check_message

SECONDS_TO_ACKNOWLEDGE = 3
TOKEN_SECONDS = 15 * 60
_FOLLOW_UPS_WITHOUT_THE_BOT = 5

CALLBACK = "POST /interactions/{interaction_id}/{interaction_token}/callback"
SYNC = "PUT /applications/{application_id}/commands"
SEND = "POST /channels/{channel_id}/messages"
EDIT = "PATCH /channels/{channel_id}/messages/{message_id}"
OPEN_THREAD = "POST /channels/{channel_id}/messages/{message_id}/threads"
OPEN_DM = "POST /users/@me/channels"
FOLLOW_UP = "POST /webhooks/{webhook_id}/{webhook_token}"
_ORIGINAL = "/webhooks/{webhook_id}/{webhook_token}/messages/@original"
_LATER_MESSAGE = "/webhooks/{webhook_id}/{webhook_token}/messages/{message_id}"
EDIT_ORIGINAL = f"PATCH {_ORIGINAL}"

COMMAND, PRESS, AUTOCOMPLETE, FORM = 2, 3, 4, 5
NEW_MESSAGE, THINKING, WILL_UPDATE, UPDATE, SUGGESTIONS, OPEN_FORM = 4, 5, 6, 7, 8, 9
_ANSWERS_TO = {
    COMMAND: (NEW_MESSAGE, THINKING, OPEN_FORM),
    PRESS: (NEW_MESSAGE, THINKING, WILL_UPDATE, UPDATE, OPEN_FORM),
    AUTOCOMPLETE: (SUGGESTIONS,),
    FORM: (NEW_MESSAGE, THINKING, WILL_UPDATE, UPDATE),
}

ENDPOINTS = {}


class Call(NamedTuple):
    """`files` holds each upload's name and bytes."""

    path: dict
    body: dict
    files: list
    query: dict


def _endpoint(route):
    return lambda handler: ENDPOINTS.setdefault(route, handler)


@_endpoint("GET /users/@me")
def _own_user(discord, call):
    return payloads.user(APPLICATION_ID)


@_endpoint("GET /oauth2/applications/@me")
def _application(discord, call):
    return payloads.application(discord.takes_user_installs)


@_endpoint("GET /applications/{application_id}/commands")
def _commands(discord, call):
    return list(discord.commands.values())


@_endpoint(SYNC)
def _register_commands(discord, call):
    discord.commands = {
        command["name"]: command | {"id": str(snowflake()), "application_id": str(APPLICATION_ID)}
        for command in call.body
    }
    return _commands(discord, call)


@_endpoint("GET /guilds/{guild_id}/members/{user_id}")
def _member(discord, call):
    return payloads.member(int(call.path["user_id"]))


@_endpoint(OPEN_DM)
def _open_dm(discord, call):
    return payloads.channel(discord.dm_with(int(call.body["recipient_id"])))


@_endpoint(SEND)
def _send(discord, call):
    channel, nonce = channel_of(discord, call), call.body.get("nonce")
    if channel.recipient in discord.strangers:
        raise Refused(
            403, 50278, "Cannot send messages to this user due to having no mutual guilds"
        )
    if call.body.get("enforce_nonce") and nonce in channel.nonces:
        return payloads.message(channel.nonces[nonce])
    message = _write(discord, Message(channel), call.body, call.files)
    channel.is_archived = False
    if nonce is not None:
        channel.nonces[nonce] = message
    return payloads.message(message)


@_endpoint(EDIT)
def _edit(discord, call):
    if channel_of(discord, call).is_archived:
        raise Refused(400, 50083, "Thread is archived")
    return payloads.message(_write(discord, _message(discord, call), call.body, call.files))


@_endpoint("DELETE /channels/{channel_id}/messages/{message_id}")
def _delete(discord, call):
    message = _message(discord, call)
    del message.channel.messages[message.id]


@_endpoint(OPEN_THREAD)
def _open_thread(discord, call):
    message = _message(discord, call)
    if message.id in discord.channels:
        raise Refused(400, 160004, "A thread has already been created for this message")
    parent = message.channel
    return payloads.channel(discord.add_channel(parent.guild, id=message.id, parent=parent))


@_endpoint("GET /channels/{channel_id}")
def _channel(discord, call):
    return payloads.channel(channel_of(discord, call))


@_endpoint("PATCH /channels/{channel_id}")
def _archive_thread(discord, call):
    thread = channel_of(discord, call)
    thread.is_archived = call.body["archived"]
    return payloads.channel(thread)


@_endpoint(CALLBACK)
def _acknowledge(discord, call):
    asked = discord.interactions.get(call.path["interaction_token"])
    if asked and asked.answer:
        raise Refused(400, 40060, f"{asked} has already been acknowledged", is_violation=True)
    if asked is None or asked.age > SECONDS_TO_ACKNOWLEDGE:
        raise Refused(404, 10062, f"Unknown interaction: {asked}", is_violation=True)
    kind, data = call.body["type"], call.body.get("data") or {}
    if kind not in _ANSWERS_TO[asked.type]:
        raise malformed(f"answer type {kind} to interaction type {asked.type}")
    if kind == NEW_MESSAGE:
        asked.original = _write(discord, _new_reply(asked, data), data, call.files)
    elif kind == THINKING:
        asked.original = replace(_new_reply(asked, data), is_loading=True)
        asked.channel.messages[asked.original.id] = asked.original
    elif kind == UPDATE:
        # Reported of Discord: here, unlike in an edit, files that are not listed are dropped.
        update = {"attachments": []} | data
        asked.original = _write(discord, _existing(asked.pressed), update, call.files)
    elif kind == WILL_UPDATE:
        asked.original = asked.pressed
    asked.answer, asked.seconds_to_acknowledge = call.body, asked.age
    asked.acknowledged.set()
    if not asked.was_deferred:
        _note_reply(asked, asked.original)
    receipt = {"interaction": {"id": str(asked.id), "type": asked.type}, "resource": {"type": kind}}
    if asked.original:
        # Without `response_message_ephemeral`, which is optional.
        receipt["interaction"] |= {
            "response_message_id": str(asked.original.id),
            "response_message_loading": asked.original.is_loading,
        }
    if kind in (NEW_MESSAGE, UPDATE):
        receipt["resource"]["message"] = payloads.message(asked.original)
    return receipt


@_endpoint(FOLLOW_UP)
def _follow_up(discord, call):
    asked = _interaction(discord, call)
    # The first follow-up to "thinking" fills that in, and is as private as that was.
    is_thinking = asked.original and asked.original.is_loading
    message = asked.original if is_thinking else _new_reply(asked, call.body)
    if asked.channel.installer and len(asked.follow_ups) >= _FOLLOW_UPS_WITHOUT_THE_BOT:
        raise Refused(400, 40094, "Maximum number of follow ups", is_violation=True)
    asked.follow_ups.append(message)
    return _note_reply(asked, _write(discord, message, call.body, call.files))


@_endpoint(f"GET {_ORIGINAL}")
def _original(discord, call):
    return payloads.message(_existing(_interaction(discord, call).original))


@_endpoint(EDIT_ORIGINAL)
def _edit_original(discord, call):
    asked = _interaction(discord, call)
    return _note_reply(asked, _write(discord, _existing(asked.original), call.body, call.files))


@_endpoint(f"DELETE {_ORIGINAL}")
def _delete_original(discord, call):
    asked = _interaction(discord, call)
    del asked.channel.messages[_existing(asked.original).id]
    asked.answered.set()


@_endpoint(f"PATCH {_LATER_MESSAGE}")
def _edit_follow_up(discord, call):
    return payloads.message(_write(discord, _sent_follow_up(discord, call), call.body, call.files))


@_endpoint(f"DELETE {_LATER_MESSAGE}")
def _delete_follow_up(discord, call):
    message = _sent_follow_up(discord, call)
    del message.channel.messages[message.id]


def _sent_follow_up(discord, call):
    sent = {message.id: message for message in _interaction(discord, call).follow_ups}
    return _existing(sent.get(int(call.path["message_id"])))


def channel_of(discord, call):
    if channel := discord.channels.get(int(call.path["channel_id"])):
        if channel.installer:
            raise Refused(403, 50001, "Missing Access", is_violation=True)
        return channel
    raise Refused(404, 10003, "Unknown Channel")


def _message(discord, call):
    message = channel_of(discord, call).messages.get(int(call.path["message_id"]))
    return _existing(None if message and message.viewer else message)


def _existing(message):
    if message is None or message.id not in message.channel.messages:
        raise Refused(404, 10008, "Unknown Message")
    return message


def _interaction(discord, call):
    asked = discord.interactions.get(call.path["webhook_token"])
    if asked is None or asked.answer is None:
        raise Refused(404, 10015, "Unknown Webhook")
    if asked.age > TOKEN_SECONDS:
        raise Refused(401, 50027, "Invalid Webhook Token")
    return asked


def _new_reply(asked, body):
    is_private = (body.get("flags") or 0) & EPHEMERAL or asked.user_id in asked.channel.silenced
    viewer = asked.user_id if is_private else None
    return Message(asked.channel, viewer=viewer, reply_to=asked.original or asked.pressed)


def _note_reply(asked, message):
    asked.reply, asked.seconds_to_answer = message, asked.age
    asked.answered.set()
    return message and payloads.message(message)


def _write(discord, message, body, files):
    """What the body leaves out stays as it was. Uploads add to the attachments that it keeps."""
    empty = {"content": "", "embeds": [], "components": []}
    changes = {name: body[name] or blank for name, blank in empty.items() if name in body}
    if message.id not in message.channel.messages:  # An edit notifies nobody.
        allowed = map(int, (body.get("allowed_mentions") or {}).get("users", ()))
        changes["pinged"] = [each for each in allowed if f"<@{each}>" in body["content"]]
    kept = message.attachments
    if "attachments" in body:
        listed = {str(file["id"]) for file in body["attachments"] or ()}
        kept = [file for file in kept if file["id"] in listed]
    changes["attachments"] = kept + [_attachment(*file) for file in files]
    check_message(replace(message, **changes))
    vars(message).update(changes, is_loading=False)
    message.channel.messages[message.id] = message
    for watch in discord.watchers:
        watch(message)
    return message


def _attachment(name, data):
    url = f"http://127.0.0.1/{name}"
    return {
        "id": str(snowflake()),
        "filename": name,
        "size": len(data),
        "url": url,
        "proxy_url": url,
    }
