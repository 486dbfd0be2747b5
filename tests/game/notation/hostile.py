"""Seeded texts that are as hard to read as their size allows, for the tests and the benchmark."""

from contextlib import suppress
from random import Random

from bot.game.cells import Cell, board_cells
from bot.game.errors import RuleError
from bot.game.fleet import Fleet, random_fleet
from bot.game.matches.match import fire_at
from bot.game.placement import all_placements
from bot.game.position import Position
from bot.game.shots import Outcome
from tests.game.notation.boards import grid

# What Discord lets through a form and a command's option, and what `battleship hint` takes.
FORM, OPTION, FILE = 4000, 6000, 64 * 1024

# Each is repeated to the limit. NFKC makes the first few longer, or has to sort them.
UNITS = (
    *("ﷺ", "㌀", "½", "ΐ", "\u0f73", "\u0301\u0316", "\u200b", "é ", "я ", "à ", "💥", "🇦"),
    *("a", "1", "a1", "a1,", "1 ", "a ", "x ", "o", "-", "=-", ".", ">", "~", "(", "(a ", ";", "|"),
    *("#", " #", " #.", "#\n", "# a\n", "#x\n", "\n", " ", ".\n", "-\n", "a\n", "·", ". hit·", "`"),
    *("a1-10 ", "a1-j1,", "hit ", "hit sunk ", "and ", "a1 hit\n", "a1 miss;", "sunk:2\n", "a1\n"),
    *("9 boat ", "destroyer a1-a3,", "a1 h;", "\x1b[", "..........\n", "x,,,,,,,,,\n", "a1 (2) "),
)
OPENINGS = ("", "", "#", "# ", "hit: ", "hit: destroyer ", "afloat: ", "carrier ", "rules: ", ". ")
ENDINGS = ("", "", "<", "!", " ab", " hit", "\nk1", " a1 a2 hit")
TIME_UNITS = ("1m", "1 h ", "at 8 ", "20:00 ", "+1", "utc ", "new ", "march ", "1.", "a.m.", "в ")


def filled(unit, size, opening="", ending=""):
    return (opening + unit * size)[: size - len(ending)] + ending


def noise(rng, size, units=UNITS):
    """One unit or a mix of a few, often at the limit, and else short enough to pass any other."""
    few = rng.sample(units, rng.choice((1, 1, 2, 4)))
    size = rng.choice((size, size, rng.randint(20, size), rng.randint(20, min(size, 5000)), 100))
    return filled("".join(rng.choices(few, k=50)), size, rng.choice(OPENINGS), rng.choice(ENDINGS))


def huddle(rng, rules, count):
    """Cells in a clump, which ships can be laid over in the most ways."""
    width = rng.randint(2, rules.size)
    box = [Cell(*divmod(n, width)) for n in range(count + rng.choice((0, 0, 2, 8)))]
    box = [cell for cell in box if cell.is_on(rules.size)]
    return rng.sample(box, min(count, len(box)))


def huddled_fleet(rng, rules):
    """Where ships may touch, they do."""
    while rules.ships_may_touch:
        side = rng.randint(5, 7)
        with suppress(RuleError):
            return Fleet(rules, tuple(rng.choice(all_placements(side, n)) for n in rules.lengths))
    return random_fleet(rules, rng)


def drawn(rules, marks, symbols=".oX#"):
    size = range(rules.size)
    return grid([[marks.get(Cell(r, c), 0) for c in size] for r in size], symbols, "")


def fleet_grid(rng, rules):
    cells = huddle(rng, rules, sum(rules.lengths))
    return drawn(rules, {cell: rng.choice((1,) * 20 + (2,)) for cell in cells}, "012")


def board(rng, rules):
    """Hits and wrecks with no names: clumped, or scattered so that only the solver can refuse."""
    cells, count = board_cells(rules.size), rng.randint(4, sum(rules.lengths))
    hits = rng.choice(
        (
            huddle(rng, rules, count),
            rng.sample(cells, count // 2),
            rng.sample(list(huddled_fleet(rng, rules).ship_at), count),
        )
    )
    marks = dict.fromkeys(rng.sample(cells, rng.choice((0, 0, 10, 30, 50))), 1)
    wrecked = rng.choice((0, 0.2, 0.5, 1))
    marks |= {cell: 2 + (rng.random() < wrecked) for cell in hits}
    return drawn(rules, marks) + rng.choice(("", "", "sunk: destroyer", "afloat: destroyer"))


def game(rng, rules):
    """A long game, with names and sinkings left out, that is often wrong near its end."""
    fleet, position = huddled_fleet(rng, rules), Position(rules)
    cells = rng.sample(board_cells(rules.size), rules.size**2)
    if rng.random() < 0.3:
        cells.sort(key=lambda cell: cell in fleet.ship_at)
    if rng.random() < 0.3:
        cells.sort(key=lambda cell: cell not in fleet.ship_at or cell == fleet.placements[0].start)
    for cell in cells:
        if not position.is_finished and cell in position.open_cells:
            position = fire_at(fleet, position, cell)
    named, called = rng.choice((0, 0.2, 1)), rng.choice((0, 0.5, 1, 1))
    lines = []
    for cell, outcome, ship in position.shots:
        said = Outcome.HIT if outcome is Outcome.SUNK and rng.random() >= called else outcome
        name = rules.ships[ship].kind if ship is not None and rng.random() < named else ""
        lines.append(f"{cell} {said.value} {name}")
    at = rng.randrange(len(lines) * 3 // 4, len(lines))
    lines[at] = lines[at].split()[0] + rng.choice((" miss", " hit", " sunk", " hit destroyer"))
    return "\n".join(lines[: rng.choice((at + 1, None))]) + rng.choice(("", "", "\nk1 miss"))


def lone_hits(rng, rules):
    """About as many as there are ships, which the solver must try in every order."""
    spaced = [cell for cell in board_cells(rules.size) if cell.row % 2 == cell.column % 2 == 0]
    hits = rng.sample(spaced, len(rules.ships) + rng.randint(-3, 3))
    others = [cell for cell in board_cells(rules.size) if cell not in hits]
    misses = rng.sample(others, rng.choice((0, 5, 20)))
    return "\n".join([*(f"{cell} hit" for cell in hits), *(f"{cell} miss" for cell in misses)])


def positions(seed, rules, size=FORM):
    rng, first = Random(f"{seed} {rules.name}"), f"rules: {rules.name}\n"
    played = game(rng, rules)
    texts = (noise(rng, size), board(rng, rules), lone_hits(rng, rules), played)
    texts += (f"{played}\n{noise(rng, size)}",)
    return [(first + text)[:size] for text in texts]


def fleets(seed, rules):
    rng = Random(f"{seed} {rules.name}")
    return [noise(rng, FORM), fleet_grid(rng, rules)]


def options(seed):
    """For a cell, a salvo or a time."""
    rng = Random(seed)
    return [noise(rng, OPTION), noise(rng, OPTION, TIME_UNITS)]


def repeats(size, openings=("", "#", "hit: ", "carrier ")):
    """Every unit, up to the limit."""
    return [filled(unit, size, opening, "<") for unit in UNITS for opening in openings]
