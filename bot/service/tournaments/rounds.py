"""Pairing a tournament's next round, and finding that there is to be none."""

import asyncio
from dataclasses import asdict
from random import SystemRandom

from bot.game.tournaments import knockout, swiss
from bot.game.tournaments.pairing import Decision, Format, Pairing
from bot.game.tournaments.tournament import Close, Fixture, Tournament
from bot.service.tournaments import notices
from bot.service.tournaments.results import close
from bot.service.transactions import Database, writes
from bot.storage import tournaments
from bot.storage.engine.database import Transaction

# After this many, a round stands although someone came or went while it was being paired.
_TRIES = 3


def is_to_be_paired(tx: Transaction, tournament: Tournament) -> bool:
    return not tournament.is_held and _is_between_rounds(tx, tournament)


def _is_between_rounds(tx: Transaction, tournament: Tournament) -> bool:
    is_done = tournament.has_started and all(fixture.decision for fixture in tournament.this_round)
    return is_done and notices.next_news(tx, tournament) is None


def conclude(tx: Transaction, tournament: Tournament) -> bool:
    """Returns whether it was over, by its last round or for want of players."""
    # A knockout's lone survivor goes through the rounds left, so that the bracket is decided.
    fewest = 2 if tournament.format is Format.SWISS else 1
    has_rounds_left = tournament.round < tournament.rounds
    if not _is_between_rounds(tx, tournament) or (
        has_rounds_left and len(tournament.present) >= fewest
    ):
        return False
    why = Close.UNPAIRABLE if has_rounds_left else Close.PLAYED_OUT
    close(tx, tournament, why, _champion(tournament))
    return True


async def pair(db: Database, tournament: Tournament) -> None:
    """The matching can take seconds, so it is outside the transaction that stores it."""
    for tries_left in reversed(range(_TRIES)):
        pairings = await asyncio.to_thread(_pairings, tournament)
        changed = await _store(db, tournament, pairings, insist=not tries_left)
        if changed is None:
            return
        tournament = changed


def _field(tournament: Tournament) -> list[int]:
    return [entrant.seed for entrant in tournament.present if entrant.seed]


def _pairings(tournament: Tournament) -> list[Pairing]:
    if tournament.format is Format.KNOCKOUT:
        return knockout.pair(tournament.seeds, tournament.fixtures, SystemRandom())
    return swiss.pair(_field(tournament), tournament.fixtures, SystemRandom())


@writes
def _store(
    tx: Transaction, paired: Tournament, pairings: list[Pairing], *, insist: bool
) -> Tournament | None:
    """Returns the tournament if its field has changed, so that it must be paired afresh."""
    tournament = tournaments.load(tx, paired.id)
    if tournament is None or tournament.close or tournament.round != paired.round:
        return None
    if tournament.is_held:
        return None
    if _field(tournament) != _field(paired) and not insist:
        return tournament
    if not pairings:
        close(tx, tournament, Close.UNPAIRABLE, _champion(tournament))
        return None
    fixtures = [Fixture(**asdict(pairing)) for pairing in pairings]
    tournaments.save_fixtures(tx, tournament, fixtures)
    notices.owe_news(tx, tournament, notices.ROUND_START)
    for fixture in fixtures:
        # A bye for someone who has gone, or for nobody, is no news.
        if fixture.decision and any(map(tournament.is_in, fixture.players)):
            notices.owe_news(tx, tournament, fixture)
    tournaments.note_change(tx, tournament.id, round=tournament.round + 1, paired_at=tx.now)
    return None


def _champion(tournament: Tournament) -> int | None:
    """The best of those who are still in. Byes alone win no title."""
    best = next((each.seed for each in tournament.table if each.seed in _field(tournament)), None)
    winners = {f.winner for f in tournament.fixtures if f.decision is not Decision.BYE}
    return best if best in winners else None
