"""Arranging a fleet. The draft is a row, so any panel on any process shows the same one."""

from collections.abc import Callable
from dataclasses import dataclass
from random import SystemRandom

from bot.game.errors import RuleError
from bot.game.fleet import Fleet, random_fleet
from bot.game.fleet_notation import parse_fleet
from bot.game.match import Match
from bot.service import clocks
from bot.service.access import save_change, seated_in_running
from bot.service.errors import Refusal
from bot.service.transactions import Transaction, reads, writes
from bot.storage import matches, members
from bot.storage.records import MatchRecord, Player, Stage


@dataclass(frozen=True)
class Draft:
    """`problem` says why the last change was not made."""

    match: MatchRecord
    player: Player
    fleet: Fleet
    saved: Fleet | None
    problem: str | None = None


@reads
def view(tx: Transaction, match_id: int, user_id: int) -> Draft:
    return _load(tx, match_id, user_id)


@writes
def rearrange(
    tx: Transaction, match_id: int, user_id: int, change: Callable[[Fleet], Fleet]
) -> Draft:
    return _change(tx, _load_unlocked(tx, match_id, user_id), change)


def shuffled(fleet: Fleet) -> Fleet:
    return random_fleet(fleet.rules, SystemRandom())


@writes
def type_in(tx: Transaction, match_id: int, user_id: int, text: str) -> Draft:
    draft = _load_unlocked(tx, match_id, user_id)
    return _change(tx, draft, lambda fleet: parse_fleet(text, fleet.rules, fleet), typed=text)


@writes
def save_for_later(tx: Transaction, match_id: int, user_id: int) -> Draft:
    draft = _load_unlocked(tx, match_id, user_id)
    members.save_fleet(tx, user_id, draft.fleet)
    return Draft(draft.match, draft.player, draft.fleet, saved=draft.fleet)


@writes
def load_saved(tx: Transaction, match_id: int, user_id: int) -> Draft:
    draft = _load_unlocked(tx, match_id, user_id)
    saved = draft.saved
    if saved is None:
        raise Refusal(f"You have no saved fleet for {draft.match.rules.title}.")
    return _change(tx, draft, lambda _: saved)


@writes
def confirm(tx: Transaction, match_id: int, user_id: int, draft_number: int) -> Draft:
    """Lock the fleet in, provided that it is the one that the panel showed."""
    draft = _load(tx, match_id, user_id)
    match, player = draft.match, draft.player
    if player.ready:
        return draft
    if draft_number != player.draft_number:
        problem = "Your fleet has changed since that panel was drawn. Check it, then press Ready."
        return Draft(match, player, draft.fleet, draft.saved, problem)
    player.ready, player.rejected_text = True, None
    zero, one = match.players
    if zero.ready and one.ready and zero.fleet and one.fleet:
        match.stage = Stage.FIRING
        match.game = Match.of((zero.fleet, one.fleet), match.first_seat)
        clocks.start(match, tx.now)
    save_change(tx, match)
    return draft


@writes
def note_closed_dms(tx: Transaction, match_id: int, seats: list[int]) -> MatchRecord | None:
    match = matches.load(tx, match_id)
    if match is None or match.stage is not Stage.PLACING:
        return None
    for seat in seats:
        match.players[seat].dm_closed = True
    save_change(tx, match)
    return match


def _load(tx: Transaction, match_id: int, user_id: int) -> Draft:
    match, player = seated_in_running(tx, match_id, user_id)
    assert player.fleet is not None
    return Draft(match, player, player.fleet, members.saved_fleet(tx, user_id, match.rules))


def _load_unlocked(tx: Transaction, match_id: int, user_id: int) -> Draft:
    draft = _load(tx, match_id, user_id)
    if draft.player.ready:
        raise Refusal("Your fleet is locked in and can't be moved.")
    return draft


def _change(
    tx: Transaction, draft: Draft, change: Callable[[Fleet], Fleet], typed: str | None = None
) -> Draft:
    player, fleet, problem = draft.player, draft.fleet, None
    try:
        fleet = change(fleet)
    except RuleError as error:
        problem = str(error)
        # Kept so that the form opens again with what they typed.
        player.rejected_text = typed or player.rejected_text
    else:
        player.fleet, player.rejected_text = fleet, None
        player.draft_number += 1
    if draft.match.is_solo:
        clocks.start(draft.match, tx.now)
    matches.save(tx, draft.match)
    return Draft(draft.match, player, fleet, draft.saved, problem)
