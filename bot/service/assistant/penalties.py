"""The one rule for help: the assistant is a hint in any game with the same board size and ships.

Where hints are limited it is refused. Where a hint has a penalty, the member is asked first.
Both are settled before any advice is shown, so no shot has to look for it afterwards.
"""

from datetime import date
from typing import NamedTuple

from bot.game.matches.record import MatchRecord
from bot.game.matches.terms import Hints
from bot.game.rules import DEFAULT_RULES, RuleSet
from bot.service.errors import Command, Refusal
from bot.service.transactions import writes
from bot.storage import puzzles
from bot.storage.engine.database import Transaction
from bot.storage.matches import matches
from bot.words import Text, _


class Closed(Refusal):
    """The assistant could help with a game that allows no such help."""


class AssistPenalty(NamedTuple):
    """The matches against the AI that would count as hinted, and the puzzles given up."""

    match_ids: tuple[int, ...]
    days: tuple[date, ...]


def penalty_for_help(tx: Transaction, user_id: int, rules: RuleSet) -> AssistPenalty | None:
    """None if advice under these rules is free. Raises `Closed` if it is not to be had."""
    running = [m for m in matches.running(tx, user_id) if _could_help(rules, m.terms.rules)]
    for match in running:
        if not match.ai and match.terms.hints is not Hints.UNLIMITED:
            raise Closed(_closed_by(match, rules))
    days = puzzles.days_left_midway(tx, user_id) if _could_help(rules, DEFAULT_RULES) else []
    if tx.now.date() in days:
        raise Closed(
            _(
                "{rules} has the same ships as the puzzle, so the assistant can't help with it "
                "midway through today's {daily}. "
                "Finish that, or choose a rule set with other ships.",
                rules=rules.label,
                daily=Command("daily"),
            )
        )
    unaided = tuple(match.id for match in running if match.ai and not match.seats[0].hints_used)
    return AssistPenalty(unaided, tuple(days)) if unaided or days else None


@writes
def accept_penalty(
    tx: Transaction, user_id: int, last_match: int, last_day: int, rules: RuleSet
) -> None:
    """The member was warned of matches up to that number, and of days up to that ordinal."""
    penalty = penalty_for_help(tx, user_id, rules) or AssistPenalty((), ())
    for match in matches.load_all(tx, (each for each in penalty.match_ids if each <= last_match)):
        matches.save(tx, match.with_seat(0, hints_used=1))
    for day in penalty.days:
        if day.toordinal() <= last_day:
            puzzles.give_up(tx, user_id, day)


def _could_help(assisted: RuleSet, played: RuleSet) -> bool:
    return (assisted.size, assisted.lengths) == (played.size, played.lengths)


def _closed_by(match: MatchRecord, rules: RuleSet) -> Text:
    if match.unrated is None:
        return _(
            "You are in a rated match with the ships of {rules}, so the assistant can't help "
            "with that rule set. Finish the match, or choose a rule set with other ships.",
            rules=rules.label,
        )
    return _(
        "You are in a match with limited hints and the ships of {rules}, so the assistant can't "
        "help with that rule set. Finish the match, or choose a rule set with other ships.",
        rules=rules.label,
    )
