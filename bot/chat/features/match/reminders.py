"""What a ping says."""

from bot.chat.ui.wording import name_of, who
from bot.game.occupants import Member
from bot.service.clocks import Occasion
from bot.service.upkeep import Reminder
from bot.words import Text, _, joined


def reminder_words(reminder: Reminder) -> Text:
    match = reminder.match
    is_news = reminder.occasion is Occasion.FIRING_BEGINS
    addressed = [*map(Member, reminder.to_tell if is_news else reminder.to_ping)]
    players = joined(", ", (name_of(s.occupant) for s in match.seats if s.occupant in addressed))
    match reminder.occasion:
        case Occasion.PLACING:
            task = _("{players}, place your fleet in your match.", players=players)
        case Occasion.FIRING_BEGINS:
            first = who(match, match.battle.turn if match.battle else 0)
            task = _(
                "{players}: both fleets are ready, and {first} fires first.",
                players=players,
                first=first,
            )
        case Occasion.TURN:
            task = _("{players}, it's your turn in your match.", players=players)
        case Occasion.OVERTIME:
            task = _(
                "{players}, your time ran out. You get one more turn's time, once in your match.",
                players=players,
            )
    return joined(" ", (task, _("Time runs out {when}.", when=match.deadline)))
