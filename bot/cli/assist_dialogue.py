"""The questions and answers of `battleship assist`."""

import re
from collections.abc import Callable
from contextlib import suppress

from rich.console import Console

from bot.cli.terminal_heatmap import print_heatmap
from bot.game.cells import Cell, parse_cell, words_of
from bot.game.errors import RuleError
from bot.game.notation.key import Doubt, InDoubt, with_answers
from bot.game.notation.positions import board_text, position_text
from bot.game.notation.summaries import position_read
from bot.game.notation.vocabulary import has_words, words_in
from bot.game.notebook import Notebook
from bot.game.position import Position
from bot.game.rules import DEFAULT_RULES, RULE_SETS, RuleSet, parse_rules
from bot.game.shots import Outcome
from bot.solver.chances import require_fit
from bot.solver.suggestions import Scoring, suggest

_HELP = """\
miss, hit, sunk    what happened (m, h, s), then the ship if it was named
E5, or E5 miss     you fired somewhere else
true, density, gain    what the grid shows
copy, paste        give or take the position text
board              give it as a grid to edit
undo, new, quit"""
_SHORT_ANSWERS = {"m": "miss", "h": "hit", "s": "sunk"}
_SHORT_ANSWER = re.compile(r"^(\W*\w\W*\w{1,2})\s+([mhs])\b(?!\W*\d)")
_QUIT = ("quit", "q")
_SCORINGS = {
    "true": Scoring.TRUE,
    "density": Scoring.DENSITY,
    "gain": Scoring.GAIN,
    "info gain": Scoring.GAIN,
}


def _names_rules(text: str) -> bool:
    return words_of(text.lstrip()[:40])[:1] == ["rules"]


class Dialogue:
    def __init__(self, console: Console, rules: RuleSet | None) -> None:
        self._console = console
        self._notebook = Notebook(Position(rules or self._ask_rules()))
        self._scoring = Scoring.TRUE
        self._aim: Cell | None = None
        self._is_own_aim = False
        self._next_line: str | None = None
        self._typed: dict[Position, str] = {}
        self._commands: dict[str, Callable[[], None]] = {
            "help": lambda: console.print(_HELP),
            "copy": lambda: console.print(position_text(self._position)),
            "board": lambda: console.print(board_text(self._position)),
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
        while (line := self._read()).strip().lower() not in _QUIT:
            try:
                self._obey(line)
            except RuleError as error:
                self._console.print(f"{error} The board is as it was.", style="bold red")

    def _read(self) -> str:
        line, self._next_line = self._next_line, None
        return self._console.input(f"{self._aim or ''}> ") if line is None else line

    def _obey(self, line: str) -> None:
        words = words_of(line)
        phrase = " ".join(words) if line.strip() else "help"
        if phrase in self._commands:
            self._commands[phrase]()
        elif phrase in _SCORINGS:
            self._scoring = _SCORINGS[phrase]
            self._show(self._aim if self._is_own_aim else None)
        elif _names_rules(line):
            self._paste(line)
        elif len(words) == 2 and not has_words(phrase):
            cell = parse_cell(line, self._position.rules.size)
            self._position.require_open(cell)
            self._aim, self._is_own_aim = cell, True
        else:
            self._answer(line)

    def _answer(self, line: str) -> None:
        if self._aim is None:
            raise RuleError("Every ship is already sunk.")
        if ":" not in line and not re.search(r"(?<!\()\d", line):
            line = f"{self._aim} {line}"
        line = _SHORT_ANSWER.sub(
            lambda found: f"{found[1]} {_SHORT_ANSWERS[found[2]]}", line.lower()
        )
        meanings, rules = [word.value for word in words_in(line)], self._position.rules
        is_named = {Outcome.HIT: rules.names_hit_ship, Outcome.SUNK: rules.names_sunk_ship}
        reply = ""
        if meanings and isinstance(meanings[-1], Outcome) and is_named.get(meanings[-1]):
            afloat = (rules.ships[ship] for ship in self._position.afloat)
            choices = ", ".join(f"{ship.name} ({ship.length})" for ship in afloat)
            with suppress(EOFError):
                reply = self._console.input(f"Which ship? {choices}, or Enter if not said: ")
        # Someone who was told no name may go straight on to their next line.
        said = [word.value for word in words_in(reply.lower())]
        goes_on = " ".join(words_of(reply)) in (
            *self._commands,
            *_SCORINGS,
            *_SHORT_ANSWERS,
            *_QUIT,
        )
        goes_on |= any(isinstance(meaning, Outcome) for meaning in said)
        self._next_line = reply if goes_on else None
        self._add(line if goes_on else f"{line} {reply}")

    def _add(self, line: str) -> None:
        """Reads it after all that was typed, since a Cruiser there says what a Destroyer is."""
        text = f"{self._typed.get(self._position) or position_text(self._position)}\n{line}"
        try:
            position, text = self._settled(text)
        except RuleError as error:
            raise RuleError(error.cause) from None
        if position != self._position:
            self._notebook = self._notebook.moved_to(position)
            self._typed[position] = text
        self._show()

    def _settled(self, text: str) -> tuple[Position, str]:
        """The position, and its text with a key to whatever had to be asked."""
        while True:
            try:
                return require_fit(text, self._position.rules), text
            except InDoubt as error:
                doubt = error.doubts[0]
                if not (answer := self._ask(doubt)):
                    raise
                text = with_answers(text, {doubt.name: answer})

    def _ask(self, doubt: Doubt) -> str:
        """One of its choices, or nothing to give up."""
        prompt = f"{doubt.question} ({', '.join(doubt.choices)}): "
        with suppress(EOFError):
            while answer := self._console.input(prompt).strip().lower():
                if (answer := _SHORT_ANSWERS.get(answer, answer)) in doubt.choices:
                    return answer
        return ""

    def _undo(self) -> None:
        if not self._notebook.can_undo:
            raise RuleError("There is nothing to undo.")
        self._notebook = self._notebook.undone()
        self._show()

    def _new_game(self) -> None:
        self._swap(Position(self._ask_rules()))

    def _paste(self, first_line: str = "") -> None:
        if not first_line:
            self._console.print("Paste the shots, lists or grid, then an empty line.")
        lines = [first_line] if first_line else []
        with suppress(EOFError):
            while (line := self._console.input()).strip(" "):
                lines.append(line)
        position, text = self._settled("\n".join(lines))
        if _names_rules(text):
            self._typed[position] = text
        self._swap(position)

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

    def _show(self, own_aim: Cell | None = None) -> None:
        seen = suggest(self._position, self._scoring)
        self._aim = seen.picks[0] if seen.picks else None
        self._console.print(f"\n{position_read(self._position)}")
        if self._aim is None:
            # A board does not tell its misses from its marked water, so they cannot be counted.
            count = "" if seen.position.unordered else f", in {len(seen.position.shots)} shots"
            self._console.print(f"Every ship sunk{count}.", style="bold")
            return
        print_heatmap(
            self._console, seen.position, seen.values, seen.picks, percentages=seen.is_percentages
        )
        self._console.print(f"Fire at {self._aim}. {seen.reason}", style="bold")
        self._aim, self._is_own_aim = own_aim or self._aim, own_aim is not None
