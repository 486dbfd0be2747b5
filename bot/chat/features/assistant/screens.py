"""The assistant's panel."""

from dataclasses import replace
from functools import partial

from discord import ButtonStyle

from bot.chat.features.assistant.answers import answer_rows
from bot.chat.features.assistant.fixed_lines import panel_lines
from bot.chat.ui.art import fleet_art, heat_art, target_art
from bot.chat.ui.control_ids import Control
from bot.chat.ui.controls import Button, Menu, Row, aiming_rows
from bot.chat.ui.screen import Art, Screen
from bot.chat.ui.wording import shot_in_words
from bot.game.cells import Cell
from bot.game.fleet import Fleet
from bot.game.members import AssistantBoard
from bot.game.notation.summaries import position_read
from bot.game.position import Position
from bot.game.rules import RULE_SETS, RuleSet
from bot.render.wording import day_in_words
from bot.service.assistant.boards import Assisted, Withheld
from bot.solver.suggestions import SCORING_TITLES
from bot.words import Text, _, joined, layout, ngettext, pgettext

_COPY = Button(_("Copy"), Control.ASSIST_COPY.id())
_PASTE = Button(_("Paste"), Control.ASSIST_PASTE.id())
BACK = Button(_("Back"), Control.ASSIST_AIM.id())
_ENTER = Button(_("Enter a board"), Control.ASSIST_ENTER.id())
_FLEET = Button(_("Suggest a fleet"), Control.ASSIST_FLEET.id())
_NEW_GAME = Button(_("New game"), Control.ASSIST_MENU.id())
_WHICH_IS_WHICH = _("GamePigeon's game is **Sea Battle**; the board game is **Classic**.")
OTHER_GAME = joined(" ", [_("If it is from another game, choose its rule set."), _WHICH_IS_WHICH])


def rules_menu(control_id: str, chosen: RuleSet | None = None, size: int | None = None) -> Menu:
    choices = [(name, each.label) for name, each in RULE_SETS.items() if size in (None, each.size)]
    return Menu(_("Choose the rule set"), control_id, choices, chosen and chosen.name)


def rules_screen(board: AssistantBoard, closed_because: Text = "") -> Screen:
    welcome = [
        _("Playing on GamePigeon or a real board? I say where to fire; you say what happened."),
        _WHICH_IS_WHICH,
        _("Already under way? Tap **Enter a board**."),
    ]
    # In place of a game, it is a new one, whose rule set has to be asked for.
    enter = _ENTER._replace(custom_id=Control.ASSIST_SKETCH_NEW.id())
    # Back stands in the fifth row, where the board that it leads to has no answer.
    rows: list[Row] = [[enter], [_PASTE], [_FLEET], [BACK]]
    return Screen(
        title=_("Assistant"),
        lines=[closed_because] if closed_because else welcome,
        rows=[
            [rules_menu(Control.ASSIST_START.id())],
            *(rows if board.version else [[_ENTER, _PASTE, _FLEET]]),
        ],
    )


def which_rules_screen(control: Control, buttons: Row = (BACK,)) -> Screen:
    return Screen(
        title=_("Which rule set is it?"),
        lines=[_WHICH_IS_WHICH],
        rows=[[rules_menu(control.id())], buttons],
    )


def board_screen(assisted: Assisted, aim: Cell | None = None, *, below: bool = False) -> Screen:
    """`aim` is a cell that the member chose instead. `below` is where the answers go."""
    seen = assisted.suggestion
    position, fired = seen.position, len(seen.position.shots)
    # A board does not tell its misses from its marked water, so its shots cannot be counted.
    is_counted = not position.unordered
    if position.is_finished:
        in_so_many = ngettext(
            "Every ship sunk, in {count} shot", "Every ship sunk, in {count} shots", fired
        )
        return Screen(
            title=in_so_many if is_counted else _("Every ship sunk"),
            lines=_steady_lines(position),
            art=target_art(position),
            small_print=[position.rules.label],
            rows=_panel_rows(assisted, None, None, below),
        )
    if aim not in position.open_cells or aim == seen.picks[0]:
        aim = None
    target = aim or seen.picks[0]
    heat = partial(heat_art, position, seen.values, seen.picks, percentages=seen.is_percentages)
    numbered = _("{rules} · shot {number}", rules=position.rules.label, number=fired + 1)
    return Screen(
        title=_("You fired at {cell}", cell=target) if aim else _("Fire at {cell}", cell=target),
        lines=_steady_lines(position, "" if aim else seen.reason, _("**What happened?**")),
        # As text, a mark on the cell would lengthen the key and so move the buttons.
        art=Art(heat(played=aim).picture, heat().text),
        small_print=[numbered if is_counted else position.rules.label],
        rows=_panel_rows(assisted, target, aim, below),
    )


def entered_screen(assisted: Assisted) -> Screen:
    """It says back what it understood, where the reason for the shot would be."""
    position = assisted.suggestion.position
    question = "" if position.is_finished else _("**What happened?**")
    return replace(board_screen(assisted), lines=panel_lines([position_read(position)], question))


def other_cell_screen(assisted: Assisted, row: int) -> Screen:
    position = assisted.suggestion.position
    aiming = aiming_rows(position, row, Control.ASSIST_ROW.id, Control.ASSIST_AIM.id)
    board = board_screen(assisted)
    return replace(
        board,
        title=_("Where did you fire?"),
        lines=_steady_lines(position, _("Tap a row, then a cell.")),
        # The ships' buttons reach down to where these cells are. If the chat holds the panel's top
        # still, a picture that comes back with them is what a second tap finds.
        art=None if position.rules.names_sunk_ship else board.art,
        rows=[*aiming, [BACK, _undo(assisted), _NEW_GAME]],
    )


def penalty_screen(withheld: Withheld) -> Screen:
    rules, (match_ids, days) = withheld
    lines = [
        _("{rules} has the same ships as a game that you haven't finished.", rules=rules.label)
    ]
    if match_ids:
        lines.append(
            ngettext(
                "Advice counts as a hint in your match against the AI, "
                "so a win there won't count for fewest shots.",
                "Advice counts as a hint in your {count} matches against the AI, "
                "so wins there won't count for fewest shots.",
                len(match_ids),
            )
        )
    if days:
        lines.append(
            ngettext(
                "Advice means giving up the daily puzzle of {days}.",
                "Advice means giving up the daily puzzles of {days}.",
                len(days),
                days=joined(", ", map(day_in_words, sorted(days)[-5:])),
            )
        )
    warned_of = int(max(match_ids, default=0)), max((day.toordinal() for day in days), default=0)
    agree = Control.ASSIST_ANYWAY.id(rules.name, *warned_of)
    other_rules = _NEW_GAME._replace(label=pgettext("under other rules", "New game"))
    return Screen(
        title=_("Use the assistant?"),
        lines=lines,
        small_print=[_("So far it has cost you nothing.")],
        rows=[[Button(_("Use it anyway"), agree, ButtonStyle.danger), other_rules]],
    )


def fleet_screen(fleet: Fleet) -> Screen:
    rules, another = fleet.rules, Control.ASSIST_OTHER_FLEET
    ships = zip(rules.ships, fleet.placements, strict=True)
    return Screen(
        title=_("A fleet for {rules}", rules=rules.label),
        lines=[layout("{} ({}): {}", ship.label, ship.length, lie.label) for ship, lie in ships],
        art=fleet_art(fleet),
        small_print=[_("Hidden as the Admiral would. Take a new one for every game.")],
        rows=[
            [Button(_("Another fleet"), another.id(rules.name), ButtonStyle.primary)],
            [rules_menu(another.id(), rules)],
        ],
    )


def _steady_lines(position: Position, note: Text = "", question: Text = "") -> list[Text]:
    last = [
        _("Last shot, {shot}.", shot=shot_in_words(shot, position.rules))
        for shot in position.ordered[-1:]
    ]
    return panel_lines([*last, note], question)


def _undo(assisted: Assisted) -> Button:
    undo = Control.ASSIST_UNDO.id(assisted.board.version)
    return Button(_("Undo"), undo, enabled=assisted.can_undo)


def _panel_rows(
    assisted: Assisted, target: Cell | None, aim: Cell | None, below: bool
) -> list[Row]:
    """Always five, with all that changes the game but the answers kept to the last."""
    seen = assisted.suggestion
    position = seen.position
    answers = answer_rows(position, target, assisted.board.version, below=below)
    # It lies where Miss has just been. Its length gives it a line to itself on a phone, so that
    # these rows wrap to the height of the answers that they trade places with.
    signpost = (
        _("The answers are below this time") if below else _("The answers are above this time")
    )
    spacer = Button(signpost, "signpost", enabled=False)
    control = Control.ASSIST_SCORING_BELOW if below else Control.ASSIST_SCORING
    scoring = control.id(*([aim] if aim else []))
    menu: Row = [Menu(_("Show"), scoring, SCORING_TITLES.items(), seen.scoring)]
    tools = [_ENTER, _FLEET, _COPY, _PASTE]
    fixed: list[Row] = []
    idle: list[Row] = [[spacer, *tools], menu]
    if len(answers) == 1:
        idle, fixed = [[spacer]], [tools, menu]
    row = Control.ASSIST_ROW.id(target.row if target else 0)
    other_cell = Button(_("Other cell"), row, enabled=target is not None)
    return [
        *([*idle, *answers] if below else [*answers, *idle]),
        *fixed,
        [other_cell, _undo(assisted), _NEW_GAME],
    ]
