"""Posting a match's replay once: claim it, draw it, renew the claim, post it, and record that."""

from datetime import timedelta

from bot.game.posts import Post, Showing
from bot.service.errors import Refusal
from bot.service.transactions import reads, writes
from bot.storage.engine.database import Transaction
from bot.storage.records import replays
from bot.words import _

# After this, a claim is taken to have died with its process.
_CLAIM_LASTS = timedelta(minutes=2)
_ON_ITS_WAY = _("The replay is on its way. If it doesn't appear, try again in two minutes.")


@writes
def claim(tx: Transaction, showing: Showing, channel_id: int, held: Post | None = None) -> Post:
    """The post if there is one, or else the right to make it. Pass that as `held` to renew it."""
    post = replays.load(tx, showing)
    if post and post.message_id:
        return post
    if post and post != held and not _has_lapsed(tx, post):
        raise Refusal(_ON_ITS_WAY)
    # Whole seconds, so that it reads back equal.
    post = Post(tx.now.replace(microsecond=0), channel_id)
    replays.save(tx, showing, post)
    return post


@reads
def lapsed(tx: Transaction, showing: Showing) -> Post | None:
    """The claim of a process that died. Its post may have got through."""
    post = replays.load(tx, showing)
    return post if post and post.message_id is None and _has_lapsed(tx, post) else None


@writes
def record(tx: Transaction, showing: Showing, held: Post, message_id: int) -> None:
    replays.save(tx, showing, held._replace(message_id=message_id))


@writes
def release(tx: Transaction, showing: Showing, held: Post) -> None:
    if replays.load(tx, showing) == held:
        replays.remove(tx, showing)


def _has_lapsed(tx: Transaction, claimed: Post) -> bool:
    # Either way round, as a host's clock may be set back.
    return abs(tx.now - claimed.claimed_at) >= _CLAIM_LASTS
