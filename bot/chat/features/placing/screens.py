"""The private panel where a player arranges their fleet."""

from discord import ButtonStyle

from bot.chat.features.match.ahead_button import NO_NEED_TO_WAIT, ahead_button, is_urged
from bot.chat.features.match.board_button import board_button
from bot.chat.features.match.seal import seal_note
from bot.chat.ui.art import fleet_art
from bot.chat.ui.control_ids import Control
from bot.chat.ui.controls import Button, Form, Menu, Row
from bot.chat.ui.markdown import small
from bot.chat.ui.screen import Screen
from bot.chat.ui.wording import SIDE_COLOURS, name_of
from bot.game.fleet import Fleet
from bot.service.errors import Channel
from bot.service.matches.placing import Draft
from bot.words import Text, _, joined, layout

_ARROWS = {"←": (0, -1), "↑": (-1, 0), "↓": (1, 0), "→": (0, 1)}


def placing_screen(draft: Draft, guild_name: str | None, ship: int = 0, note: Text = "") -> Screen:
    """`ship` is the one that the arrows move. Not every process knows the server's name."""
    match, heading = draft.match, _heading(draft, guild_name)
    if draft.seat.ready:
        # Nothing here goes out of date, as the other player's Ready cannot redraw it.
        ready: Text = _("✅ **Your fleet is ready.**")
        if match.display.answers_only:
            ready = joined(" ", (ready, _("If the match is behind, press **Refresh** on it.")))
        board = board_button(match.id)
        if match.battle and is_urged(match):
            words = joined("\n", (heading, ready, NO_NEED_TO_WAIT))
            # Between friends it has to be pressed on the match, and this may be in a DM.
            ahead = [] if match.display.answers_only else [ahead_button(match.id)]
            return Screen(words, rows=[[*ahead, board]])
        fleet = Button(_("My fleet"), Control.MY_FLEET.id(match.id, match.move))
        words = joined("\n", [heading, ready, *map(small, seal_note(match))])
        return Screen(words, rows=[[board, fleet]])
    lines: list[Text] = [_("Press **Ready** to play this fleet, or change it first.")]
    if not match.rules.ships_may_touch:
        lines.append(_("Ships may not touch, even at a corner."))
    if match.deadline:
        lines.append(_("Time runs out {when}.", when=match.deadline))
    if draft.problem:
        lines.append(layout("⚠️ **{}** {}", draft.problem, _("Your fleet is as it was.")))
    if draft.has_changed:
        lines.append(_("⚠️ **Your fleet was changed on another panel.** This is how it is now."))
    if note:
        lines.append(note)
    return Screen(
        heading,
        _("Place your fleet: {rules}", rules=match.rules.label),
        lines,
        fleet_art(draft.fleet, selected=ship),
        rows=_rows(draft, ship),
        colour=SIDE_COLOURS[draft.seat.number],
    )


def fleet_form(draft: Draft, ship: int) -> Form:
    return Form(
        Control.FLEET_FORM.id(draft.match.id, ship),
        title=_("Type your fleet"),
        label=_("One ship a line"),
        advice=_("Give its top or left cell, then across or down. Both ends work too: A1-A5."),
        text=draft.rejected_text or joined("\n", _ship_lines(draft.fleet)),
    )


def _ship_lines(fleet: Fleet) -> list[Text]:
    ships = zip(fleet.rules.ships, fleet.placements, strict=True)
    return [_("{ship}: {place}", ship=ship.label, place=lie.label) for ship, lie in ships]


def _rows(draft: Draft, ship: int) -> list[Row]:
    match_id, fleet, ships = draft.match.id, draft.fleet, draft.match.rules.ships
    choices = list(enumerate(_ship_lines(fleet)))
    moves = [
        Button(arrow, Control.MOVE_SHIP.id(match_id, ship, *step))
        for arrow, step in _ARROWS.items()
    ]
    can_turn, can_load = ships[ship].length > 1, draft.saved not in (None, fleet)
    return [
        [Menu(_("Pick a ship to move"), Control.PICK_SHIP.id(match_id), choices, ship)],
        [*moves, Button(_("Rotate"), Control.ROTATE_SHIP.id(match_id, ship), enabled=can_turn)],
        [
            Button(_("Type"), Control.TYPE_FLEET.id(match_id, ship)),
            Button(_("Save"), Control.SAVE_FLEET.id(match_id, ship), enabled=fleet != draft.saved),
            Button(_("Load saved"), Control.LOAD_FLEET.id(match_id, ship), enabled=can_load),
        ],
        [
            Button(_("Ready"), Control.READY.id(match_id, draft.number), ButtonStyle.success),
            Button(_("Shuffle"), Control.SHUFFLE.id(match_id, ship), ButtonStyle.primary),
        ],
    ]


def _heading(draft: Draft, guild_name: str | None) -> Text:
    player, channel = name_of(draft.opponent), Channel(draft.match.display.channel_id)
    if draft.match.guild_id is None:
        return _("Your match against {player}", player=player)
    if guild_name is None:
        return _("Your match against {player} in {channel}", player=player, channel=channel)
    return _(
        "Your match against {player} in {channel} on **{server}**",
        player=player,
        channel=channel,
        server=guild_name,
    )
