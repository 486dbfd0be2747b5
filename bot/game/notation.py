"""Position text: a `rules:` line, then one shot a line."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from bot.game.cells import cell_from_words, words_of
from bot.game.deduction import announce
from bot.game.errors import RuleError, excerpt
from bot.game.position import Outcome, Position, Shot
from bot.game.rules import DEFAULT_RULES, RuleSet, parse_rules
from bot.words import Message, _

_OUTCOMES = {
    "miss": Outcome.MISS,
    "missed": Outcome.MISS,
    "hit": Outcome.HIT,
    "sunk": Outcome.SUNK,
    "sank": Outcome.SUNK,
    "sink": Outcome.SUNK,
}
_FIRST_LINE = f"rules: {DEFAULT_RULES.name}"
_FILLERS = ("and", "the", "my")
# What copying brings along: a terminal's colour codes, and the opening of a Markdown code block.
_MARKUP = re.compile(r"\x1b\[[0-9;]*m|^\s*```\w*\s*$")


def parse_position(text: str) -> Position:
    """Read a position text. A `ValueError` names the line and the cause."""
    *_earlier, (_number, position) = positions_by_line(text)
    return position


def positions_by_line(text: str) -> Iterator[tuple[int, Position]]:
    """Each line's number with the position once that line is read."""
    position = None
    for number, line in content_lines(text):
        with blaming_line(number):
            if position is None:
                position = Position(_read_rules(line))
            else:
                position = announce(position, parse_shot(line, position.rules))
        yield number, position
    if position is None:
        raise RuleError(
            _("The text is empty. Start with “{example}”.", example=_FIRST_LINE), line=1
        )


def position_text(position: Position) -> str:
    lines = [f"rules: {position.rules.name}"]
    for cell, outcome, ship in position.shots:
        name = "" if ship is None else f" {position.rules.ships[ship].name.lower()}"
        lines.append(f"{cell} {outcome.value}{name}")
    return "\n".join(lines) + "\n"


def content_lines(text: str) -> Iterator[tuple[int, str]]:
    """The numbered lines that say something, without their comments."""
    for number, line in enumerate(text.splitlines(), start=1):
        content = re.split("[#＃]", _MARKUP.sub("", line))[0]
        if words_of(content):
            yield number, content


@contextmanager
def blaming_line(number: int) -> Iterator[None]:
    try:
        yield
    except RuleError as error:
        raise error.on_line(number) from None


def parse_shot(line: str, rules: RuleSet) -> Shot:
    """Read one line such as `E5 hit carrier`."""
    words = words_of(line)
    if words[:1] == ["rules"]:
        raise RuleError(_("The rule set is named twice."))
    at = next((index for index, word in enumerate(words) if word in _OUTCOMES), None)
    if at is None:
        raise RuleError(
            # Translators: miss, hit and sunk are typed in English.
            _("“{typed}” needs a cell and then miss, hit or sunk.", typed=excerpt(line))
        )
    cell_words, result = words[:at], [word for word in words[at:] if word not in _FILLERS]
    if [_OUTCOMES.get(word) for word in result[:2]] == [Outcome.HIT, Outcome.SUNK]:
        del result[0]
    outcome, name = _OUTCOMES[result[0]], result[1:]
    while len(cell_words) > 2 and len(cell_words[-1]) > 1 and cell_words[-1].isalpha():
        name.insert(0, cell_words.pop())  # The ship may come first: "E5 carrier hit".
    if len(cell_words) == 3 and cell_words[0].isdecimal():  # A numbered list: "7. D4 miss".
        del cell_words[0]
    cell = cell_from_words(cell_words, rules.size, typed=" ".join(cell_words).upper() or line)
    if any(word in _OUTCOMES for word in name):
        raise RuleError(
            _("“{typed}” has more than one result. Give one shot a line.", typed=excerpt(line))
        )
    return Shot(cell, outcome, _read_ship(name, outcome, rules))


def names_ship(rules: RuleSet, outcome: Outcome) -> bool:
    """Whether this result comes with the ship's name."""
    if outcome is Outcome.MISS:
        return False
    return rules.names_hit_ship if outcome is Outcome.HIT else rules.names_sunk_ship


def _read_rules(line: str) -> RuleSet:
    words = words_of(line)
    for label in (["rules"], ["rule", "set"], ["ruleset"], ["rule"]):
        if words[: len(label)] == label:
            return parse_rules(" ".join(words[len(label) :]))
    raise RuleError(_("Name the rule set first, like “{example}”.", example=_FIRST_LINE))


def _read_ship(words: list[str], outcome: Outcome, rules: RuleSet) -> int | None:
    typed = excerpt(" ".join(words))
    if not names_ship(rules, outcome):
        if words:
            raise RuleError(
                _(
                    "In {rules} no ship is named after “{result}”, so remove “{typed}”.",
                    rules=rules.name,
                    result=outcome.value,
                    typed=typed,
                )
            )
        return None
    for index, ship in enumerate(rules.ships):
        if "".join(words) == "".join(words_of(ship.name)):
            return index
    raise RuleError(_which_ship(typed, outcome, rules))


def _which_ship(typed: str, outcome: Outcome, rules: RuleSet) -> Message:
    # Names, not labels: these are what can be typed.
    ships = ", ".join(ship.name for ship in rules.ships)
    if typed:
        return _(
            "“{typed}” is not a ship. In {rules}: {ships}.",
            typed=typed,
            rules=rules.name,
            ships=ships,
        )
    if outcome is Outcome.HIT:
        return _("Say which ship was hit. In {rules}: {ships}.", rules=rules.name, ships=ships)
    return _("Say which ship was sunk. In {rules}: {ships}.", rules=rules.name, ships=ships)
