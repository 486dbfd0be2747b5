"""`/history`."""

from bot.chat.features.history.screens import history_screen
from bot.chat.features.match.handlers import ask_to_resign
from bot.chat.features.reviews.handlers import open_review
from bot.chat.request import Request
from bot.chat.routes import Routes
from bot.chat.ui.control_ids import Control
from bot.chat.ui.screen import Screen
from bot.service.records import stats
from bot.words import N_

routes = Routes()


@routes.command("history", N_("Your running matches, and the finished ones with their reviews"))
async def history(request: Request) -> None:
    await request.privately(await _page(request, 0))


@routes.control(Control.HISTORY_PAGE)
async def turn_page(request: Request, number: int) -> None:
    await request.update(await _page(request, number))


@routes.control(Control.HISTORY_CHOICE)
async def review_chosen(request: Request) -> None:
    await open_review(request, request.chosen_match)


@routes.control(Control.HISTORY_RESIGN)
async def resign_chosen(request: Request) -> None:
    """The way out of a match whose channel the member can no longer reach."""
    await ask_to_resign(request, request.chosen_match)


async def _page(request: Request, number: int) -> Screen:
    guild_id = request.guild_id_if_any
    page = await stats.history(request.db, request.user_id, guild_id, number)
    return history_screen(page, in_guild=guild_id is not None)
