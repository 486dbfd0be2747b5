"""A member's record, and the map of where they put their ships."""

from statistics import fmean

from bot.chat.ui.art import heat_art
from bot.chat.ui.control_ids import Control
from bot.chat.ui.controls import Button, Menu
from bot.chat.ui.screen import Art, Screen
from bot.chat.ui.wording import name_of
from bot.game.occupants import Ai, Member, Occupant
from bot.game.position import Position
from bot.game.stages import Ending
from bot.render.charts import rating_picture
from bot.render.heatmaps import habit_picture
from bot.service.ratings import PROVISIONAL_MATCHES
from bot.service.stats import PastMatch, ShipMap, Stats
from bot.solver.levels import LEVELS
from bot.words import Text, _, ngettext


def stats_screen(record: Stats, user_id: int, asker_id: int, *, in_guild: bool) -> Screen:
    member = Member(user_id)
    lines: list[Text] = [
        _("{member}, in this server", member=member)
        if in_guild
        else _("{member}, everywhere", member=member)
    ]
    lines += _match_lines(record) if record.results else [_("No finished matches yet.")]
    if record.best_daily_streak:
        lines.append(
            ngettext(
                "**Daily streak:** {count} day (best {best})",
                "**Daily streak:** {count} days (best {best})",
                record.daily_streak,
                best=record.best_daily_streak,
            )
        )
    if user_id != asker_id:
        lines.append(_against(Member(asker_id), record.results))
    rows = [[Button(_("My ship map"), Control.SHIP_MAP.id())]] if user_id == asker_id else []
    return Screen(title=_("Stats"), lines=lines, art=_rating_art(record), rows=rows)


def ship_map_screen(found: ShipMap) -> Screen:
    choices = [(rules.name, rules.label) for rules in found.rules_played]
    caption = ngettext(
        "How often each cell held a ship, over {count} fleet.",
        "How often each cell held a ship, over {count} fleets.",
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
    trail = " → ".join(str(past.rating_after) for past in rated[-8:])
    return Art(
        lambda language: rating_picture(points, language=language),
        lambda _language: _("**Lately:** {ratings}", ratings=trail),
    )


def _match_lines(record: Stats) -> list[Text]:
    standing, results = record.standing, record.results
    lines: list[Text] = [_("**Against members:** {score}", score=_score(record.against_members))]
    if standing.rating is not None and standing.wins + standing.losses < PROVISIONAL_MATCHES:
        lines.append(_("**Rating:** {rating} (provisional)", rating=standing.rating))
    elif standing.rating is not None:
        lines.append(_("**Rating:** {rating}", rating=standing.rating))
    current, best = record.win_streaks
    lines.append(_("**Wins in a row:** {wins} (best {best})", wins=current, best=best))
    hits, shots = sum(past.hits for past in results), sum(past.shots for past in results)
    if shots:
        share = f"{hits / shots:.0%}"
        lines.append(
            ngettext(
                "**Accuracy:** {share} of {count} shot",
                "**Accuracy:** {share} of {count} shots",
                shots,
                share=share,
            )
        )
    if sinkings := [p.shots for p in results if p.won and p.ending is Ending.FLEET_SUNK]:
        figures = {"mean": f"{fmean(sinkings):.1f}", "fewest": min(sinkings)}
        lines.append(_("**Shots to win:** {mean} on average, {fewest} at best", **figures))
    opponents = {past.opponent for past in results}
    return lines + [_against(ai, results) for ai in map(Ai, LEVELS) if ai in opponents]


def _against(opponent: Occupant, results: list[PastMatch]) -> Text:
    score = _score([past for past in results if past.opponent == opponent])
    return _("**Against {player}:** {score}", player=name_of(opponent), score=score)


def _score(results: list[PastMatch]) -> Text:
    if not results:
        return _("none played")
    wins = sum(past.won for past in results)
    return _("{wins} won, {losses} lost", wins=wins, losses=len(results) - wins)
