"""Which of a member's matches a command means. A wrong guess would fire a shot, so doubt asks."""

from datetime import timedelta
from typing import NamedTuple

from bot.game.matches.display import Display
from bot.game.matches.engagements import Engagement, MatchKind, kind_of
from bot.game.matches.record import MatchRecord, Seat
from bot.game.matches.stages import Stage
from bot.service.errors import Command, Refusal
from bot.service.matches.access import WAYS_TO_START, Place
from bot.service.matches.views import MatchView, public_view
from bot.service.transactions import reads
from bot.storage.engine.database import Transaction
from bot.storage.matches import matches
from bot.words import Text, _

# A match that has moved this lately may still be on its player's mind.
_LATELY = timedelta(minutes=1)


class Meant(NamedTuple):
    """`match` is None where the member must be asked. `others` are the rest, the lowest first."""

    match: MatchView | None
    others: list[MatchView]

    @property
    def all(self) -> list[MatchView]:
        return [self.match, *self.others] if self.match else self.others


@reads
def to_show(tx: Transaction, here: Place, user_id: int) -> Meant:
    """A challenge that waits here counts too."""
    return _choose(tx, here, user_id, _within_reach(tx, here, user_id))


@reads
def to_resign(tx: Transaction, here: Place, user_id: int) -> Meant:
    return _choose(tx, here, user_id, _running(tx, here, user_id))


@reads
def to_fire_in(tx: Transaction, here: Place, user_id: int) -> Meant:
    running = _running(tx, here, user_id)
    placed = [match for match in running if _seat(match, user_id).ready] or running
    meant = _choose(tx, here, user_id, placed)
    for match in placed:
        # They may not have seen that the match which they were playing is over.
        ended_id = _seat(match, user_id).ended_beside
        if ended_id and meant.match and meant.match.id == match.id:
            ended = matches.load(tx, ended_id)
            if ended and _distance(here, ended.display) <= _distance(here, match.display):
                return Meant(None, meant.all)
    return meant


def _choose(tx: Transaction, here: Place, user_id: int, found: list[MatchRecord]) -> Meant:
    """The board that is lowest in this channel, unless another match could be meant as well."""
    found.sort(key=lambda m: (_distance(here, m.display), -(m.display.message_id or 0)))
    first, *rest = found
    if first.display.channel_id == here.channel_id:
        beside = [match for match in rest if match.display.channel_id == here.channel_id]
        is_clear = not any(_is_in_play(tx, match, user_id, first) for match in beside)
    else:
        is_clear = not rest
    views = [public_view(match).as_seen_in(here.guild_id) for match in found]
    return Meant(views[0], views[1:]) if is_clear else Meant(None, views)


def _is_in_play(tx: Transaction, match: MatchRecord, user_id: int, lowest: MatchRecord) -> bool:
    if match.stage is Stage.CHALLENGE or kind_of(match) is MatchKind.QUICK:
        return True
    if match.clock and tx.now - match.clock.started_at < _LATELY:
        return True
    # The AI is always waiting, and can go on doing so while a quick clock runs.
    is_put_aside = match.ai and kind_of(lowest) is MatchKind.QUICK and lowest.stage.is_running
    return _seat(match, user_id) in match.awaited and not is_put_aside


def _running(tx: Transaction, here: Place, user_id: int) -> list[MatchRecord]:
    found = _within_reach(tx, here, user_id)
    if running := [match for match in found if match.stage.is_running]:
        return running
    raise Refusal(_not_yet_accepted(found[0], user_id))


def _within_reach(tx: Transaction, here: Place, user_id: int) -> list[MatchRecord]:
    engaged = matches.engagements(tx, user_id)
    near = [each for each in engaged if _distance(here, each) < (2 if each.is_running else 1)]
    if near:
        return matches.load_all(tx, (each.match_id for each in near))
    if any(each.is_running for each in engaged):
        raise Refusal(
            _(
                "You have no match running in this channel. {history} links to your others.",
                history=Command("history"),
            )
        )
    raise Refusal(
        _("You have no match running in this channel. Try {challenge} or {solo}.", **WAYS_TO_START)
    )


def _distance(here: Place, there: Display | Engagement) -> int:
    """0 in this channel, 1 where a command reaches from here, and 2 elsewhere."""
    if there.channel_id == here.channel_id:
        return 0
    return 1 if here.is_bots_dm or there.parent_id == here.channel_id else 2


def _seat(match: MatchRecord, user_id: int) -> Seat:
    seat = match.seat_of(user_id)
    assert seat is not None
    return seat


def _not_yet_accepted(challenge: MatchRecord, user_id: int) -> Text:
    if challenge.members[0] == user_id:
        return _("Your challenge here has not been accepted yet.")
    challenger = challenge.seats[0].occupant
    return _("{member} has challenged you here. Accept first.", member=challenger)
