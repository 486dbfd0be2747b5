"""Discord does not tell the bot of a channel that was deleted while it was away."""

from dataclasses import replace

from bot.chat.request import Request
from bot.game.servers import GuildSettings
from bot.service.servers import admin


async def drop_deleted_channels(request: Request) -> GuildSettings:
    """Or losing the only allowed channel would stop every match in the server."""
    guild = request.guild

    def without_them(settings: GuildSettings) -> GuildSettings:
        return replace(settings, channel_ids=tuple(filter(guild.get_channel, settings.channel_ids)))

    settings = await admin.settings_of(request.db, guild.id)
    if guild.unavailable or without_them(settings) == settings:
        return settings
    return await admin.change_settings(request.db, guild.id, without_them)
