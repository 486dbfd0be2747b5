"""`/review` and the Review button."""

from dataclasses import replace
from functools import partial

import discord

from bot.chat.delivery import history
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
from bot.game.matches.match_id import MatchId
from bot.game.posts import Showing
from bot.render.replay import replay_picture
from bot.service.records import replays, reviews
from bot.service.records.reviews import Reviewable
from bot.solver.review import heatmap_as_judged
from bot.words import N_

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
    showing = Showing(match_id, dm_of=None if is_where_played else request.user_id)
    await _record_if_posted_before_a_crash(request, showing)
    post = await replays.claim(request.db, showing, channel_id)
    try:
        if post.message_id is None:
            titles = fleet_titles(found.match)
            language = await request.audience.public_language()
            draw = partial(replay_picture, found.game, titles=titles, language=language)
            film = await request.queues.studies.run(draw, compiled=False)
            # The wait for the drawing may have outlasted the claim.
            post = await replays.claim(request.db, showing, channel_id, post)
        if post.message_id is not None:
            await request.privately(posted_screen(request.interaction.guild_id, post))
            return
        screen = replace(replay_screen(found.match, film), picture_name=_film_name(showing))
        message_id = await request.publicly(screen)
    except BaseException:
        if post.message_id is None:
            await replays.release(request.db, showing, post)
        raise
    await replays.record(request.db, showing, post, message_id)


async def _record_if_posted_before_a_crash(request: Request, showing: Showing) -> None:
    def is_it(message: discord.Message) -> bool:
        return any(f"/{_film_name(showing)}." in (each.image.url or "") for each in message.embeds)

    if post := await replays.lapsed(request.db, showing):
        client = request.interaction.client
        if found := await history.posted_around(client, post.channel_id, post.claimed_at, is_it):
            await replays.record(request.db, showing, post, found)


def _film_name(showing: Showing) -> str:
    return f"battleship-replay-{int(showing.match_id)}"


async def _find(request: Request, match_id: int | None) -> Reviewable:
    return await reviews.find(request.db, match_id, request.user_id, request.guild_id_if_any)


async def _reviewed(request: Request, match_id: int) -> Reviewable:
    return await reviews.reviewed(request.db, request.queues, await _find(request, match_id))
