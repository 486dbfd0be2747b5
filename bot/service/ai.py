"""The AI's turns, and its promise not to move its ships."""

from hashlib import sha256

from bot.game.fleet import Fleet
from bot.game.fleet_notation import fleet_text
from bot.game.match import Match
from bot.service.access import require_match
from bot.service.firing import record_shots
from bot.service.solver_queue import SolverQueues
from bot.service.transactions import Database, Transaction, reads, writes
from bot.solver.levels import LEVELS, Level
from bot.solver.strategies import choose_shot
from bot.storage import results
from bot.storage.records import AI_SEAT, MatchRecord

REMEMBERED_FLEETS = 20


def level_of(match: MatchRecord) -> Level:
    assert match.level is not None
    return LEVELS[match.level]


def sealed_text(match: MatchRecord) -> str:
    """Secret until the end. The salt stops anyone from hashing fleets until one matches."""
    fleet = match.players[AI_SEAT].fleet
    assert fleet is not None
    return f"{fleet_text(fleet, '; ')}; salt {match.salt}"


def seal(match: MatchRecord) -> str:
    return sha256(sealed_text(match).encode()).hexdigest()


async def play_turn(db: Database, queues: SolverQueues, match: MatchRecord) -> MatchRecord:
    """Play the AI's whole turn. If it has been played in the meantime, that one stands."""
    assert match.game is not None
    level = level_of(match)
    history = await _history(db, match) if level.learns else []
    played = await queues.moves.run(
        _think, match.game, level, match.ai_seed, history, compiled=level.compiled
    )
    return await _record(db, match.id, match.move, played)


def _think(game: Match, level: Level, seed: int | None, history: list[Fleet]) -> Match:
    while game.winner is None and game.turn == AI_SEAT:
        game = game.fire(choose_shot(game.positions[AI_SEAT], level.strategy, seed, history))
    return game


@reads
def _history(tx: Transaction, match: MatchRecord) -> list[Fleet]:
    user_id = match.players[1 - AI_SEAT].user_id
    return results.revealed_fleets(tx, user_id, match.rules, REMEMBERED_FLEETS) if user_id else []


@writes
def _record(tx: Transaction, match_id: int, move: int, played: Match) -> MatchRecord:
    match = require_match(tx, match_id)
    if match.ai_is_to_move and match.move == move:
        record_shots(tx, match, played)
    return match
