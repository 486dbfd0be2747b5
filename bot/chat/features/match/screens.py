"""A match's one public message, at each of its stages, and a player's private notes on it."""

from dataclasses import replace

from discord import ButtonStyle

from bot.chat.features.challenges.screens import challenge_screen, terms_lines
from bot.chat.features.match import status
from bot.chat.features.match.ahead_button import NO_NEED_TO_WAIT, ahead_button, is_urged
from bot.chat.features.match.art import battle_art, own_art
from bot.chat.features.match.ending import ending_screen
from bot.chat.features.match.seal import seal_note
from bot.chat.ui.control_ids import Control
from bot.chat.ui.controls import Button, Row, aiming_rows, hint_row
from bot.chat.ui.question import question_screen
from bot.chat.ui.screen import Screen
from bot.chat.ui.wording import SIDE_COLOURS, link_to, side, versus, way_to
from bot.game.matches.stages import Origin, Stage
from bot.game.occupants import AI_SEAT
from bot.service.matches.views import Battle, MatchView, PlayerView, SeatView
from bot.words import Text, _, joined


def match_screen(match: MatchView) -> Screen:
    if match.stage is Stage.OVER:
        return ending_screen(match)
    if match.battle:
        return _firing(match, match.battle)
    return _placing(match) if match.stage is Stage.PLACING else challenge_screen(match)


def _firing_rows(match: MatchView, battle: Battle) -> list[Row]:
    drawn_for = (match.id, match.move)
    actions = [
        Button(_("My fleet"), Control.MY_FLEET.id(*drawn_for)),
        *hint_row(match.terms.hints, Control.HINT.id(*drawn_for), enabled=match.offers_hint),
        Button(_("Resign"), Control.RESIGN.id(*drawn_for)),
    ]
    if not match.is_solo:
        actions.insert(0, ahead_button(match.id, stands_out=is_urged(match)))
    # A message has room for only one of the two, and a claim that is refused refreshes too.
    if match.terms.by_claim and (match.has_run_out or match.seats[battle.turn].has_had_overtime):
        actions.append(Button(_("Claim win"), Control.CLAIM.id(match.id)))
    else:
        actions += _refresh(match)
    aiming = aiming_rows(
        battle.positions[1 - AI_SEAT if match.is_solo else battle.turn],
        match.aimed_row,
        lambda index: Control.ROW.id(*drawn_for, index),
        lambda cell: Control.FIRE.id(*drawn_for, cell),
        enabled=not match.ai_is_to_move,
    )
    return [*aiming, actions]


def own_fleet_screen(player: PlayerView) -> Screen:
    return Screen(art=own_art(player), colour=SIDE_COLOURS[player.seat.number])


def glimpse_screen(match: MatchView) -> Screen:
    """The match for a player who asked from somewhere else, where its buttons would mislead."""
    screen, way, display = match_screen(match), way_to(match), match.display
    if match.guild_id and display.message_id:
        # The board may move, but this note is soon gone.
        way += [
            link_to(_("Go to the board"), match.guild_id, display.channel_id, display.message_id)
        ]
    heading = joined("\n", (screen.heading, *way))
    return replace(screen, heading=heading, small_print=(), rows=(), mentions=())


def resigning_screen(player: PlayerView) -> Screen:
    match = player.match
    if player.leaving_is_a_loss:
        question, label = _("Resign this match? It counts as a loss."), _("Yes, resign")
    elif match.origin is Origin.TOURNAMENT:
        question, label = (
            _("Concede this match? It is a loss in the tournament."),
            _("Yes, concede"),
        )
    else:
        question, label = _("Call this match off? Nobody wins or loses."), _("Yes, call it off")
    confirm = Control.CONFIRM_RESIGN.id(match.id, player.leaving_is_a_loss)
    asked = joined("\n", (versus(match), question))
    return question_screen(asked, label, confirm, _("Keep playing"))


def _placing(match: MatchView) -> Screen:
    lines = [_readiness(match, seat) for seat in match.seats]
    if match.deadline:
        clock = _("Time to place runs out {when}.", when=match.deadline)
        lines += ["", *terms_lines(match), clock]
    if match.origin is Origin.TOURNAMENT:
        lines.append(_("Whoever is not ready by then forfeits."))
    way_out = _("Concede") if match.origin is Origin.TOURNAMENT else _("Call off")
    buttons = [
        Button(_("Place fleet"), Control.PLACE.id(match.id), ButtonStyle.primary),
        Button(_("My fleet"), Control.MY_FLEET.id(match.id, match.move)),
        Button(way_out, Control.RESIGN.id(match.id, match.move)),
        *_refresh(match),
    ]
    return Screen(
        versus(match), match.rules.label, lines, small_print=seal_note(match), rows=[buttons]
    )


def _refresh(match: MatchView) -> list[Button]:
    """Where the bot can only answer, a board may be behind until someone presses."""
    return (
        [Button(_("Refresh"), Control.REFRESH.id(match.id))] if match.display.answers_only else []
    )


def _readiness(match: MatchView, seat: SeatView) -> Text:
    player = side(match, seat.number)
    if seat.ready:
        return _("{player} is ready ✅", player=player)
    if seat.dm_closed or match.origin is Origin.TOURNAMENT:
        return _("{player}, press **Place fleet**.", player=player)
    return _("{player} is placing a fleet by DM…", player=player)


def _firing(match: MatchView, battle: Battle) -> Screen:
    is_between_friends = match.display.answers_only and not match.is_solo
    return Screen(
        joined("\n", (versus(match), *status.turn_lines(match, battle))),
        match.rules.label,
        [
            *status.latest_shots(match, battle),
            *status.hint_counts(match),
            *([NO_NEED_TO_WAIT] if is_urged(match) else []),
        ],
        battle_art(match, battle),
        small_print=status.notes(match),
        rows=_firing_rows(match, battle),
        colour=SIDE_COLOURS[battle.turn],
        # There the board itself pings, and a name that became a mention could wrap its line.
        mentions=match.member_ids if is_between_friends else (),
    )
