"""The page of `/settings` for announcements and the champion's role."""

import discord

from bot.chat.features.announcements import posting, roles
from bot.chat.features.settings.screens import BACK
from bot.chat.ui.control_ids import Control
from bot.chat.ui.controls import ChannelMenu, RoleMenu
from bot.chat.ui.markdown import bold
from bot.chat.ui.screen import Screen
from bot.service import admin, champions
from bot.service.errors import Channel
from bot.service.transactions import Database
from bot.words import Text, _, layout

_KINDS = (discord.ChannelType.text, discord.ChannelType.news)


async def announcing_page(db: Database, guild: discord.Guild, refusal: Text | None) -> Screen:
    """With whatever has gone wrong since the choices were made."""
    channel_id = (await admin.settings_of(db, guild.id)).announcements_id
    chosen, rightful, given = await champions.roles_in(db, guild.id)
    # A menu cannot show a channel or role that has been deleted.
    channel = guild.get_channel(channel_id or 0)
    role = guild.get_role(chosen.role_id) if chosen else None
    lines: list[Text] = [
        _("**Announcements:** {channel}", channel=Channel(channel.id))
        if channel
        else _("**Announcements:** off"),
        _("Monthly and season podiums, tournament champions, and yesterday's puzzle scores."),
        *_warning(posting.why_not_in(guild, channel_id) if channel_id else None),
        "",
        _("**Champion's role:** {role}", role=role.name) if role else _("**Champion's role:** off"),
        _("Whoever won the latest tournament has it."),
        *_warning(await roles.why_unfit_now(guild, chosen) if chosen else None),
    ]
    for each in given:
        if each != rightful and (stuck := roles.why_stuck(guild, each)):
            lines += _warning(stuck)
    if refusal:
        lines += ["", layout("❌ {}\n{}", bold(_("Not changed.")), refusal)]
    channels, role_id = [channel.id] if channel else [], role.id if role else None
    return Screen(
        title=_("Announcements"),
        lines=lines,
        small_print=[_("To turn either off, clear its menu.")],
        rows=[
            [
                ChannelMenu(
                    _("Channel for announcements"),
                    Control.SET_ANNOUNCEMENTS.id(),
                    channels,
                    1,
                    _KINDS,
                )
            ],
            [RoleMenu(_("Role for the champion"), Control.SET_CHAMPION_ROLE.id(), role_id)],
            [BACK],
        ],
    )


def _warning(problem: Text | None) -> list[Text]:
    return [layout("⚠️ {}", problem)] if problem else []
