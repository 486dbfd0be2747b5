"""How a match's end is told."""

from discord import ButtonStyle

from bot.chat.features.match.art import final_art
from bot.chat.features.match.seal import seal_buttons, seal_note
from bot.chat.ui.control_ids import Control
from bot.chat.ui.controls import Button, Row
from bot.chat.ui.markdown import Markdown
from bot.chat.ui.screen import Screen
from bot.chat.ui.wording import (
    SIDE_COLOURS,
    dotted,
    percent,
    shot_count,
    shot_in_words,
    side,
    versus,
    who,
)
from bot.game.matches.clocks import SOLO_IDLE
from bot.game.matches.stages import Conclusion, Ending, Origin
from bot.game.matches.terms import Unrated
from bot.game.position import Position
from bot.service.matches.views import MatchView, SeatView
from bot.service.records.ratings import COUNTED_WINS_A_DAY
from bot.words import N_, Message, Text, _, joined, layout, ngettext, unbroken

_GREY = 0x80848E

_BY_A_PLAYER = {
    Ending.FLEET_SUNK: N_("{player} has no ship left."),
    Ending.RESIGNED: N_("{player} resigned."),
    Ending.OUT_OF_TIME: N_("{player} ran out of time."),
    Ending.LEFT_SERVER: N_("{player} left the server."),
    Ending.DECLINED: N_("{player} declined."),
    Ending.CANCELLED: N_("{player} cancelled their challenge."),
}
_BY_NOBODY = {
    Ending.UNANSWERED: _("Nobody answered in time."),
    Ending.CHALLENGER_BUSY: _("Another match began first."),
    Ending.IDLE: ngettext(
        "Nobody played for {count} day.", "Nobody played for {count} days.", SOLO_IDLE.days
    ),
    Ending.STOPPED_BY_ADMIN: _("A server admin stopped the match."),
    Ending.CHANNEL_DELETED: _("The match's channel was deleted."),
    Ending.THREAD_LOCKED: _("The match's thread was locked."),
    Ending.BOT_REMOVED: _("I was removed from the server."),
    Ending.TOURNAMENT_ENDED: _("Its tournament has ended."),
    Ending.UNREADABLE: _("The match's record is damaged."),
}
UNRATED_NOTES = {
    Unrated.AGAINST_AI: _("Unrated: against the AI."),
    Unrated.UNLIMITED_HINTS: _("Unrated: hints are unlimited."),
    Unrated.REPEATED_WINS: ngettext(
        "Unrated: only {count} win a day over the same opponent counts.",
        "Unrated: only {count} wins a day over the same opponent count.",
        COUNTED_WINS_A_DAY,
    ),
    Unrated.BETWEEN_FRIENDS: _("Unrated: between friends."),
    Unrated.ONE_SIDED: _("Unrated: only one side fired."),
}


def verdict(match: MatchView) -> Text:
    end = match.conclusion
    assert end is not None
    cause = _cause(match, end)
    if end.winner is not None:
        return layout("🏆 {} {}", _("{player} **wins!**", player=who(match, end.winner)), cause)
    gave_up = end.by is not None and end.ending is not Ending.STOPPED_BY_ADMIN
    if match.origin is Origin.TOURNAMENT and (gave_up or end.ending is Ending.UNPLACED):
        return layout("{} {}", _("**Forfeited**, unrated."), cause)
    return layout("{} {}", _("**Called off**, unrated."), cause) if match.was_accepted else cause


def shot_log(match: MatchView) -> list[Text]:
    """Each player's latest turn."""
    return [
        _(
            "{player} fired {shots}",
            player=side(match, seat),
            shots=dotted(*(unbroken(shot_in_words(shot, match.rules)) for shot in shots)),
        )
        for seat, shots in (match.battle.last_turns if match.battle else ())
    ]


def ending_screen(match: MatchView) -> Screen:
    end, game = match.conclusion, match.revealed
    assert end is not None
    if not match.was_accepted:
        if end.ending is Ending.CANCELLED:
            return Screen(verdict(match))
        closed = _("{player}'s challenge is closed.", player=who(match, 0))
        return Screen(layout("{} {}", closed, verdict(match)))
    if game is None or end.winner is None:
        return Screen(
            versus(match),
            lines=[verdict(match)],
            small_print=seal_note(match),
            rows=_ending_rows(match),
            colour=_GREY,
        )
    lines = [verdict(match), *shot_log(match), ""]
    lines += [_tally(match, seat, game.positions[seat.number]) for seat in match.seats]
    if match.seats[0].wins_over_friend is not None:
        zero, one = (seat.wins_over_friend for seat in match.seats)
        score = layout("{} **{}–{}** {}", who(match, 0), zero, one, who(match, 1))
        lines.append(_("Head to head: {score}", score=score))
    if match.unrated:
        lines.append(UNRATED_NOTES[match.unrated])
    return Screen(
        versus(match),
        match.rules.label,
        lines,
        final_art(match, game),
        small_print=seal_note(match),
        rows=_ending_rows(match),
        colour=SIDE_COLOURS[end.winner],
    )


def _ending_rows(match: MatchView) -> list[Row]:
    """Only what can be opened. A match against the AI is erased with its player."""
    if match.has_forgotten_player and match.is_solo:
        return []
    buttons = []
    # A tournament's players are wanted for its next round, and its threads are archived.
    if not match.has_forgotten_player and match.origin is not Origin.TOURNAMENT:
        buttons.append(Button(_("Rematch"), Control.REMATCH.id(match.id), ButtonStyle.success))
    if match.can_be_reviewed:
        buttons.append(Button(_("Review"), Control.REVIEW.id(match.id)))
    return [[*buttons, *seal_buttons(match)]]


def afterwards_row(match: MatchView) -> list[Row]:
    """Nothing for a match that cannot be looked back at."""
    replay = Button(_("Replay"), Control.REPLAY.id(match.id), ButtonStyle.primary)
    review = Button(_("Review"), Control.REVIEW.id(match.id))
    return [[replay, review]] if match.can_be_reviewed else []


def news_screen(match: MatchView, guild_name: str | None) -> Screen:
    """For a DM, when the match's own message cannot be redrawn."""
    if guild_name:
        news = _("Your match on **{server}** is over: {who}", server=guild_name, who=versus(match))
    else:
        news = _("Your match is over: {who}", who=versus(match))
    return Screen(joined("\n", (news, verdict(match))), rows=afterwards_row(match))


def _cause(match: MatchView, end: Conclusion) -> Text:
    if end.ending is Ending.UNPLACED:
        unready = [seat.number for seat in match.seats if not seat.ready]
        if len(unready) > 1:
            return _("Neither player placed a fleet in time.")
        return _("{player} didn't place a fleet in time.", player=who(match, unready[0]))
    if end.ending is Ending.STOPPED_BY_ADMIN and end.by is not None:
        return _("{player} stopped their own match as a server admin.", player=who(match, end.by))
    if end.by is None or end.ending in _BY_NOBODY:
        return _BY_NOBODY[end.ending]
    if end.ending is Ending.RESIGNED and end.winner is None:
        return _("{player} backed out.", player=who(match, end.by))
    return Message(_BY_A_PLAYER[end.ending], (("player", who(match, end.by)),))


def _tally(match: MatchView, seat: SeatView, position: Position) -> Text:
    parts = [shot_count(len(position.shots))]
    if position.shots:
        accuracy = percent(len(position.hits) / len(position.shots))
        parts.append(_("{share} accuracy", share=accuracy))
    if seat.rating_before is not None and seat.rating_after is not None:
        change = Markdown(f"{seat.rating_after - seat.rating_before:+}")
        parts.append(_("rating **{rating}** ({change})", rating=seat.rating_after, change=change))
    return layout("{}: {}", side(match, seat.number), joined(", ", parts))
