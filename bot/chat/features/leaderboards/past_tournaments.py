"""The list of a server's past tournaments, and the final table of each."""

from dataclasses import replace

from bot.chat.features.tournaments import wording
from bot.chat.features.tournaments.overview import page_screen
from bot.chat.ui.control_ids import Control
from bot.chat.ui.controls import Menu, Row, pager
from bot.chat.ui.markdown import Markdown, timestamp
from bot.chat.ui.screen import Screen
from bot.chat.ui.wording import page_of
from bot.game.occupants import Member
from bot.game.records import PastTournament
from bot.game.tournaments.tournament import Tournament
from bot.service.records.leaderboards import TournamentsPage
from bot.words import Text, _, joined, layout, ngettext

PAST_TOURNAMENTS = _("Past tournaments")


def list_screen(page: TournamentsPage) -> Screen:
    if not page.rows:
        return Screen(_("No tournament has been played here yet."))
    choices = [
        (past.tournament_id, layout("{}. {}", number, wording.TITLES[past.format]))
        for number, past in page.rows
    ]
    details = {past.tournament_id: past.rules.label for _number, past in page.rows}
    menu = Menu(_("Open a final table"), Control.PAST_TOURNAMENT.id(), choices, details=details)
    rows: list[Row] = [[menu]]
    small_print = []
    if page.page_count > 1:
        rows.append(pager(page.number, page.page_count, Control.PAST_TOURNAMENTS.id))
        small_print.append(page_of(page.number, page.page_count))
    lines = [_line(*row) for row in page.rows]
    return Screen(title=PAST_TOURNAMENTS, lines=lines, small_print=small_print, rows=rows)


def final_table_screen(tournament: Tournament, reader_id: int) -> Screen:
    assert tournament.ended_at is not None
    when = timestamp(tournament.ended_at, "D")
    heading = [layout("{} · {}", when, tournament.terms.rules.label), *wording.outcome(tournament)]
    return replace(page_screen(tournament, reader_id, 0), heading=joined("\n", heading))


def _line(number: int, past: PastTournament) -> Text:
    parts: list[Text] = [
        # In code, so that Discord does not take the number for a list item and renumber it.
        Markdown(f"`{number}.` {timestamp(past.ended_at, 'd')}"),
        ngettext("{count} player", "{count} players", past.players),
    ]
    if past.champion_id:
        parts.append(layout("🏆\N{NO-BREAK SPACE}{}", Member(past.champion_id)))
    return joined(" · ", parts)
