"""`/leaderboard`."""

import discord
from discord import app_commands

from bot.chat.features.leaderboards.past_tournaments import final_table_screen, list_screen
from bot.chat.features.leaderboards.screens import leaderboard_screen
from bot.chat.features.running.visibility import Visibility
from bot.chat.request import Request
from bot.chat.routes import Routes
from bot.chat.ui.control_ids import Control
from bot.game.records import Measure
from bot.game.tournaments.tournament import Tournament
from bot.service.errors import Refusal
from bot.service.records import leaderboards
from bot.service.tournaments import tournaments
from bot.words import N_, _

routes = Routes()


@routes.command("leaderboard", N_("See who leads this server"))
@app_commands.allowed_contexts(guilds=True, dms=False)
async def leaderboard(request: Request) -> None:
    page = await leaderboards.page(request.db, request.guild_id, request.user_id)
    await request.publicly(leaderboard_screen(page, request.user_id))


@routes.control(Control.LEADERBOARD_PAGE)
async def turn_page(
    request: Request, owner_id: int, measure: Measure, period: str, rules: str, number: int
) -> None:
    page = await leaderboards.page(
        request.db, request.guild_id, request.user_id, measure, period, rules, number
    )
    screen = leaderboard_screen(page, request.user_id)
    # Others get a copy of their own, with their own place in it.
    await (request.update(screen) if request.user_id == owner_id else request.privately(screen))


@routes.control(Control.LEADERBOARD_CHOICE)
async def choose(request: Request, owner_id: int, measure: str, period: str, rules: str) -> None:
    """The menu's id holds the current view, with a gap where its choice goes."""
    measure, period, rules = (part or request.choices[0] for part in (measure, period, rules))
    await turn_page(request, owner_id, Measure(measure), period, rules, 0)


@routes.control(Control.PAST_TOURNAMENTS)
async def list_tournaments(request: Request, number: int | None = None) -> None:
    """With no page's number, this is the leaderboard's button."""
    page = await leaderboards.tournaments_page(request.db, request.guild_id, number or 0)
    await (request.privately if number is None else request.update)(list_screen(page))


@routes.control(Control.PAST_TOURNAMENT)
async def open_final_table(request: Request) -> None:
    tournament = await tournaments.find(request.db, int(request.choices[0]), request.guild_id)
    if await _is_hidden(request, tournament):
        raise Refusal(_("That tournament was played in a channel that you can't see."))
    await request.privately(final_table_screen(tournament, request.user_id))


async def _is_hidden(request: Request, tournament: Tournament) -> bool:
    """Not from its players. Nor once its channel is deleted, or it would be lost to the rest."""
    reader, home_id = request.interaction.user, tournament.parent_id or tournament.channel_id
    assert isinstance(reader, discord.Member)
    if tournament.entrant(reader.id) or not request.guild.get_channel(home_id):
        return False
    visibility = Visibility(reader, request.here.channel_id)
    return not await visibility.can_see(tournament.channel_id, tournament.parent_id)
