"""The pages of `/help`."""

from collections import Counter

from bot.chat.features.match.ahead_button import NO_NEED_TO_WAIT
from bot.chat.ui.control_ids import Control
from bot.chat.ui.controls import Menu
from bot.chat.ui.screen import Screen
from bot.game.rules import RULE_SETS, RuleSet
from bot.words import Message, Text, _, joined, layout, ngettext, pgettext

COMMANDS = "commands"
_GUIDE = (
    _(
        "**Start with `/solo`** to play the AI, or `/challenge` a friend. "
        "Leave the opponent out, and anyone can accept: `/matches` shows who is waiting."
    ),
    _("Hide your fleet, then take turns to fire: tap a row, then a cell. Sink every ship to win."),
    NO_NEED_TO_WAIT,
    "",
    _("**In a match:** `/fire`, `/hint`, `/board`, `/resign`"),
    _("**Afterwards:** `/review`, `/stats`, `/history`, `/leaderboard`"),
    _("**More to play:** `/daily`, `/tournament`"),
    _("**For a game played elsewhere:** `/assistant`"),
    _("**Settings:** `/preferences`, `/settings`, `/forget-me`"),
)
_TOPICS = {
    "marks": (
        _("The marks"),
        [
            _("**A dot** is a miss, **a burst** is a hit, and **a cross** is a sunk ship."),
            _("**A wave** is water that needs no shot, because ships may not touch."),
            _("**A letter** on a hit says which ship it struck."),
            _("**Gold corners** mark each side's last turn, and a gold strip the newest shot."),
        ],
    ),
    "ahead": (
        _("Fire ahead"),
        [
            NO_NEED_TO_WAIT,
            _("The match plays these shots for you, in order, as your turns come."),
            _("Nobody sees them before that, and your clock runs only once they are used up."),
            _("A shot ahead is final, and after one, leaving the match is a loss."),
        ],
    ),
    "hints": (
        _("Hints"),
        [
            _("On your turn, **Hint** privately shows the chance of a ship in every cell."),
            _("You have 3 in a match, unless the challenge says otherwise."),
            _("The channel sees only that you used one. `/hint` shows it again for free."),
            _("Against the AI they are unlimited, but a win with one sets no record."),
        ],
    ),
    "clock": (
        _("The clock"),
        [
            _("A turn lasts 3 minutes, 1 hour or 24 hours, as the challenge says."),
            _("The first time that yours runs out, you get as long again. The second is a loss."),
            _("In a live match you also have a limit of 30 minutes for all your turns."),
            _("Blitz gives you 5 minutes for all your turns, and no extra time."),
            _("Once both fleets are ready, leaving a rated match is a loss too."),
            _("Against the AI there is no clock."),
        ],
    ),
}


def help_screen(topic: str) -> Screen:
    topics = [
        (COMMANDS, _("Commands")),
        *((name, title) for name, (title, _lines) in _TOPICS.items()),
    ]
    topics += [(name, _("Rules: {rules}", rules=each.label)) for name, each in RULE_SETS.items()]
    chosen = None if topic == COMMANDS else topic  # So that the first page says what else there is.
    rows = [[Menu(_("Rules, marks, hints and clocks"), Control.HELP.id(), topics, chosen)]]
    if topic in _TOPICS:
        return Screen(title=_TOPICS[topic][0], lines=_TOPICS[topic][1], rows=rows)
    if rules := RULE_SETS.get(topic):
        return Screen(title=rules.label, lines=_explain(rules), rows=rows)
    return Screen(title=pgettext("the game", "Battleship"), lines=_GUIDE, rows=rows)


def _explain(rules: RuleSet) -> list[Text]:
    ships: list[Text]
    if rules.names_sunk_ship:
        ships = [layout("{} {}", ship.label, ship.length) for ship in rules.ships]
    else:
        ships = [
            ngettext(
                "{count} ship of length {length}",
                "{count} ships of length {length}",
                count,
                length=length,
            )
            for length, count in Counter(rules.lengths).items()
        ]
    return [
        _("**Board:** {size}×{size}. Letters are rows and numbers are columns.", size=rules.size),
        _("**Fleet:** {ships}.", ships=joined(", ", ships)),
        _("Ships lie across or down, and may touch.")
        if rules.ships_may_touch
        else _("Ships lie across or down, and may not touch, even at a corner."),
        _("**Turn:** {turn}.", turn=Message(rules.turn.value)),
        _announcements(rules),
        _("Who starts is random. Sink the last ship to win."),
    ]


def _announcements(rules: RuleSet) -> Text:
    if not rules.ships_may_touch:
        return _(
            "**You are told:** miss; hit; sunk, and the cells around the ship are marked as water."
        )
    if rules.names_hit_ship:
        return _("**You are told:** miss; hit, and which ship; sunk, and which ship.")
    return _("**You are told:** miss; hit; sunk, and which ship, but not its cells.")
