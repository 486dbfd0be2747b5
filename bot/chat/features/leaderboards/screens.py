"""A page of a leaderboard."""

from bot.chat.ui.control_ids import Control
from bot.chat.ui.controls import Menu, Row, pager
from bot.chat.ui.markdown import bold
from bot.chat.ui.screen import Screen
from bot.chat.ui.wording import page_of, ranked_line, shot_count
from bot.game.occupants import Member
from bot.game.rules import RULE_SETS
from bot.service.leaderboards import EVERY, THIS_MONTH, Measure, Page, Standing
from bot.service.ratings import PROVISIONAL_MATCHES, season_period
from bot.words import Text, _, joined, layout, ngettext

_MEASURES = {
    Measure.RATING: _("Rating"),
    Measure.WINS: _("Wins"),
    Measure.FEWEST_SHOTS: _("Fewest shots against the AI"),
    Measure.STREAK: _("Longest daily streak"),
}
_HOW_TO_ENTER = {
    Measure.RATING: _("Finish a rated `/challenge` to join this table."),
    Measure.WINS: _("Win a rated `/challenge` to join this table."),
    Measure.FEWEST_SHOTS: _("Win a `/solo` match here without hints to join this table."),
    Measure.STREAK: _("Finish a `/daily` puzzle here to join this table."),
}
_RULES = {EVERY: _("All rule sets")} | {name: rules.label for name, rules in RULE_SETS.items()}
_SEASONS_IN_A_MENU = 23


def leaderboard_screen(page: Page, user_id: int) -> Screen:
    measure, period, rules, periods = page.measure, page.period, page.rules, _periods(page.season)
    lines = [_line(*row, measure, user_id) for row in page.rows] or [_("Nobody is here yet.")]
    if page.own is None:
        lines += ["", layout("{}: {}", Member(user_id), _HOW_TO_ENTER[measure])]
    elif page.own not in page.rows:
        lines += ["⋯", _line(*page.own, measure, user_id)]
    choice = Control.LEADERBOARD_CHOICE
    rows: list[Row] = [
        [Menu(_("Rank by"), choice.id(user_id, "", period, rules), _MEASURES.items(), measure)],
        [Menu(_("Period"), choice.id(user_id, measure, "", rules), periods.items(), period)],
    ]
    scope = [periods.get(period, period)]
    if measure is not Measure.STREAK:
        rules_id = choice.id(user_id, measure, period, "")
        rows.append([Menu(_("Rule set"), rules_id, _RULES.items(), rules)])
        scope.append(_RULES[rules])
    if page.page_count > 1:
        view = (user_id, measure, period, rules)
        rows.append(
            pager(page.number, page.page_count, lambda n: Control.LEADERBOARD_PAGE.id(*view, n))
        )
        scope.append(page_of(page.number, page.page_count))
    title = _("Leaderboard: {measure}", measure=_MEASURES[measure])
    return Screen(title=title, lines=lines, small_print=[joined(" · ", scope)], rows=rows)


def _periods(season: int) -> dict[str, Text]:
    periods: dict[str, Text] = {EVERY: _("All time"), THIS_MONTH: _("This month")}
    if season > 1:
        periods[season_period(season)] = _("Season {season} (current)", season=season)
        for past in range(season - 1, 0, -1)[: _SEASONS_IN_A_MENU - 1]:
            periods[season_period(past)] = _("Season {season}", season=past)
    return periods


def _line(place: int, standing: Standing, measure: Measure, user_id: int) -> Text:
    score = standing.score(measure) or 0
    match measure:
        case Measure.RATING:
            figure = layout("**{}** · {}–{}", score, standing.wins, standing.losses)
            if standing.wins + standing.losses < PROVISIONAL_MATCHES:
                figure = layout("{} · *{}*", figure, _("provisional"))
        case Measure.WINS:
            figure = bold(ngettext("{count} win", "{count} wins", score))
        case Measure.FEWEST_SHOTS:
            figure = bold(shot_count(score))
        case Measure.STREAK:
            figure = bold(ngettext("{count} day", "{count} days", score))
    return ranked_line(place, standing.user_id, figure, user_id)
