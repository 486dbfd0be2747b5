"""The words of the commands, which Discord shows in each member's language."""

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.languages import code_for, language_of
from bot.words import Message

_WORDED = (Location.command_description, Location.parameter_description, Location.choice_name)


class Translator(app_commands.Translator):
    """Names that are typed stay as they are."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if context.location in _WORDED or isinstance(context.data, app_commands.ContextMenu):
            words = string.extras.get("words") or Message(string.message)
            said = language_of(code_for(locale.value)).say(words)
            return said if said != string.message else None
        return None
