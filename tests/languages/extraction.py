"""The messages that the source marks, each with the room that Discord gives it."""

import ast
import re
from functools import cache
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file

import bot

PACKAGE = Path(bot.__file__).parent
_MARKS = {"_": None, "N_": None, "ngettext": (1, 2), "pgettext": ((1, "c"), 2)}
_ROOM = re.compile(r"at most (\d+) characters")

# By the function that is called, then by the argument's place.
_LIMITS = {
    "Button": {0: ("A button", 80)},
    "Menu": {0: ("A menu's placeholder", 150), 2: ("A menu's option", 100)},
    "MemberMenu": {0: ("A menu's placeholder", 150)},
    "ChannelMenu": {0: ("A menu's placeholder", 150)},
    "Form": {1: ("A form's title", 45), 2: ("A form's label", 45), 3: ("A form's advice", 100)},
    "command": {1: ("A command's description", 100)},
    "describe": dict.fromkeys(range(25), ("An option's description", 100)),
    "option_choices": {0: ("An option's choice", 100)},
    "member_menu": {0: ("An entry in the Apps menu", 32)},
}
# Many labels reach their button or menu through a variable, so whatever looks like one counts.
_LOOKS_LIKE_A_LABEL = re.compile(r"[^.!?*`\n]{1,40}")
_TIGHTEST_LABEL = 80


@cache
def template():
    catalog = Catalog()
    for path in sorted(PACKAGE.rglob("*.py")):
        found = extract_from_file("python", path, _MARKS, ["Translators:"], strip_comment_tags=True)
        limits = list(_limits(path)) if found else []
        for _line, english, comments, context in found:
            forms = english if isinstance(english, tuple) else (english,)
            message = catalog.add(
                english,
                locations=[(path.relative_to(PACKAGE.parent).as_posix(), None)],
                auto_comments=comments + [note for text, note in limits if text in forms],
                context=context,
            )
            message.flags.discard("python-format")  # Babel's guess at any per cent sign.
    return catalog


def room_for(message):
    """How many characters a translation may have, or None if it is not a label."""
    limits = [int(limit) for note in message.auto_comments for limit in _ROOM.findall(note)]
    if not limits and not message.pluralizable and _LOOKS_LIKE_A_LABEL.fullmatch(message.id):
        return _TIGHTEST_LABEL
    return min(limits, default=None)


def _limits(path):
    for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if not isinstance(call, ast.Call):
            continue
        places = _LIMITS.get(getattr(call.func, "id", None) or getattr(call.func, "attr", ""), {})
        for place, argument in enumerate([*call.args, *(each.value for each in call.keywords)]):
            for node in ast.walk(argument) if place in places else ():
                if isinstance(node, ast.Constant):
                    yield node.value, "{}: at most {} characters.".format(*places[place])
