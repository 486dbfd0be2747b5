"""Arranging a fleet. The draft is a row, so any panel on any process shows the same one."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from random import SystemRandom

from bot.game.errors import RuleError
from bot.game.fleet import Fleet, random_fleet
from bot.game.matches import clocks
from bot.game.matches.match import Match
from bot.game.matches.record import MatchRecord, Seat
from bot.game.matches.stages import Stage
from bot.game.notation.fleets import fleet_of, read_ships
from bot.service.errors import Refusal
from bot.service.matches.access import save_change, seated_in_running
from bot.service.matches.overdue import in_time
from bot.service.matches.views import MatchView, PlayerView, player_view, public_view
from bot.service.solver_queue import SolverBusy, SolverQueues
from bot.service.transactions import Database, reads, writes
from bot.storage.engine.database import Transaction
from bot.storage.matches import matches
from bot.storage.members import preferences
from bot.words import Text, _


@dataclass(frozen=True)
class Draft(PlayerView):
    """`problem` says why the last change was not made."""

    number: int
    saved: Fleet | None
    rejected_text: str | None
    problem: Text | None
    # Whether Ready was pressed on a panel that showed another fleet.
    has_changed: bool = False
    # The ships that were just read from a text.
    typed: tuple[int, ...] = ()


@reads
def view(tx: Transaction, match_id: int, user_id: int) -> Draft:
    match, seat = seated_in_running(tx, match_id, user_id)
    return _draft(tx, match, seat.number)


@writes
def rearrange(
    tx: Transaction,
    match_id: int,
    user_id: int,
    change: Callable[[Fleet], Fleet],
    typed: str | None = None,
) -> Draft:
    return _change(tx, *seated_in_running(tx, match_id, user_id), change, typed)


def shuffled(fleet: Fleet) -> Fleet:
    return random_fleet(fleet.rules, SystemRandom())


async def type_in(
    db: Database, queues: SolverQueues, match_id: int, user_id: int, text: str
) -> Draft:
    """The text is read first. Its ships then join the draft as it stands by that time."""
    rules = (await view(db, match_id, user_id)).match.rules
    ships = {}
    try:
        ships = await queues.typed_fleets.run(read_ships, text, rules, compiled=False)
        change = partial(fleet_of, ships, rules)
    except (RuleError, SolverBusy) as error:
        change = partial(_refuse, error.message)
    return replace(await rearrange(db, match_id, user_id, change, text), typed=tuple(ships))


def _refuse(problem: Text, _fleet: Fleet) -> Fleet:
    raise RuleError(problem)


@writes
def save_for_later(tx: Transaction, match_id: int, user_id: int) -> Draft:
    match, seat = seated_in_running(tx, match_id, user_id)
    assert seat.fleet is not None
    preferences.save_fleet(tx, user_id, seat.fleet)
    return _draft(tx, match, seat.number)


@writes
def load_saved(tx: Transaction, match_id: int, user_id: int) -> Draft:
    match, seat = seated_in_running(tx, match_id, user_id)
    saved = preferences.saved_fleet(tx, user_id, match.terms.rules)
    if saved is None:
        raise Refusal(_("You have no saved fleet for {rules}.", rules=match.terms.rules.label))
    return _change(tx, match, seat, lambda _fleet: saved)


@writes
def confirm(
    tx: Transaction, match_id: int, user_id: int, draft_number: int, at: datetime | None = None
) -> Draft:
    """Lock the fleet in, provided that it is the one that the panel showed."""
    match, seat = seated_in_running(tx, match_id, user_id)
    if seat.ready:
        return _draft(tx, match, seat.number)
    if draft_number != seat.draft_number:
        return replace(_draft(tx, match, seat.number), has_changed=True)
    match = in_time(tx, match, at)[0].with_seat(seat.number, ready=True, rejected_text=None)
    zero, one = match.seats
    if zero.ready and one.ready and zero.fleet and one.fleet:
        game = Match.of((zero.fleet, one.fleet), match.first_seat)
        match = clocks.start(replace(match, stage=Stage.FIRING, game=game), tx.now)
    return _draft(tx, save_change(tx, match), seat.number)


@writes
def note_closed_dms(tx: Transaction, match_id: int, user_ids: list[int]) -> MatchView | None:
    match = matches.load(tx, match_id)
    if match is None or match.stage is not Stage.PLACING:
        return None
    for seat, user_id in match.members.items():
        if user_id in user_ids:
            match = match.with_seat(seat, dm_closed=True)
    return public_view(save_change(tx, match))


def _change(
    tx: Transaction,
    match: MatchRecord,
    seat: Seat,
    change: Callable[[Fleet], Fleet],
    typed: str | None = None,
) -> Draft:
    assert seat.fleet is not None
    if seat.ready:  # On another panel, so this one has only to catch up.
        return _draft(tx, match, seat.number)
    problem = None
    try:
        fleet = change(seat.fleet)
    except RuleError as error:
        problem = error.message
        # Kept so that the form opens again with what they typed.
        match = match.with_seat(seat.number, rejected_text=typed or seat.rejected_text)
    else:
        number = seat.draft_number + 1
        match = match.with_seat(seat.number, fleet=fleet, rejected_text=None, draft_number=number)
    if match.ai:
        match = clocks.start(match, tx.now)
    return _draft(tx, matches.save(tx, match), seat.number, problem)


def _draft(tx: Transaction, match: MatchRecord, seat: int, problem: Text | None = None) -> Draft:
    seen, own = player_view(match, seat), match.seats[seat]
    saved = preferences.saved_fleet(tx, match.members[seat], match.terms.rules)
    return Draft(
        seen.match,
        seen.seat,
        seen.fleet,
        seen.leaving_is_a_loss,
        own.draft_number,
        saved,
        own.rejected_text,
        problem,
    )
