"""The daily puzzle: one hidden fleet a UTC day, and one attempt each."""

from dataclasses import dataclass
from datetime import date
from random import SystemRandom
from statistics import mean

from bot.game.cells import TypedCell, read_cell
from bot.game.fleet import Fleet, random_fleet
from bot.game.matches.match import fire_at, position_after
from bot.game.position import Position
from bot.game.rules import DEFAULT_RULES
from bot.service.errors import Command, Refusal
from bot.service.puzzles import streaks
from bot.service.solver_queue import SolverBusy, SolverQueues
from bot.service.transactions import Database, reads, writes
from bot.solver.simulator import play
from bot.storage import puzzles
from bot.storage.engine.database import Transaction
from bot.storage.puzzles import Puzzle
from bot.storage.servers import guilds
from bot.words import _

# One game's length is mostly luck, so par is the expert's mean over several.
PAR_GAMES = 12
REMOVED = _("An admin removed your results, so this attempt doesn't count in this server.")


@dataclass(frozen=True)
class Attempt:
    """`streak` is the run of finished days that this one is part of, as the server counts it.

    The fleet is not here: once the attempt is finished, its position shows every ship.
    """

    day: date
    position: Position
    streak: int
    is_todays: bool
    is_removed: bool


@writes
def open_puzzle(
    tx: Transaction, user_id: int, guild_id: int | None, *, resume: bool = True
) -> Attempt:
    """Today's puzzle, unless `resume` finds an earlier one left midway."""
    today = tx.now.date()
    scores = puzzles.scores_of(tx, user_id)
    day = max(scores, default=today)
    if not (resume and scores.get(day) is None and puzzles.cells_fired(tx, user_id, day)):
        day = today
    if day not in scores:
        if puzzles.is_spent(tx, user_id, day):
            raise Refusal(_("You have had today's attempt. The next puzzle comes at midnight UTC."))
        if puzzles.load(tx, day) is None:
            # From the operating system's randomness, so no date or source code gives it away.
            puzzles.save(tx, Puzzle(day, random_fleet(DEFAULT_RULES, SystemRandom())))
        puzzles.save_attempt(tx, user_id, day, (), score=None)
    attempt = _load(tx, user_id, day, guild_id)
    if guild_id is not None and not attempt.is_removed:
        guilds.enrol(tx, guild_id)
        puzzles.list_attempt(tx, guild_id, user_id, day)
        if attempt.position.is_finished:
            streaks.record(tx, guild_id, user_id, day)
    return attempt


async def fire(
    db: Database, user_id: int, day: date, move: int, cell: str, guild_id: int | None = None
) -> Attempt:
    """A press drawn for an earlier move fires nothing, and gets the attempt as it stands."""
    return await _fire(db, user_id, day, move, read_cell(cell), guild_id)


@writes
def _fire(
    tx: Transaction, user_id: int, day: date, move: int, cell: TypedCell, guild_id: int | None
) -> Attempt:
    attempt = _load(tx, user_id, day, guild_id)
    if move != len(attempt.position.shots):
        return attempt
    fleet = _require_puzzle(tx, day).fleet
    position = fire_at(fleet, attempt.position, cell.on(fleet.rules.size))
    score = len(position.shots) if position.is_finished else None
    puzzles.save_attempt(tx, user_id, day, position.fired, score)
    if score:
        # Finished late, it may join two runs, so servers that list a later day hear of it too.
        for listing_id in puzzles.guilds_listing_since(tx, user_id, day):
            streaks.record(tx, listing_id, user_id, day)
    return _load(tx, user_id, day, guild_id)


@writes
def to_share(tx: Transaction, user_id: int, day: date, guild_id: int | None) -> Attempt:
    attempt = _load(tx, user_id, day, guild_id)
    if not attempt.position.is_finished:
        raise Refusal(_("Finish the puzzle, and then you can share it."))
    if attempt.is_removed:
        raise Refusal(REMOVED)
    if guild_id is not None:
        guilds.enrol(tx, guild_id)
    return attempt


async def par_of(db: Database, queues: SolverQueues, day: date) -> int | None:
    """None while the solver is too busy to work it out."""
    puzzle = await _puzzle(db, day)
    if puzzle.par is not None:
        return puzzle.par
    try:
        par = await queues.studies.run_shared(("par", puzzle.day), _experts_mean, puzzle.fleet)
    except SolverBusy:
        return None
    await _keep(db, puzzle._replace(par=par))
    return par


def _load(tx: Transaction, user_id: int, day: date, guild_id: int | None) -> Attempt:
    puzzle, cells = puzzles.load(tx, day), puzzles.cells_fired(tx, user_id, day)
    if puzzle is None or cells is None:
        raise Refusal(
            _(
                "That attempt no longer exists. {daily} opens today's puzzle.",
                daily=Command("daily"),
            )
        )
    position = position_after(puzzle.fleet, cells)
    streak = streaks.through(tx, user_id, guild_id, day) if position.is_finished else 0
    is_removed = day <= puzzles.last_removed(tx, guild_id, user_id)
    return Attempt(day, position, streak, day == tx.now.date(), is_removed)


def _experts_mean(fleet: Fleet) -> int:
    return round(mean(play("expert", fleet, seed).mean for seed in range(PAR_GAMES)))


@reads
def attempt_of(tx: Transaction, user_id: int, day: date, guild_id: int | None = None) -> Attempt:
    return _load(tx, user_id, day, guild_id)


@reads
def scores_in(tx: Transaction, guild_id: int, day: date) -> list[tuple[int, int]]:
    return puzzles.scores_in(tx, guild_id, day)


def _require_puzzle(tx: Transaction, day: date) -> Puzzle:
    puzzle = puzzles.load(tx, day)
    assert puzzle is not None, "An attempt at it has been loaded."
    return puzzle


@reads
def _puzzle(tx: Transaction, day: date) -> Puzzle:
    return _require_puzzle(tx, day)


@writes
def _keep(tx: Transaction, puzzle: Puzzle) -> None:
    puzzles.save(tx, puzzle)
