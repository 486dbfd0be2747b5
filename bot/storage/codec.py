"""The stored forms of cells (`D4`) and fleets (`A1> C3v …`, in the order of the rule set)."""

from functools import cache, lru_cache

from sqlalchemy import Text, cast, func, select

from bot.game.cells import MAX_SIZE, Cell, board_cells
from bot.game.fleet import Fleet
from bot.game.placement import Placement
from bot.game.rules import RuleSet
from bot.storage.schema import players, shots

CELLS = {str(cell): cell for cell in board_cells(MAX_SIZE)}


# For a row of `players`, that seat's shots as `1:D4 3:E5`, in no promised order.
SHOTS_OF_A_SEAT = (
    select(func.aggregate_strings(cast(shots.c.number, Text) + ":" + shots.c.cell, " "))
    .where(shots.c.match_id == players.c.match_id, shots.c.seat == players.c.seat)
    .scalar_subquery()
)


def decode_shots(text: str | None) -> list[tuple[int, Cell]]:
    """Each shot's number and cell, in order."""
    return sorted(map(_numbered_cell, (text or "").split()))


@cache
def _numbered_cell(word: str) -> tuple[int, Cell]:
    number, cell = word.split(":")
    return int(number), CELLS[cell]


def encode_fleet(fleet: Fleet) -> str:
    return " ".join(f"{lie.start}{'>' if lie.across else 'v'}" for lie in fleet.placements)


# Every shot loads both fleets. This holds those of 1,000 matches.
@lru_cache(maxsize=2048)
def decode_fleet(text: str, rules: RuleSet) -> Fleet:
    words = zip(text.split(), rules.lengths, strict=True)
    return Fleet(rules, tuple(_placement(word, length) for word, length in words))


@cache
def _placement(word: str, length: int) -> Placement:
    return Placement(CELLS[word[:-1]], length, across={">": True, "v": False}[word[-1]])
