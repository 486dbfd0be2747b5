"""The pages of a match's review."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.chat.ui.art import heat_art
from bot.chat.ui.control_ids import Control
from bot.chat.ui.controls import Button, pager
from bot.chat.ui.markdown import Markdown
from bot.chat.ui.screen import Art, Screen
from bot.chat.ui.wording import SIDE_COLOURS, page_of, percent, side, versus
from bot.render.charts import progress_picture
from bot.render.picture import Picture
from bot.service.reviews import Reviewable
from bot.service.views import MatchView
from bot.solver.review import Review
from bot.words import Text, _, joined, layout

_SHOTS_A_PAGE = 25


def overview_screen(found: Reviewable) -> Screen:
    match, game = found.match, found.game
    zero, one = ([shot.chance for shot in review.shots] for review in found.reviews)
    buttons = [
        Button(
            _("Mistakes"),
            Control.REVIEW_MISTAKE.id(match.id, 0),
            ButtonStyle.primary,
            enabled=bool(found.mistakes()),
        ),
        Button(_("Every shot"), Control.REVIEW_SHOTS.id(match.id, 0)),
        Button(_("Replay"), Control.REPLAY.id(match.id)),
    ]
    key = _(
        "Skill is how much of the hit chance on offer a player took, out of 100. "
        "Luck is hits above or below what their shots deserved."
    )
    return Screen(
        versus(match),
        _("Review: {rules}", rules=match.rules.label),
        [_figures(side(match, seat), review) for seat, review in enumerate(found.reviews)],
        Art(
            lambda language: progress_picture(game.positions, (zero, one), language=language),
            lambda _language: "",
        ),
        small_print=[key],
        rows=[buttons],
    )


def mistake_screen(found: Reviewable, number: int, chances: Sequence[Sequence[float]]) -> Screen:
    """`chances` is the heatmap as it stood before that shot."""
    match, mistakes = found.match, found.mistakes()
    seat, index = mistakes[number]
    shot = found.reviews[seat].shots[index]
    chosen = {"cell": shot.cell, "chance": percent(shot.chance)}
    lines = [
        _("{player}, shot {number}:", player=side(match, seat), number=index + 1),
        _("Fired at **{cell}** ({chance}) and hit.", **chosen)
        if shot.hit
        else _("Fired at **{cell}** ({chance}) and missed.", **chosen),
        _("**{cell}** was likelier ({chance}).", cell=shot.best, chance=percent(shot.best_chance)),
    ]
    steps = pager(number, len(mistakes), lambda n: Control.REVIEW_MISTAKE.id(match.id, n))
    return Screen(
        versus(match),
        _("Mistake {number} of {total}", number=number + 1, total=len(mistakes)),
        lines,
        heat_art(found.game.positions[seat].first(index), chances, [shot.best], played=shot.cell),
        rows=[[*steps, _overview_button(match.id)]],
        colour=SIDE_COLOURS[seat],
    )


def shots_screen(found: Reviewable, number: int) -> Screen:
    match = found.match
    pages = [
        (seat, start)
        for seat, review in enumerate(found.reviews)
        for start in range(0, len(review.shots), _SHOTS_A_PAGE)
    ]
    seat, start = pages[number]
    table: list[Text] = [layout("  # {:<14}{}", _("Chosen"), _("Best"))]
    shots = found.reviews[seat].shots[start : start + _SHOTS_A_PAGE]
    for count, shot in enumerate(shots, start=start + 1):
        chosen = Markdown(f"{count:>3} {shot.cell!s:<3}{percent(shot.chance):>5}")
        best = Markdown(f"{shot.best!s:<3}{percent(shot.best_chance):>5}")
        table.append(layout("{} {:<4} {}", chosen, _("hit") if shot.hit else "", best))
    steps = pager(number, len(pages), lambda n: Control.REVIEW_SHOTS.id(match.id, n))
    return Screen(
        versus(match),
        _("Every shot"),
        [side(match, seat), layout("```\n{}\n```", joined("\n", table))],
        small_print=[page_of(number, len(pages))],
        rows=[[*steps, _overview_button(match.id)]],
        colour=SIDE_COLOURS[seat],
    )


def replay_screen(match: MatchView, film: Picture) -> Screen:
    art = Art(lambda _language: film, lambda _language: film.alt)
    return Screen(versus(match), _("Replay: {rules}", rules=match.rules.label), art=art)


def _figures(player: Text, review: Review) -> Text:
    if not review.shots:
        return _("{player}: no shots", player=player)
    skill, luck = round(review.skill), Markdown(f"{round(review.luck, 1) + 0:+.1f}")
    return _(
        "{player}: skill **{skill}**, luck **{luck}** hits", player=player, skill=skill, luck=luck
    )


def _overview_button(match_id: int) -> Button:
    return Button(_("Overview"), Control.REVIEW_OVERVIEW.id(match_id))
