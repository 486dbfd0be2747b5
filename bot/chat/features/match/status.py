"""What a running match says above its buttons.

Were its height to change, the buttons would move, and a second tap could fire another cell.
So a match keeps its number of lines from the first shot to the last, and a line either never
changes or is too short to wrap on a phone. tests/browser/test_steady_buttons.py measures that.
"""

from datetime import timedelta

from bot.chat.features.match.seal import seal_note
from bot.chat.ui.markdown import small
from bot.chat.ui.wording import BADGES, UNUSED_LINE, name_of, shot_in_words
from bot.game.matches.terms import Hints
from bot.game.occupants import AI_SEAT, Member
from bot.game.rules import Turn
from bot.render.captions import short_name
from bot.render.wording import side_name
from bot.service.matches.views import Battle, MatchView, SeatView
from bot.words import Text, _, joined, layout, ngettext


def turn_lines(match: MatchView, battle: Battle) -> list[Text]:
    """Discord writes "(edited)" after the last, so that leaves room for it."""
    lines: list[Text] = [layout("{} {}", BADGES[battle.turn], _whose_turn(match, battle))]
    if match.rules.turn is Turn.SALVO:
        lines.append(ngettext("**{count} shot left**", "**{count} shots left**", battle.shots_left))
    elif match.rules.turn is Turn.UNTIL_MISS:
        has_hit = battle.last_turns and battle.last_turns[-1][0] == battle.turn
        is_again = has_hit and not match.ai_is_to_move
        lines.append(_("**Fire again**") if is_again else _("A hit earns a shot"))
    if banks := [
        _bank(seat.number, seat.time_left) for seat in match.seats if seat.time_left is not None
    ]:
        lines.append(small(_("Time left: {banks}", banks=joined("  ", banks))))
    if match.deadline:
        # With no words: Discord rewrites the time as it runs, in each reader's own language.
        lines.append(small(layout("⏳ {}", match.deadline)))
    elif match.has_run_out:
        lines.append(small(_("⌛ Time has run out")))
    return lines


def latest_shots(match: MatchView, battle: Battle) -> list[Text]:
    """One a line, the newest last, with room for an ordinary turn and the shot before it."""
    room = {Turn.ONE_SHOT: 2, Turn.UNTIL_MISS: 3, Turn.SALVO: len(match.rules.ships) + 1}
    most = room[match.rules.turn]
    shots = [(seat, shot) for seat, turn in battle.last_turns for shot in turn][-most:]
    lines: list[Text] = [
        layout("{} {}", BADGES[seat], shot_in_words(shot, match.rules)) for seat, shot in shots
    ] or [_("No shots yet.")]
    return lines + [UNUSED_LINE] * (most - len(lines))


def hint_counts(match: MatchView) -> list[Text]:
    if match.terms.hints is Hints.NONE:
        return []
    seats = [match.seats[1 - AI_SEAT]] if match.is_solo else match.seats
    return [_("Hints used: {counts}", counts=joined(" ", map(_hints_used, seats)))]


def notes(match: MatchView) -> list[Text]:
    lines: list[Text] = [_("Tap a row, then a cell.")]
    if match.is_solo and match.guild_id:
        lines.append(_("After a hint, a win does not count for fewest shots."))
    return [*lines, *seal_note(match)]


def _whose_turn(match: MatchView, battle: Battle) -> Text:
    player = match.seats[battle.turn].occupant
    if match.ai_is_to_move:
        return _("{player} is taking aim…", player=name_of(player))
    if match.is_solo:
        return _("**your turn**")
    # Never a mention, which is as wide as Discord likes.
    name = short_name(player.name or "") if isinstance(player, Member) else ""
    return _("{player}, **your turn**", player=name or side_name(battle.turn))


def _bank(seat: int, left: timedelta) -> Text:
    minutes, seconds = divmod(left // timedelta(seconds=1), 60)
    return layout("{} {}", BADGES[seat], f"{minutes}:{seconds:02}")


def _hints_used(seat: SeatView) -> Text:
    used, left = seat.hints_used, seat.hints_left
    return layout("{} {}", BADGES[seat.number], used if left is None else f"{used}/{used + left}")
