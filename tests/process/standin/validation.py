"""Holds request bodies against Discord's API description, and the rules that it leaves out."""

import json
from functools import cache
from pathlib import Path

from jsonschema_rs import Draft202012Validator

from tests.process.standin.state import Refused, malformed

_CONTENT_CHARACTERS = 2000
_EMBED_CHARACTERS = 6000


def check_body(description, route, body):
    """`description` is the path of Discord's openapi.json."""
    validator = _validator(description, route)
    if validator and not validator.is_valid(body := _with_ids_as_text(body)):
        error = max(_causes(validator.iter_errors(body)), key=lambda e: len(e.instance_path))
        path = ".".join(map(str, ["$", *error.instance_path]))
        raise malformed(f"{path}: {error.message[-300:]}")


def check_message(message):
    if not (message.content or message.embeds or message.components or message.attachments):
        raise Refused(400, 50006, "Cannot send an empty message", is_violation=True)
    if len(message.content) > _CONTENT_CHARACTERS:
        raise malformed(f"content of more than {_CONTENT_CHARACTERS} characters")
    controls = [control for row in message.components for control in row["components"]]
    ids = [control["custom_id"] for control in controls if "custom_id" in control]
    if len(ids) != len(set(ids)):
        raise malformed(f"a custom id is used twice in {ids}")
    if len(message.components) > 5:
        raise malformed("more than five rows")
    if sum(map(_characters, message.embeds)) > _EMBED_CHARACTERS:
        raise malformed(f"embeds of more than {_EMBED_CHARACTERS} characters")
    attached = {f"attachment://{file['filename']}" for file in message.attachments}
    for embed in message.embeds:
        url = embed.get("image", {}).get("url", "")
        if url.startswith("attachment://") and url not in attached:
            raise malformed(f"{url} is not attached")


def _causes(errors):
    """A union fails once for each of its forms. The deepest failure is the telling one."""
    for error in errors:
        forms = getattr(error.kind, "context", ())
        yield from [cause for form in forms for cause in _causes(form)] or [error]


def _characters(embed):
    texts = [embed.get("title"), embed.get("description"), embed.get("footer", {}).get("text")]
    texts += [field[key] for field in embed.get("fields", ()) for key in ("name", "value")]
    return sum(len(text or "") for text in texts)


@cache
def _read(description):
    return json.loads(Path(description).read_text(encoding="utf-8"))


@cache
def _validator(description, route):
    method, path = route.split()
    api = _read(description)
    body = api["paths"][path][method.lower()].get("requestBody")
    if body is None:
        return None
    schema = body["content"]["application/json"]["schema"]
    return Draft202012Validator(schema | {"components": api["components"]})


def _with_ids_as_text(value, key=None):
    """discord.py sends some ids as numbers, which Discord takes and its description does not."""
    if isinstance(value, list):
        return [_with_ids_as_text(item, key) for item in value]
    if isinstance(value, dict):
        if key in ("attachments", "default_values"):
            value = value | {"id": str(value["id"])}
        return {name: _with_ids_as_text(item, name) for name, item in value.items()}
    return str(value) if key in ("users", "recipient_id") else value
