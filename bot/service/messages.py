"""Which Discord messages belong to a match. Each action returns the id of one to delete."""

from bot.service.transactions import Transaction, writes
from bot.storage import matches


@writes
def adopt_board(tx: Transaction, match_id: int, message_id: int) -> int | None:
    """Of two copies of the board, the lower one in the channel lives."""
    match = matches.load(tx, match_id)
    if match is None or match.message_id == message_id:
        return None
    if match.message_id is not None and match.message_id > message_id:
        return message_id
    replaced, match.message_id = match.message_id, message_id
    matches.save(tx, match)
    return replaced


@writes
def move_to_thread(tx: Transaction, match_id: int, thread_id: int, message_id: int) -> None:
    if match := matches.load(tx, match_id):
        match.channel_id, match.message_id = thread_id, message_id
        for player in match.players:
            player.playing_in = player.playing_in and thread_id
        matches.save(tx, match)


@writes
def note_ping(tx: Transaction, match_id: int, message_id: int, version: int) -> int | None:
    match = matches.load(tx, match_id)
    if match is None or match.version != version:
        return message_id
    replaced, match.ping_message_id, match.ping_version = match.ping_message_id, message_id, version
    matches.save(tx, match)
    return replaced


@writes
def take_outdated_ping(tx: Transaction, match_id: int) -> int | None:
    match = matches.load(tx, match_id)
    if match is None or match.ping_version == match.version:
        return None
    outdated, match.ping_message_id, match.ping_version = match.ping_message_id, None, None
    matches.save(tx, match)
    return outdated
