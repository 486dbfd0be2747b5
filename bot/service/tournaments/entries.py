"""Joining a tournament, and the ways out of one."""

from dataclasses import replace
from datetime import date

from bot.game.matches.stages import Ending
from bot.game.occupants import Member
from bot.game.tournaments.pairing import MOST_PLAYERS, Decision, Format
from bot.game.tournaments.tournament import Entrant, Status, Tournament
from bot.service.errors import Refusal
from bot.service.matches.endings import finish_if_unfinished
from bot.service.matches.views import MatchView
from bot.service.tournaments.results import decide
from bot.service.tournaments.tournaments import require, require_running
from bot.service.transactions import writes
from bot.storage import tournaments
from bot.storage.engine.database import Transaction
from bot.storage.puzzles import digest_of
from bot.words import _, ngettext


@writes
def join(tx: Transaction, tournament_id: int, guild_id: int, user_id: int) -> Tournament:
    tournament = require_running(tx, tournament_id, guild_id)
    entrant, seeds = tournament.entrant(user_id), tournament.seeds
    if entrant is None:
        if any(mark == _mark(user_id, date.fromisoformat(mark[:10])) for mark in tournament.barred):
            raise Refusal(_("Your entry has been erased, so you can't rejoin this tournament."))
        _require_room(tournament)
        seeds += tournament.has_started
        entrant = Entrant(Member(user_id), tx.now, seeds or None)
    elif entrant.status is Status.REMOVED:
        raise Refusal(_("An organiser has removed you from this tournament."))
    elif entrant in tournament.present:
        raise Refusal(_("You are already in this tournament."))
    elif tournament.format is Format.KNOCKOUT:
        raise Refusal(_("You are out, and a knockout can't be rejoined."))
    elif not tournament.takes_back:
        raise Refusal(_("The last round has begun, so it is too late to rejoin."))
    tournaments.save_entrants(tx, tournament, [replace(entrant, status=Status.IN)])
    tournaments.note_change(tx, tournament.id, seeds=seeds)
    return require(tx, tournament_id, guild_id)


def _require_room(tournament: Tournament) -> None:
    if not tournament.takes_newcomers:
        raise Refusal(
            _("A knockout can't be joined once it has started.")
            if tournament.format is Format.KNOCKOUT
            else _("This tournament is past half way, so it is too late to join.")
        )
    if max(tournament.seeds, len(tournament.present)) >= MOST_PLAYERS:
        raise Refusal(
            ngettext(
                "This tournament is full, with {count} player.",
                "This tournament is full, with {count} players.",
                MOST_PLAYERS,
            )
        )


def require_present(tournament: Tournament, user_id: int) -> Entrant:
    entrant = tournament.entrant(user_id)
    if entrant is None or entrant not in tournament.present:
        raise Refusal(_("You are not playing in this tournament."))
    return entrant


def require_removable(tournament: Tournament, user_id: int) -> Entrant:
    entrant = tournament.entrant(user_id)
    if entrant is None or entrant.status is Status.REMOVED:
        raise Refusal(_("{member} is not in this tournament.", member=Member(user_id)))
    return entrant


@writes
def leave(
    tx: Transaction, tournament_id: int, guild_id: int, user_id: int, *, knows_it_began: bool
) -> MatchView | None:
    """Returns the match that this conceded."""
    tournament = require_running(tx, tournament_id, guild_id)
    entrant = require_present(tournament, user_id)
    if not tournament.has_started:
        _strike_off(tx, tournament.id, user_id)
        return None
    if not knows_it_began:
        raise Refusal(_("The tournament has just started. Press Leave again."))
    withdrawn = replace(entrant, status=Status.WITHDRAWN)
    return _take_out(tx, tournament, withdrawn, Ending.RESIGNED, user_id)


@writes
def remove(
    tx: Transaction,
    tournament_id: int,
    guild_id: int,
    user_id: int,
    organiser_id: int | None = None,
) -> MatchView | None:
    """For good. Returns the match that this called off, which changes nobody's rating."""
    tournament = require_running(tx, tournament_id, guild_id)
    removed = replace(require_removable(tournament, user_id), status=Status.REMOVED)
    return _take_out(tx, tournament, removed, Ending.STOPPED_BY_ADMIN, organiser_id)


def forget(tx: Transaction, user_id: int, guild_id: int | None = None) -> None:
    """In one server, or in all. Before their matches are resigned, so those count as conceded.

    Coming back as a newcomer would undo a removal or a loss, and take another seed.
    """
    for tournament in tournaments.entered_by(tx, user_id):
        if guild_id in (None, tournament.guild_id):
            _strike_off(tx, tournament.id, user_id)
            if tournament.has_started or tournament.entrant(user_id) not in tournament.present:
                barred = sorted({*tournament.barred, _mark(user_id, tx.now.date())})
                tournaments.note(tx, tournament.id, barred=barred)


def _mark(user_id: int, day: date) -> str:
    """The same as that day's spent attempt has: hashes that differed would add up to an id."""
    return f"{day} {digest_of(user_id, day)}"


def _strike_off(tx: Transaction, tournament_id: int, user_id: int) -> None:
    tournaments.drop_entrant(tx, tournament_id, user_id)
    tournaments.note_change(tx, tournament_id)


def _take_out(
    tx: Transaction, tournament: Tournament, entrant: Entrant, ending: Ending, by: int | None
) -> MatchView | None:
    user_id = entrant.member.user_id
    tournaments.save_entrants(tx, tournament, [entrant])
    tournaments.note_change(tx, tournament.id)
    fixture = tournament.fixture_of(user_id)
    if fixture is None or fixture.decision or entrant.seed is None:
        return None
    decide(tx, tournament, fixture, Decision.CONCEDED, [entrant.seed])
    if fixture.match_id is None:
        return None
    return finish_if_unfinished(tx, fixture.match_id, ending, by)
