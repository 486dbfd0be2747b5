"""What sides, ships and dates are called."""

from datetime import date

from bot.words import Message, Text, _, ngettext, pgettext

_SIDE_NAMES = (pgettext("side", "Blue"), pgettext("side", "Orange"))

# strftime would follow the host's language, not the reader's.
_MONTHS = (
    pgettext("month in a date", "January"),
    pgettext("month in a date", "February"),
    pgettext("month in a date", "March"),
    pgettext("month in a date", "April"),
    pgettext("month in a date", "May"),
    pgettext("month in a date", "June"),
    pgettext("month in a date", "July"),
    pgettext("month in a date", "August"),
    pgettext("month in a date", "September"),
    pgettext("month in a date", "October"),
    pgettext("month in a date", "November"),
    pgettext("month in a date", "December"),
)
_SHORT_MONTHS = (
    pgettext("short month", "Jan"),
    pgettext("short month", "Feb"),
    pgettext("short month", "Mar"),
    pgettext("short month", "Apr"),
    pgettext("short month", "May"),
    pgettext("short month", "Jun"),
    pgettext("short month", "Jul"),
    pgettext("short month", "Aug"),
    pgettext("short month", "Sep"),
    pgettext("short month", "Oct"),
    pgettext("short month", "Nov"),
    pgettext("short month", "Dec"),
)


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
    month = _MONTHS[day.month - 1]
    return pgettext("date", "{day} {month} {year}", day=day.day, month=month, year=day.year)


def short_date(day: date) -> Text:
    month = _SHORT_MONTHS[day.month - 1]
    return pgettext("short date", "{day} {month} {year}", day=day.day, month=month, year=day.year)


def day_and_month(day: date) -> Text:
    return pgettext("short date", "{day} {month}", day=day.day, month=_SHORT_MONTHS[day.month - 1])


def month_and_year(day: date) -> Text:
    month = _SHORT_MONTHS[day.month - 1]
    return pgettext("short date", "{month} {year}", month=month, year=day.year)
