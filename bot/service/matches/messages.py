"""Which Discord messages belong to a match, and whether they are up to date."""

from bot.game.matches.display import Signpost
from bot.service.transactions import reads, writes
from bot.storage.engine.database import Transaction
from bot.storage.matches import matches, signposts
from bot.storage.upkeep import schedule


@writes
def adopt_board(tx: Transaction, match_id: int, channel_id: int, message_id: int) -> int | None:
    """Of two copies of the board, keep the newer message. Returns the other's id."""
    match = matches.load(tx, match_id)
    if match is None or match.display.message_id == message_id:
        return None
    if match.display.channel_id != channel_id:
        # It has just moved to a thread, which has the id of its signpost.
        return None if message_id == match.display.channel_id else message_id
    if (match.display.message_id or 0) > message_id:
        return message_id
    if match.display.ping_message_id == message_id:  # The ping has been turned into the board.
        match = match.with_display(ping_message_id=None, ping_version=None)
    matches.save(tx, match.with_display(message_id=message_id))
    return match.display.message_id


@writes
def move_to_thread(tx: Transaction, match_id: int, thread_id: int, message_id: int) -> int | None:
    """Returns the id of the board that is left behind in the channel."""
    match = matches.load(tx, match_id)
    if match is None or match.display.channel_id == thread_id:
        return None
    moved = match.with_display(channel_id=thread_id, message_id=message_id)
    matches.save(tx, moved.with_display(parent_id=match.display.channel_id))
    _add_signpost(tx, match_id)
    return match.display.message_id


def _add_signpost(tx: Transaction, match_id: int) -> None:
    match = matches.load(tx, match_id)
    if match and match.guild_id and (parent_id := match.display.parent_id):
        signposts.add(tx, Signpost(match.id, match.guild_id, parent_id, match.display.channel_id))


reopen_signpost = writes(_add_signpost)
outdated_signposts = reads(signposts.outdated)
drop_signpost = writes(signposts.drop)


@writes
def note_ping(tx: Transaction, match_id: int, message_id: int, version: int) -> int | None:
    """Returns the id of a ping to delete."""
    match = matches.load(tx, match_id)
    if match is None or match.display.version != version:
        return message_id
    matches.save(tx, match.with_display(ping_message_id=message_id, ping_version=version))
    return match.display.ping_message_id


@writes
def take_outdated_ping(tx: Transaction, match_id: int) -> int | None:
    match = matches.load(tx, match_id)
    if match is None or match.display.ping_version == match.display.version:
        return None
    matches.save(tx, match.with_display(ping_message_id=None, ping_version=None))
    return match.display.ping_message_id


confirm_shown = writes(schedule.confirm_shown)
