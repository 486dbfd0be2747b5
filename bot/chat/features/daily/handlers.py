"""`/daily`."""

from datetime import date

from bot.chat.features.daily.screens import (
    hunting_screen,
    result_screen,
    shared_screen,
    table_screen,
)
from bot.chat.request import Request
from bot.chat.routes import Routes
from bot.chat.ui.control_ids import Control
from bot.chat.ui.screen import Screen
from bot.game.posts import Key, Kind
from bot.service.errors import Refusal
from bot.service.puzzles import daily
from bot.service.puzzles.daily import Attempt
from bot.words import N_, _

routes = Routes()


@routes.command("daily", N_("Hunt today's hidden fleet, the same for everyone"))
async def daily_command(request: Request) -> None:
    attempt = await daily.open_puzzle(request.db, request.user_id, request.guild_id_if_any)
    await request.privately(await _screen(request, attempt))


@routes.control(Control.DAILY_TODAY)
async def open_todays(request: Request) -> None:
    guild_id = request.guild_id_if_any
    attempt = await daily.open_puzzle(request.db, request.user_id, guild_id, resume=False)
    await request.privately(await _screen(request, attempt))


@routes.control(Control.DAILY_ROW)
async def choose_row(request: Request, day: date, _move: int, row: int) -> None:
    attempt = await daily.attempt_of(request.db, request.user_id, day, request.guild_id_if_any)
    await request.update(await _screen(request, attempt, row))


@routes.control(Control.DAILY_FIRE)
async def fire(request: Request, day: date, move: int, cell: str) -> None:
    guild_id = request.guild_id_if_any
    attempt = await daily.fire(request.db, request.user_id, day, move, cell, guild_id)
    await request.update(await _screen(request, attempt))


@routes.control(Control.DAILY_SHARE)
async def share(request: Request, day: date) -> None:
    user_id, guild_id = request.user_id, request.guild_id_if_any
    attempt = await daily.to_share(request.db, user_id, day, guild_id)

    async def draw() -> Screen:
        return shared_screen(attempt, await daily.par_of(request.db, request.queues, day), user_id)

    posted = await request.post(Key(guild_id or 0, Kind.SHARE, day.isoformat(), user_id), draw)
    if not (posted and posted.is_new):
        raise Refusal(_("You have already shared this result here."))


@routes.control(Control.DAILY_TABLE)
async def show_table(request: Request, day: date) -> None:
    scores = await daily.scores_in(request.db, request.guild_id, day)
    await request.privately(table_screen(day, scores, request.user_id))


async def _screen(request: Request, attempt: Attempt, row: int | None = None) -> Screen:
    if not attempt.position.is_finished:
        return hunting_screen(attempt, row)
    par = await daily.par_of(request.db, request.queues, attempt.day)
    return result_screen(attempt, par, in_guild=request.guild_id_if_any is not None)
