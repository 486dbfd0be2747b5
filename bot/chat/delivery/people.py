"""The names in one interaction: those that came with it, and those that its answers need."""

import unicodedata

import discord

from bot.chat.ui.screen import Screen
from bot.service import names
from bot.service.transactions import Database, StorageError

_JOINER = "\u200d"  # It holds an emoji of several parts together.
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"


def display_name(user: discord.User | discord.Member, *, in_guild: bool) -> str:
    """Without the invisible characters that could turn the rest of a line round."""
    chosen = user.display_name if in_guild else user.global_name or user.name
    kept = (c for c in chosen if c == _JOINER or unicodedata.category(c) != "Cf")
    name = " ".join("".join(c if c == _JOINER or c.isprintable() else " " for c in kept).split())
    return name if name.strip(f" {_JOINER}{_BLANK_LETTERS}") else user.name


class People:
    def __init__(
        self, interaction: discord.Interaction, db: Database, guild_id: int | None
    ) -> None:
        self._db, self._guild_id, self._reader_id = db, guild_id, interaction.user.id
        self._present: dict[int, str] = {}
        # Those whose stored name may be another, or missing.
        self._unconfirmed: set[int] = set()
        self._outsiders: set[int] = set()
        self.meet(interaction.user)

    def meet(self, user: discord.User | discord.Member) -> None:
        self._present[user.id] = display_name(user, in_guild=self._guild_id is not None)
        self._unconfirmed.add(user.id)
        if not isinstance(user, discord.Member):
            self._outsiders.add(user.id)

    async def names_for(self, screen: Screen) -> dict[int, str]:
        """Those that the screen lacks, or has out of date."""
        unknown = set()
        for member in screen.members:
            if member.user_id not in self._present:
                if member.name is None:
                    unknown.add(member.user_id)
            elif screen.art and member.name == self._present[member.user_id]:
                # Spares each shot a query. Any other answer notices a member's return.
                self._unconfirmed.discard(member.user_id)
        if not unknown:
            return self._present
        try:
            found = await names.look_up(self._db, self._guild_id, self._reader_id, unknown)
        except StorageError:  # Better an answer with mentions than none.
            return self._present
        return found | self._present

    async def remember(self) -> None:
        seen, self._unconfirmed = {u: self._present[u] for u in self._unconfirmed}, set()
        if seen:
            await names.keep(self._db, self._guild_id, seen, seen.keys() - self._outsiders)
