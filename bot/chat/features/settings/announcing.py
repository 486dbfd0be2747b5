"""The page of `/settings` for announcements and the roles that go with them."""

from hashlib import sha256

import discord

from bot.chat.features.announcements import roles
from bot.chat.features.announcements.handlers import why_not_in
from bot.chat.features.settings.screens import BACK
from bot.chat.ui.control_ids import Control
from bot.chat.ui.controls import Button, ChannelMenu, RoleMenu
from bot.chat.ui.markdown import bold
from bot.chat.ui.question import question_screen
from bot.chat.ui.screen import Screen
from bot.service.errors import Channel
from bot.service.servers import admin, champions
from bot.service.transactions import Database
from bot.words import Text, _, joined, layout, ngettext

_KINDS = (discord.ChannelType.text, discord.ChannelType.news)
_MOST_CHANNELS_NAMED = 40


async def announcing_page(db: Database, guild: discord.Guild, refusal: Text | None) -> Screen:
    """With whatever has gone wrong since the choices were made."""
    settings = await admin.settings_of(db, guild.id)
    channel_id, pinged = settings.announcements_id, guild.get_role(settings.challenge_role_id or 0)
    chosen, rightful, given = champions_roles = await champions.roles_in(db, guild.id)
    problem = await roles.why_held_up(guild, champions_roles)
    # A menu cannot show a channel or role that has been deleted.
    channel = guild.get_channel(channel_id or 0)
    role = guild.get_role(chosen.role_id) if chosen else None
    lines: list[Text] = [
        _("**Announcements:** {channel}", channel=Channel(channel.id))
        if channel
        else _("**Announcements:** off"),
        _("Monthly and season podiums, tournament champions, and yesterday's puzzle scores."),
        *_warning(why_not_in(guild, channel_id) if channel_id else None),
        "",
        _("**Champion's role:** {role}", role=role.name) if role else _("**Champion's role:** off"),
        _("Whoever won the latest tournament has it."),
        *_warning(problem),
    ]
    for each in given:
        if each != rightful and (stuck := roles.why_stuck(guild, each)):
            lines += _warning(stuck)
    lines += [
        "",
        _("**Role for open challenges:** {role}", role=pinged.name)
        if pinged
        else _("**Role for open challenges:** off"),
        _("A challenge to anyone pings it, at most once in 30 minutes for a channel."),
        *_warning(why_not_pinged(pinged, guild.me) if pinged else None),
    ]
    if refusal:
        lines += ["", layout("❌ {}\n{}", bold(_("Not changed.")), refusal)]
    channels, role_id = [channel.id] if channel else [], role.id if role else None
    confirm = Button(_("Confirm the role"), Control.SET_CHAMPION_ROLE.id(role_id))
    return Screen(
        title=_("Announcements"),
        lines=lines,
        small_print=[_("To turn one off, clear its menu.")],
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
            [
                RoleMenu(
                    _("Role for open challenges"),
                    Control.SET_CHALLENGE_ROLE.id(),
                    pinged.id if pinged else None,
                )
            ],
            [confirm, BACK] if problem is roles.UNCONFIRMED else [BACK],
        ],
    )


def why_not_pinged(role: discord.Role, *pingers: discord.Member) -> Text | None:
    """The bot must be able to, and lends an admin no power that they lack."""
    if role.is_default():
        return _("I won't ping the whole server. Choose a role that players can take.")
    if role.mentionable or all(each.guild_permissions.mention_everyone for each in pingers):
        return None
    return _(
        "{role} can't be pinged. In Server Settings, allow anyone to mention it.",
        role=bold(role.name),
    )


def confirming_screen(role: discord.Role, hidden: list[int]) -> Screen:
    channels = joined(", ", map(Channel, hidden[:_MOST_CHANNELS_NAMED]))
    if more := len(hidden[_MOST_CHANNELS_NAMED:]):
        channels = layout(
            "{} {}",
            channels,
            ngettext("and {count} more channel", "and {count} more channels", more),
        )
    lines = (
        _("I can't see what {role} may do in: {channels}", role=bold(role.name), channels=channels),
        _(
            "Whoever wins a tournament gets this role. Check that it has no moderator's "
            "permission there, such as **Manage Channels** or **Manage Messages**. "
            "Or give me **View Channel** there, and I will check."
        ),
    )
    yes = Control.SET_CHAMPION_ROLE.id(role.id, fingerprint(hidden))
    back = Control.ADMIN_ANNOUNCEMENTS.id()
    return question_screen(joined("\n\n", lines), _("It has none"), yes, _("Back"), back)


def fingerprint(channel_ids: list[int]) -> str:
    """So that a yes does not cover a channel that was hidden after the question was asked."""
    return sha256(str(sorted(channel_ids)).encode()).hexdigest()[:16]


def _warning(problem: Text | None) -> list[Text]:
    return [layout("⚠️ {}", problem)] if problem else []
