"""The running score between friends, from their matches outside any server."""

from bot.game.records import HeadToHead
from bot.service.transactions import reads
from bot.storage import friends
from bot.storage.database import Transaction

_MOST_SHOWN = 10


@reads
def scores(tx: Transaction, user_id: int, channel_id: int | None) -> list[HeadToHead]:
    """Against those whom the member has played in that conversation, or else anywhere."""
    return friends.scores(tx, user_id, _MOST_SHOWN, met_in=channel_id)


@reads
def score_against(tx: Transaction, user_id: int, friend_id: int) -> HeadToHead:
    return friends.score_against(tx, user_id, friend_id)
