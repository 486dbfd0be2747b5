import ast
from gettext import NullTranslations
from pathlib import Path
from string import Formatter

import pytest

import bot
from bot.chat.ui.markdown import marked_up
from bot.game.occupants import Member
from bot.service.errors import Command, Refusal
from bot.words import Language, _, joined, ngettext

_TEMPLATES = {"_": slice(0, 1), "ngettext": slice(0, 2), "pgettext": slice(1, 2), "N_": slice(0, 1)}


def marked_calls(package):
    for path in Path(bot.__file__).with_name(package).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in _TEMPLATES:
                yield f"{path.name}:{node.lineno}", node


class Shouting(NullTranslations):
    def gettext(self, message):
        return f"{message}!"


def test_a_refusal_is_english_as_a_string_and_worded_for_whoever_reads_it():
    shots = ngettext("{count} shot", "{count} shots", 2)
    refusal = Refusal(_("Try {it}", it=joined(", ", [Command("solo"), "*{x}*", shots])))
    assert str(refusal) == "Try /solo, *{x}*, 2 shots"
    assert Language(Shouting()).say(refusal.message, marked_up) == r"Try `/solo`, \*{x}\*, 2 shots!"
    assert marked_up(Member(7)) == "<@7>"


@pytest.mark.parametrize("package", ["chat", "service", "solver", "render", "game"])
def test_every_message_can_be_extracted_and_is_given_its_values(package):
    for where, call in marked_calls(package):
        names = {keyword.arg for keyword in call.keywords}
        for template in call.args[_TEMPLATES[call.func.id]]:
            assert isinstance(template, ast.Constant), where
            fields = {field for _, field, *_ in Formatter().parse(template.value) if field}
            if call.func.id != "N_" and None not in names:
                assert fields - {"count"} == names - {"count"}, where
            if package != "chat":
                assert not any(markup in template.value for markup in ("`", "**", "<@")), where
