"""Which language each member and server reads, as a code of `bot.languages`."""

from dataclasses import replace

from bot.service.transactions import Database, Transaction, reads, writes
from bot.storage import guilds, languages
from bot.storage.languages import Reader as Reader


@reads
def reader(tx: Transaction, user_id: int) -> Reader:
    return languages.reader(tx, user_id)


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


async def keep_seen(db: Database, user_id: int, language: str) -> None:
    # Read first, because it seldom changes and there is only one writer.
    if await _was_seen_otherwise(db, user_id, language):
        await _note_seen(db, user_id, language)


_was_seen_otherwise = reads(languages.was_seen_otherwise)
_note_seen = writes(languages.note_seen)
