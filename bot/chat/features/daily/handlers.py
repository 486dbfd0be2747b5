"""`/daily`."""

from datetime import date

import discord

from bot.chat.delivery import history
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
from bot.service.puzzles import daily
from bot.service.puzzles.daily import Attempt
from bot.words import N_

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
    user_id, guild_id, was_posted = request.user_id, request.guild_id_if_any, False
    await _note_if_shared_before_a_crash(request, day)
    attempt = await daily.begin_sharing(request.db, user_id, day, guild_id)
    try:
        par = await daily.par_of(request.db, request.queues, day)
        await request.publicly(shared_screen(attempt, par, user_id))
        was_posted = True
    finally:
        await daily.end_sharing(request.db, user_id, day, guild_id, was_posted=was_posted)


@routes.control(Control.DAILY_TABLE)
async def show_table(request: Request, day: date) -> None:
    scores = await daily.scores_in(request.db, request.guild_id, day)
    await request.privately(table_screen(day, scores, request.user_id))


async def _note_if_shared_before_a_crash(request: Request, day: date) -> None:
    def is_it(message: discord.Message) -> bool:
        answers = message.interaction_metadata
        is_theirs = answers is not None and answers.user.id == request.user_id
        return is_theirs and Control.DAILY_TABLE.id(day) in history.control_ids(message)

    claim = (request.user_id, day, request.guild_id_if_any)
    if lapsed_at := await daily.sharing_lapsed_at(request.db, *claim):
        client, channel_id = request.interaction.client, request.here.channel_id
        if await history.posted_around(client, channel_id, lapsed_at, is_it):
            await daily.end_sharing(request.db, *claim, was_posted=True)


async def _screen(request: Request, attempt: Attempt, row: int | None = None) -> Screen:
    if not attempt.position.is_finished:
        return hunting_screen(attempt, row)
    par = await daily.par_of(request.db, request.queues, attempt.day)
    return result_screen(attempt, par, in_guild=request.guild_id_if_any is not None)
