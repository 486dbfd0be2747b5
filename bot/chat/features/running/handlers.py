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


@routes.command("matches", N_("See who wants a game, and what is being played in this server"))
@app_commands.allowed_contexts(guilds=True, dms=False)
async def matches_command(request: Request) -> None:
    await request.privately(await _page(request, 0, at_challenge=False))


@routes.control(Control.MATCHES_PAGE)
async def turn_page(request: Request, first_id: int, at_challenge: bool = False) -> None:
    await request.update(await _page(request, first_id, at_challenge=at_challenge))


async def _page(request: Request, first_id: int, *, at_challenge: bool) -> Screen:
    """From that match on, or with 0 from the top. It is private, as each sees their own."""
    request.require_bot()
    guild_id, member = request.guild_id, request.interaction.user
    assert isinstance(member, discord.Member)
    visibility = Visibility(member, request.here.channel_id)
    tournament = None if first_id else await tournaments.running_in(request.db, guild_id)
    if tournament and not await visibility.can_see(tournament.channel_id, tournament.parent_id):
        tournament = None
    places = await access.unfinished_in_guild(request.db, guild_id, member.id)
    if first_id:
        places = [p for p in places if (p.is_challenge, p.match_id) <= (at_challenge, first_id)]
    listed, following = await _visible_page(visibility, places)
    matches = await access.still_unfinished(request.db, listed)
    return running_screen(member.id, tournament, matches, first_id, following)


async def _visible_page(
    visibility: Visibility, places: list[Whereabouts]
) -> tuple[list[int], Whereabouts | None]:
    """A page of matches, and the one at which the next page begins."""
    listed: list[int] = []
    for place in places:
        if place.has_own_thread and place.parent_id:
            is_seen = visibility.can_see_channel(place.parent_id)
        elif visibility.requests_made < _MOST_REQUESTS:
            is_seen = await visibility.can_see(place.channel_id, place.parent_id)
        else:
            return listed, place
        if is_seen and len(listed) == _PAGE_SIZE:
            return listed, place
        if is_seen:
            listed.append(place.match_id)
    return listed, None
