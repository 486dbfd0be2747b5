"""Fleet text: one ship a line, such as `Carrier: A1 across`."""

from bot.game.cells import cell_from_words, words_of
from bot.game.errors import RuleError, excerpt
from bot.game.fleet import Fleet
from bot.game.notation import blaming_line, content_lines
from bot.game.placement import Placement
from bot.game.rules import RuleSet, Ship
from bot.words import _, ngettext

_ACROSS = ("across", "right", "horizontal", "horizontally", "a", "h", "r")
_DOWN = ("down", "vertical", "vertically", "d", "v")


def fleet_text(fleet: Fleet, separator: str = "\n") -> str:
    ships = zip(fleet.rules.ships, fleet.placements, strict=True)
    return separator.join(f"{ship.name}: {placement}" for ship, placement in ships)


def parse_fleet(text: str, rules: RuleSet, draft: Fleet | None = None) -> Fleet:
    """Read ships parted by lines or semicolons. A `RuleError` names the ship and the cause.

    A line with no name is the next ship in the fleet's order. Ships left out stay where
    `draft` has them.
    """
    typed: dict[int, Placement] = {}
    for number, line in content_lines(text):
        with blaming_line(number):
            for entry in line.split(";"):
                if words := words_of(entry):
                    ship, rest = _take_ship(words, rules, typed)
                    typed[ship] = _read_placement(rest, rules.ships[ship], rules.size, entry)
    if not typed:
        example = f"{rules.ships[0].name}: A1 across"
        raise RuleError(_("No ship is given. Write one a line: {example}.", example=example))
    placements = (dict(enumerate(draft.placements)) if draft else {}) | typed
    for index, wanted in enumerate(rules.ships):
        if index not in placements:
            raise RuleError(_("{ship} is missing.", ship=wanted.label))
    return Fleet(rules, tuple(placements[index] for index in range(len(rules.ships))))


def parse_fleets(text: str, rules: RuleSet) -> list[Fleet]:
    """One fleet a line, its ships parted by semicolons. A `RuleError` names the line."""
    fleets = []
    for number, line in content_lines(text):
        with blaming_line(number):
            fleets.append(parse_fleet(line, rules))
    if not fleets:
        raise RuleError("There is no fleet in it.")
    return fleets


def _take_ship(
    words: list[str], rules: RuleSet, placed: dict[int, Placement]
) -> tuple[int, list[str]]:
    names = [words_of(ship.name) for ship in rules.ships]
    for ship, name in enumerate(names):
        if words[: len(name)] == name:
            if ship in placed:
                raise RuleError(_("{ship} is placed twice.", ship=rules.ships[ship].label))
            return ship, words[len(name) :]
    unplaced = [ship for ship in range(len(names)) if ship not in placed]
    if not unplaced:
        raise RuleError(
            ngettext(
                "{rules} has only {count} ship.",
                "{rules} has only {count} ships.",
                len(names),
                rules=rules.label,
            )
        )
    if len(words[0]) == 1 or words[0].isdecimal():
        return unplaced[0], words
    for ship in unplaced:
        if names[ship][0] == words[0]:  # "Cruiser" for the next cruiser, "Patrol" for the boat.
            return ship, words[1:]
    # Names, not labels: these are what can be typed.
    left = ", ".join(rules.ships[ship].name for ship in unplaced)
    raise RuleError(
        _(
            "“{typed}” is not one of the ships left to place: {ships}.",
            typed=excerpt(words[0]),
            ships=left,
        )
    )


def _read_placement(words: list[str], ship: Ship, size: int, entry: str) -> Placement:
    words = [word for word in words if word not in ("to", "at", "from")]
    try:
        start = cell_from_words(words[:2], size, typed=" ".join(words[:2]).upper() or entry)
        rest = words[2:]
        if len(rest) == 2:
            start, end = sorted((start, cell_from_words(rest, size, typed=" ".join(rest))))
            placement = Placement(start, ship.length, across=start.row == end.row)
            if placement.cells[-1] != end:
                raise RuleError(
                    ngettext(
                        "{start} to {end} is not a line of {count} cell.",
                        "{start} to {end} is not a line of {count} cells.",
                        ship.length,
                        start=start,
                        end=end,
                    )
                )
            return placement
        if not rest and ship.length == 1:
            return Placement(start, 1, across=True)
        if len(rest) != 1 or rest[0] not in _ACROSS + _DOWN:
            across, down = f"{start} across", f"{start} down"
            raise RuleError(
                _("Say which way it lies: “{across}” or “{down}”.", across=across, down=down)
            )
        return Placement(start, ship.length, across=rest[0] in _ACROSS)
    except RuleError as error:
        raise RuleError(_("{ship}: {cause}", ship=ship.label, cause=error.cause)) from None
