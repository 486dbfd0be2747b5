"""Fire ahead: the private board's buttons, and the result for a player who was ahead."""

import asyncio
import logging
from contextlib import suppress

from bot.chat.delivery.failures import UNDELIVERED, is_passing, log_failure
from bot.chat.delivery.notes import Note
from bot.chat.delivery.outbox import Outbox
from bot.chat.features.ahead.screens import result_screen, search_screen
from bot.chat.features.hints.screens import hint_screen
from bot.chat.features.match.ending import news_screen
from bot.chat.request import Request
from bot.chat.routes import Routes
from bot.chat.sweep import SweepRound
from bot.chat.ui.control_ids import Control
from bot.errors import UnreadableMatch
from bot.game.matches.match_id import MatchId
from bot.game.posts import Key, Kind
from bot.service import posts
from bot.service.errors import Refusal
from bot.service.matches import access, hints, searches
from bot.service.matches.views import MatchView
from bot.words import _

log = logging.getLogger(__name__)
routes = Routes()

_RESULTS_A_ROUND = 20


@routes.control(Control.AHEAD)
async def open_board(request: Request, match_id: MatchId) -> None:
    search = await searches.view(request.db, match_id, request.user_id)
    if (
        search.match.display.answers_only
        and request.here.channel_id != search.match.display.channel_id
    ):
        raise Refusal(_("Press **Fire ahead** on the match itself. From here I can't update it."))
    await request.publisher.renew_board_token(request, search.match)
    await request.privately(search_screen(search), Note.SEARCH)


@routes.control(Control.AHEAD_ROW)
async def choose_row(request: Request, match_id: MatchId, row: int) -> None:
    search = await searches.view(request.db, match_id, request.user_id)
    await _show(request, search, row)


@routes.control(Control.AHEAD_FIRE)
async def fire(request: Request, match_id: MatchId, number: int, cell: str) -> None:
    """Also a hint's buttons, whose message then takes the board's place."""
    search = await searches.fire(
        request.db, match_id, request.user_id, number, cell, request.pressed_at
    )
    try:
        await _show(request, search)
    finally:
        if search.has_played:
            request.publisher.show_shots_later(request, search.match)
    await request.remove_notes(Note.HINT)


@routes.control(Control.AHEAD_HINT)
async def hint(request: Request, match_id: MatchId) -> None:
    given = await hints.give_hint(
        request.db, request.queues, match_id, request.user_id, ahead=True, at=request.pressed_at
    )
    await request.privately(hint_screen(given), Note.HINT)
    if given.is_news:
        request.publisher.show_shots_later(request, given.match)


async def _show(request: Request, search: searches.Search, row: int | None = None) -> None:
    async with request.publisher.keeping_waiting(search.match, [request.user_id]):
        await request.update_note(search_screen(search, row), Note.SEARCH, about=search.match)


@routes.chore
async def tell_results(sweep: SweepRound) -> bool:
    """Between friends there is no channel to post in, and a press carries the result instead."""
    due = await posts.due(sweep.db, sweep.shards, (Kind.RESULT,), _RESULTS_A_ROUND)
    await asyncio.gather(*(_tell_result(sweep, post.key) for post in due))
    return bool(due)


async def _tell_result(sweep: SweepRound, key: Key) -> None:
    """What is not dropped falls due again when its claim runs out."""
    match = None
    with suppress(UnreadableMatch):
        match = await access.find_match(sweep.db, int(key.subject))
    with suppress(posts.Claimed, *UNDELIVERED):
        if match and key.user_id in match.member_ids:
            await _post_result(sweep.publisher.outbox, key, match)
        await posts.drop(sweep.db, key)


async def _post_result(outbox: Outbox, key: Key, match: MatchView) -> None:
    """By DM if the channel refuses it, under the key that a lost channel's DM has."""
    style = await outbox.style_to_ping([key.user_id], outbox.style_of(match))
    try:
        await outbox.post(key, match.display.channel_id, result_screen(match, key.user_id), style)
    except UNDELIVERED as error:
        log_failure(log, logging.INFO, f"The result of match {key.subject} was not posted", error)
        if is_passing(error):
            raise
        news = news_screen(match, outbox.guild_name(match))
        await outbox.send_direct(key.user_id, news, key=key._replace(kind=Kind.MATCH_OVER))
