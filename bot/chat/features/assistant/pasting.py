"""Paste: its form, and what is asked or said about a text that could not be read."""

from discord import ButtonStyle

from bot.chat.features.assistant.screens import BACK, OTHER_GAME, rules_menu, which_rules_screen
from bot.chat.ui.control_ids import Control
from bot.chat.ui.controls import Button, Form, Menu, Row
from bot.chat.ui.screen import Screen
from bot.game.notation.key import Doubt, InDoubt
from bot.game.rules import RuleSet
from bot.service.assistant.pasting import Unread
from bot.words import _

_LONGEST_TEXT = 4000
# The fifth row is for the buttons.
_MOST_MENUS = 4


def position_form(refused: str | None, rules: RuleSet | None) -> Form:
    """Empty, so that it can be pasted into, unless it brings a refused text back."""
    text = refused or ""
    if len(text) > _LONGEST_TEXT:
        # Only answers can have made it so long, and those are asked for again.
        text = text[: _LONGEST_TEXT + 1].rpartition("\n")[0]
    return Form(
        Control.ASSIST_FORM.id(*_named(rules)),
        title=_("Paste a position"),
        label=_("Your last text: edit it or clear it") if text else _("Shots, lists or a grid"),
        advice=_("A shot looks like “D4 miss” or “E5 hit carrier”, and a list like “hit: A1-A3”."),
        text=text,
    )


def unread_screen(unread: Unread) -> Screen:
    error, rules, names_its_rules = unread
    buttons: Row = [
        BACK,
        Button(_("Edit the text"), Control.ASSIST_PASTE.id(*_named(rules)), ButtonStyle.primary),
        Button(_("Paste another"), Control.ASSIST_PASTE_ANOTHER.id(*_named(rules))),
    ]
    if rules is None and names_its_rules:
        return Screen(title=_("I couldn't read that"), lines=[error.message], rows=[buttons])
    if rules is None:
        return which_rules_screen(Control.ASSIST_TEXT_RULES, buttons)
    if isinstance(error, InDoubt):
        doubts = enumerate(error.doubts[:_MOST_MENUS])
        return Screen(
            title=_("Before I read it as {rules}", rules=rules.label),
            lines=[_("Some of it could mean more than one thing. Choose in each menu.")],
            rows=[*([_menu(doubt, rules, number)] for number, doubt in doubts), buttons],
        )
    menu = rules_menu(Control.ASSIST_TEXT_RULES.id(), rules)
    return Screen(
        title=_("I couldn't read that as {rules}", rules=rules.label),
        lines=[error.message] if names_its_rules else [error.message, OTHER_GAME],
        rows=[buttons] if names_its_rules else [[menu], buttons],
    )


def answer_in(choice: str) -> dict[str, str]:
    meaning, _space, name = choice.partition(" ")
    return {name: meaning}


def _menu(doubt: Doubt, rules: RuleSet, number: int) -> Menu:
    """Each option says what it is about, so it still holds after other answers."""
    options = [(f"{meaning} {doubt.name}", label) for meaning, label in doubt.choices.items()]
    return Menu(doubt.question, Control.ASSIST_TEXT_KEY.id(rules.name, number), options)


def _named(rules: RuleSet | None) -> list[str]:
    return [rules.name] if rules else []
