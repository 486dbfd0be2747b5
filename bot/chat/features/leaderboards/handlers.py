"""`/leaderboard`."""

from discord import app_commands

from bot.chat.features.leaderboards.screens import leaderboard_screen
from bot.chat.request import Request
from bot.chat.routes import Routes
from bot.chat.ui.control_ids import Control
from bot.game.records import Measure
from bot.service.records import leaderboards
from bot.words import N_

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
