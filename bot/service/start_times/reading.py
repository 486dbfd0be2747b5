"""Gathers all that a text could mean. It is read only if that is one start, with no doubt."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta, tzinfo
from itertools import product
from math import prod

from bot.game.errors import excerpt
from bot.game.plain_text import plain_text
from bot.game.tournaments.start import Start
from bot.languages import NAMES
from bot.service.errors import Refusal
from bot.service.start_times import grammar
from bot.service.start_times.moments import Moments
from bot.service.start_times.vocabulary import LONGEST_TEXT, Meanings, meanings_in
from bot.words import Text, _, ngettext

FURTHEST_AHEAD = timedelta(days=60)
_MOST_PHRASES, _MOST_WORDINGS = 20, 64
# Far too long, but short enough to add to a date.
_LONGEST_WAIT = timedelta(weeks=99_999)
_STAMP = re.compile(r"[\s`\"'“”]*(?:<t:(\d{1,11})(?::[a-z])?>|(\d{10}))[\s`\"'“”.]*")


class UnclearStart(Refusal):
    """`readings` are the starts that could be meant, soonest first."""

    def __init__(self, message: Text, readings: Sequence[Start]) -> None:
        super().__init__(message)
        self.readings = readings


def read_start(typed: str, now: datetime, server_zone: tzinfo | None = None) -> Start:
    """A wait, a Discord timestamp, or a time of day. Slow the first time, so it is for a thread."""
    reader = _Reader(excerpt(typed), now, server_zone)
    text = plain_text(typed, LONGEST_TEXT) or ""
    if stamp := _STAMP.fullmatch(text):
        reader.starts.append(Start(datetime.fromtimestamp(int(stamp[1] or stamp[2]), UTC)))
    elif phrases := text and meanings_in(typed):
        reader.read(phrases)
    return reader.result()


def objection_to(start: datetime, now: datetime) -> Text | None:
    if start <= now:
        return _("That time has passed: it was {when}.", when=start)
    if start > now + FURTHEST_AHEAD:
        return ngettext(
            "A tournament can start at most {count} day ahead, and that is {when}.",
            "A tournament can start at most {count} days ahead, and that is {when}.",
            FURTHEST_AHEAD.days,
            when=start,
        )
    return None


@dataclass
class _Reader:
    text: str
    now: datetime
    server_zone: tzinfo | None
    starts: list[Start] = field(default_factory=list)
    doubts: list[Text] = field(default_factory=list)
    # Why some way of taking the words came to nothing, which matters only if they all do.
    faults: list[Text] = field(default_factory=list)

    def read(self, phrases: list[Meanings]) -> None:
        """As English if it can be, or else in one language, or else in a mixture."""
        shared = set(NAMES).intersection(*(set().union(*each.values()) for each in phrases))
        for languages in ({"en"}, shared, set(NAMES)):
            choices = [[term for term in each if each[term] & languages] for each in phrases]
            is_too_long = len(choices) > _MOST_PHRASES or prod(map(len, choices)) > _MOST_WORDINGS
            if is_too_long or self.starts or self.doubts:
                return
            self._read_wordings([" ".join(terms) + " " for terms in product(*choices)])

    def result(self) -> Start:
        readings = list({start.at: start for start in self.starts}.values())
        if len(readings) == 1 and not self.doubts:
            if objection := objection_to(readings[0].at, self.now):
                raise Refusal(objection)
            return readings[0]
        if readings:
            self.doubts.append(_("“{text}” can be read in more than one way.", text=self.text))
        unreadable = _(
            "I can't read “{text}” as a time. Try “in 30 min”, “20:00 UTC+1”, "
            "“friday 8pm New York” or “2027-03-20 18:00 UTC”.",
            text=self.text,
        )
        possible = [each for each in readings if not objection_to(each.at, self.now)]
        cause = [*self.doubts, *self.faults, unreadable][0]
        raise UnclearStart(cause, sorted(possible))

    def _read_wordings(self, wordings: list[str]) -> None:
        if "now " in wordings:
            raise Refusal(_("Players need time to join. Leave “starts” out, and press Start."))
        waits = [wait for wait in map(grammar.wait_in, wordings) if wait is not None]
        is_bare = any(map(grammar.lacks_its_unit, wordings))
        if is_bare or not waits or grammar.begins_like_a_clock(wordings[0]):
            for said in (said for wording in wordings for said in grammar.sayings_of(wording)):
                self._read_moments(said)
        if waits and (is_bare or self.starts or self.doubts):
            self.doubts.insert(0, _("“{text}” could be a wait or a time.", text=self.text))
        self.starts += (Start(self.now + min(wait, _LONGEST_WAIT)) for wait in waits)

    def _read_moments(self, said: grammar.Said) -> None:
        try:
            moments = Moments(said, self.now, self.server_zone)
            starts = [Start(at.astimezone(UTC), at.tzinfo) for at in moments.found]
        except Refusal as fault:
            self.faults.append(fault.message)
        except (ValueError, OverflowError):
            pass
        else:
            self.starts += starts
            self.doubts += moments.doubts
