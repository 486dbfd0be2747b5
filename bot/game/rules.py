"""The rule sets. Each is data: nothing outside this file asks for one by name."""

import re
from collections import Counter
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from bot.game.cells import MAX_SIZE, words_of
from bot.game.errors import RuleError, excerpt
from bot.game.plain_text import without_accents
from bot.languages import TRANSLATED, language_of
from bot.words import ENGLISH, N_, Local, Message, Text, _, joined


class Ship(NamedTuple):
    """`name` is its kind and, among several of a kind, a number. It is stored, so it is English."""

    name: str
    length: int

    @property
    def kind(self) -> str:
        return self.name.rstrip("0123456789 ") or self.name

    @property
    def label(self) -> Text:
        number = self.name.removeprefix(self.kind).strip()
        kind = Message(self.kind)
        return _("{kind} {number}", kind=kind, number=number) if number else kind


class Turn(Enum):
    ONE_SHOT = N_("one shot a turn")
    SALVO = N_("one shot a turn for each ship you have afloat")
    UNTIL_MISS = N_("fire until you miss")


@dataclass(frozen=True)
class RuleSet:
    """Everywhere else a ship is its index in `ships`, which lists the longest first.

    Where ships may not touch, sinking one shows its cells and marks its ring as water.
    """

    name: str
    title: str
    size: int
    ships: tuple[Ship, ...]
    ships_may_touch: bool
    turn: Turn
    names_hit_ship: bool
    names_sunk_ship: bool

    def __post_init__(self) -> None:
        if self.size > MAX_SIZE:
            raise ValueError(f"Discord's 25 buttons fit a board of {MAX_SIZE} rows at most.")
        if (self.ships_may_touch or self.names_hit_ship) and not self.names_sunk_ship:
            raise ValueError("These rules must name the ship that sinks.")

    @property
    def label(self) -> Message:
        return Message(self.title)

    @property
    def as_typed(self) -> Local:
        """For an example. `name` is English, so other languages are given the title."""
        return Local(
            lambda language: self.name if language is ENGLISH else language.say(self.label)
        )

    @property
    def kinds_label(self) -> Text:
        return joined(", ", map(Message, dict.fromkeys(ship.kind for ship in self.ships)))

    @property
    def lengths(self) -> tuple[int, ...]:
        return tuple(ship.length for ship in self.ships)

    def is_one_of_a_kind(self, ship: int) -> bool:
        return [other.kind for other in self.ships].count(self.ships[ship].kind) == 1


def _numbered(*lengths: int) -> tuple[Ship, ...]:
    kinds = {4: N_("Battleship"), 3: N_("Cruiser"), 2: N_("Destroyer"), 1: N_("Boat")}
    seen: Counter[int] = Counter()
    ships = []
    for length in lengths:
        seen[length] += 1
        number = f" {seen[length]}" if lengths.count(length) > 1 else ""
        ships.append(Ship(kinds[length] + number, length))
    return tuple(ships)


_CLASSIC_FLEET = (
    Ship(N_("Carrier"), 5),
    Ship(N_("Battleship"), 4),
    Ship(N_("Destroyer"), 3),
    Ship(N_("Submarine"), 3),
    Ship(N_("Patrol Boat"), 2),
)


def _hasbro(name: str, title: str, turn: Turn, *, names_hit_ship: bool) -> RuleSet:
    return RuleSet(
        name,
        title,
        size=10,
        ships=_CLASSIC_FLEET,
        ships_may_touch=True,
        turn=turn,
        names_hit_ship=names_hit_ship,
        names_sunk_ship=True,
    )


def _sea_battle(name: str, title: str, size: int, lengths: tuple[int, ...]) -> RuleSet:
    return RuleSet(
        name,
        title,
        size=size,
        ships=_numbered(*lengths),
        ships_may_touch=False,
        turn=Turn.UNTIL_MISS,
        names_hit_ship=False,
        names_sunk_ship=False,
    )


DEFAULT_RULES = _hasbro("classic", N_("Classic"), Turn.ONE_SHOT, names_hit_ship=True)

RULE_SETS = {
    rules.name: rules
    for rules in (
        DEFAULT_RULES,
        _hasbro("salvo", N_("Salvo"), Turn.SALVO, names_hit_ship=True),
        _hasbro("blind-salvo", N_("Blind Salvo"), Turn.SALVO, names_hit_ship=False),
        _sea_battle("sea-battle", N_("Sea Battle"), 10, (4, 3, 3, 2, 2, 2, 1, 1, 1, 1)),
        _sea_battle("sea-battle-9", N_("Sea Battle 9×9"), 9, (4, 4, 4, 3, 3, 3, 3, 3)),
        _sea_battle("sea-battle-8", N_("Sea Battle 8×8"), 8, (4, 3, 3, 3, 2, 2, 2)),
        RuleSet(
            "classic-apart",
            N_("Classic Apart"),
            size=10,
            ships=_CLASSIC_FLEET,
            ships_may_touch=False,
            turn=Turn.ONE_SHOT,
            names_hit_ship=False,
            names_sunk_ship=False,
        ),
        _hasbro("classic-again", N_("Classic Again"), Turn.UNTIL_MISS, names_hit_ship=True),
    )
}


def parse_rules(text: str) -> RuleSet:
    """The rule set with this name or title, in any language, however it is spaced or cased."""
    # GamePigeon's game is Sea Battle, in any of its sizes.
    typed = re.sub("^gamepigeon(seabattle)?", "seabattle", _squeezed(text))
    # English comes first, so that it needs no catalogue read.
    for language in map(language_of, (None, *TRANSLATED)):
        for rules in RULE_SETS.values():
            title = _squeezed(language.say(rules.label))
            size = str(rules.size)
            stem = title.removesuffix(size * 2)
            if typed in (_squeezed(rules.name), title, stem + size, stem + size * 2):
                return rules
    raise RuleError(
        _(
            "“{typed}” is not a rule set. Choose from {names}.",
            typed=excerpt(text),
            names=joined(", ", (rules.as_typed for rules in RULE_SETS.values())),
        )
    )


def _squeezed(text: str) -> str:
    """Without spaces, accents, or the sign between a size's figures."""
    return re.sub(r"(?<=\d)[xх](?=\d)", "", without_accents("".join(words_of(text))))
