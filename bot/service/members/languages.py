"""Which language each member and server reads, as a code of `bot.languages`."""

from collections.abc import Mapping
from dataclasses import replace

from bot.service.transactions import Database, reads, writes
from bot.storage.engine.database import Transaction
from bot.storage.members import languages
from bot.storage.servers import guilds

reader = reads(languages.reader)


@reads
def chosen_for_guild(tx: Transaction, guild_id: int) -> str | None:
    return guilds.load(tx, guild_id).language


@writes
def choose_for_guild(tx: Transaction, guild_id: int, chosen: str | None, discords: str) -> None:
    """None goes back to the language that the server has in Discord."""
    guilds.save(tx, replace(guilds.load(tx, guild_id), language=chosen))
    languages.change_unfinished_matches(tx, guild_id, chosen or discords)


@writes
def give_to_match(tx: Transaction, match_id: int, language: str) -> None:
    """Unless it has one."""
    languages.give_to_match(tx, match_id, language)


async def save_seen(db: Database, seen: Mapping[int, str]) -> dict[int, str | None]:
    """Returns the language that each of these members has chosen instead, if any."""
    # Read first, because it seldom changes and there is only one writer.
    stored = await _stored_for(db, list(seen))
    changed = {row.user_id: seen[row.user_id] for row in stored if row.seen != seen[row.user_id]}
    if changed:
        await _note_seen(db, changed)
    return {row.user_id: row.chosen for row in stored}


_stored_for = reads(languages.stored_for)
_note_seen = writes(languages.note_seen)
