"""The assistant's panel."""

from dataclasses import replace

import discord
from discord import ButtonStyle

from bot.chat.controls import Button, Control, aiming_rows, button, menu, text_form
from bot.chat.screen import Art, Row, Screen
from bot.chat.screens.hint import heat_art
from bot.chat.wording import shot_in_words, text_board
from bot.game.cells import Cell
from bot.game.position import Outcome, Position
from bot.game.rules import RULE_SETS
from bot.render.boards import target_picture
from bot.service.assistant import Assisted
from bot.solver.suggestions import SCORING_TITLES
from bot.storage.members import AssistantBoard

_BUTTONS_IN_A_ROW = 5


def rules_screen(board: AssistantBoard) -> Screen:
    buttons = [button("Paste", Control.ASSIST_PASTE.id())]
    if board.version:
        buttons.append(button("Back", Control.ASSIST_AIM.id()))
    choices = [(name, rules.title) for name, rules in RULE_SETS.items()]
    return Screen(
        title="Assistant",
        lines=[
            "Playing on GamePigeon or a real board? I say where to fire; you say what happened.",
            "GamePigeon's game is **Sea Battle**; the board game is **Classic**.",
        ],
        rows=[menu("Choose the rule set", Control.ASSIST_START.id(), choices), buttons],
    )


def board_screen(assisted: Assisted, aim: Cell | None = None) -> Screen:
    """`aim` is a cell that the member chose instead of the suggested one."""
    board, seen = assisted
    position = seen.position
    lines = [f"Last shot, {shot_in_words(shot, position.rules)}." for shot in position.shots[-1:]]
    text_buttons = [
        button("Copy", Control.ASSIST_COPY.id()),
        button("Paste", Control.ASSIST_PASTE.id()),
    ]
    if position.is_finished:
        return Screen(
            title=f"Every ship sunk, in {len(position.shots)} shots",
            lines=lines,
            art=Art(lambda: target_picture(position), lambda: text_board(position)),
            rows=[[*_always_there(assisted), *text_buttons]],
        )
    if aim not in position.open_cells or aim == seen.picks[0]:
        aim = None
    target = aim or seen.picks[0]
    lines.append("**What happened?**" if aim else f"{seen.reason}\n**What happened?**")
    other_cell = button("Other cell", Control.ASSIST_ROW.id(target.row))
    return Screen(
        title=f"You fired at {target}" if aim else f"Fire at {target}",
        lines=lines,
        art=heat_art(
            position, seen.values, seen.picks, played=aim, percentages=seen.is_percentages
        ),
        footer=f"{position.rules.title} · shot {len(position.shots) + 1}",
        rows=[
            *_answer_rows(position, target, board.version),
            [other_cell, *_always_there(assisted), *text_buttons],
            menu(
                "Show",
                Control.ASSIST_LENS.id(),
                [(s, str(title)) for s, title in SCORING_TITLES.items()],
                seen.scoring,
            ),
        ],
    )


def other_cell_screen(assisted: Assisted, row: int) -> Screen:
    aiming = aiming_rows(
        assisted.survey.position, row, Control.ASSIST_ROW.id, Control.ASSIST_AIM.id
    )
    return replace(
        board_screen(assisted),
        title="Where did you fire?",
        lines=["Tap a row, then a cell."],
        rows=[*aiming, [button("Back", Control.ASSIST_AIM.id()), *_always_there(assisted)]],
    )


def position_form(board: AssistantBoard) -> discord.ui.Modal:
    return text_form(
        Control.ASSIST_FORM.id(),
        title="Paste a position",
        label="The rule set, then one shot a line",
        advice="A shot looks like “D4 miss” or “E5 hit carrier”.",
        text=board.rejected_text or board.position,
    )


def _always_there(assisted: Assisted) -> list[Button]:
    return [
        button("Undo", Control.ASSIST_UNDO.id(assisted.board.version), enabled=assisted.can_undo),
        button("New game", Control.ASSIST_MENU.id()),
    ]


def _answer_rows(position: Position, cell: Cell, version: int) -> list[Row]:
    """Every answer is one tap, so each ship that could be named has its own button."""
    rules = position.rules

    def answer(outcome: Outcome, ship: int | None = None) -> Button:
        label, named = outcome.value.title(), () if ship is None else (ship,)
        return button(
            label if ship is None else f"{label}: {rules.ships[ship].name}",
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
