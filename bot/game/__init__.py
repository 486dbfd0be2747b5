"""The rules of Battleship as immutable values."""

from bot.game.cells import Cell
from bot.game.notation.positions import parse_position
from bot.game.position import Position

__all__ = ["Cell", "Position", "parse_position"]
