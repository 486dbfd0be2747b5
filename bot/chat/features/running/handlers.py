"""`/matches`, and the results on the signposts to threads."""

import discord
from discord import app_commands

from bot.chat.features.running import signposts
from bot.chat.features.running.screens import running_screen
from bot.chat.features.running.visibility import Visibility
from bot.chat.request import Request
from bot.chat.routes import Routes
from bot.chat.ui.control_ids import Control
from bot.chat.ui.screen import Screen
from bot.game.matches.display import Whereabouts
from bot.service.matches import access
from bot.service.tournaments import tournaments
from bot.words import N_

routes = Routes()
routes.chore(signposts.show_results)

# With the longest names, more would not fit in a message.
_PAGE_SIZE = 8
# To Discord, for one page: its limit on requests is shared with every server's matches.
_MOST_REQUESTS = 10


@routes.command("matches", N_("See what is being played in this server"))
@app_commands.allowed_contexts(guilds=True, dms=False)
async def matches_command(request: Request) -> None:
    await request.privately(await _page(request, 0))


@routes.control(Control.MATCHES_PAGE)
async def turn_page(request: Request, first_id: int) -> None:
    await request.update(await _page(request, first_id))


async def _page(request: Request, first_id: int) -> Screen:
    """From that match back, or with 0 from the latest. It is private, as each sees their own."""
    request.require_bot()
    guild_id, member = request.guild_id, request.interaction.user
    assert isinstance(member, discord.Member)
    visibility = Visibility(member, request.here.channel_id)
    tournament = None if first_id else await tournaments.running_in(request.db, guild_id)
    if tournament and not await visibility.can_see(tournament.channel_id, tournament.parent_id):
        tournament = None
    places = await access.running_in_guild(request.db, guild_id)
    listed, next_id = await _visible_page(
        visibility, [p for p in places if not 0 < first_id < p.match_id]
    )
    matches = await access.still_running(request.db, listed)
    return running_screen(tournament, matches, first_id, next_id)


async def _visible_page(
    visibility: Visibility, places: list[Whereabouts]
) -> tuple[list[int], int | None]:
    """A page of matches, and the one at which the next page begins."""
    listed: list[int] = []
    for match_id, channel_id, parent_id, has_own_thread in places:
        if has_own_thread and parent_id:
            is_seen = visibility.can_see_channel(parent_id)
        elif visibility.requests_made < _MOST_REQUESTS:
            is_seen = await visibility.can_see(channel_id, parent_id)
        else:
            return listed, match_id
        if is_seen and len(listed) == _PAGE_SIZE:
            return listed, match_id
        if is_seen:
            listed.append(match_id)
    return listed, None
