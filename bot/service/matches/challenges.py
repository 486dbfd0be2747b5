"""Asking for a match: challenges, their answers, solo matches and rematches."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from typing import NamedTuple

from bot.game.fleet import Fleet
from bot.game.matches import clocks
from bot.game.matches.engagements import MatchKind, kind_of
from bot.game.matches.record import MatchRecord
from bot.game.matches.stages import Ending, Origin, Stage
from bot.game.matches.terms import Hints, Pace, Terms
from bot.game.occupants import Ai, Member, Vacant
from bot.game.rules import RuleSet
from bot.service.errors import Command, Refusal, StaleControl
from bot.service.matches.access import Place, require_match, save_change, seated
from bot.service.matches.ai import place_fleet
from bot.service.matches.endings import finish
from bot.service.matches.starting import (
    closed_by_starting,
    propose,
    require_allowed,
    require_room,
    start,
)
from bot.service.matches.views import MatchView, public_view
from bot.service.solver_queue import SolverQueues
from bot.service.transactions import Database, reads, writes
from bot.solver.levels import Level
from bot.storage import tournaments
from bot.storage.engine.database import Transaction
from bot.storage.matches import matches
from bot.storage.members import preferences
from bot.storage.servers import guilds
from bot.words import Text, _, ngettext

MAX_OPEN_CHALLENGES = 3
_NO_PING_AFTER_WITHDRAWAL = timedelta(minutes=30)
_BURIED_AFTER = timedelta(seconds=20)
_BETWEEN_ROLE_PINGS = timedelta(minutes=30)


class Invitation(NamedTuple):
    """A challenge that waits, or the match that it has become."""

    match: MatchView
    to_ping: tuple[int, ...] = ()
    # Others' challenges here that the member could accept instead, on other terms.
    alternatives: Sequence[MatchView] = ()
    # The players' other challenges, which this match has closed.
    closed: Sequence[MatchView] = ()
    # Chat may have buried the challenge by now.
    is_old: bool = False


class StillWaiting(Refusal):
    """A member's own open challenges, oldest first, stand in the way of another."""

    def __init__(self, message: Text, *waiting: MatchRecord) -> None:
        super().__init__(message)
        self.match_ids = [match.id for match in waiting]


class ChosenTerms(NamedTuple):
    """None takes the server's default."""

    rules: RuleSet | None = None
    pace: Pace | None = None
    hints: Hints | None = None
    by_claim: bool = False


@writes
def challenge(
    tx: Transaction, place: Place, user_id: int, opponent_id: int | None, chosen: ChosenTerms
) -> Invitation:
    solo = Command("solo")
    if opponent_id == user_id:
        raise Refusal(_("You can't challenge yourself. To play alone, try {solo}.", solo=solo))
    terms = _permitted_terms(tx, place, chosen)
    invited = Member(opponent_id) if opponent_id else Vacant()
    return _invite(tx, Origin.CHALLENGE, place, terms, user_id, invited)


@writes
def accept(tx: Transaction, match_id: int, user_id: int) -> Invitation:
    match = _require_open_challenge(tx, match_id)
    challenger, invited = (seat.occupant for seat in match.seats)
    if challenger == Member(user_id):
        raise Refusal(_("You can't accept your own challenge."))
    if invited not in (Vacant(), Member(user_id)):
        raise Refusal(_("This challenge is for {member}.", member=invited))
    return _start_accepted(tx, match, user_id)


@writes
def decline(tx: Transaction, match_id: int, user_id: int) -> MatchView:
    match = _require_open_challenge(tx, match_id)
    if match.members.get(1) != user_id:
        raise Refusal(_("Only the member who was challenged can decline."))
    return public_view(finish(tx, match, Ending.DECLINED, by=1))


@writes
def cancel(tx: Transaction, match_id: int, user_id: int) -> MatchView:
    match = _require_open_challenge(tx, match_id)
    if match.members.get(0) != user_id:
        raise Refusal(_("Only the challenger can cancel."))
    return public_view(finish(tx, match, Ending.CANCELLED, by=0))


@writes
def claim_role_ping(tx: Transaction, guild_id: int, channel_id: int) -> int | None:
    """The role that an open challenge in this channel may ping now, if any."""
    role_id = guilds.load(tx, guild_id).challenge_role_id
    last = guilds.role_pinged_at(tx, guild_id, channel_id)
    # Either way, in case the host's clock is set back.
    if role_id is None or (last and abs(tx.now - last) < _BETWEEN_ROLE_PINGS):
        return None
    guilds.note_role_ping(tx, guild_id, channel_id)
    return role_id


async def start_solo(
    db: Database,
    queues: SolverQueues,
    place: Place,
    user_id: int,
    level: Level,
    rules: RuleSet | None,
) -> MatchView:
    # Asked first, so that a refusal comes quickly and costs no solver time.
    rules = await _rules_for_solo(db, place, user_id, rules)
    fleet = await place_fleet(db, queues, user_id, level, rules)
    return await _seat_ai(db, place, user_id, level, fleet)


@writes
def rematch(tx: Transaction, match_id: int, place: Place, user_id: int) -> Invitation:
    """Challenge the same opponent again, or accept if they have asked first."""
    last, seat = seated(tx, match_id, user_id)
    opponent = last.seats[1 - seat.number].occupant
    if not isinstance(opponent, Member):
        raise Refusal(
            _("Your opponent is no longer here. Try {challenge}.", challenge=Command("challenge"))
        )
    # Only a board from an earlier release has the button.
    if (found := tournaments.of_match(tx, match_id)) and not found[0].close:
        raise Refusal(_("The tournament is still under way, so a rematch must wait for its end."))
    if pending_id := matches.unfinished_rematch_of(tx, match_id):
        match = require_match(tx, pending_id)
        if match.stage is not Stage.CHALLENGE:
            raise Refusal(_("The rematch has already begun."))
        if match.members[0] == user_id:
            raise StillWaiting(
                _("You have already asked. It is up to {member} now.", member=opponent), match
            )
        return _start_accepted(tx, match, user_id)
    _permitted_terms(tx, place, ChosenTerms())
    terms = replace(last.terms, by_claim=place.answers_only)
    return _invite(tx, Origin.REMATCH, place, terms, user_id, opponent, rematch_of=last.id)


@reads
def _rules_for_solo(tx: Transaction, place: Place, user_id: int, rules: RuleSet | None) -> RuleSet:
    terms = _permitted_terms(tx, place, ChosenTerms(rules))
    require_room(tx, user_id, place.channel_id, MatchKind.SOLO, asked_by=user_id)
    return terms.rules


@writes
def _seat_ai(tx: Transaction, place: Place, user_id: int, level: Level, fleet: Fleet) -> MatchView:
    terms = _permitted_terms(tx, place, ChosenTerms(fleet.rules, hints=Hints.UNLIMITED))
    occupants = Member(user_id), Ai(level.name)
    match = propose(tx, Origin.SOLO, place, terms, occupants, ai_fleet=fleet)
    return public_view(start(tx, match, asked_by=user_id))


def _invite(
    tx: Transaction,
    origin: Origin,
    place: Place,
    terms: Terms,
    user_id: int,
    invited: Member | Vacant,
    rematch_of: int | None = None,
) -> Invitation:
    """Accept a challenge that fits, or renew the member's own, or else make one."""
    require_room(tx, user_id, place.channel_id, MatchKind.of(terms.pace), asked_by=user_id)
    here = matches.load_all(tx, matches.challenges_in(tx, place.guild_id, place.channel_id))
    offers = [match for match in here if _is_on_offer(tx, match, user_id, invited)]
    offers.sort(key=lambda match: match.seats[1].occupant == Vacant())  # Their own come first.
    for match in offers:
        if _are_alike(match.terms, terms):
            return _start_accepted(tx, match, user_id)
    alternatives = [public_view(match) for match in offers]
    occupants = Member(user_id), invited
    for match in here:
        if tuple(s.occupant for s in match.seats) == occupants and _are_alike(match.terms, terms):
            renewed = save_change(tx, clocks.start(match, tx.now))
            return Invitation(public_view(renewed), alternatives=alternatives)
    own = [each.match_id for each in matches.engagements(tx, user_id) if each.is_own_challenge]
    _check_challenge_limit(matches.load_all(tx, own), invited)
    to_ping: tuple[int, ...] = ()
    if isinstance(invited, Member):
        wishes = preferences.preferences(tx, invited.user_id)
        if not wishes.challenges:
            raise Refusal(_("{member} has turned challenges off.", member=invited))
        require_room(tx, invited.user_id, place.channel_id, MatchKind.of(terms.pace), user_id)
        lately = tx.now - _NO_PING_AFTER_WITHDRAWAL
        if wishes.pings and not matches.was_withdrawn_since(tx, user_id, invited.user_id, lately):
            to_ping = (invited.user_id,)
    match = propose(tx, origin, place, terms, occupants, rematch_of=rematch_of)
    return Invitation(public_view(match), to_ping, alternatives)


def _is_on_offer(
    tx: Transaction, match: MatchRecord, user_id: int, wanted: Member | Vacant
) -> bool:
    """Whether the member could accept it, and would then be playing whom they asked for."""
    challenger, invited = (seat.occupant for seat in match.seats)
    if challenger == Member(user_id) or clocks.is_overdue(match, tx.now):
        return False
    if invited not in (Vacant(), Member(user_id)) or wanted not in (Vacant(), challenger):
        return False
    try:
        require_room(tx, match.members[0], match.display.channel_id, kind_of(match), user_id)
    except Refusal:
        return False
    return True


def _are_alike(one: Terms, other: Terms) -> bool:
    """`by_claim` follows from the place and the pace."""
    return replace(one, by_claim=other.by_claim) == other


def _start_accepted(tx: Transaction, challenge: MatchRecord, user_id: int) -> Invitation:
    is_old = challenge.clock is not None and tx.now - challenge.clock.started_at > _BURIED_AFTER
    match, challenger_id = challenge.with_seat(1, occupant=Member(user_id)), challenge.members[0]
    closing = closed_by_starting(tx, match)
    return Invitation(
        public_view(start(tx, match, asked_by=user_id)),
        to_ping=(challenger_id,) if preferences.preferences(tx, challenger_id).pings else (),
        closed=[public_view(each) for each in matches.load_all(tx, closing)],
        is_old=is_old,
    )


def _check_challenge_limit(waiting: list[MatchRecord], invited: Member | Vacant) -> None:
    for match in waiting:
        if isinstance(invited, Member) and match.seats[1].occupant == invited:
            raise StillWaiting(
                _(
                    "You have already challenged {member}. Wait for the answer, or cancel.",
                    member=invited,
                ),
                match,
            )
    if len(waiting) >= MAX_OPEN_CHALLENGES:
        raise StillWaiting(
            ngettext(
                "You have {count} challenge waiting for an answer. Cancel it first.",
                "You have {count} challenges waiting for an answer. Cancel one first.",
                len(waiting),
            ),
            *waiting,
        )


def _permitted_terms(tx: Transaction, place: Place, chosen: ChosenTerms) -> Terms:
    """The terms in full, provided that matches may start here."""
    defaults = Terms()
    if place.guild_id is not None:
        settings = guilds.load(tx, place.guild_id)
        require_allowed(place, settings)
        defaults = settings.defaults
    return replace(defaults, **{name: value for name, value in chosen._asdict().items() if value})


def _require_open_challenge(tx: Transaction, match_id: int) -> MatchRecord:
    match = require_match(tx, match_id)
    if match.stage.is_running:
        raise StaleControl(_("This challenge has already been accepted."), match_id)
    if match.stage is Stage.OVER:
        raise StaleControl(_("This challenge is no longer open."), match_id)
    return match
