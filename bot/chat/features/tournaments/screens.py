"""What a tournament says besides its overview: calls, news, the end, and private questions."""

from collections.abc import Iterable

from bot.chat.features.match.board_button import board_button
from bot.chat.features.tournaments import wording
from bot.chat.features.tournaments.wording import player
from bot.chat.ui.control_ids import Control
from bot.chat.ui.controls import Button
from bot.chat.ui.markdown import small
from bot.chat.ui.question import question_screen
from bot.chat.ui.screen import Screen
from bot.game.matches.clocks import ALLOWANCES
from bot.game.matches.match_id import MatchId
from bot.game.occupants import Member
from bot.game.tournaments.pairing import Decision, Format
from bot.game.tournaments.tournament import Close, Fixture, Tournament
from bot.service.tournaments.notices import News, Notice, Topic
from bot.words import Text, _, joined, layout, ngettext


def call_screen(
    tournament: Tournament, fixture: Fixture, match_id: MatchId, *, pings: bool
) -> Screen:
    one, other = (player(tournament, seed) for seed in fixture.players)
    call = _(
        "{one} and {other}: place your fleets and press **Ready** within {time}, or you forfeit.",
        one=one,
        other=other,
        time=wording.time_to_place(tournament),
    )
    again = [_("Your match was called off, so it is played again.")] if fixture.replays else []
    lines = [_round_line(tournament), *again, call]
    if not pings:
        return Screen(joined("\n", lines))
    players = _ids(tournament, fixture.players)
    return Screen(joined("\n", lines), rows=[[board_button(match_id)]], pings=players)


def news_screen(tournament: Tournament, news: News) -> Screen:
    lines, fixtures = [_round_line(tournament)], news.fixtures
    count = sum(fixture.decision is None for fixture in tournament.this_round)
    if count and news.starts_the_round:
        lines.append(ngettext("{count} match is starting.", "{count} matches are starting.", count))
    lines += [_news(tournament, fixture) for fixture in fixtures]
    rows = []
    if tournament.takes_back and any(f.decision is Decision.NO_SHOW for f in fixtures):
        lines.append(small(_("Missed your match? Rejoin to play in the next round.")))
        rows.append([Button(_("Rejoin"), Control.TOURNAMENT_JOIN.id(tournament.id))])
    pings = [user_id for fixture in fixtures for user_id in _to_tell(tournament, fixture)]
    return Screen(joined("\n", lines), rows=rows, pings=pings)


def notice_screen(tournament: Tournament, notice: Notice) -> Screen:
    link = wording.link(tournament)
    if notice.topic is Topic.HELD:
        return Screen(layout("{} · {}", wording.HELD, link))
    if notice.topic is Topic.REMINDER:
        # It stays in the channel, so it must read rightly afterwards too.
        starts = _("Start: {when}", when=tournament.starts_at)
        lines = [layout("⏰ {} · {}", link, starts), wording.check_in(tournament)]
    else:
        changed = _("An organiser has made a change. You are still in.")
        lines = [layout("🏆 {} · {}", link, changed), *wording.plan_lines(tournament)]
        lines += [] if tournament.has_started else wording.start_lines(tournament)
    return Screen(
        joined("\n", (*lines, joined(" ", notice.to_mention))),
        rows=[[Button(_("Leave"), Control.TOURNAMENT_LEAVE.id(tournament.id))]],
        pings=[member.user_id for member in notice.to_mention],
    )


def bare_screen(tournament: Tournament, notice: Screen) -> Screen:
    """With no name in it, for AutoMod to object to."""
    words = joined(" ", (_round_line(tournament), *map(Member, notice.pings)))
    return Screen(words, rows=notice.rows, pings=notice.pings)


def end_screen(tournament: Tournament) -> Screen:
    lines, champion = wording.outcome(tournament), tournament.champion
    if champion:
        lines.append(_how_it_was_won(tournament))
    if tournament.round:
        lines.append(small(wording.link(tournament)))
    rows = []
    if tournament.is_weekly and tournament.series:
        lines.append(wording.series_line(tournament.series))
        rows.append([Button(_("Manage"), Control.TOURNAMENT_MANAGE.id(tournament.id))])
    elif tournament.is_weekly and tournament.close is Close.TOO_FEW:
        lines.append(_("That makes three nights in a row, so the weekly series has stopped."))
    pings = [champion.user_id] if isinstance(champion, Member) else []
    return Screen(joined("\n", lines), rows=rows, pings=pings)


def end_by_dm_screen(tournament: Tournament, guild_name: str | None) -> Screen:
    where = [_("From **{server}**:", server=guild_name)] if guild_name else []
    return Screen(joined("\n", [*where, *wording.outcome(tournament)]))


def joined_screen(tournament: Tournament) -> Screen:
    if not tournament.round:  # The sign-up, just above, says what is expected of them.
        return Screen(_("You're in."))
    return Screen(joined(" ", (_("You're in, from the next round."), wording.check_in(tournament))))


def leaving_screen(tournament: Tournament, user_id: int) -> Screen:
    lines: list[Text] = [_("Leave the tournament?")]
    if (fixture := tournament.fixture_of(user_id)) and fixture.decision is None:
        lines.append(_("That concedes your match in this round."))
    lines.append(
        _("You can rejoin until the last round begins.")
        if tournament.takes_back
        else _("You can't come back.")
    )
    confirm = Control.TOURNAMENT_CONFIRM_LEAVE.id(tournament.id)
    return question_screen(joined(" ", lines), _("Yes, leave"), confirm, _("Keep playing"))


def _round_line(tournament: Tournament) -> Text:
    if not tournament.has_started:
        return layout("🏆 {}", wording.link(tournament))
    return layout("🏆 **{}** · {}", wording.this_round(tournament), wording.link(tournament))


def _ids(tournament: Tournament, seeds: Iterable[int]) -> list[int]:
    return [m.user_id for m in map(tournament.player, seeds) if isinstance(m, Member)]


def _to_tell(tournament: Tournament, fixture: Fixture) -> list[int]:
    """A no-show must hear that they are out, but someone who chose to leave is not called back.

    At a quick pace, a player who has had their call is there, and sees the result on the board.
    """
    is_watching = fixture.match_id and ALLOWANCES[tournament.terms.pace].is_quick
    missed = fixture.losers if fixture.decision is Decision.NO_SHOW else ()
    still_in = () if is_watching else filter(tournament.is_in, fixture.players)
    return _ids(tournament, sorted({*missed, *still_in}))


def _news(tournament: Tournament, fixture: Fixture) -> Text:
    names = [player(tournament, seed) for seed in fixture.players]
    if fixture.decision is Decision.BYE:
        if tournament.format is Format.SWISS:
            return _("{player} has a bye, which scores a point.", player=names[0])
        return _("{player} has a bye.", player=names[0])
    both = {"one": names[0], "other": names[1]}
    is_missed = fixture.decision is Decision.NO_SHOW
    if fixture.winner is None:
        if is_missed:
            return _("Neither {one} nor {other} was ready in time. Both are withdrawn.", **both)
        return _("{one} and {other} have both withdrawn.", **both)
    sides = {
        "winner": player(tournament, fixture.winner),
        "loser": player(tournament, fixture.losers[0]),
    }
    if is_missed:
        return _(
            "{winner} wins by forfeit: {loser} wasn't ready in time, and is withdrawn.", **sides
        )
    if tournament.is_in(fixture.losers[0]):
        return _("{winner} wins by forfeit: {loser} conceded.", **sides)
    return _("{winner} wins by forfeit: {loser} is no longer in the tournament.", **sides)


def _how_it_was_won(tournament: Tournament) -> Text:
    if tournament.format is Format.KNOCKOUT:
        return ngettext(
            "The last one afloat, of {count} player.",
            "The last one afloat, of {count} players.",
            tournament.seeds,
        )
    top = tournament.table[:2]
    points = ngettext("{count} point", "{count} points", top[0].points if top else 0)
    if len(top) < 2:
        return _("They won with {points}.", points=points)
    values = {"points": points, "second": player(tournament, top[1].seed)}
    if top[0].points == top[1].points:
        return _("They won with {points}, ahead of {second} on the tie-break.", **values)
    return _("They won with {points}, ahead of {second}.", **values)
