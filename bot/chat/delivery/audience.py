"""Who reads a message, and so which language and style it is in."""

import discord

from bot.chat.bounded_dict import BoundedDict
from bot.chat.ui.screen import Style
from bot.errors import StorageError
from bot.game.members import Preferences
from bot.languages import code_for, language_of
from bot.service.matches.views import MatchView
from bot.service.members import languages
from bot.service.transactions import Database
from bot.words import Language

_MOST_CHOICES = 20_000
_MOST_UNSTORED = 5000


def style_for(chosen: Preferences, discords_code: str) -> Style:
    return Style(
        language_of(chosen.language or discords_code),
        prefers_text=chosen.text_boards,
        prefers_prose=chosen.prose_boards,
    )


class LanguageCache:
    """What is known of members' languages when the database must not be asked."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._chosen: BoundedDict[int, str] = BoundedDict(_MOST_CHOICES)
        self._unstored: BoundedDict[int, str] = BoundedDict(_MOST_UNSTORED)

    def chosen_by(self, user_id: int) -> str | None:
        """In `/preferences`, as this process last read it."""
        return self._chosen.get(user_id)

    def note_chosen(self, user_id: int, code: str | None) -> None:
        if code:
            self._chosen[user_id] = code
        else:
            self._chosen.pop(user_id, None)

    def note_seen(self, user_id: int, code: str) -> None:
        """For `store_seen`, which spares each shot a query."""
        self._unstored[user_id] = code

    def drop_seen(self, user_id: int) -> None:
        self._unstored.pop(user_id, None)

    async def store_seen(self) -> None:
        """All together. What a failure loses comes again with the next shot."""
        seen, self._unstored = self._unstored, BoundedDict(_MOST_UNSTORED)
        if seen:
            for user_id, code in (await languages.save_seen(self._db, seen)).items():
                self.note_chosen(user_id, code)


class Audience:
    """The readers of the answers to one interaction."""

    def __init__(
        self,
        interaction: discord.Interaction,
        db: Database,
        language_cache: LanguageCache,
        guild_id: int | None,
    ) -> None:
        self._language_cache = language_cache
        self._db, self._guild_id, self._user_id = db, guild_id, interaction.user.id
        self._own_code = code_for(interaction.locale.value)
        guild_locale = interaction.guild_locale if guild_id else interaction.locale
        # Of the server, or outside one of the member, before anything that was chosen here.
        self.discords_code = code_for(guild_locale.value) if guild_locale else "en"
        # False while an answer must not depend on the database, or add to its load.
        self.may_query = False
        self._is_stored = self._is_in_battle = False

    async def private_style(self) -> Style:
        if self.may_query:
            try:
                return await self._chosen_style()
            except StorageError:  # Better an answer without their preferences than none.
                self.may_query = False
        return Style(language_of(self._language_cache.chosen_by(self._user_id) or self._own_code))

    async def private_language(self) -> Language:
        return (await self.private_style()).language

    async def public_language(self, match: MatchView | None = None) -> Language:
        """A match has its own, which spares each shot a query."""
        if match:
            self._is_in_battle |= match.battle is not None
            return language_of(match.display.language or self.discords_code)
        if self._guild_id is None:
            return await self.private_language()
        chosen = await languages.chosen_for_guild(self._db, self._guild_id)
        return language_of(chosen or self.discords_code)

    async def remember(self) -> None:
        if self._is_in_battle:
            self._language_cache.note_seen(self._user_id, self._own_code)
        elif self.may_query:
            self._language_cache.drop_seen(self._user_id)
            if not self._is_stored:
                await languages.save_seen(self._db, {self._user_id: self._own_code})
                self._is_stored = True

    async def _chosen_style(self) -> Style:
        chosen, seen = await languages.reader(self._db, self._user_id)
        self._is_stored = seen == self._own_code
        self._language_cache.note_chosen(self._user_id, chosen.language)
        return style_for(chosen, self._own_code)
