"""Finds the English in what the bot sends, while it speaks a made-up language."""

import re

from bot.languages import NAMES

_READ = {"content", "title", "description", "text", "label", "placeholder", "name"}
_CODE_BLOCK = r"```.*?```"
_THE_SAME_EVERYWHERE = "|".join([*NAMES.values(), "rules: classic", "UTC"])
# With Discord's own markup, commands, and the names of the stand-in's members and servers.
_NOT_WORDS = re.compile(
    rf"{_CODE_BLOCK}|<[^ >]+>|https?://\S+|/[a-z][a-z-]+|member\d+|Harbour|\b[0-9a-f]{{8,}}\b"
    f"|{_THE_SAME_EVERYWHERE}",
    re.DOTALL,
)


def english_in(body):
    """Each run of Latin letters, with the text that holds it. A lone capital is a row."""
    if isinstance(body, list):
        for each in body:
            yield from english_in(each)
    elif isinstance(body, dict):
        for key, value in body.items():
            if key in _READ and isinstance(value, str):
                for word in re.findall(r"[A-Za-z]{2,}", _NOT_WORDS.sub("", value)):
                    yield word, value
            else:
                yield from english_in(value)
