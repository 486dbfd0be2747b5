"""Finding a member's match, and recording that it changed."""

from collections.abc import Iterable
from datetime import timedelta
from typing import NamedTuple

from bot.game.matches.record import MatchRecord, Seat
from bot.game.matches.stages import Stage
from bot.service.errors import Command, Refusal, StaleControl
from bot.service.matches.views import MatchView, PlayerView, player_view, public_view
from bot.service.transactions import reads
from bot.storage.engine.database import Transaction
from bot.storage.matches import matches
from bot.words import _

# How long whoever changed a match or a tournament has to show it before the sweep does.
TIME_TO_SHOW = timedelta(seconds=5)
WAYS_TO_START = {"challenge": Command("challenge"), "solo": Command("solo")}


class Place(NamedTuple):
    """Where something is asked for. `parent_id` is a thread's channel."""

    guild_id: int | None
    channel_id: int
    parent_id: int | None = None
    answers_only: bool = False
    # In Discord: the server's, or outside one the member's.
    language: str | None = None

    @property
    def is_bots_dm(self) -> bool:
        return self.guild_id is None and not self.answers_only


@reads
def find_match(tx: Transaction, match_id: int) -> MatchView | None:
    match = matches.load(tx, match_id)
    return public_view(match) if match else None


@reads
def public_match(tx: Transaction, match_id: int) -> MatchView:
    return public_view(require_match(tx, match_id))


@reads
def own_match(tx: Transaction, match_id: int, user_id: int) -> MatchView:
    return public_view(seated(tx, match_id, user_id)[0])


@reads
def running_match(tx: Transaction, match_id: int, user_id: int) -> PlayerView:
    match, seat = seated_in_running(tx, match_id, user_id)
    return player_view(match, seat.number)


def require_match(tx: Transaction, match_id: int) -> MatchRecord:
    match = matches.load(tx, match_id)
    if match is None:
        raise Refusal(_("That match no longer exists."))
    return match


def seated(tx: Transaction, match_id: int, user_id: int) -> tuple[MatchRecord, Seat]:
    match = require_match(tx, match_id)
    seat = match.seat_of(user_id)
    if seat is None:
        raise Refusal(
            _(
                "This is someone else's match. Start your own with {challenge} or {solo}.",
                **WAYS_TO_START,
            )
        )
    return match, seat


def seated_in_running(tx: Transaction, match_id: int, user_id: int) -> tuple[MatchRecord, Seat]:
    match, seat = seated(tx, match_id, user_id)
    if match.stage is Stage.OVER:
        raise StaleControl(_("This match is over."), match.id)
    if match.stage is Stage.CHALLENGE:
        raise Refusal(_("This challenge has not been accepted yet."))
    return match, seat


def save_change(tx: Transaction, match: MatchRecord) -> MatchRecord:
    """Save something that the channel should see, so that it is redrawn even after a crash."""
    version, catch_up_at = match.display.version + 1, tx.now + TIME_TO_SHOW
    return matches.save(tx, match.with_display(version=version, catch_up_at=catch_up_at))


unfinished_in_guild = reads(matches.in_guild)


@reads
def still_unfinished(tx: Transaction, match_ids: Iterable[int]) -> list[MatchView]:
    return [public_view(each) for each in matches.load_all(tx, match_ids) if not each.conclusion]
