"""A stored match, secrets and all, as immutable values. It never leaves the service."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from bot.game.cells import Cell
from bot.game.fleet import Fleet
from bot.game.matches.display import Display
from bot.game.matches.match import Match
from bot.game.matches.match_id import MatchId
from bot.game.matches.stages import Conclusion, Ending, Occasion, Origin, Stage
from bot.game.matches.terms import Terms, Unrated
from bot.game.occupants import AI_SEAT, Ai, Member, Occupant


@dataclass(frozen=True)
class Seat:
    number: int
    occupant: Occupant
    fleet: Fleet | None = None
    draft_number: int = 0
    rejected_text: str | None = None
    ready: bool = False
    dm_closed: bool = False
    hints_used: int = 0
    # A hint and an aimed row are each for one shot, counted among this seat's own from 0.
    hinted_shot: int | None = None
    aimed_shot: int | None = None
    aimed_row: int | None = None
    had_overtime: bool = False
    # Time left in all, beyond any deadline that is running. None where only turns are limited.
    bank: timedelta | None = None
    # The shots that the match has yet to reach, and the numbers of those that had a hint.
    ahead: tuple[Cell, ...] = ()
    hints_ahead: tuple[int, ...] = ()
    # Another match of this member's that has ended since they last fired in this one.
    ended_beside: int | None = None
    # Filled in at the end, so that a member's record can be read without the shots.
    shots: int = 0
    hits: int = 0
    rating_before: int | None = None
    rating_after: int | None = None
    wins_over_friend: int | None = None

    @property
    def hints_taken(self) -> int:
        return self.hints_used + len(self.hints_ahead)


@dataclass(frozen=True)
class Clock:
    """It runs from `started_at`, so an outage is given back from then at the earliest."""

    started_at: datetime
    deadline: datetime
    remind_at: datetime | None = None
    occasion: Occasion | None = None

    @property
    def has_news(self) -> bool:
        """Whether the reminder tells of what has just happened, and so goes out with the board."""
        return self.occasion in (Occasion.FIRING_BEGINS, Occasion.TURN_BEGINS, Occasion.OVERTIME)


class AiSecrets(NamedTuple):
    seed: int
    salt: str
    # The seal's digest, as first shown. A match from before it was stored has none.
    digest: str | None


@dataclass(frozen=True)
class MatchRecord:
    """`game` is None until both fleets are ready, and `clock` once it has stopped for good."""

    id: MatchId
    guild_id: int | None
    created_at: datetime
    origin: Origin
    terms: Terms
    first_seat: int
    seats: tuple[Seat, Seat]
    display: Display
    stage: Stage = Stage.CHALLENGE
    rematch_of: int | None = None
    unrated: Unrated | None = None
    ai_secrets: AiSecrets | None = None
    game: Match | None = None
    clock: Clock | None = None
    conclusion: Conclusion | None = None

    @property
    def ai(self) -> Ai | None:
        occupant = self.seats[AI_SEAT].occupant
        return occupant if isinstance(occupant, Ai) else None

    @property
    def move(self) -> int:
        return self.game.move if self.game else 0

    @property
    def ending(self) -> Ending | None:
        return self.conclusion.ending if self.conclusion else None

    @property
    def winner(self) -> int | None:
        return self.conclusion.winner if self.conclusion else None

    @property
    def both_have_fired(self) -> bool:
        return self.game is not None and all(position.shots for position in self.game.positions)

    def leaving_is_a_loss(self, seat: int) -> bool:
        """In a rated match, from when it is known who starts; otherwise once both have fired.

        And always for a player who has fired ahead, and so has seen some of the other fleet.
        """
        is_rated = self.game is not None and self.unrated is None
        return is_rated or self.both_have_fired or bool(self.seats[seat].ahead)

    def offers_hint(self, seat: int) -> bool:
        """For that seat's next shot. To see the same hint again is free."""
        assert self.game is not None
        own = self.seats[seat]
        is_free = own.hinted_shot == self.game.fired_by(seat) + len(own.ahead)
        return is_free or self.terms.hints.left_after(own.hints_taken) != 0

    @property
    def awaited(self) -> list[Seat]:
        """Those whom a running match is waiting for."""
        if self.stage is Stage.FIRING and self.game:
            return [self.seats[self.game.turn]]
        return [seat for seat in self.seats if self.stage is Stage.PLACING and not seat.ready]

    @property
    def ai_is_to_move(self) -> bool:
        return any(isinstance(seat.occupant, Ai) for seat in self.awaited)

    @property
    def aimed_row(self) -> int | None:
        """The row whose cells the player to move has asked for."""
        if self.game is None:
            return None
        seat = self.seats[self.game.turn]
        return seat.aimed_row if seat.aimed_shot == self.game.fired_by(seat.number) else None

    @property
    def members(self) -> dict[int, int]:
        """The user id in each seat that a member holds."""
        return {s.number: s.occupant.user_id for s in self.seats if isinstance(s.occupant, Member)}

    def seat_of(self, user_id: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.occupant == Member(user_id)), None)

    def with_seat(self, number: int, /, **changes: Any) -> "MatchRecord":
        seats = list(self.seats)
        seats[number] = replace(seats[number], **changes)
        return replace(self, seats=(seats[0], seats[1]))

    def with_display(self, **changes: Any) -> "MatchRecord":
        return replace(self, display=replace(self.display, **changes))
