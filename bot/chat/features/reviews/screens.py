"""The pages of a match's review."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.chat.delivery.posts import Posted
from bot.chat.ui.art import heat_art
from bot.chat.ui.control_ids import Control
from bot.chat.ui.controls import Button, pager
from bot.chat.ui.markdown import Markdown
from bot.chat.ui.screen import Art, Screen
from bot.chat.ui.wording import SIDE_COLOURS, link_to, page_of, percent, side, versus
from bot.render.charts import progress_picture
from bot.render.picture import Picture
from bot.service.matches.views import MatchView
from bot.service.records.reviews import Reviewable
from bot.solver.grading import LOWEST_SOUND_GRADE
from bot.solver.review import Review, ShotReview
from bot.words import Text, _, decimal, joined, layout

_SHOTS_A_PAGE = 25

_SKILL = _("Each shot is graded out of 100 against the hint. Skill is the average grade.")
_UNGRADED_SKILL = _(
    "This is an older review. Its skill is how much of the hit chance on offer a player took, "
    "out of 100, and can't be compared with newer ones."
)
_CHANCES = _("Percentages are the chance of a hit.")
_HIT_KEY = _("X marks a hit.")
_LUCK = _("Luck is hits above or below what the shots deserved.")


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
    return Screen(
        versus(match),
        _("Review: {rules}", rules=match.rules.label),
        [_figures(side(match, seat), review) for seat, review in enumerate(found.reviews)],
        Art(
            lambda language: progress_picture(game.positions, (zero, one), language=language),
            lambda _language: "",
        ),
        small_print=[_SKILL if found.is_graded else _UNGRADED_SKILL, _mistake_key(found), _LUCK],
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
        *_verdict(shot),
    ]
    steps = pager(number, len(mistakes), lambda n: Control.REVIEW_MISTAKE.id(match.id, n))
    return Screen(
        versus(match),
        _("Mistake {number} of {total}", number=number + 1, total=len(mistakes)),
        lines,
        heat_art(found.game.positions[seat].first(index), chances, [shot.best], played=shot.cell),
        small_print=[_CHANCES, _mistake_key(found)],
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
    graded = _("Grade") if found.is_graded else ""
    # 28 columns, which is what a phone shows.
    table: list[Text] = [layout(" # {:<11}{:<8}{:>6}", _("Chosen"), _("Best"), graded)]
    shots = found.reviews[seat].shots[start : start + _SHOTS_A_PAGE]
    for count, shot in enumerate(shots, start=start + 1):
        chosen = Markdown(f"{count:>2} {shot.cell!s:<3}{percent(shot.chance):>5}")
        best = Markdown(f"{shot.best!s:<3}{percent(shot.best_chance):>5}")
        grade = "" if shot.grade is None else Markdown(f"{_out_of_100(shot.grade):>6}")
        table.append(layout("{} {} {}{}", chosen, "X" if shot.hit else " ", best, grade))
    steps = pager(number, len(pages), lambda n: Control.REVIEW_SHOTS.id(match.id, n))
    return Screen(
        versus(match),
        _("Every shot"),
        [side(match, seat), layout("```\n{}\n```", joined("\n", table))],
        small_print=[_HIT_KEY, _CHANCES, _mistake_key(found), page_of(number, len(pages))],
        rows=[[*steps, _overview_button(match.id)]],
        colour=SIDE_COLOURS[seat],
    )


def replay_screen(match: MatchView, film: Picture) -> Screen:
    art = Art(lambda _language: film, lambda _language: film.alt)
    return Screen(versus(match), _("Replay: {rules}", rules=match.rules.label), art=art)


def posted_screen(guild_id: int | None, post: Posted) -> Screen:
    way = link_to(_("Go to the replay"), guild_id, post.channel_id, post.message_id)
    return Screen(layout("{} {}", _("The replay has already been posted."), way))


def _verdict(shot: ShotReview) -> list[Text]:
    best = {"cell": shot.best, "chance": percent(shot.best_chance)}
    if shot.grade is None:
        return [_("**{cell}** was likelier ({chance}).", **best)]
    return [
        _("The hint would have been **{cell}** ({chance}).", **best),
        _("No ship could have been at {cell}, so its grade is 0.", cell=shot.cell)
        if shot.chance == 0
        else _("The shot's grade is {grade} out of 100.", grade=_out_of_100(shot.grade)),
    ]


def _out_of_100(grade: float) -> int:
    """Rounded down, so that no mistake shows the grade of a sound shot."""
    return int(round(100 * grade, 2))


def _mistake_key(found: Reviewable) -> Text:
    if not found.is_graded:
        return _("A mistake here gave up 5 points or more of hit chance.")
    return _("A mistake is a shot graded under {grade}.", grade=_out_of_100(LOWEST_SOUND_GRADE))


def _figures(player: Text, review: Review) -> Text:
    if not review.shots:
        return _("{player}: no shots", player=player)
    skill, luck = round(review.skill), decimal(round(review.luck, 1) + 0, "+0.0;-0.0")
    return _(
        "{player}: skill **{skill}**, luck **{luck}** hits", player=player, skill=skill, luck=luck
    )


def _overview_button(match_id: int) -> Button:
    return Button(_("Overview"), Control.REVIEW_OVERVIEW.id(match_id))
