"""Fire ahead: the private board's buttons, and the result for a player who was ahead."""

import asyncio
import logging
from contextlib import suppress

from bot.chat.delivery.failures import UNDELIVERED, is_passing, log_failure
from bot.chat.delivery.notes import Note
from bot.chat.features.ahead.screens import result_screen, search_screen
from bot.chat.features.hints.screens import hint_screen
from bot.chat.request import Request
from bot.chat.routes import Routes
from bot.chat.sweep import SweepRound
from bot.chat.ui.control_ids import Control
from bot.errors import UnreadableMatch
from bot.game.matches.match_id import MatchId
from bot.game.posts import Key, Kind
from bot.service import posts
from bot.service.matches import access, hints, searches

log = logging.getLogger(__name__)
routes = Routes()

_RESULTS_A_ROUND = 20


@routes.control(Control.AHEAD)
async def open_board(request: Request, match_id: MatchId) -> None:
    search = await searches.view(request.db, match_id, request.user_id)
    await request.publisher.renew_board_token(request, search.match)
    await request.privately(search_screen(search), Note.SEARCH)


@routes.control(Control.AHEAD_ROW)
async def choose_row(request: Request, match_id: MatchId, row: int) -> None:
    search = await searches.view(request.db, match_id, request.user_id)
    await request.update_note(search_screen(search, row), Note.SEARCH)


@routes.control(Control.AHEAD_FIRE)
async def fire(request: Request, match_id: MatchId, number: int, cell: str) -> None:
    """Also a hint's buttons, whose message then takes the board's place."""
    search = await searches.fire(
        request.db, match_id, request.user_id, number, cell, request.pressed_at
    )
    try:
        await request.update_note(search_screen(search), Note.SEARCH)
    finally:
        if search.has_played:
            request.publisher.show_shots_later(request, search.match)
    await request.remove_notes(Note.HINT)


@routes.control(Control.AHEAD_HINT)
async def hint(request: Request, match_id: MatchId) -> None:
    given = await hints.give_hint(request.db, request.queues, match_id, request.user_id, ahead=True)
    await request.privately(hint_screen(given), Note.HINT)
    if given.is_news:
        request.publisher.show_shots_later(request, given.match)


@routes.chore
async def tell_results(sweep: SweepRound) -> bool:
    """Between friends there is no channel to post in, and a press carries the result instead."""
    due = await posts.due(sweep.db, sweep.shards, (Kind.RESULT,), _RESULTS_A_ROUND)
    await asyncio.gather(*(_tell_result(sweep, post.key) for post in due))
    return bool(due)


async def _tell_result(sweep: SweepRound, key: Key) -> None:
    outbox, match = sweep.publisher.outbox, None
    with suppress(UnreadableMatch):
        match = await access.find_match(sweep.db, int(key.subject))
    try:
        if match and key.user_id in match.member_ids:
            style = await outbox.style_to_ping([key.user_id], outbox.style_of(match))
            await outbox.post(
                key, match.display.channel_id, result_screen(match, key.user_id), style
            )
    except posts.Claimed:
        return
    except UNDELIVERED as error:
        log_failure(log, logging.INFO, f"The result of match {key.subject} was not posted", error)
        if is_passing(error):
            return
        assert match is not None
        news = sweep.publisher.screens.result(match, outbox.guild_name(match))
        await outbox.send_direct(key.user_id, news, key=key._replace(kind=Kind.MATCH_OVER))
    await posts.drop(sweep.db, key)
