"""The ledger of posts. One process at a time claims a post, and notes each step of sending it.

Whatever owes a post adds it in the transaction that causes it, and drops it once it is sent.
"""

from datetime import datetime, timedelta

from bot.game.posts import ON_REQUEST, SWEPT, Key, Post
from bot.service.errors import Refusal
from bot.service.transactions import reads, writes
from bot.storage import posts
from bot.storage.engine.database import Transaction
from bot.words import _

# After this a claim is taken to have died with its process. A replay is slow to draw and upload.
_LEASE, _LEASE_ON_REQUEST = timedelta(seconds=30), timedelta(minutes=2)
# A swept post's doubles with each try, which spaces out the retries of one that is refused.
_MOST_DOUBLINGS = 7


class Claimed(Refusal):
    """Another attempt at the post is under way."""

    def __init__(self) -> None:
        super().__init__(_("It is on its way. If it doesn't appear, try again in two minutes."))


due, drop = reads(posts.due), writes(posts.drop)


def owe(tx: Transaction, key: Key, at: datetime | None = None) -> None:
    posts.add(tx, Post(key, at or tx.now, at or tx.now))


@writes
def claim(tx: Transaction, key: Key) -> Post | None:
    """None if it is not owed. One that has been posted needs no claim, and comes as it is."""
    if key.kind in ON_REQUEST:
        owe(tx, key)
    post = posts.find(tx, key)
    if post is None or post.message_id is not None:
        return post
    # A claim that ends further off than any could was made before the host's clock was set back.
    wait = (post.due_at or tx.now) - tx.now
    if wait > timedelta() and (key.kind in SWEPT or (post.tries and wait <= _lease(post))):
        raise Claimed
    held = post._replace(tries=post.tries + 1)
    posts.note(tx, key, tries=held.tries, due_at=tx.now + _lease(held))
    return held


@writes
def begin_sending(tx: Transaction, held: Post, channel_id: int, fingerprint: str) -> None:
    if not _still_held(tx, held):
        raise Claimed
    trace = {"channel_id": channel_id, "sent_at": tx.now, "fingerprint": fingerprint}
    posts.note(tx, held.key, **trace, due_at=tx.now + _lease(held))


@writes
def note_sent(tx: Transaction, key: Key, channel_id: int, message_id: int) -> None:
    """An owed post stays due, until whatever owes it has taken note and dropped it."""
    due_at = None if key.kind in ON_REQUEST else tx.now
    posts.note(tx, key, channel_id=channel_id, message_id=message_id, due_at=due_at)


@writes
def release(tx: Transaction, held: Post, *, was_refused: bool) -> None:
    """After a failure. Unless Discord refused it outright, a send may have got through."""
    if not (post := _still_held(tx, held)):
        return
    sent_at = None if was_refused else post.sent_at
    if held.key.kind in ON_REQUEST and sent_at is None:
        posts.drop(tx, held.key)
    else:
        due_at = post.due_at if held.key.kind in SWEPT else tx.now
        posts.note(tx, held.key, sent_at=sent_at, due_at=due_at)


def _still_held(tx: Transaction, held: Post) -> Post | None:
    post = posts.find(tx, held.key)
    is_same = post and (post.tries, post.happens_at) == (held.tries, held.happens_at)
    return post if post and is_same and post.message_id is None else None


def _lease(held: Post) -> timedelta:
    if held.key.kind in SWEPT:
        return _LEASE * (1 << min(held.tries - 1, _MOST_DOUBLINGS))
    return _LEASE_ON_REQUEST if held.key.kind in ON_REQUEST else _LEASE
