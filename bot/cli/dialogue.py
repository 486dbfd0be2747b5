"""The questions and answers of `battleship assist`."""

from collections.abc import Callable

from rich.console import Console

from bot.cli.grid import print_grid
from bot.game.cells import Cell, parse_cell, words_of
from bot.game.errors import RuleError
from bot.game.notation import names_ship, parse_shot, position_text
from bot.game.notebook import Notebook
from bot.game.position import Outcome, Position
from bot.game.rules import DEFAULT_RULES, RULE_SETS, RuleSet, parse_rules
from bot.solver.chances import require_fit
from bot.solver.suggestions import Scoring, suggest, with_answer

_HELP = """\
miss, hit, sunk    what happened (m, h, s), then the ship where the rules name it
E5, or E5 miss     you fired somewhere else
true, density, gain    what the grid shows
copy, paste        give or take the position text
undo, new, quit"""
_SHORT_ANSWERS = {"m": "miss", "h": "hit", "s": "sunk"}
_SCORINGS = {
    "true": Scoring.TRUE,
    "density": Scoring.DENSITY,
    "gain": Scoring.GAIN,
    "info gain": Scoring.GAIN,
}


class Dialogue:
    def __init__(self, console: Console, rules: RuleSet | None) -> None:
        self._console = console
        self._notebook = Notebook(Position(rules or self._ask_rules()))
        self._scoring = Scoring.TRUE
        self._aim: Cell | None = None
        self._commands: dict[str, Callable[[], None]] = {
            "help": lambda: console.print(_HELP),
            "copy": lambda: console.print(position_text(self._position)),
            "paste": self._paste,
            "undo": self._undo,
            "new": self._new_game,
            "new game": self._new_game,
        }

    @property
    def _position(self) -> Position:
        return self._notebook.position

    def run(self) -> None:
        self._console.print(_HELP)
        self._show()
        while (line := self._console.input(f"{self._aim or ''}> ")).strip().lower() not in (
            "quit",
            "q",
        ):
            try:
                self._obey(line)
            except RuleError as error:
                self._console.print(f"{error} The board is as it was.", style="bold red")

    def _obey(self, line: str) -> None:
        words = words_of(line)
        phrase = " ".join(words) or "help"
        if phrase in self._commands:
            self._commands[phrase]()
        elif phrase in _SCORINGS:
            self._scoring = _SCORINGS[phrase]
            self._show()
        elif not any(word.isdecimal() for word in words):
            self._answer(f"{self._aim or 'A1'} {_SHORT_ANSWERS.get(words[0], words[0])}", words[1:])
        elif len(words) == 2:
            cell = parse_cell(line, self._position.rules.size)
            self._position.require_open(cell)
            self._aim = cell
        else:
            self._answer(
                " ".join([*words[:2], *(_SHORT_ANSWERS.get(w, w) for w in words[2:3])]), words[3:]
            )

    def _answer(self, cell_and_result: str, ship: list[str]) -> None:
        rules, result = self._position.rules, cell_and_result.split()[-1]
        if not ship and result in ("hit", "sunk") and names_ship(rules, Outcome(result)):
            afloat = ", ".join(rules.ships[index].name for index in self._position.afloat)
            ship = [self._console.input(f"Which ship? {afloat}: ")]
        shot = parse_shot(" ".join([cell_and_result, *ship]), rules)
        self._notebook = self._notebook.moved_to(with_answer(self._position, shot))
        self._show()

    def _undo(self) -> None:
        if not self._notebook.can_undo:
            raise RuleError("There is nothing to undo.")
        self._notebook = self._notebook.undone()
        self._show()

    def _new_game(self) -> None:
        self._swap(Position(self._ask_rules()))

    def _paste(self) -> None:
        self._console.print("Paste the position text, then an empty line.")
        self._swap(require_fit("\n".join(iter(lambda: self._console.input().strip(), ""))))

    def _swap(self, position: Position) -> None:
        self._notebook = self._notebook.replaced_by(position)
        self._show()

    def _ask_rules(self) -> RuleSet:
        while True:
            typed = self._console.input(
                f"Rule set ({', '.join(RULE_SETS)}) [{DEFAULT_RULES.name}]: "
            )
            try:
                return parse_rules(typed) if typed.strip() else DEFAULT_RULES
            except RuleError as error:
                self._console.print(str(error), style="bold red")

    def _show(self) -> None:
        seen = suggest(self._position, self._scoring)
        self._aim = seen.picks[0] if seen.picks else None
        self._console.print()
        if self._aim is None:
            self._console.print(
                f"Every ship sunk, in {len(self._position.shots)} shots.", style="bold"
            )
            return
        print_grid(
            self._console, seen.position, seen.values, seen.picks, percentages=seen.is_percentages
        )
        self._console.print(f"Fire at {self._aim}. {seen.reason}", style="bold")
