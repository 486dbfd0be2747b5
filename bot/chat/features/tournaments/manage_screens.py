"""An organiser's private panels."""

from collections.abc import Sequence
from dataclasses import replace

from discord import ButtonStyle

from bot.chat.features.tournaments import wording
from bot.chat.ui.control_ids import Control
from bot.chat.ui.controls import Button, MemberMenu, Menu, Row
from bot.chat.ui.markdown import bold, small
from bot.chat.ui.question import question_screen
from bot.chat.ui.screen import Screen
from bot.chat.ui.wording import PACE_CHOICES
from bot.game.occupants import Member
from bot.game.rules import RULE_SETS
from bot.game.tournaments.pairing import Format
from bot.game.tournaments.plan import MOST_ROUNDS, Choices
from bot.game.tournaments.series import Series
from bot.game.tournaments.tournament import Tournament
from bot.words import Text, _, joined

STOP_SERIES = Button(_("Stop series"), Control.SERIES_ASK_STOP.id())


def manage_screen(tournament: Tournament, *, has_settings: bool) -> Screen:
    """`has_settings` is whether its reader can open `/settings`."""
    lines: list[Text] = [bold(_("Manage the tournament"))]
    if not tournament.has_started:
        lines += [*wording.plan_lines(tournament), *wording.start_lines(tournament)]
    elif tournament.is_held:
        lines.append(wording.HELD)
    if tournament.series:
        lines.append(wording.series_line(tournament.series))
    if has_settings and tournament.has_started:
        lines.append(small(_("To have one match played again, call it off in `/settings`.")))
    endings = [Button(_("Cancel tournament"), Control.TOURNAMENT_ASK_CANCEL.id(tournament.id))]
    rows: list[Row] = [
        _changes(tournament),
        [MemberMenu(_("Remove a player"), Control.TOURNAMENT_ASK_REMOVE.id(tournament.id))],
        [*endings, STOP_SERIES] if tournament.series else endings,
    ]
    return Screen(joined("\n", lines), rows=rows)


def _changes(tournament: Tournament) -> Row:
    if tournament.has_started:
        label = _("Let the next round go") if tournament.is_held else _("Hold the next round")
        toggle = Control.TOURNAMENT_HOLD.id(tournament.id, not tournament.is_held)
        return [Button(label, toggle)] if tournament.can_be_held else []
    buttons = [
        Button(_("Start time"), Control.ASK_MOVE_START.id(tournament.id)),
        Button(_("Change the terms"), Control.TOURNAMENT_TERMS.id(tournament.id)),
    ]
    weekly, repeat = tournament.series, Control.TOURNAMENT_REPEAT.id(tournament.id)
    if tournament.starts_at and weekly is None:
        buttons.append(Button(_("Repeat weekly"), repeat))
    elif weekly and tournament.is_weekly and replace(weekly, misses=0) != tournament.as_series:
        buttons.append(Button(_("Make every week like this"), repeat))
    return buttons


def terms_screen(tournament_id: int, draft: Choices) -> Screen:
    """Each option's value is the draft as it would then be, so nothing changes until Save."""

    def menu(placeholder: Text, field: str, options: Sequence[tuple[Choices, Text]]) -> Row:
        values = [(choices.written, label) for choices, label in options]
        control = Control.TOURNAMENT_TERMS.id(tournament_id, field)
        return [Menu(placeholder, control, values, draft.written)]

    formats = [
        (draft if each is draft.format else draft._replace(format=each, rounds=None), label)
        for each, label in wording.FORMAT_LABELS.items()
    ]
    rules = [(draft._replace(rules=each), each.label) for each in RULE_SETS.values()]
    paces = [(draft._replace(pace=each), label) for each, label in PACE_CHOICES.items()]
    rounds: list[tuple[Choices, Text]] = [
        (draft._replace(rounds=None), _("As many rounds as the players need")),
        *((draft._replace(rounds=n), wording.round_count(n)) for n in range(1, MOST_ROUNDS + 1)),
    ]
    save = Control.TOURNAMENT_SAVE_TERMS.id(tournament_id, draft.written)
    return Screen(
        _("Choose the terms, then press **Save**. The players stay in, and I tell them."),
        rows=[
            menu(_("Format"), "format", formats),
            menu(_("Which game to play"), "rules", rules),
            menu(_("How much time each player has"), "pace", paces),
            *([menu(_("Rounds"), "rounds", rounds)] if draft.format is Format.SWISS else []),
            [
                Button(_("Save"), save, ButtonStyle.primary),
                Button(_("Back"), Control.TOURNAMENT_MANAGE.id(tournament_id, True)),
            ],
        ],
    )


def series_screen(weekly: Series) -> Screen:
    return Screen(wording.series_line(weekly), rows=[[STOP_SERIES]])


def stopping_screen(weekly: Series) -> Screen:
    question = _("Stop the series? A tournament that is already open goes on.")
    asked = joined("\n", (wording.series_line(weekly), question))
    return question_screen(asked, _("Yes, stop it"), Control.SERIES_STOP.id(), _("Keep the series"))


def removing_screen(tournament: Tournament, member: Member) -> Screen:
    question = _(
        "Remove {member}? They forfeit any open match, and can't rejoin this tournament.",
        member=member,
    )
    confirm = Control.TOURNAMENT_REMOVE.id(tournament.id, member.user_id)
    return question_screen(question, _("Yes, remove"), confirm, _("Keep them"))


def cancelling_screen(tournament: Tournament) -> Screen:
    lines = [_("Cancel the tournament? Its open matches are called off, and nobody wins it.")]
    if tournament.is_weekly:
        lines.append(_("The weekly series goes on."))
    confirm = Control.TOURNAMENT_CANCEL.id(tournament.id)
    return question_screen(joined(" ", lines), _("Yes, cancel it"), confirm, _("Keep it"))
