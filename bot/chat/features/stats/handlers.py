"""`/stats`."""

import discord
from discord import app_commands

from bot.chat.features.stats.friends import head_to_head_screen, with_friends
from bot.chat.features.stats.screens import ship_map_screen, stats_screen
from bot.chat.request import Request
from bot.chat.routes import Routes
from bot.chat.ui.control_ids import Control
from bot.service.errors import Refusal
from bot.service.records import stats
from bot.words import N_, _

routes = Routes()


@routes.command("stats", N_("See a member's record, rating and streaks"))
@app_commands.describe(member=N_("Whose; yours if you leave this out"))
async def stats_command(request: Request, member: discord.User | None = None) -> None:
    user_id, guild_id = member.id if member else request.user_id, request.guild_id_if_any
    if member and member.bot:
        raise Refusal(_("Bots have no record."))
    if member:
        request.people.meet(member)
    if guild_id is None and user_id != request.user_id:
        score = await stats.score_against(request.db, request.user_id, user_id)
        await request.publicly(head_to_head_screen(request.user_id, score))
        return
    record = await stats.of_member(request.db, user_id, guild_id)
    screen = stats_screen(record, user_id, request.user_id)
    if guild_id is None:
        # In a conversation, only the friends who have played in it: the rest are no one's business.
        met_in = None if request.here.is_bots_dm else request.here.channel_id
        screen = with_friends(screen, await stats.scores(request.db, user_id, met_in))
    await request.publicly(screen)


@routes.control(Control.SHIP_MAP)
async def show_ship_map(request: Request) -> None:
    """Always the map of whoever pressed, so nobody can see another's."""
    found = await stats.ship_map(request.db, request.user_id, next(iter(request.choices), None))
    screen = ship_map_screen(found)
    await (request.update(screen) if request.choices else request.privately(screen))
