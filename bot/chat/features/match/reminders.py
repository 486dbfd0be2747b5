"""What a ping says."""

from bot.chat.features.match.ahead_button import ahead_button, is_urged
from bot.chat.features.match.board_button import board_button
from bot.chat.ui.screen import Screen
from bot.chat.ui.wording import name_of, who
from bot.game.matches.stages import Occasion
from bot.game.occupants import Member
from bot.service.matches.views import MatchView
from bot.service.upkeep.upkeep import Reminder
from bot.words import Text, _, joined, ngettext

_FIRST_PINGS = (Occasion.FIRING_BEGINS, Occasion.TURN_BEGINS)


def ping_screen(reminder: Reminder) -> Screen:
    match, buttons = reminder.match, [board_button(reminder.match.id)]
    is_first = reminder.occasion in _FIRST_PINGS and _is_early(match)
    # Between friends only a press on the board itself lets the bot redraw it.
    if is_first and is_urged(match) and not match.display.answers_only:
        buttons.insert(0, ahead_button(match.id))
    return Screen(_words(reminder), rows=[buttons], pings=reminder.to_ping)


def _is_early(match: MatchView) -> bool:
    """Until the player to move has fired."""
    return match.battle is not None and not match.battle.positions[match.battle.turn].shots


def _words(reminder: Reminder) -> Text:
    match = reminder.match
    is_news = reminder.occasion is Occasion.FIRING_BEGINS
    addressed = [*map(Member, reminder.to_tell if is_news else reminder.to_ping)]
    names = [name_of(seat.occupant) for seat in match.seats if seat.occupant in addressed]
    players = joined(", ", names)
    match reminder.occasion:
        case Occasion.PLACING:
            task = ngettext(
                "{players}, place your fleet in your match.",
                "{players}, place your fleets in your match.",
                len(names),
                players=players,
            )
        case Occasion.FIRING_BEGINS:
            first = who(match, match.battle.turn if match.battle else 0)
            task = _(
                "{players}: both fleets are ready, and {first} fires first.",
                players=players,
                first=first,
            )
        case Occasion.TURN | Occasion.TURN_BEGINS:
            task = _("{player}, it's your turn in your match.", player=players)
        case Occasion.OVERTIME:
            task = _(
                "{player}, your time ran out in your match. You get as long again, but only once.",
                player=players,
            )
    return joined(" ", (task, _("Time runs out {when}.", when=match.deadline)))
