"""Finding a member's match, and recording that it changed."""

from datetime import timedelta
from typing import NamedTuple

from bot.service.errors import Refusal, StaleControl
from bot.service.transactions import Transaction, reads
from bot.storage import matches
from bot.storage.records import MatchRecord, Player, Stage

# How long whoever changed a match has to show it before the sweep does.
_TIME_TO_SHOW = timedelta(seconds=5)


class InChannel(NamedTuple):
    """Stands for the one match that a member is playing in this channel."""

    channel_id: int


Which = int | InChannel


def require_match(tx: Transaction, match_id: int) -> MatchRecord:
    match = matches.load(tx, match_id)
    if match is None:
        raise Refusal("That match no longer exists.")
    return match


def seated(tx: Transaction, which: Which, user_id: int) -> tuple[MatchRecord, Player]:
    if isinstance(which, InChannel):
        playing = matches.playing(tx, user_id)
        if which.channel_id not in playing:
            advice = (
                "`/history` links to your others." if playing else "Try `/challenge` or `/solo`."
            )
            raise Refusal(f"You have no match running in this channel. {advice}")
        which = playing[which.channel_id]
    match = require_match(tx, which)
    player = match.player(user_id)
    if player is None:
        raise Refusal("This is someone else's match. Start your own with `/challenge` or `/solo`.")
    return match, player


def seated_in_running(tx: Transaction, which: Which, user_id: int) -> tuple[MatchRecord, Player]:
    match, player = seated(tx, which, user_id)
    if match.stage is Stage.OVER:
        raise StaleControl("This match is over.", match.id)
    if match.stage is Stage.CHALLENGE:
        raise Refusal("This challenge has not been accepted yet.")
    return match, player


def save_change(tx: Transaction, match: MatchRecord) -> None:
    """Save something that the channel should see, so that it is redrawn even after a crash."""
    match.version += 1
    match.catch_up_at = tx.now + _TIME_TO_SHOW
    matches.save(tx, match)


find_match = reads(matches.load)
own_match = reads(seated)
running_match = reads(seated_in_running)
