"""A match as one viewer may know it. A view has no field for anything else."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from bot.game.fleet import Fleet
from bot.game.matches import clocks
from bot.game.matches.display import Display
from bot.game.matches.match import Match
from bot.game.matches.match_id import MatchId
from bot.game.matches.record import MatchRecord, Seat
from bot.game.matches.seal import Seal, digest_of, proof_of
from bot.game.matches.stages import Conclusion, Ending, Origin, Stage
from bot.game.matches.terms import Terms, Unrated
from bot.game.occupants import AI_SEAT, Ai, Forgotten, Member, Occupant
from bot.game.position import Position
from bot.game.rules import RuleSet
from bot.game.shots import Shot


@dataclass(frozen=True)
class SeatView:
    """`hints_left` and `time_left` are None where there is no limit."""

    number: int
    occupant: Occupant
    ready: bool
    is_awaited: bool
    dm_closed: bool
    hints_used: int
    hints_left: int | None
    rating_before: int | None
    rating_after: int | None
    wins_over_friend: int | None
    time_left: timedelta | None
    has_had_overtime: bool


@dataclass(frozen=True)
class Battle:
    """What has been announced. `positions[seat]` is what that seat has been told."""

    positions: tuple[Position, Position]
    turn: int
    shots_left: int
    # The latest two, the unfinished one included, as the seat and its shots.
    last_turns: tuple[tuple[int, tuple[Shot, ...]], ...]

    @classmethod
    def of(cls, game: Match) -> "Battle":
        turns = tuple((seat, tuple(shots)) for seat, shots in game.last_turns(2))
        return cls(game.positions, game.turn, game.shots_left, turns)


@dataclass(frozen=True)
class MatchView:
    """What anyone in the channel may know. `revealed` is set once there is a winner."""

    id: MatchId
    guild_id: int | None
    origin: Origin
    terms: Terms
    stage: Stage
    unrated: Unrated | None
    seats: tuple[SeatView, SeatView]
    display: Display
    was_accepted: bool
    deadline: datetime | None
    is_ping_due: bool
    aimed_row: int | None
    # The player to move has one left, or may see this shot's again.
    offers_hint: bool
    battle: Battle | None
    seal: Seal | None
    conclusion: Conclusion | None
    revealed: Match | None
    # A member's own fleet in a match against the AI, which is never shown it.
    solo_fleet: Fleet | None

    @property
    def rules(self) -> RuleSet:
        return self.terms.rules

    @property
    def move(self) -> int:
        return sum(len(position.shots) for position in self.battle.positions) if self.battle else 0

    @property
    def progress(self) -> tuple[int, int, int | None]:
        """Two views that differ in this have different boards."""
        return self.display.version, self.move, self.aimed_row

    @property
    def is_solo(self) -> bool:
        return isinstance(self.seats[AI_SEAT].occupant, Ai)

    @property
    def ai_is_to_move(self) -> bool:
        return self.is_solo and self.seats[AI_SEAT].is_awaited

    @property
    def has_run_out(self) -> bool:
        """Whether the clock has stopped without ending the match."""
        return self.stage.is_running and self.deadline is None and not self.is_solo

    @property
    def can_be_reviewed(self) -> bool:
        return self.revealed is not None and self.move > 0

    @property
    def has_forgotten_player(self) -> bool:
        return any(isinstance(seat.occupant, Forgotten) for seat in self.seats)

    @property
    def member_ids(self) -> list[int]:
        return [s.occupant.user_id for s in self.seats if isinstance(s.occupant, Member)]

    def seat_of(self, user_id: int) -> SeatView:
        return next(seat for seat in self.seats if seat.occupant == Member(user_id))

    def as_seen_in(self, guild_id: int | None) -> "MatchView":
        """Anywhere but in its own server it has no names, which may be that server's nicknames."""
        if guild_id == self.guild_id:
            return self
        zero, one = (
            replace(s, occupant=Member(s.occupant.user_id)) if isinstance(s.occupant, Member) else s
            for s in self.seats
        )
        return replace(self, seats=(zero, one))


@dataclass(frozen=True)
class PlayerView:
    """What one seat may know: all that the public does, and its own fleet."""

    match: MatchView
    seat: SeatView
    fleet: Fleet
    leaving_is_a_loss: bool

    @property
    def opponent(self) -> Occupant:
        return self.match.seats[1 - self.seat.number].occupant


def public_view(match: MatchRecord) -> MatchView:
    clock, end = match.clock, match.conclusion
    awaited = [seat.number for seat in match.awaited]
    zero, one = (_seat_view(match, seat, seat.number in awaited) for seat in match.seats)
    return MatchView(
        id=match.id,
        guild_id=match.guild_id,
        origin=match.origin,
        terms=match.terms,
        stage=match.stage,
        unrated=match.unrated,
        seats=(zero, one),
        display=match.display,
        was_accepted=match.ending is Ending.UNREADABLE or match.seats[0].fleet is not None,
        deadline=clock.deadline if clock and not match.ai else None,
        is_ping_due=clock is not None and clock.has_news,
        aimed_row=match.aimed_row,
        offers_hint=match.game is not None and match.offers_hint(match.game.turn),
        battle=Battle.of(match.game) if match.game else None,
        seal=_seal(match),
        conclusion=end,
        # Otherwise the fleets stay secret: they may be saved ones, to be played again.
        revealed=match.game if match.winner is not None else None,
        solo_fleet=match.seats[1 - AI_SEAT].fleet if match.ai and match.game else None,
    )


def player_view(match: MatchRecord, seat: int) -> PlayerView:
    view, fleet = public_view(match), match.seats[seat].fleet
    assert fleet is not None
    return PlayerView(view, view.seats[seat], fleet, match.leaving_is_a_loss(seat))


def _seat_view(match: MatchRecord, seat: Seat, is_awaited: bool) -> SeatView:
    return SeatView(
        seat.number,
        seat.occupant,
        seat.ready,
        is_awaited,
        seat.dm_closed,
        seat.hints_used,
        match.terms.hints.left_after(seat.hints_used),
        seat.rating_before,
        seat.rating_after,
        seat.wins_over_friend,
        clocks.time_left(match, seat),
        seat.had_overtime,
    )


def _seal(match: MatchRecord) -> Seal | None:
    fleet = match.seats[AI_SEAT].fleet
    if match.ai_secrets is None or fleet is None:
        return None
    proof = proof_of(fleet, match.ai_secrets.salt)
    return Seal(match.ai_secrets.digest or digest_of(proof), proof if match.conclusion else None)
