"""Which ship a name means. That differs by country and edition, so a text is read in each."""

from collections.abc import Callable, Collection, Iterator
from typing import TypeVar

from bot.game.errors import RuleError
from bot.game.notation.key import Doubt, InDoubt, Key, key_line
from bot.game.notation.vocabulary import ShipName
from bot.game.rules import RuleSet
from bot.words import Text, _, joined, ngettext

T = TypeVar("T")
# By kind of ship: how long it is in one edition, and which of the rule set's ships it may be.
Edition = dict[str, int]
Ships = dict[str, list[int]]

_SMALL = {"Patrol Boat": 2, "Boat": 2, "Torpedo Boat": 2}
# After the rule set's own names, the first of these that fits is taken without a question.
_USUAL: list[Edition] = [
    {"Carrier": 5, "Battleship": 4, "Destroyer": 3, "Submarine": 3, **_SMALL},
    {"Carrier": 5, "Battleship": 4, "Cruiser": 3, "Submarine": 3, "Destroyer": 2},
    {"Carrier": 5, "Battleship": 4, "Cruiser": 3, "Destroyer": 3, "Submarine": 3, **_SMALL},
    {"Battleship": 4, "Cruiser": 3, "Destroyer": 2, "Torpedo Boat": 2, "Boat": 1},
]
# Each of these is as likely, for a text with a name in its language or of its kind. None is any.
_RIVALS: list[tuple[str | None, Edition]] = [
    ("de", {"Battleship": 5, "Cruiser": 4, "Destroyer": 3, "Submarine": 2}),
    ("fr", {"Carrier": 5, "Cruiser": 4, "Destroyer": 3, "Submarine": 3, "Torpedo Boat": 2}),
    ("fr", {"Carrier": 5, "Cruiser": 4, "Destroyer": 3, "Torpedo Boat": 2}),
    ("Tanker", {"Carrier": 5, "Tanker": 4, "Destroyer": 3, "Submarine": 2}),
    ("Tanker", {"Carrier": 5, "Tanker": 4, "Destroyer": 3, "Submarine": 3, **_SMALL}),
    ("Frigate", {"Carrier": 5, "Battleship": 4, "Destroyer": 3, "Submarine": 3, "Frigate": 2}),
    ("Frigate", {"Battleship": 5, "Cruiser": 4, "Frigate": 3, "Submarine": 3, "Destroyer": 2}),
    ("Frigate", {"Battleship": 4, "Cruiser": 3, "Destroyer": 2, "Frigate": 1}),
    (None, {"Battleship": 4, "Cruiser": 3, "Destroyer": 2, "Torpedo Boat": 2, "Submarine": 1}),
    (None, {"Battleship": 4, "Submarine": 3, "Destroyer": 2, "Boat": 1}),
    ("es", {"Carrier": 4, "Submarine": 3, "Destroyer": 2, "Frigate": 1}),
    ("es", {"Carrier": 4, "Battleship": 3, "Destroyer": 2, "Frigate": 1}),
]


def read_named(
    names: Collection[ShipName],
    rules: RuleSet,
    key: Key,
    read: Callable[[Ships], T],
    cost: Callable[[Ships, T], int],
) -> T:
    """What `read` makes of these names, in the edition that fits at the least `cost`.

    Raises `InDoubt` if several do. A name that no edition has is left for `read` to refuse.
    """
    words = {name.kind: name.word for name in names}
    found: dict[tuple[int, ...], tuple[int, Edition, T]] = {}
    tried: list[Ships] = []
    refusals = []
    for alternatives in _editions(names, rules, key):
        for edition in alternatives:
            lengths = tuple(edition.get(kind, 0) for kind in words)
            if lengths in found or (ships := _ships(edition, words, rules)) in tried:
                continue
            tried.append(ships)
            try:
                result = read(ships)
            except RuleError as refusal:
                refusals.append(refusal)
            else:
                found[lengths] = cost(ships, result), edition, result
                break
    if not found:
        raise furthest(refusals)
    least = min(price for price, _edition, _result in found.values())
    best = [(edition, result) for price, edition, result in found.values() if price == least]
    _require_agreement([edition for edition, _result in best], words)
    return best[0][1]


def furthest(refusals: list[RuleError]) -> RuleError:
    """The reading that got furthest has met the true fault."""
    return max(refusals, key=lambda refusal: refusal.line or 0)


def _editions(names: Collection[ShipName], rules: RuleSet, key: Key) -> list[list[Edition]]:
    """Those that have all the names, as lists of which only the first that fits is wanted."""
    words = {name.kind: name.word for name in names}
    groups = _known_editions(names, rules)
    keyed = {kind: length for kind, length in key.lengths.items() if kind in words}
    having = _only(groups, lambda edition: words.keys() <= (edition | keyed).keys())
    if not having:
        return [[_each_name_alone([each | keyed for group in groups for each in group], words)]]
    agreeing = _only(having, lambda edition: keyed.items() <= edition.items())
    return [[each | keyed for each in group] for group in agreeing or having]


def _known_editions(names: Collection[ShipName], rules: RuleSet) -> list[list[Edition]]:
    signs = {None, *(name.kind for name in names), *(name.language for name in names)}
    own = {ship.kind: ship.length for ship in rules.ships}
    groups = [[own, *_USUAL], *([each] for sign, each in _RIVALS if sign in signs)]
    return _only(groups, lambda edition: max(edition.values()) == rules.lengths[0])


def _only(groups: list[list[Edition]], fits: Callable[[Edition], bool]) -> list[list[Edition]]:
    return [kept for group in groups if (kept := list(filter(fits, group)))]


def _each_name_alone(every: list[Edition], words: dict[str, str]) -> Edition:
    """For names that are of no one edition."""
    first = {kind: length for each in reversed(every) for kind, length in each.items()}
    if words.keys() <= first.keys():
        _require_agreement(every, words)
    return first


def _ships(edition: Edition, kinds: Collection[str], rules: RuleSet) -> Ships:
    """A name keeps its own ship if that is of its length, and otherwise takes one that is spare."""
    ships: Ships = {}
    own = {(ship.kind, ship.length) for ship in rules.ships}
    for kind in sorted(kinds, key=lambda kind: (kind, edition.get(kind)) not in own):
        alike = [at for at, length in enumerate(rules.lengths) if length == edition.get(kind)]
        if alike and list(edition.values()).count(edition[kind]) > 1:
            spare = [at for at in alike if not any(at in taken for taken in ships.values())]
            first = next((at for at in alike if rules.ships[at].kind == kind), (spare or alike)[0])
            alike = [at for at in alike if rules.ships[at].kind == rules.ships[first].kind]
        ships[kind] = alike
    return ships


def _require_agreement(editions: list[Edition], words: dict[str, str]) -> None:
    if doubts := list(_doubts(editions, words)):
        choices = (
            _(
                "The length of “{name}” differs by edition: {lengths}.",
                name=doubt.name,
                lengths=joined(", ", doubt.choices),
            )
            for doubt in doubts
        )
        key = key_line({doubt.name: "…" for doubt in doubts})
        cause = joined(" ", (*choices, _("Add a line “{key}” to say which.", key=key)))
        raise InDoubt(cause, None, doubts)


def _doubts(editions: list[Edition], words: dict[str, str]) -> Iterator[Doubt]:
    for kind, word in words.items():
        lengths = sorted({edition[kind] for edition in editions if kind in edition})
        if len(lengths) > 1:
            choices: dict[str, Text] = {
                str(length): ngettext("{count} cell", "{count} cells", length) for length in lengths
            }
            yield Doubt(word, _("How long is “{name}”?", name=word), choices)
