"""A match's one public message, at each of its stages, and a player's private notes on it."""

from dataclasses import replace

from discord import ButtonStyle

from bot.chat.features.challenges.screens import challenge_screen, terms_lines
from bot.chat.features.match.art import battle_art, own_art
from bot.chat.features.match.ending import ending_screen, shot_log
from bot.chat.features.match.seal import seal_note
from bot.chat.ui.control_ids import Control
from bot.chat.ui.controls import Button, Row, aiming_rows
from bot.chat.ui.markdown import small
from bot.chat.ui.question import question_screen
from bot.chat.ui.screen import Screen
from bot.chat.ui.wording import BADGES, SIDE_COLOURS, side, versus, way_to, who
from bot.game.occupants import AI_SEAT
from bot.game.rules import Turn
from bot.game.stages import Origin, Stage
from bot.service.views import Battle, MatchView, PlayerView, SeatView
from bot.words import Text, _, joined, layout, ngettext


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
        Button(
            _("Hint"), Control.HINT.id(*drawn_for), enabled=match.seats[battle.turn].hints_left != 0
        ),
        Button(_("Resign"), Control.RESIGN.id(*drawn_for)),
    ]
    if match.terms.by_claim:
        actions.append(Button(_("Claim win"), Control.CLAIM.id(match.id)))
    actions += _refresh(match)
    if match.ai_is_to_move:
        return [actions]
    aiming = aiming_rows(
        battle.positions[battle.turn],
        match.display.aimed_row,
        lambda index: Control.ROW.id(*drawn_for, index),
        lambda cell: Control.FIRE.id(*drawn_for, cell),
    )
    return [*aiming, actions]


def own_fleet_screen(player: PlayerView) -> Screen:
    return Screen(art=own_art(player), colour=SIDE_COLOURS[player.seat.number])


def glimpse_screen(match: MatchView) -> Screen:
    """The match for a player who asked from somewhere else, where its buttons would mislead."""
    screen = match_screen(match)
    heading = joined("\n", (screen.heading, *way_to(match)))
    return replace(screen, heading=heading, small_print=(), rows=())


def resigning_screen(match: MatchView) -> Screen:
    if match.leaving_is_a_loss:
        question, label = _("Resign this match? It counts as a loss."), _("Yes, resign")
    elif match.origin is Origin.TOURNAMENT:
        question, label = (
            _("Concede this match? It is a loss in the tournament."),
            _("Yes, concede"),
        )
    else:
        question, label = _("Call this match off? Nobody wins or loses."), _("Yes, call it off")
    confirm = Control.CONFIRM_RESIGN.id(match.id, match.leaving_is_a_loss)
    asked = joined("\n", (versus(match), question))
    return question_screen(asked, label, confirm, _("Keep playing"))


def _placing(match: MatchView) -> Screen:
    lines = [_readiness(seat, side(match, seat.number)) for seat in match.seats]
    if match.deadline:
        clock = _("Time to place runs out {when}.", when=match.deadline)
        lines += ["", *terms_lines(match), clock]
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


def _readiness(seat: SeatView, player: Text) -> Text:
    if seat.ready:
        return _("{player} is ready ✅", player=player)
    if seat.dm_closed:
        return _("{player}, press **Place fleet** to hide your ships.", player=player)
    return _("{player} is placing a fleet by DM…", player=player)


def _firing(match: MatchView, battle: Battle) -> Screen:
    heading = [versus(match), _turn(match, battle)]
    if match.deadline:
        heading.append(small(_("Time runs out {when}.", when=match.deadline)))
    elif match.has_run_out:
        waiting = who(match, 1 - battle.turn)
        heading.append(small(_("Time has run out. {player} may claim the win.", player=waiting)))
    # The seal stays until the member's first shot, by when they have had a chance to copy it.
    notes = [] if battle.positions[1 - AI_SEAT].shots else seal_note(match)
    if match.is_solo and match.guild_id and not match.seats[1 - AI_SEAT].hints_used:
        notes.insert(0, _("After a hint, a win does not count for fewest shots."))
    return Screen(
        joined("\n", heading),
        match.rules.label,
        [*shot_log(match), *_hints_used(match)],
        battle_art(match, battle),
        small_print=[_("Tap a row, then a cell."), *notes],
        rows=_firing_rows(match, battle),
        colour=SIDE_COLOURS[battle.turn],
    )


def _turn(match: MatchView, battle: Battle) -> Text:
    player = side(match, battle.turn)
    if match.ai_is_to_move:
        return _("{player} is taking aim…", player=player)
    if match.rules.turn is Turn.SALVO:
        return ngettext(
            "{player}, **your turn**: **{count} shot left**",
            "{player}, **your turn**: **{count} shots left**",
            battle.shots_left,
            player=player,
        )
    if battle.last_turns and battle.last_turns[-1][0] == battle.turn:
        return _("{player}, **your turn**: **fire again**", player=player)
    return _("{player}, **your turn**", player=player)


def _hints_used(match: MatchView) -> list[Text]:
    def note(seat: SeatView) -> Text:
        if seat.hints_left is None:
            return ngettext("{count} hint used", "{count} hints used", seat.hints_used)
        return ngettext(
            "{count} hint used, {left} left",
            "{count} hints used, {left} left",
            seat.hints_used,
            left=seat.hints_left,
        )

    notes = [layout("{} {}", BADGES[s.number], note(s)) for s in match.seats if s.hints_used]
    return [layout("💡 {}", joined(" · ", notes))] if notes else []
