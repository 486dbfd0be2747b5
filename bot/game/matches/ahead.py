"""Firing ahead. No shot's result depends on the other player's shots, so a player's search is
their own, and the match is the two searches merged by the rule set's turns.

The player to move never has a shot ahead: it would have been played.
"""

from dataclasses import replace

from bot.game.cells import Cell
from bot.game.matches.match import fire_at, position_after
from bot.game.matches.record import MatchRecord
from bot.game.position import Position


def search_of(match: MatchRecord, seat: int) -> Position:
    """All that the seat has been told, in the match and ahead of it."""
    assert match.game is not None
    played, ahead = match.game.positions[seat], match.seats[seat].ahead
    if not ahead:
        return played
    fired = (*(shot.cell for shot in played.shots), *ahead)
    return position_after(match.game.fleets[1 - seat], fired)


def with_shot(match: MatchRecord, seat: int, cell: Cell) -> MatchRecord:
    """The next shot of the seat's search, yet to be merged. A `RuleError` says why it may not."""
    assert match.game is not None
    fire_at(match.game.fleets[1 - seat], search_of(match, seat), cell)
    return match.with_seat(seat, ahead=(*match.seats[seat].ahead, cell))


def merged(match: MatchRecord) -> MatchRecord:
    """Played as far as both searches allow. A hint comes to light with the shot that it was for."""
    game = match.game
    assert game is not None
    left = [list(seat.ahead) for seat in match.seats]
    while game.winner is None and left[game.turn]:
        game = game.fire(left[game.turn].pop(0))
    for seat in match.seats:
        if seat.ahead or seat.hints_ahead:
            is_to_move = game.winner is None and game.turn == seat.number
            reached = game.fired_by(seat.number) + is_to_move
            later = tuple(shot for shot in seat.hints_ahead if shot >= reached)
            match = match.with_seat(
                seat.number,
                ahead=tuple(left[seat.number]),
                hints_used=seat.hints_used + len(seat.hints_ahead) - len(later),
                hints_ahead=later,
            )
    return replace(match, game=game)
