"""The daily puzzle, its result and its table."""

from datetime import UTC, date, datetime, time, timedelta

from discord import ButtonStyle

from bot.chat.ui.art import target_art
from bot.chat.ui.control_ids import Control
from bot.chat.ui.controls import Button, Row, aiming_rows
from bot.chat.ui.markdown import bold
from bot.chat.ui.screen import Screen
from bot.chat.ui.wording import ranked_line, shot_count, shot_in_words
from bot.game.occupants import Member
from bot.game.shots import Outcome
from bot.render.wording import day_in_words
from bot.service.puzzles.daily import REMOVED, Attempt
from bot.words import Text, _, ngettext

_SYMBOLS = {Outcome.MISS: "🌊", Outcome.HIT: "🔥", Outcome.SUNK: "💥"}
_TABLE_ROWS = 15
_TODAYS = Button(_("Today's puzzle"), Control.DAILY_TODAY.id())


def hunting_screen(attempt: Attempt, row: int | None = None) -> Screen:
    """No shot may change its height, or a second tap could find another cell under the finger."""
    position, shots = attempt.position, attempt.position.shots
    lines: list[Text] = [
        shot_in_words(shots[-1], position.rules) if shots else _("Take your first shot."),
        ngettext("**{count} shot** so far.", "**{count} shots** so far.", len(shots)),
    ]
    if not attempt.is_todays:
        lines.append(_("This is the puzzle that you left unfinished."))
    return Screen(
        title=_title(attempt.day),
        lines=lines,
        art=target_art(position),
        small_print=[
            _("Sink this fleet in as few shots as you can. You have one attempt, and no hints."),
            _("Tap a row, then a cell. /daily brings you back here."),
        ],
        rows=_hunting_rows(attempt, row),
    )


def _hunting_rows(attempt: Attempt, row: int | None) -> list[Row]:
    drawn_for = (attempt.day, len(attempt.position.shots))
    rows = aiming_rows(
        attempt.position,
        row,
        lambda index: Control.DAILY_ROW.id(*drawn_for, index),
        lambda cell: Control.DAILY_FIRE.id(*drawn_for, cell),
    )
    return rows if attempt.is_todays else [*rows, [_TODAYS]]


def result_screen(attempt: Attempt, par: int | None, *, in_guild: bool) -> Screen:
    day = attempt.day
    score = ngettext(
        "You sank the fleet in **{count} shot**.",
        "You sank the fleet in **{count} shots**.",
        len(attempt.position.shots),
    )
    lines = [score, *_par_and_streak(attempt, par)]
    share = Button(_("Share"), Control.DAILY_SHARE.id(day), ButtonStyle.primary)
    buttons = [] if attempt.is_removed else [share]
    if in_guild:
        buttons.append(_table_button(day))
    if attempt.is_todays:
        midnight = datetime.combine(day + timedelta(1), time(), UTC)
        lines.append(_("The next puzzle comes {when}.", when=midnight))
    else:
        buttons.append(_TODAYS)
    return Screen(title=_title(day), lines=lines, art=target_art(attempt.position), rows=[buttons])


def shared_screen(attempt: Attempt, par: int | None, user_id: int) -> Screen:
    """The results in the order that they came, which says nothing of where."""
    shots = attempt.position.shots
    score = ngettext(
        "{member} sank the fleet in **{count} shot**.",
        "{member} sank the fleet in **{count} shots**.",
        len(shots),
        member=Member(user_id),
    )
    story = "".join(_SYMBOLS[shot.outcome] for shot in shots)
    return Screen(
        title=_title(attempt.day),
        lines=[score, *_par_and_streak(attempt, par), story],
        rows=[[_TODAYS, _table_button(attempt.day)]],
    )


def table_screen(day: date, scores: list[tuple[int, int]], user_id: int) -> Screen:
    lines: list[Text] = []
    places: dict[int, int] = {}
    for index, (member_id, score) in enumerate(scores):
        place = places.setdefault(score, index + 1)
        if index == _TABLE_ROWS:
            lines.append("⋯")
        if index < _TABLE_ROWS or member_id == user_id:
            lines.append(ranked_line(place, member_id, bold(shot_count(score)), user_id))
    total = ngettext(
        "{count} member finished in this server",
        "{count} members finished in this server",
        len(scores),
    )
    return Screen(
        title=_title(day),
        lines=lines or [_("Nobody here has finished it yet.")],
        small_print=[total],
    )


def _title(day: date) -> Text:
    return _("Daily puzzle: {day}", day=day_in_words(day))


def _par_and_streak(attempt: Attempt, par: int | None) -> list[Text]:
    streak = ngettext("Streak: **{count} day**.", "Streak: **{count} days**.", attempt.streak)
    if attempt.is_removed:
        streak = REMOVED
    if par is None:
        return [streak]
    over = len(attempt.position.shots) - par
    if over > 0:
        beside = _("That is {gap} over the expert's par of {par}.", gap=over, par=par)
    elif over < 0:
        beside = _("That is {gap} under the expert's par of {par}.", gap=-over, par=par)
    else:
        beside = _("That is level with the expert's par.")
    return [beside, streak]


def _table_button(day: date) -> Button:
    return Button(_("Server table"), Control.DAILY_TABLE.id(day))
