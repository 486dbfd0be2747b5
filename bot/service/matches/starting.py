"""Every match starts through `start`, which needs nobody to have asked for it."""

import secrets
from dataclasses import replace
from random import SystemRandom

from bot.game.fleet import Fleet, random_fleet
from bot.game.matches import clocks
from bot.game.matches.display import Display
from bot.game.matches.engagements import MatchKind, kind_of
from bot.game.matches.match_id import MatchId, new_token
from bot.game.matches.record import AiSecrets, MatchRecord, Seat
from bot.game.matches.seal import digest_of, proof_of
from bot.game.matches.stages import Ending, Origin, Stage
from bot.game.matches.terms import Terms
from bot.game.occupants import AI_SEAT, Member, Occupant
from bot.game.servers import GuildSettings
from bot.service.errors import Channel, Command, Refusal
from bot.service.matches.access import Place, require_match, save_change
from bot.service.matches.endings import finish_if_unfinished
from bot.service.records import ratings
from bot.storage.engine.database import Transaction
from bot.storage.matches import matches
from bot.storage.members import preferences
from bot.storage.servers import guilds
from bot.words import Text, _, joined, ngettext

# Of each kind, so that no number of one kind keeps a member from another.
MAX_RUNNING_MATCHES = 10


def propose(
    tx: Transaction,
    origin: Origin,
    place: Place,
    terms: Terms,
    occupants: tuple[Occupant, Occupant],
    *,
    rematch_of: int | None = None,
    ai_fleet: Fleet | None = None,
) -> MatchRecord:
    """Store a match that has yet to start. It holds nobody up until it does."""
    allowed = clocks.ALLOWANCES[terms.pace]
    terms = replace(terms, by_claim=terms.by_claim and not allowed.is_strict)
    bank = allowed.bank if ai_fleet is None else None
    language = None
    if place.guild_id is not None:
        language = guilds.enrol(tx, place.guild_id).language
    elif isinstance(challenger := occupants[0], Member):
        language = preferences.preferences(tx, challenger.user_id).language
    match = MatchRecord(
        id=MatchId(0, new_token()),
        guild_id=place.guild_id,
        created_at=tx.now,
        origin=origin,
        terms=terms,
        first_seat=secrets.randbelow(2),
        seats=(Seat(0, occupants[0], bank=bank), Seat(1, occupants[1], bank=bank)),
        display=Display(
            place.channel_id,
            parent_id=place.parent_id,
            answers_only=place.answers_only,
            language=language or place.language,
        ),
        rematch_of=rematch_of,
    )
    if ai_fleet is not None:
        salt = secrets.token_hex(16)
        digest = digest_of(proof_of(ai_fleet, salt))
        match = replace(match, ai_secrets=AiSecrets(secrets.randbits(63), salt, digest))
        match = match.with_seat(AI_SEAT, fleet=ai_fleet, ready=True)
    match = replace(match, unrated=ratings.why_unrated(tx, match))
    added = save_change(tx, matches.add(tx, clocks.start(match, tx.now)))
    return require_match(tx, added.id)  # Loaded again, for its members' names.


def start(tx: Transaction, match: MatchRecord, asked_by: int | None = None) -> MatchRecord:
    """Deal the fleets and start the clock. Nothing stands in a tournament's way."""
    for seat, user_id in match.members.items():
        if match.origin is not Origin.TOURNAMENT:
            require_room(tx, user_id, match.display.channel_id, kind_of(match), asked_by)
        match = match.with_seat(seat, fleet=random_fleet(match.terms.rules, SystemRandom()))
    for challenge_id in closed_by_starting(tx, match):
        finish_if_unfinished(tx, challenge_id, Ending.CHALLENGER_BUSY)
    # What the challenge called unrated stays so; what it called rated may have run out since.
    unrated = match.unrated or ratings.why_unrated(tx, match)
    match = replace(match, stage=Stage.PLACING, unrated=unrated)
    return save_change(tx, clocks.start(match, tx.now))


def closed_by_starting(tx: Transaction, match: MatchRecord) -> list[int]:
    """Its players' other quick challenges, which could start a clock on someone who has gone."""
    return [
        each.match_id
        for user_id in match.members.values()
        for each in matches.engagements(tx, user_id)
        if each.is_own_challenge
        and each.kind is kind_of(match) is MatchKind.QUICK
        and each.match_id != match.id
    ]


def require_allowed(place: Place, settings: GuildSettings) -> None:
    allowed = settings.channel_ids
    if allowed and not {place.channel_id, place.parent_id} & {*allowed}:
        channels = joined(", ", map(Channel, allowed))
        raise Refusal(_("On this server, matches start in {channels}.", channels=channels))


class AlreadyPlaying(Refusal):
    """The member's own match in this channel stands in the way of another like it."""

    def __init__(self, message: Text, match_id: MatchId) -> None:
        super().__init__(message)
        self.match_id = match_id


def require_room(
    tx: Transaction, user_id: int, channel_id: int, kind: MatchKind, asked_by: int | None
) -> None:
    alike = [e for e in matches.engagements(tx, user_id) if e.is_running and e.kind is kind]
    here = [each.match_id for each in alike if each.channel_id == channel_id]
    member = Member(user_id)
    if here and kind is not MatchKind.SLOW:
        if user_id != asked_by:
            raise Refusal(_("{member} is already playing a match in this channel.", member=member))
        raise AlreadyPlaying(
            _("You are already playing the AI in this channel.")
            if kind is MatchKind.SOLO
            else _("You are already playing a live or blitz match in this channel."),
            require_match(tx, here[0]).id,
        )
    if len(alike) >= MAX_RUNNING_MATCHES:
        raise Refusal(
            ngettext(
                "You are already in {count} match like this, which is the limit. "
                "{history} lists it.",
                "You are already in {count} matches like this, which is the limit. "
                "{history} lists them.",
                MAX_RUNNING_MATCHES,
                history=Command("history"),
            )
            if user_id == asked_by
            else ngettext(
                "{member} is already in {count} match like this, which is the limit.",
                "{member} is already in {count} matches like this, which is the limit.",
                MAX_RUNNING_MATCHES,
                member=member,
            )
        )
