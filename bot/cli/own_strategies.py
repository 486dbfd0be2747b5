"""A programmer's own strategy for `battleship simulate`, named FILE.py:NAME or MODULE:NAME.

This runs whatever it is pointed at, so it stays here, where the bot cannot import it.
"""

import importlib
import importlib.util
import sys
import traceback
from collections.abc import Sequence
from contextlib import redirect_stdout
from functools import cache, partial
from numbers import Integral
from pathlib import Path
from pkgutil import iter_modules
from types import ModuleType

from bot.game.cells import Cell
from bot.game.errors import RuleError
from bot.game.fleet import Fleet
from bot.game.notation.positions import position_text
from bot.game.position import Position
from bot.solver.strategies import Strategy, strategy_named

_folders: list[Path] = []  # Those that a strategy's file was loaded from.


def is_own(name: str) -> bool:
    return ":" in name or name.lower().endswith(".py")


def find_strategy(name: str) -> Strategy:
    """Built in or the programmer's. A `ValueError` says why it cannot be had, or how it failed."""
    return _own(name) if is_own(name) else strategy_named(name)


@cache
def _own(name: str) -> Strategy:
    source, _, function = name.rpartition(":")  # A Windows path has a colon of its own.
    if not (source and function.isidentifier()):
        raise ValueError(f"“{name}” names no function. Write FILE.py:NAME or MODULE:NAME.")
    is_file = source.lower().endswith(".py") or "/" in source or "\\" in source
    module = _from_file(Path(source).expanduser()) if is_file else _from_module(source)
    if not callable(found := getattr(module, function, None)):
        its_own = [
            key
            for key, value in vars(module).items()
            if callable(value) and getattr(value, "__module__", None) == module.__name__
        ]
        choices = f" It has {', '.join(its_own)}." if its_own else ""
        raise ValueError(f"{source} has no function named {function}.{choices}")
    return partial(_checked_shot, name, found)


def _from_file(path: Path) -> ModuleType:
    # Not under its own name, which could be `bot` or `random`.
    spec = importlib.util.spec_from_file_location(f"strategy_{len(sys.modules)}", path)
    if not (path.is_file() and spec and spec.loader):
        raise ValueError(f"There is no Python file {path}.")
    _import_from(path.resolve().parent)
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    try:
        with redirect_stdout(sys.stderr):
            spec.loader.exec_module(module)
    except (Exception, SystemExit) as error:
        raise ValueError(f"Cannot load {path}.\n{_their_traceback(error)}") from None
    return module


def _from_module(name: str) -> ModuleType:
    _import_from(Path.cwd())
    try:
        with redirect_stdout(sys.stderr):
            return importlib.import_module(name)
    except (Exception, SystemExit) as error:
        raise ValueError(f"Cannot load {name}.\n{_their_traceback(error)}") from None


def _import_from(folder: Path) -> None:
    """Last on the path, so that nothing in the folder hides a module that the simulator needs."""
    if folder in _folders:
        return
    for name in {its.name for its in iter_modules([str(folder)])} & sys.modules.keys():
        file = Path(getattr(sys.modules[name], "__file__", None) or "")
        if (home := file.parent.parent if file.stem == "__init__" else file.parent) in _folders:
            raise ValueError(
                f"{home} and {folder} both have a module named {name}, and Python would give "
                "both strategies the first. Rename one, or run them apart with the same --seed."
            )
    _folders.append(folder)
    sys.path.append(str(folder))


def _checked_shot(
    name: str, shoot: Strategy, position: Position, seed: int, history: Sequence[Fleet]
) -> Cell:
    try:
        with redirect_stdout(sys.stderr):  # Standard output is for the figures.
            cell: object = shoot(position, seed, history)
    except (Exception, SystemExit) as error:
        problem = f"failed.\n{_their_traceback(error)}"
        if error.__traceback__ and not error.__traceback__.tb_next:
            problem += "\nIt is called with three arguments: position, seed and history."
    else:
        if isinstance(cell, Cell) and all(isinstance(part, Integral) for part in cell):
            cell = Cell(*map(int, cell))
            try:
                position.require_open(cell)
            except RuleError as error:
                problem = f"returned {cell!r}. {error}"
            else:
                return cell
        else:
            problem = (
                f"returned {cell!r:.80}. It must return a bot.game.Cell(row, column) of whole "
                "numbers, counted from 0."
            )
    raise ValueError(
        f"{name} {problem}\n\nThe seed was {seed}, and the position:\n\n"
        + position_text(position).rstrip()
    )


def _their_traceback(error: BaseException) -> str:
    """Without the frames of this file, or of Python's importing."""
    told = traceback.TracebackException.from_exception(error)
    ours = (__file__, importlib.__file__, "<frozen importlib")
    told.stack[:] = [frame for frame in told.stack if not frame.filename.startswith(ours)]
    return "".join(told.format()).rstrip()
