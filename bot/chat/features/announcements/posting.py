"""Posting an announcement exactly once."""

import logging

import discord

from bot.chat import permissions
from bot.chat.delivery import history
from bot.chat.delivery.failures import is_passing
from bot.chat.sweep import SweepRound
from bot.chat.ui.screen import Screen
from bot.service.errors import Channel
from bot.service.members import names
from bot.service.servers import announcements
from bot.service.servers.announcements import Claim
from bot.words import Text, _

log = logging.getLogger(__name__)

# The history is how the bot finds out whether a post got through before a crash.
_TO_ANNOUNCE = ("view_channel", "send_messages", "read_message_history")


def why_not_in(guild: discord.Guild, channel_id: int) -> Text | None:
    channel = guild.get_channel(channel_id)
    if not isinstance(channel, discord.TextChannel):
        return _("The channel for announcements no longer exists.")
    if needed := permissions.missing(channel.permissions_for(guild.me), _TO_ANNOUNCE):
        return _(
            "I need {needed} in {channel} to post announcements there.",
            needed=permissions.named(needed),
            channel=Channel(channel_id),
        )
    return None


async def post(sweep: SweepRound, guild: discord.Guild, claim: Claim, screen: Screen) -> bool:
    """Returns whether it is in the channel. Its heading must be one that no other post has."""
    assert claim.channel_id is not None
    if problem := why_not_in(guild, claim.channel_id):
        log.info("Server %d cannot have its announcement: %s", guild.id, problem)
        return False
    outbox = sweep.publisher.outbox
    known = await names.look_up(sweep.db, guild.id, [each.user_id for each in screen.members])
    style = (await outbox.style_in(guild.id, claim.channel_id))._replace(names=known)
    if claim.sent_at:
        heading = (await Screen(screen.heading).to_send(style))["content"]

        def is_it(message: discord.Message) -> bool:
            return bool(message.content.partition("\n")[0] == heading)

        if await history.posted_around(outbox.client, claim.channel_id, claim.sent_at, is_it):
            return True
    if not await announcements.begin_sending(sweep.db, claim):
        return False
    try:
        await outbox.send(claim.channel_id, screen, style, claim.key.kind.value, claim.key.subject)
    except discord.HTTPException as error:
        if not is_passing(error):
            await announcements.note_refused(sweep.db, claim.key)
        raise
    return True
