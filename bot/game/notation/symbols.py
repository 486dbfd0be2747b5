"""What a board's symbols mean, which is decided for the grid as a whole."""

from collections import Counter

from bot.game.cells import Cell, mask_of
from bot.game.errors import RuleError, excerpt
from bot.game.notation.grids import BLANK, Grid
from bot.game.notation.key import Doubt, InDoubt, Key, key_line
from bot.game.notation.vocabulary import Word
from bot.game.placement import Placement, all_placements
from bot.game.rules import RuleSet
from bot.game.shots import Outcome
from bot.words import Text, _, joined, pgettext

# None is a cell not fired at. The first symbol of each is the one that is written.
SYMBOLS: dict[Outcome | None, tuple[str, ...]] = {
    None: (*".-_⬜🟦⚫⬛", BLANK),
    Outcome.MISS: tuple("om~🌊⚪"),
    Outcome.HIT: tuple("xh💥🔴🔥🎯"),
    Outcome.SUNK: tuple("#s☠💀"),
}
USUAL = {symbol: meaning for meaning, each in SYMBOLS.items() for symbol in each}
_WRITTEN = {each[0]: meaning for meaning, each in SYMBOLS.items()}
# Water, which some boards draw where a shot has found it, and others where none has fallen.
_SEA = ("~", "🌊")
_CHOICES: dict[str, Text] = {
    "open": pgettext("legend", "not fired at"),
    "miss": pgettext("legend", "miss"),
    "hit": pgettext("legend", "hit"),
    "sunk": pgettext("legend", "sunk"),
}
_MOST_NAMED = 8

Cells = dict[str, list[Cell]]
Meanings = dict[str, Outcome | None]


def meanings_of(grid: Grid, key: Key, rules: RuleSet) -> Meanings:
    """Raises `InDoubt` for the symbols that are unknown, or unlikely to have their usual sense."""
    cells = grid.cells_by_symbol()
    keyed = _keyed(cells, key)
    meanings = {s: USUAL[s.lower()] for s in cells if s.lower() in USUAL} | keyed
    if "❌" in cells and Outcome.MISS in meanings.values():  # Or else it may be the misses.
        meanings.setdefault("❌", Outcome.HIT)
    if len(meanings) == len(cells) and _is_fog(cells, meanings, keyed, rules):
        meanings[next(iter(cells))] = None
    if doubtful := [s for s in _doubtful(cells, meanings, rules) if s not in keyed]:
        raise _in_doubt(doubtful, cells, grid)
    return meanings


def _keyed(cells: Cells, key: Key) -> Meanings:
    meanings: Meanings = {}
    for name, (meaning, typed, *_gaps) in key.symbols.items():
        if (symbol := name if name in cells else name.lower()) not in cells:
            continue
        if meaning is Word.OPEN:
            meanings[symbol] = None
        elif not isinstance(meaning, Outcome):
            shown = _shown(symbol, cells)
            raise RuleError(
                _("Here “{symbol}” cannot stand for “{typed}”.", symbol=shown, typed=typed)
            )
        # To call the sea "water" is to say nothing of whether it was fired at.
        elif symbol not in _SEA or meaning is not Outcome.MISS or typed == "miss":
            meanings[symbol] = meaning
    return meanings


def _is_fog(cells: Cells, meanings: Meanings, keyed: Meanings, rules: RuleSet) -> bool:
    """Whether the sea fills the board, beside another symbol for the misses."""
    commonest, counts = next(iter(cells)), Counter(meanings.values())
    is_sea = commonest in _SEA and commonest not in keyed
    return (
        is_sea
        and counts[Outcome.MISS] > 1
        and not counts[None]
        and not _has_room(cells, meanings, rules)
    )


def _has_room(cells: Cells, meanings: Meanings, rules: RuleSet) -> bool:
    """Whether the misses leave cells enough for a fleet, and a line for its longest ship."""
    room = mask_of(c for s, each in cells.items() if meanings[s] is not Outcome.MISS for c in each)
    longest = all_placements(rules.size, rules.lengths[0])
    return room.bit_count() >= sum(rules.lengths) and any(not w.mask & ~room for w in longest)


def _doubtful(cells: Cells, meanings: Meanings, rules: RuleSet) -> list[str]:
    if unknown := cells.keys() - meanings.keys():
        return _with_the_unknown(unknown, cells)
    if "." in cells and meanings.items() <= _WRITTEN.items():
        return []
    if meanings[next(iter(cells))] is Outcome.MISS and not _has_room(cells, meanings, rules):
        return list(cells)
    struck = {s: each for s, each in cells.items() if meanings[s] in (Outcome.HIT, Outcome.SUNK)}
    too_many = [symbol for symbol, each in struck.items() if len(each) > sum(rules.lengths)]
    ships = {cell for each in struck.values() for cell in each}
    return too_many or _twins(cells, meanings, ships, rules)


def _with_the_unknown(unknown: set[str], cells: Cells) -> list[str]:
    """All, if one of them fills the grid. In another program's letters, H may be "hundido"."""
    if next(iter(cells)) in unknown:
        return list(cells)
    has_letters = any(map(str.isalpha, unknown))
    return [symbol for symbol in cells if symbol in unknown or (has_letters and symbol.isalpha())]


def _twins(cells: Cells, meanings: Meanings, ships: set[Cell], rules: RuleSet) -> list[str]:
    """Symbols with one meaning, but for the one that fills the grid with cells not fired at."""
    told_apart = [s for s in cells if s not in _SEA or not _lies_round(cells[s], ships, rules)]
    # A letter is the same in either case, unless nothing else marks the misses.
    fold = str.lower if Outcome.MISS in meanings.values() else str
    counts = Counter(meaning for _s, meaning in {(fold(s), meanings[s]) for s in told_apart})
    twins = (symbol for symbol in told_apart if counts[meanings[symbol]] > 1)
    return [s for s in twins if s != next(iter(cells)) or meanings[s] is not None]


def _lies_round(water: list[Cell], ships: set[Cell], rules: RuleSet) -> bool:
    """Whether this is the known water round wrecks, which may have a symbol of its own."""
    near = {near for cell in ships for near in Placement(cell, 1, True).ring(rules.size)}
    return not rules.ships_may_touch and near.issuperset(water)


def _in_doubt(symbols: list[str], cells: Cells, grid: Grid) -> InDoubt:
    doubts = [Doubt(symbol, _question(symbol, cells), _CHOICES) for symbol in symbols]
    named = [_shown(symbol, cells) for symbol in symbols[:_MOST_NAMED]]
    cause = _(
        "The meaning of {symbols} is not clear. Add a line “{key}”, choosing from: {meanings}.",
        symbols=joined(", ", (_("“{typed}”", typed=symbol) for symbol in named)),
        key=key_line(dict.fromkeys(named, "…")),
        meanings=joined(", ", _CHOICES.values()),
    )
    # The rarest is the likeliest to be a slip.
    return InDoubt(cause, grid.lines[cells[symbols[-1]][0]], doubts)


def _question(symbol: str, cells: Cells) -> Text:
    return _("What does “{symbol}” mean?", symbol=_shown(symbol, cells))


def _shown(symbol: str, cells: Cells) -> str:
    is_a_letter = len(symbol.upper()) == 1 and symbol.upper() not in cells
    return excerpt(symbol.upper() if is_a_letter else symbol) or ascii(symbol)
