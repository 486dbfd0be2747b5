"""Phrases that several screens share."""

from datetime import timedelta

from bot.chat.ui.markdown import Markdown
from bot.game.matches.clocks import ALLOWANCES
from bot.game.matches.stages import Stage
from bot.game.matches.terms import Hints, Pace
from bot.game.occupants import Ai, Forgotten, Member, Occupant, Vacant
from bot.game.rules import RuleSet
from bot.game.shots import Outcome, Shot
from bot.render.heat import per_cent
from bot.service.errors import Channel
from bot.service.matches.views import MatchView, SeatView
from bot.solver.levels import LEVELS
from bot.words import Text, _, joined, layout, ngettext

BADGES = ("🔵", "🟠")
SIDE_COLOURS = (0x3B9DFF, 0xFF9A3C)
# What marks the board on which a player fires ahead, and its hints. It is neither side's colour.
PRIVATE_COLOUR = 0xC696FF
PRIVATE_BOARD = _("Your private board")
PRIVATE_HEADING = layout("🔒 **{}**", PRIVATE_BOARD)
# Holds a line's place. Discord would trim an empty one.
UNUSED_LINE = "\N{ZERO WIDTH SPACE}"
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}

PACE_LABELS = {
    Pace.BLITZ: _("Blitz: 5 minutes each in all"),
    Pace.LIVE: _("Live: 3 minutes a turn"),
    Pace.RELAXED: _("Relaxed: 1 hour a turn"),
    Pace.SLOW: _("Slow: 24 hours a turn"),
}
# With the longest that a match can take, from its acceptance.
PACE_CHOICES = {
    Pace.BLITZ: _("Blitz: 5 minutes each, over within 12 minutes"),
    Pace.LIVE: _("Live: 3 minutes a turn, over within 65 minutes"),
    Pace.RELAXED: _("Relaxed: 1 hour a turn, can take up to 9 days"),
    Pace.SLOW: _("Slow: 24 hours a turn, can take up to 7 months"),
}
HINT_LABELS = {
    Hints.THREE: _("3 hints each"),
    Hints.NONE: _("No hints"),
    Hints.UNLIMITED: _("Unlimited hints (unrated)"),
}


def pace_in_words(pace: Pace, bank: timedelta | None) -> Text:
    if bank is None or bank <= ALLOWANCES[pace].turn:
        return PACE_LABELS[pace]
    minutes = bank // timedelta(minutes=1)
    in_all = ngettext("{count} minute each in all", "{count} minutes each in all", minutes)
    return layout("{}, {}", PACE_LABELS[pace], in_all)


def name_of(occupant: Occupant) -> Text:
    """A proper name, which reads the same anywhere in a sentence."""
    match occupant:
        case Member():
            return layout("{}", occupant)
        case Ai(level):
            return LEVELS[level].label
        case Vacant():
            return _("Anyone")
        case Forgotten():
            return _("A former player")


def who(match: MatchView, seat: int) -> Text:
    return name_of(match.seats[seat].occupant)


def side(match: MatchView, seat: int) -> Text:
    return layout("{} {}", BADGES[seat], who(match, seat))


def versus(match: MatchView) -> Text:
    one, other = side(match, 0), side(match, 1)
    if match.is_solo:
        return _("{one} vs {other} (AI)", one=one, other=other)
    return _("{one} vs {other}", one=one, other=other)


def numbered(match: MatchView) -> Text:
    return _("Match {number}: {rules}", number=match.id, rules=match.rules.label)


def percent(chance: float) -> str:
    return f"{per_cent(chance)}%"


def shot_count(count: int) -> Text:
    return ngettext("{count} shot", "{count} shots", count)


def won_and_lost(wins: int, losses: int) -> Text:
    won = ngettext("{count} won", "{count} won", wins)
    return layout("{}, {}", won, ngettext("{count} lost", "{count} lost", losses))


def page_of(number: int, count: int) -> Text:
    return _("Page {number} of {pages}", number=number + 1, pages=count)


def channel_of(match: MatchView) -> Channel:
    """Links go to the channel, because the match's message is replaced whenever it moves down."""
    return Channel(match.display.channel_id)


def way_to(match: MatchView) -> list[Text]:
    """Nothing for a match outside a server, whose channel cannot be linked to."""
    return [_("The match is in {channel}.", channel=channel_of(match))] if match.guild_id else []


def own_match_line(title: Text, match: MatchView, seat: SeatView) -> Text:
    """One of the reader's unfinished matches, and how it stands."""
    notes: list[Text]
    if match.stage is Stage.CHALLENGE:
        notes = [_("not yet accepted")]
    elif seat.is_awaited:
        notes = [_("**your turn**") if match.battle else _("**place your fleet**")]
    else:
        notes = [_("their turn") if match.battle else _("they are placing")]
    if match.deadline:
        notes.append(_("time runs out {when}", when=match.deadline))
    if match.guild_id:
        notes.append(layout("{}", channel_of(match)))
    pairing = _("{one} vs {other}", one=title, other=who(match, 1 - seat.number))
    return layout("{}: {}", pairing, joined(", ", notes))


def address_of(guild_id: int | None, channel_id: int, message_id: int | None = None) -> str:
    channel = f"https://discord.com/channels/{guild_id or '@me'}/{channel_id}"
    return f"{channel}/{message_id}" if message_id else channel


def link_to(words: Text, guild_id: int | None, channel_id: int, message_id: int | None) -> Text:
    return layout("[{}]({})", words, Markdown(address_of(guild_id, channel_id, message_id)))


def dotted(*parts: object) -> Text:
    """Each dot is tied to what comes before it, so that no wrapped line begins with one."""
    return joined("\N{NO-BREAK SPACE}· ", parts)


def ranked_line(place: int, member_id: int, figure: Text, reader_id: int) -> Text:
    # In code, so that Discord does not take the place for a list item and renumber it.
    rank = Markdown(_MEDALS.get(place, f"`{place}.`"))
    return layout("{} {} {}{}", rank, Member(member_id), figure, " ←" * (member_id == reader_id))


def shot_in_words(shot: Shot, rules: RuleSet) -> Text:
    cell, outcome, ship = shot
    if outcome is Outcome.MISS:
        return _("{cell}: miss", cell=cell)
    if ship is None:
        is_hit = outcome is Outcome.HIT
        return _("{cell}: hit", cell=cell) if is_hit else _("{cell}: sunk", cell=cell)
    if outcome is Outcome.HIT:
        return _("{cell}: hit, {ship}", cell=cell, ship=rules.ships[ship].label)
    return _("{cell}: sunk, {ship}", cell=cell, ship=rules.ships[ship].label)
