"""The assistant's panel."""

from dataclasses import replace

from discord import ButtonStyle

from bot.chat.ui.art import heat_art, target_art
from bot.chat.ui.control_ids import Control
from bot.chat.ui.controls import Button, Form, Menu, Row, aiming_rows
from bot.chat.ui.screen import Screen
from bot.chat.ui.wording import shot_in_words
from bot.game.cells import Cell
from bot.game.position import Outcome, Position
from bot.game.rules import RULE_SETS
from bot.service.assistant import AssistantBoard, Assisted
from bot.solver.suggestions import SCORING_TITLES
from bot.words import Text, _, layout, ngettext, pgettext

_BUTTONS_IN_A_ROW = 5
_ANSWERS = {
    Outcome.MISS: pgettext("answer", "Miss"),
    Outcome.HIT: pgettext("answer", "Hit"),
    Outcome.SUNK: pgettext("answer", "Sunk"),
}
_COPY = Button(_("Copy"), Control.ASSIST_COPY.id())
_PASTE = Button(_("Paste"), Control.ASSIST_PASTE.id())
_BACK = Button(_("Back"), Control.ASSIST_AIM.id())


def rules_screen(board: AssistantBoard) -> Screen:
    choices = [(name, rules.label) for name, rules in RULE_SETS.items()]
    return Screen(
        title=_("Assistant"),
        lines=[
            _("Playing on GamePigeon or a real board? I say where to fire; you say what happened."),
            _("GamePigeon's game is **Sea Battle**; the board game is **Classic**."),
        ],
        rows=[
            [Menu(_("Choose the rule set"), Control.ASSIST_START.id(), choices)],
            [_PASTE, _BACK] if board.version else [_PASTE],
        ],
    )


def board_screen(assisted: Assisted, aim: Cell | None = None) -> Screen:
    """`aim` is a cell that the member chose instead of the suggested one."""
    seen = assisted.suggestion
    position, fired = seen.position, len(seen.position.shots)
    lines: list[Text] = [
        _("Last shot, {shot}.", shot=shot_in_words(shot, position.rules))
        for shot in position.shots[-1:]
    ]
    if position.is_finished:
        return Screen(
            title=ngettext(
                "Every ship sunk, in {count} shot", "Every ship sunk, in {count} shots", fired
            ),
            lines=lines,
            art=target_art(position),
            rows=[[*_always_there(assisted), _COPY, _PASTE]],
        )
    if aim not in position.open_cells or aim == seen.picks[0]:
        aim = None
        lines.append(seen.reason)
    target = aim or seen.picks[0]
    other_cell = Button(_("Other cell"), Control.ASSIST_ROW.id(target.row))
    return Screen(
        title=_("You fired at {cell}", cell=target) if aim else _("Fire at {cell}", cell=target),
        lines=[*lines, _("**What happened?**")],
        art=heat_art(
            position, seen.values, seen.picks, played=aim, percentages=seen.is_percentages
        ),
        small_print=[_("{rules} · shot {number}", rules=position.rules.label, number=fired + 1)],
        rows=[
            *_answer_rows(position, target, assisted.board.version),
            [other_cell, *_always_there(assisted), _COPY, _PASTE],
            [Menu(_("Show"), Control.ASSIST_SCORING.id(), SCORING_TITLES.items(), seen.scoring)],
        ],
    )


def other_cell_screen(assisted: Assisted, row: int) -> Screen:
    aiming = aiming_rows(
        assisted.suggestion.position, row, Control.ASSIST_ROW.id, Control.ASSIST_AIM.id
    )
    return replace(
        board_screen(assisted),
        title=_("Where did you fire?"),
        lines=[_("Tap a row, then a cell.")],
        rows=[*aiming, [_BACK, *_always_there(assisted)]],
    )


def position_form(board: AssistantBoard) -> Form:
    return Form(
        Control.ASSIST_FORM.id(),
        title=_("Paste a position"),
        label=_("The rule set, then one shot a line"),
        advice=_("A shot looks like “D4 miss” or “E5 hit carrier”."),
        text=board.rejected_text or board.position,
    )


def _always_there(assisted: Assisted) -> list[Button]:
    undo = Control.ASSIST_UNDO.id(assisted.board.version)
    return [
        Button(_("Undo"), undo, enabled=assisted.can_undo),
        Button(_("New game"), Control.ASSIST_MENU.id()),
    ]


def _answer_rows(position: Position, cell: Cell, version: int) -> list[Row]:
    """Every answer is one tap, so each ship that could be named has its own button."""
    rules = position.rules

    def answer(outcome: Outcome, ship: int | None = None) -> Button:
        label, named = _ANSWERS[outcome], () if ship is None else (ship,)
        return Button(
            label if ship is None else layout("{}: {}", label, rules.ships[ship].label),
            Control.ASSIST_ANSWER.id(version, cell, outcome.value, *named),
            ButtonStyle.primary if outcome is Outcome.MISS else ButtonStyle.danger,
        )

    def named_answer(ship: int) -> Button:
        hits = sum(shot.ship == ship for shot in position.shots)
        survives = rules.names_hit_ship and hits + 1 < rules.ships[ship].length
        return answer(Outcome.HIT if survives else Outcome.SUNK, ship)

    plain = [answer(Outcome.MISS)]
    if not rules.names_hit_ship:
        plain.append(answer(Outcome.HIT))
    if not rules.names_sunk_ship:
        return [[*plain, answer(Outcome.SUNK)]]
    named = [named_answer(ship) for ship in position.afloat]
    starts = range(0, len(named), _BUTTONS_IN_A_ROW)
    return [plain, *(named[start : start + _BUTTONS_IN_A_ROW] for start in starts)]
