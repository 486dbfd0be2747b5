"""A server's announcements."""

from datetime import date

from discord import ButtonStyle

from bot.chat.features.daily.screens import table_screen
from bot.chat.features.leaderboards.screens import standing_line
from bot.chat.ui.control_ids import Control
from bot.chat.ui.controls import Button
from bot.chat.ui.markdown import bold, timestamp
from bot.chat.ui.screen import Screen
from bot.game.occupants import Member
from bot.game.records import Title
from bot.render.wording import day_in_words, month_and_year
from bot.service.records.leaderboards import Page
from bot.service.servers.announcements import DailyNews
from bot.words import Text, _, layout, ngettext

_GOLD = 0xF1C40F
_PODIUM = 3
# No member has this id, so no line is marked as the reader's, and the table opens privately.
NOBODY = 0


def daily_screen(day: date, news: DailyNews) -> Screen | None:
    if not news.scores:
        return None
    table = table_screen(day, news.scores, NOBODY)
    streak = ngettext(
        "🔥 This server's streak: **{count} day**.",
        "🔥 This server's streak: **{count} days**.",
        news.streak,
    )
    return Screen(
        bold(_("Daily puzzle results: {day}", day=day_in_words(day))),
        lines=[*table.lines, "", streak],
        small_print=table.small_print,
        rows=[[Button(_("Today's puzzle"), Control.DAILY_TODAY.id(), ButtonStyle.primary)]],
    )


def month_screen(month: date, page: Page) -> Screen | None:
    return _podium(_("The podium for {month}", month=month_and_year(month)), page)


def season_screen(season: int, page: Page) -> Screen | None:
    return _podium(_("The podium for season {season}", season=season), page)


def champion_screen(title: Title) -> Screen:
    ended = timestamp(title.ended_at, "f")
    won = ngettext(
        "🏆 {member} won a tournament of {count} player!",
        "🏆 {member} won a tournament of {count} players!",
        title.players,
        member=bold(Member(title.user_id)),
    )
    return Screen(layout("{} · {}", bold(_("A new champion")), ended), lines=[won], colour=_GOLD)


def _podium(heading: Text, page: Page) -> Screen | None:
    lines = [standing_line(page, *row, NOBODY) for row in page.rows if row[0] <= _PODIUM]
    if not lines:
        return None
    table = Control.LEADERBOARD_PAGE.id(NOBODY, page.measure, page.period, page.rules, 0)
    return Screen(
        bold(heading),
        lines=lines,
        small_print=[_("Rating, then wins–losses.")],
        rows=[[Button(_("Full table"), table)]],
        colour=_GOLD,
    )
