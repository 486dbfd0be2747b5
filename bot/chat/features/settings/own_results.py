"""An admin who removes their own results does it in the open, as it can wipe out their losses."""

from dataclasses import replace

import discord

from bot.chat.features.announcements.handlers import why_not_in
from bot.chat.request import Request
from bot.chat.ui.screen import Screen
from bot.game.occupants import Member
from bot.service.errors import Channel, Refusal
from bot.service.servers import admin
from bot.words import _, joined


async def with_warning(request: Request, question: Screen) -> Screen:
    channel = Channel(await _channel_id(request))
    warning = _("These are your own, so I will say so in {channel}.", channel=channel)
    return replace(question, heading=joined("\n", (question.heading, warning)))


async def tell_guild(request: Request) -> None:
    """Comes before the removal, so that no crash or refusal leaves that untold."""
    outbox, channel_id = request.publisher.outbox, await _channel_id(request)
    notice = Screen(
        _("{member} has removed their own results in this server.", member=Member(request.user_id))
    )
    style = await outbox.style_in(request.guild_id, channel_id)
    style = style._replace(names=await request.people.names_for(notice))
    try:
        await outbox.send(channel_id, notice, style, "own results", request.user_id)
    except discord.Forbidden:
        raise Refusal(
            _("I can't post in {channel}, so nothing was removed.", channel=Channel(channel_id))
        ) from None


async def _channel_id(request: Request) -> int:
    news_id = (await admin.settings_of(request.db, request.guild_id)).announcements_id
    if news_id and not why_not_in(request.guild, news_id):
        return news_id
    return request.here.channel_id
