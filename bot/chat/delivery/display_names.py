"""The names in one interaction: those that came with it, and those that its answers need."""

import unicodedata
from collections.abc import Collection

import discord

from bot.chat.ui.screen import Screen
from bot.errors import StorageError
from bot.game.members import Names
from bot.game.occupants import Member
from bot.service.matches.views import MatchView
from bot.service.members import names
from bot.service.transactions import Database

_JOINER = "\u200d"  # It holds an emoji of several parts together.
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"


def display_name(user: discord.User | discord.Member, *, in_guild: bool) -> str:
    """Without the invisible characters that could turn the rest of a line round."""
    chosen = user.display_name if in_guild else user.global_name or user.name
    kept = (c for c in chosen if c == _JOINER or unicodedata.category(c) != "Cf")
    name = " ".join("".join(c if c == _JOINER or c.isprintable() else " " for c in kept).split())
    return name if name.strip(f" {_JOINER}{_BLANK_LETTERS}") else user.name


async def names_in(
    db: Database, guild_id: int | None, user_ids: Collection[int]
) -> dict[int, str | None]:
    """To replace a screen's own names, which may be another server's nicknames."""
    try:
        found = await names.look_up(db, guild_id, user_ids) if user_ids else {}
    except StorageError:  # Better a message with mentions than none.
        found = {}
    return {user_id: found.get(user_id) for user_id in user_ids}


class People:
    def __init__(
        self, interaction: discord.Interaction, db: Database, guild_id: int | None
    ) -> None:
        self._db, self._guild_id = db, guild_id
        self._present: dict[int, Names] = {}
        # Those whose stored name may be another, or missing.
        self._unconfirmed: set[int] = set()
        self._outsiders: set[int] = set()
        self.meet(interaction.user)

    def meet(self, user: discord.User | discord.Member) -> None:
        here = display_name(user, in_guild=self._guild_id is not None)
        self._present[user.id] = Names(here, display_name(user, in_guild=False))
        self._unconfirmed.add(user.id)
        if not isinstance(user, discord.Member):
            self._outsiders.add(user.id)

    async def names_for(
        self, screen: Screen, match: MatchView | None = None
    ) -> dict[int, str | None]:
        """Only a screen about a match, in its own place, keeps the names that it came with."""
        is_at_home = match is not None and match.guild_id == self._guild_id
        present = {user_id: known.here for user_id, known in self._present.items()}
        unknown = set()
        for member in screen.members:
            if member.user_id not in present and not (is_at_home and member.name):
                unknown.add(member.user_id)
        for seat in match.seats if match and is_at_home and screen.art else ():
            player = seat.occupant
            if isinstance(player, Member) and player.name == present.get(player.user_id):
                # Spares each shot a query. Any other answer notices a member's return.
                self._unconfirmed.discard(player.user_id)
        return await names_in(self._db, self._guild_id, unknown) | present

    async def remember(self) -> None:
        seen, self._unconfirmed = {u: self._present[u] for u in self._unconfirmed}, set()
        if seen:
            await names.save_if_changed(
                self._db, self._guild_id, seen, seen.keys() - self._outsiders
            )
