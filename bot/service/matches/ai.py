"""The AI's fleet and its turns."""

import secrets
from collections.abc import AsyncIterator
from typing import NamedTuple

from bot.game.fleet import Fleet
from bot.game.hunt import Hunt
from bot.game.matches.match import Match
from bot.game.occupants import AI_SEAT
from bot.game.rules import RuleSet
from bot.service.matches.access import find_match
from bot.service.matches.firing import record_shots
from bot.service.matches.views import MatchView, public_view
from bot.service.solver_queue import SolverBusy, SolverQueues, compilation
from bot.service.transactions import Database, reads, writes
from bot.solver.levels import LEVELS, Level
from bot.solver.strategies import choose_shot
from bot.storage.engine.database import Transaction
from bot.storage.matches import matches
from bot.storage.records import results

REMEMBERED_FLEETS = 20
REMEMBERED_HUNTS = 10


class _OwedTurn(NamedTuple):
    game: Match
    level: Level
    seed: int
    history: list[Fleet]


async def place_fleet(
    db: Database, queues: SolverQueues, user_id: int, level: Level, rules: RuleSet
) -> Fleet:
    """The AI's fleet for a match against this member that has yet to start."""
    hunts = await _hunts_against(db, user_id, level, rules) if level.learns else []
    seed = secrets.randbits(63)
    return await queues.moves.run(level.place_fleet, rules, seed, hunts, compiled=level.compiled)


@reads
def _hunts_against(tx: Transaction, user_id: int, level: Level, rules: RuleSet) -> list[Hunt]:
    return results.hunts_against(tx, user_id, level.name, rules, REMEMBERED_HUNTS)


async def after_ai_turn(
    db: Database, queues: SolverQueues, match: MatchView
) -> AsyncIterator[MatchView]:
    """The match to show, once the AI has played any turn that it owes.

    On a first start it comes twice, so that the player sees their own shot while the solver
    compiles. If the solver is busy, the turn stays owed and the sweep asks again. A match that
    has been erased meanwhile does not come at all.
    """
    latest: MatchView | None = match
    if match.ai_is_to_move and (owed := await _owed_turn(db, match.id)):
        if owed.level.compiled and not compilation().done():
            yield match
        try:
            played = await queues.moves.run(_play_turn, owed, compiled=owed.level.compiled)
        except SolverBusy:
            pass
        else:
            latest = await _record_turn(db, match.id, owed.game.move, played)
    elif match.ai_is_to_move:
        latest = await find_match(db, match.id)
    if latest:
        yield latest


@reads
def _owed_turn(tx: Transaction, match_id: int) -> _OwedTurn | None:
    match = matches.load(tx, match_id)
    if not (match and match.ai_is_to_move and match.ai and match.ai_secrets and match.game):
        return None
    level, history = LEVELS[match.ai.level], []
    if level.learns:
        user_id = match.members[1 - AI_SEAT]
        history = results.revealed_fleets(tx, user_id, match.terms.rules, REMEMBERED_FLEETS)
    return _OwedTurn(match.game, level, match.ai_secrets.seed, history)


def _play_turn(owed: _OwedTurn) -> Match:
    game, level, seed, history = owed
    while game.winner is None and game.turn == AI_SEAT:
        game = game.fire(choose_shot(game.positions[AI_SEAT], level.strategy, seed, history))
    return game


@writes
def _record_turn(tx: Transaction, match_id: int, move: int, played: Match) -> MatchView | None:
    """If the turn has been played in the meantime, that one stands."""
    match = matches.load(tx, match_id)
    if match and match.ai_is_to_move and match.move == move:
        match = record_shots(tx, match, played)
    return public_view(match) if match else None
