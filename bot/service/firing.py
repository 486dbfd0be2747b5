"""Shots."""

from bot.game.cells import Cell, parse_cell
from bot.game.match import Match
from bot.service import clocks
from bot.service.access import Which, save_change, seated_in_running
from bot.service.endings import finish
from bot.service.errors import Refusal, StaleControl
from bot.service.transactions import Transaction, reads, writes
from bot.storage.records import Ending, MatchRecord, Player


def on_turn(
    tx: Transaction, which: Which, user_id: int, move: int | None = None
) -> tuple[MatchRecord, Player, Match]:
    """The member's match, if they are to fire and it still stands at `move`."""
    match, player = seated_in_running(tx, which, user_id)
    if match.game is None:
        raise Refusal("Firing starts once both fleets are ready.")
    if move is not None and move != match.move:
        raise StaleControl("That button was for an earlier move, so nothing was fired.", match.id)
    if match.game.turn != player.seat:
        opponent_id = match.players[match.game.turn].user_id
        opponent = f"<@{opponent_id}>" if opponent_id else "The AI"
        raise Refusal(f"It's not your turn. {opponent} is to fire.")
    return match, player, match.game


my_turn = reads(on_turn)


@writes
def fire(
    tx: Transaction, which: Which, user_id: int, cell: str, move: int | None = None
) -> MatchRecord:
    match, _, game = on_turn(tx, which, user_id, move)
    record_shots(tx, match, game.fire(parse_cell(cell, match.rules.size)))
    return match


def record_shots(tx: Transaction, match: MatchRecord, game: Match) -> None:
    """Move the match on to `game`, which is one shot or one whole turn further."""
    match.game = game
    shooter = game.shooters[-1]
    if game.winner is not None:
        finish(tx, match, Ending.FLEET_SUNK, by=1 - shooter)
        return
    if game.turn == shooter:
        clocks.keep_going(match, tx.now)
    else:
        clocks.start(match, tx.now)
    save_change(tx, match)


@reads
def open_cells(tx: Transaction, which: Which, user_id: int) -> tuple[Cell, ...]:
    """In reading order, which says nothing about where the ships are likely to be."""
    try:
        match, player = seated_in_running(tx, which, user_id)
    except Refusal:
        return ()
    return match.game.positions[player.seat].open_cells if match.game else ()
