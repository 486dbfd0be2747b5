"""Hints, and how many a player has left."""

from typing import NamedTuple

from bot.game.position import Position
from bot.service import clocks
from bot.service.access import Which, save_change
from bot.service.errors import Refusal
from bot.service.firing import on_turn
from bot.service.solver_queue import SolverQueues
from bot.service.transactions import Database, Transaction, reads, writes
from bot.solver.advice import Advice, advise
from bot.storage.records import Hints, MatchRecord, Player

_ALLOWED = {Hints.NONE: 0, Hints.THREE: 3}


class Hint(NamedTuple):
    match: MatchRecord
    player: Player
    position: Position
    advice: Advice
    was_free: bool


def hints_left(match: MatchRecord, player: Player) -> int | None:
    """None means no limit."""
    allowed = _ALLOWED.get(match.hints)
    return None if allowed is None else allowed - player.hints_used


async def give_hint(db: Database, queues: SolverQueues, which: Which, user_id: int) -> Hint:
    """The hint is counted only once it is ready, so a busy solver costs the player nothing."""
    match, _, position = await reads(_entitled)(db, which, user_id, None)
    advice = await queues.advice.run(advise, position)
    return await _count(db, match.id, user_id, match.move, advice)


def _entitled(
    tx: Transaction, which: Which, user_id: int, move: int | None
) -> tuple[MatchRecord, Player, Position]:
    match, player, game = on_turn(tx, which, user_id, move)
    if match.hints is Hints.NONE:
        raise Refusal("This match is played without hints.")
    if hints_left(match, player) == 0 and player.hinted_move != match.move:
        raise Refusal(f"You have used all {player.hints_used} of your hints in this match.")
    return match, player, game.positions[player.seat]


@writes
def _count(tx: Transaction, match_id: int, user_id: int, move: int, advice: Advice) -> Hint:
    match, player, position = _entitled(tx, match_id, user_id, move)
    was_free = player.hinted_move == move
    if not was_free:
        player.hinted_move = move
        player.hints_used += 1
        clocks.keep_going(match, tx.now)
        save_change(tx, match)
    return Hint(match, player, position, advice, was_free)
