"""Every match ends through `finish`."""

from bot.service import clocks, ratings
from bot.service.access import Which, save_change, seated_in_running
from bot.service.errors import Refusal
from bot.service.transactions import Transaction, writes
from bot.storage import matches
from bot.storage.matches import UnreadableMatch
from bot.storage.records import Ending, MatchRecord, Stage, Unrated


def finish(tx: Transaction, match: MatchRecord, ending: Ending, by: int | None = None) -> None:
    """End a match and rate it. `by` is the seat that lost or gave up, if either did.

    Short of a sunk fleet, a match has a winner only once both have fired.
    """
    match.stage, match.ending, match.ended_by, match.ended_at = Stage.OVER, ending, by, tx.now
    if by is not None and (match.both_have_fired or ending is Ending.FLEET_SUNK):
        match.winner = 1 - by
        if not match.both_have_fired:
            match.unrated = match.unrated or Unrated.ONE_SIDED
    clocks.stop(match)
    for player in match.players:
        player.playing_in = player.rejected_text = None
        if match.game:
            position = match.game.positions[player.seat]
            player.shots, player.hits = len(position.shots), len(position.hits)
    ratings.record_result(tx, match)
    save_change(tx, match)


def finish_if_unfinished(
    tx: Transaction, match_id: int, ending: Ending, user_id: int | None = None
) -> MatchRecord | None:
    """End a match for a cause outside it. `user_id` is the member who loses by that."""
    try:
        match = matches.load(tx, match_id)
    except UnreadableMatch:
        match, ending = matches.load(tx, match_id, salvage=True), Ending.UNREADABLE
    if match is None or match.stage is Stage.OVER:
        return None
    loser = match.player(user_id) if user_id else None
    finish(tx, match, ending, loser.seat if loser else None)
    return match


end_match = writes(finish_if_unfinished)


@writes
def resign(tx: Transaction, which: Which, user_id: int, knows_it_counts: bool) -> MatchRecord:
    match, player = seated_in_running(tx, which, user_id)
    if match.both_have_fired and not knows_it_counts:
        raise Refusal("Both of you have fired by now, so leaving is a loss. Press Resign again.")
    finish(tx, match, Ending.RESIGNED, player.seat)
    return match
