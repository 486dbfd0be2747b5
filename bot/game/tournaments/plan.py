"""What an organiser decides about a tournament, and how long that can make it."""

from datetime import timedelta
from math import ceil
from typing import NamedTuple

from bot.game.matches.clocks import ALLOWANCES
from bot.game.matches.terms import Pace, Terms
from bot.game.rules import RULE_SETS, RuleSet
from bot.game.tournaments.pairing import FEWEST_PLAYERS, Format, rounds_for

MOST_ROUNDS = 12
_MINUTE = timedelta(minutes=1)
# The bot's share of a round. Matches open one after another, and the rest is for pairing, for
# noticing a clock that has run out, and for the moments after each press that nobody is charged.
_TO_OPEN_A_MATCH, _TO_RUN_A_ROUND = timedelta(seconds=1.25), timedelta(seconds=40)


class Plan(NamedTuple):
    """With no `rounds`, there are as many as the field needs."""

    format: Format
    terms: Terms
    rounds: int | None = None

    def rounds_with(self, players: int) -> int:
        """A Swiss cannot go on once everyone has met."""
        players = max(players, FEWEST_PLAYERS)
        return min(self.rounds or rounds_for(players), players - 1 + players % 2)

    def longest_round(self, players: int) -> timedelta:
        """In whole minutes, if everyone takes all the time that they have."""
        allowed = ALLOWANCES[self.terms.pace]
        # With no bank, every cell but one may take a turn, and each player has an overtime.
        turns = 2 * self.terms.rules.size**2 + 1
        firing = 2 * allowed.bank if allowed.bank else turns * allowed.turn
        running = _TO_RUN_A_ROUND + players // 2 * _TO_OPEN_A_MATCH
        return ceil((allowed.placing + firing + running) / _MINUTE) * _MINUTE


class Choices(NamedTuple):
    """What was asked for. None is left to the server's settings, or to the size of the field."""

    format: Format = Format.SWISS
    rules: RuleSet | None = None
    pace: Pace | None = None
    rounds: int | None = None
    is_weekly: bool = False

    @property
    def written(self) -> str:
        """For a control's id."""
        rules = self.rules and self.rules.name
        parts = (self.format, rules, self.pace, self.rounds, int(self.is_weekly))
        return ",".join(str(part or "") for part in parts)

    @classmethod
    def read(cls, written: str) -> "Choices":
        format, rules, pace, rounds, is_weekly = written.split(",")
        return cls(
            Format(format),
            RULE_SETS[rules] if rules else None,
            Pace(pace) if pace else None,
            int(rounds) if rounds else None,
            bool(is_weekly),
        )
