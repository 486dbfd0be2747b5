"""What sides, ships and dates are called."""

from datetime import UTC, date, datetime

from babel.dates import format_skeleton

from bot.words import Local, Message, Text, _, ngettext, pgettext

_SIDE_NAMES = (pgettext("side", "Blue"), pgettext("side", "Orange"))


def side_name(seat: int) -> Text:
    return _SIDE_NAMES[seat]


def ships_of_kind(kind: str, count: int) -> Text:
    """Such as `3 Cruisers`. One ship goes by its kind alone."""
    if count == 1:
        return Message(kind)
    match kind:
        case "Battleship":
            return ngettext("{count} Battleship", "{count} Battleships", count)
        case "Cruiser":
            return ngettext("{count} Cruiser", "{count} Cruisers", count)
        case "Destroyer":
            return ngettext("{count} Destroyer", "{count} Destroyers", count)
        case "Boat":
            return ngettext("{count} Boat", "{count} Boats", count)
    return _("{count} × {kind}", count=count, kind=Message(kind))


def kind_heading(kind: str, count: int) -> Text:
    """Such as `Cruisers`, to stand over that many ships."""
    plurals = {
        "Battleship": _("Battleships"),
        "Cruiser": _("Cruisers"),
        "Destroyer": _("Destroyers"),
        "Boat": _("Boats"),
    }
    return plurals[kind] if count > 1 and kind in plurals else ships_of_kind(kind, count)


def day_in_words(day: date) -> Text:
    """Such as `1 January 2026`."""
    return date_in_words(day, "yMMMMd")


def month_and_year(day: date) -> Text:
    return date_in_words(day, "yMMMM")


def date_in_words(day: date, skeleton: str) -> Text:
    """`skeleton` is CLDR's: it names the fields, and each language orders and inflects them."""
    midnight = datetime(day.year, day.month, day.day, tzinfo=UTC)
    return Local(lambda language: format_skeleton(skeleton, midnight, locale=language.locale))
