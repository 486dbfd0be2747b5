"""A page of a leaderboard."""

from bot.chat.features.leaderboards.past_tournaments import PAST_TOURNAMENTS
from bot.chat.features.leaderboards.periods import is_over, period_options
from bot.chat.ui.control_ids import Control
from bot.chat.ui.controls import Button, Menu, Row, pager
from bot.chat.ui.markdown import bold
from bot.chat.ui.screen import Screen
from bot.chat.ui.wording import dotted, page_of, ranked_line, shot_count
from bot.game.occupants import Member
from bot.game.records import EVERY, Measure, Standing
from bot.game.rules import RULE_SETS
from bot.service.records.leaderboards import Page
from bot.service.records.ratings import PROVISIONAL_MATCHES
from bot.words import Text, _, layout, ngettext

_MEASURES = {
    Measure.RATING: _("Rating"),
    Measure.WINS: _("Wins"),
    Measure.FEWEST_SHOTS: _("Fewest shots against the AI"),
    Measure.STREAK: _("Longest daily streak"),
    Measure.TITLES: _("Tournament titles"),
}
_HOW_TO_ENTER = {
    Measure.RATING: _("Finish a rated `/challenge` to join this table."),
    Measure.WINS: _("Win a rated `/challenge` to join this table."),
    Measure.FEWEST_SHOTS: _("Win a `/solo` match here without hints to join this table."),
    Measure.STREAK: _("Finish a `/daily` puzzle here to join this table."),
    Measure.TITLES: _("Win a tournament here to join this table."),
}
_WHAT_COUNTS = {
    Measure.RATING: _("Rating, then wins–losses, from this period's rated matches alone."),
    Measure.WINS: _("Wins in this period's rated matches."),
    Measure.FEWEST_SHOTS: _("Each member's best unaided win over the AI in this period."),
    Measure.STREAK: _("Daily puzzles finished in a row, counting only this period's days."),
    Measure.TITLES: _("Tournaments won in this period."),
}
_RULES = {EVERY: _("All rule sets")} | {name: rules.label for name, rules in RULE_SETS.items()}


def leaderboard_screen(page: Page, user_id: int) -> Screen:
    measure, period, rules, periods = page.measure, page.period, page.rules, period_options(page)
    nobody = _("Nobody was on this table.") if is_over(page) else _("Nobody is here yet.")
    lines = [standing_line(page, *row, user_id) for row in page.rows] or [nobody]
    if page.own is None and not is_over(page):
        lines += ["", layout("{}: {}", Member(user_id), _HOW_TO_ENTER[measure])]
    elif page.own and page.own not in page.rows:
        lines += ["⋯", standing_line(page, *page.own, user_id)]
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
    if measure is Measure.TITLES:
        rows.append([Button(PAST_TOURNAMENTS, Control.PAST_TOURNAMENTS.id())])
    title = _("Leaderboard: {measure}", measure=_MEASURES[measure])
    small_print = [dotted(*scope, _WHAT_COUNTS[measure])]
    return Screen(title=title, lines=lines, small_print=small_print, rows=rows)


def standing_line(page: Page, place: int, standing: Standing, user_id: int) -> Text:
    score = standing.score(page.measure) or 0
    match page.measure:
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
        case Measure.TITLES:
            figure = bold(ngettext("{count} title", "{count} titles", score))
    if standing.user_id in page.departed:
        figure = layout("{} · *{}*", figure, _("left the server"))
    return ranked_line(place, standing.user_id, figure, user_id)
