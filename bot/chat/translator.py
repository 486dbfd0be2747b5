"""The words of the commands, which Discord shows in each member's language."""

from collections.abc import Mapping
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.game.rules import RULE_SETS
from bot.languages import code_for, language_of
from bot.words import ENGLISH, Message, Text

_WORDED = (Location.command_description, Location.parameter_description, Location.choice_name)


class Translator(app_commands.Translator):
    """Names that are typed stay as they are."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        language = language_of(code_for(locale.value))
        if language is ENGLISH:
            return None
        if context.location in _WORDED or isinstance(context.data, app_commands.ContextMenu):
            said = language.say(string.extras.get("words") or Message(string.message))
            return said if said != string.message else None
        return None


def option_choices(labels: Mapping[Any, Text]) -> list[app_commands.Choice[str]]:
    return [
        app_commands.Choice(name=app_commands.locale_str(str(label), words=label), value=str(value))
        for value, label in labels.items()
    ]


RULE_CHOICES = option_choices({name: rules.label for name, rules in RULE_SETS.items()})
