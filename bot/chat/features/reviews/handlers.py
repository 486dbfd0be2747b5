"""`/review` and the Review button."""

from dataclasses import replace
from functools import partial

from bot.chat.features.match.art import fleet_titles
from bot.chat.features.reviews.screens import (
    mistake_screen,
    overview_screen,
    posted_screen,
    replay_screen,
    shots_screen,
)
from bot.chat.request import Request
from bot.chat.routes import Routes
from bot.chat.ui.control_ids import Control
from bot.chat.ui.screen import Screen
from bot.game.matches.match_id import MatchId
from bot.game.posts import Key, Kind
from bot.render.replay import replay_picture
from bot.service.errors import Refusal
from bot.service.records import reviews
from bot.service.records.reviews import Reviewable
from bot.solver.review import heatmap_as_judged
from bot.words import N_, _

routes = Routes()


@routes.command("review", N_("See skill, luck and the costliest shots of your latest match"))
async def review_command(request: Request) -> None:
    await _open(request, None)


@routes.control(Control.REVIEW)
async def open_review(request: Request, match_id: MatchId) -> None:
    await _open(request, match_id)


async def _open(request: Request, match_id: MatchId | None) -> None:
    found = await _find(request, match_id)
    if not found.reviews:
        await request.defer(thinking=True)
    found = await reviews.reviewed(request.db, request.queues, found)
    await request.privately(overview_screen(found))


@routes.control(Control.REVIEW_OVERVIEW)
async def show_overview(request: Request, match_id: MatchId) -> None:
    await request.update(overview_screen(await _reviewed(request, match_id)))


@routes.control(Control.REVIEW_SHOTS)
async def show_shots(request: Request, match_id: MatchId, number: int) -> None:
    await request.update(shots_screen(await _reviewed(request, match_id), number))


@routes.control(Control.REVIEW_MISTAKE)
async def show_mistake(request: Request, match_id: MatchId, number: int) -> None:
    found = await _reviewed(request, match_id)
    seat, index = found.mistakes()[number]
    before = found.game.positions[seat].first(index)
    then = await request.queues.advice.run(heatmap_as_judged, before)
    await request.update(mistake_screen(found, number, then.probabilities))


@routes.control(Control.REPLAY)
async def replay(request: Request, match_id: MatchId) -> None:
    found = await _find(request, match_id)
    guild_id, channel_id = request.guild_id_if_any, request.here.channel_id
    is_where_played = guild_id or (
        request.answers_only and channel_id == found.match.display.channel_id
    )
    number = str(int(match_id))

    async def draw() -> Screen:
        titles, language = fleet_titles(found.match), await request.audience.public_language()
        work = partial(replay_picture, found.game, titles=titles, language=language)
        film = await request.queues.studies.run(work, compiled=False)
        return replace(replay_screen(found.match, film), picture_name=f"battleship-replay-{number}")

    key = Key(guild_id or 0, Kind.REPLAY, number, 0 if is_where_played else request.user_id)
    posted = await request.post(key, draw)
    if posted is None:
        raise Refusal(_("That match no longer exists."))
    if not posted.is_new:
        await request.privately(posted_screen(request.interaction.guild_id, posted))


async def _find(request: Request, match_id: int | None) -> Reviewable:
    return await reviews.find(request.db, match_id, request.user_id, request.guild_id_if_any)


async def _reviewed(request: Request, match_id: int) -> Reviewable:
    return await reviews.reviewed(request.db, request.queues, await _find(request, match_id))
