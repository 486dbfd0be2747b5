"""The leaderboard's menu of periods, which reaches any month or season in Discord's 25 options."""

from bot.game.records import EVERY, month_period, season_period
from bot.render.wording import month_and_year
from bot.service.records.leaderboards import THIS_MONTH, Page
from bot.words import Text, _

_MOST_OPTIONS = 25


def period_options(page: Page) -> dict[str, Text]:
    options: dict[str, Text] = {EVERY: _("All time"), THIS_MONTH: _("This month")}
    if page.season > 1:
        options[season_period(page.season)] = _("Season {season} (current)", season=page.season)
    seasons: dict[str, Text] = {
        season_period(past): _("Season {season}", season=past)
        for past in range(page.season - 1, 0, -1)
    }
    months = {month_period(month): month_and_year(month) for month in page.past_months}
    room = _MOST_OPTIONS - len(options)
    options |= _around(page.period, seasons, max(room // 2, room - len(months)))
    return options | _around(page.period, months, _MOST_OPTIONS - len(options))


def is_over(page: Page) -> bool:
    return page.period not in (EVERY, THIS_MONTH, season_period(page.season))


def _around(chosen: str, latest_first: dict[str, Text], room: int) -> dict[str, Text]:
    """Those nearest to the chosen one. An end that has more beyond it says so."""
    periods = list(latest_first)
    middle = periods.index(chosen) if chosen in periods else 0
    start = max(0, min(middle - room // 2, len(periods) - room))
    shown = periods[start : start + room]
    options = {period: latest_first[period] for period in shown}
    if start > 0:
        options[shown[0]] = _("{period} and later…", period=options[shown[0]])
    if start + room < len(periods):
        options[shown[-1]] = _("{period} and earlier…", period=options[shown[-1]])
    return options
