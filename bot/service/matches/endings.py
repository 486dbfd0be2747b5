"""Every match ends through `finish`."""

from bot.errors import UnreadableMatch
from bot.game.matches import clocks
from bot.game.matches.endings import concluded
from bot.game.matches.record import MatchRecord, Seat
from bot.game.matches.stages import Ending, Origin, Stage
from bot.game.matches.terms import Unrated
from bot.game.posts import Key, Kind
from bot.service.errors import Refusal
from bot.service.matches.access import save_change, seated_in_running
from bot.service.matches.views import MatchView, public_view
from bot.service.posts import owe
from bot.service.records import ratings
from bot.service.tournaments.results import note_match_ended
from bot.service.transactions import writes
from bot.storage.engine.database import Transaction
from bot.storage.matches import matches
from bot.storage.members import preferences
from bot.storage.records import results
from bot.storage.servers import departures
from bot.words import _


def finish(
    tx: Transaction, match: MatchRecord, ending: Ending, by: int | None = None
) -> MatchRecord:
    """End a match and rate it. `by` is the seat that lost or gave up, if either did."""
    if ending is Ending.LEFT_SERVER and match.guild_id and by in match.members:
        departures.note(tx, match.guild_id, match.members[by])
    if ending is not Ending.FLEET_SUNK:
        owe_result(tx, match, [seat for seat in match.seats if seat.ahead and seat.number != by])
    match = concluded(match, ending, by, tx.now)
    match = save_change(tx, _with_running_score(tx, ratings.record_result(tx, match)))
    if match.game:
        resigned = by if ending is Ending.RESIGNED else None
        unaware = [user_id for seat, user_id in match.members.items() if seat != resigned]
        matches.note_ended_beside(tx, unaware, match.id)
    if match.origin is Origin.TOURNAMENT:
        note_match_ended(tx, match)
    return match


def owe_result(tx: Transaction, match: MatchRecord, were_ahead: list[Seat]) -> None:
    """To whoever was ahead, finished or not: telling only the finished would show who was."""
    for seat in () if clocks.has_one_call(match) else were_ahead:
        user_id = match.members.get(seat.number)
        if user_id and preferences.preferences(tx, user_id).pings:
            owe(tx, Key(match.guild_id or 0, Kind.RESULT, str(int(match.id)), user_id))


def _with_running_score(tx: Transaction, match: MatchRecord) -> MatchRecord:
    if match.unrated is not Unrated.BETWEEN_FRIENDS or match.winner is None:
        return match
    before = results.score_against(tx, match.members[0], match.members[1])
    for seat, wins in enumerate((before.wins, before.losses)):
        match = match.with_seat(seat, wins_over_friend=wins + (seat == match.winner))
    return match


def finish_if_unfinished(
    tx: Transaction, match_id: int, ending: Ending, user_id: int | None = None
) -> MatchView | None:
    """End a match for a cause outside it. `user_id` is the member who brought that about."""
    try:
        match = matches.load(tx, match_id)
    except UnreadableMatch:
        match, ending = matches.load(tx, match_id, salvage=True), Ending.UNREADABLE
    if match is None or match.stage is Stage.OVER:
        return None
    loser = match.seat_of(user_id) if user_id else None
    return public_view(finish(tx, match, ending, loser.number if loser else None))


end_match = writes(finish_if_unfinished)


@writes
def resign(tx: Transaction, match_id: int, user_id: int, knows_it_counts: bool) -> MatchView:
    match, seat = seated_in_running(tx, match_id, user_id)
    if match.leaving_is_a_loss(seat.number) and not knows_it_counts:
        raise Refusal(_("The match is under way by now, so leaving is a loss. Press Resign again."))
    return public_view(finish(tx, match, Ending.RESIGNED, seat.number))
