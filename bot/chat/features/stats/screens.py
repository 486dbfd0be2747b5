"""A member's record, and the map of where they put their ships."""

from statistics import fmean

from bot.chat.features.tournaments.wording import TITLES
from bot.chat.ui.art import heat_art
from bot.chat.ui.control_ids import Control
from bot.chat.ui.controls import Button, Menu
from bot.chat.ui.markdown import subheading, timestamp
from bot.chat.ui.screen import Art, Screen
from bot.chat.ui.wording import name_of, percent, won_and_lost
from bot.game.matches.stages import Ending
from bot.game.occupants import Ai, Member, Occupant
from bot.game.position import Position
from bot.game.records import PastMatch, Skill, Title
from bot.render.charts import rating_picture
from bot.render.heatmaps import habit_picture
from bot.service.records.ratings import PROVISIONAL_MATCHES
from bot.service.records.stats import ShipMap, Stats
from bot.solver.levels import LEVELS
from bot.words import Text, _, decimal, ngettext

_IN_A_TRAIL = 8
_TITLES_LISTED = 3


def stats_screen(record: Stats, user_id: int, asker_id: int) -> Screen:
    member = Member(user_id)
    lines: list[Text] = [
        _("{member}, in this server", member=member)
        if record.season
        else _("{member}, everywhere", member=member)
    ]
    if record.results:
        lines += [*_season_lines(record), subheading(_("All time")), *_all_time_lines(record)]
        if user_id != asker_id:
            lines.append(_against(Member(asker_id), record.results))
    else:
        lines.append(_("No finished matches yet."))
    if record.titles:
        lines += _title_lines(record.titles)
    if record.skills:
        lines += [subheading(_("Skill, out of 100")), *_skill_lines(record.skills)]
    if record.best_daily_streak:
        streak = ngettext(
            "**Daily streak:** {count} day (best {best})",
            "**Daily streak:** {count} days (best {best})",
            record.daily_streak,
            best=record.best_daily_streak,
        )
        lines += [subheading(_("Daily puzzle")), streak]
    rows = [[Button(_("My ship map"), Control.SHIP_MAP.id())]] if user_id == asker_id else []
    art = _rating_art(record)
    scope = [_("Ratings are from this season's rated matches.")] if art else []
    return Screen(title=_("Stats"), lines=lines, art=art, small_print=scope, rows=rows)


def ship_map_screen(found: ShipMap) -> Screen:
    choices = [(rules.name, rules.label) for rules in found.rules_played]
    caption = ngettext(
        "How often each cell held a ship, over {count} fleet from any server.",
        "How often each cell held a ship, over {count} fleets from any server.",
        found.fleet_count,
    )
    return Screen(
        lines=[caption],
        art=Art(
            lambda language: habit_picture(found.shares, language=language),
            heat_art(Position(found.rules), found.shares, ()).text,
        ),
        rows=[[Menu(_("Rule set"), Control.SHIP_MAP.id(), choices, found.rules.name)]],
    )


def _rating_art(record: Stats) -> Art | None:
    rated = record.rated_this_season
    if not rated:
        return None
    points = [(past.ended_at, float(past.rating_after or 0)) for past in rated]
    trail = " → ".join(str(past.rating_after) for past in rated[-_IN_A_TRAIL:])
    return Art(
        lambda language: rating_picture(points, language=language),
        lambda _language: _("**Latest ratings:** {ratings}", ratings=trail),
    )


def _season_lines(record: Stats) -> list[Text]:
    """Until a second season begins, the first is all time and needs no heading."""
    standing, rating = record.this_season, record.this_season.rating
    lines: list[Text] = []
    if rating is not None and standing.wins + standing.losses < PROVISIONAL_MATCHES:
        lines.append(_("**Rating:** {rating} (provisional)", rating=rating))
    elif rating is not None:
        lines.append(_("**Rating:** {rating}", rating=rating))
    if record.season in (None, 1):
        return lines
    heading = subheading(_("Season {season}", season=record.season))
    return [heading, *lines, _rated(record.rated_this_season)]


def _rated(results: list[PastMatch]) -> Text:
    return _("**Rated matches:** {score}", score=_score(results))


def _all_time_lines(record: Stats) -> list[Text]:
    results, (current, best) = record.results, record.win_streaks
    lines: list[Text] = []
    if against_members := record.against_members:
        lines += [
            _rated(record.rated),
            _("**Against members, rated or not:** {score}", score=_score(against_members)),
            _("**Wins in a row against members:** {wins} (best {best})", wins=current, best=best),
        ]
    hits, shots = sum(past.hits for past in results), sum(past.shots for past in results)
    if shots:
        lines.append(
            ngettext(
                "**Accuracy in all matches:** {share} of {count} shot",
                "**Accuracy in all matches:** {share} of {count} shots",
                shots,
                share=percent(hits / shots),
            )
        )
    if sinkings := [p.shots for p in results if p.won and p.ending is Ending.FLEET_SUNK]:
        figures = {"mean": decimal(fmean(sinkings)), "fewest": min(sinkings)}
        lines.append(
            _("**Shots to sink any fleet:** {mean} on average, {fewest} at best", **figures)
        )
    if fewest := record.fewest_shots:
        lines.append(_("**Fewest shots to beat the AI unaided:** {shots}", shots=fewest))
    opponents = {past.opponent for past in results}
    return lines + [_against(ai, results) for ai in map(Ai, LEVELS) if ai in opponents]


def _title_lines(titles: list[Title]) -> list[Text]:
    heading = ngettext("{count} tournament title", "{count} tournament titles", len(titles))
    latest = [
        ngettext(
            "🏆 {kind} of {count} player, {date}",
            "🏆 {kind} of {count} players, {date}",
            title.players,
            kind=TITLES[title.format],
            date=timestamp(title.ended_at, "D"),
        )
        for title in reversed(titles[-_TITLES_LISTED:])
    ]
    return [subheading(heading), *latest]


def _skill_lines(skills: list[Skill]) -> list[Text]:
    latest, half = skills[-_IN_A_TRAIL:], len(skills) // 2
    trail = ngettext(
        "**Last match reviewed:** {skills}",
        "**Last {count} matches reviewed:**\n{skills}",
        len(latest),
        skills=" → ".join(f"{skill.mean:.0f}" for skill in latest),
    )
    if half < 2:
        return [trail]
    means = ngettext(
        "**Average:** {now} in the last {count} match, and {before} in the one before",
        "**Average:** {now} in the last {count} matches, and {before} in the {count} before",
        half,
        now=_mean_of_shots(skills[-half:]),
        before=_mean_of_shots(skills[-2 * half : -half]),
    )
    return [trail, means]


def _mean_of_shots(skills: list[Skill]) -> int:
    return round(fmean([skill.mean for skill in skills], [skill.shots for skill in skills]))


def _against(opponent: Occupant, results: list[PastMatch]) -> Text:
    score = _score([past for past in results if past.opponent == opponent])
    return _("**Against {player}:** {score}", player=name_of(opponent), score=score)


def _score(results: list[PastMatch]) -> Text:
    if not results:
        return _("none played")
    wins = sum(past.won for past in results)
    return won_and_lost(wins, len(results) - wins)
