"""The champion's role: whether one is fit for that, and moving it."""

import logging
from contextlib import suppress

import discord

from bot.chat.delivery.failures import MEMBER_IS_GONE, UNDELIVERED
from bot.chat.ui.markdown import bold
from bot.game.occupants import Member
from bot.game.servers import GivenRole
from bot.service.errors import Channel
from bot.service.servers import champions
from bot.service.servers.champions import Roles
from bot.service.transactions import Database
from bot.words import Text, _, joined

log = logging.getLogger(__name__)

_OF_A_MODERATOR = {
    "administrator": _("Administrator"),
    "manage_guild": _("Manage Server"),
    "manage_roles": _("Manage Roles"),
    "manage_channels": _("Manage Channels"),
    "manage_messages": _("Manage Messages"),
    "manage_threads": _("Manage Threads"),
    "manage_nicknames": _("Manage Nicknames"),
    "manage_webhooks": _("Manage Webhooks"),
    "manage_expressions": _("Manage Expressions"),
    "manage_events": _("Manage Events"),
    "kick_members": _("Kick Members"),
    "ban_members": _("Ban Members"),
    "moderate_members": _("Timeout Members"),
    "mute_members": _("Mute Members"),
    "deafen_members": _("Deafen Members"),
    "move_members": _("Move Members"),
    "pin_messages": _("Pin Messages"),
    "mention_everyone": _("Mention Everyone"),
    "view_audit_log": _("View Audit Log"),
    "view_guild_insights": _("View Server Insights"),
}
HELD_UP = _(
    "I can't give the champion's role just now. An admin can see why in `/settings`, "
    "under **Announcements**."
)
UNCONFIRMED = _(
    "I can't see what this role may do in channels that are hidden from me, "
    "so I won't give it until an admin confirms it."
)


def why_unfit(guild: discord.Guild, role_id: int, chooser: discord.Member | None) -> Text | None:
    """`chooser` is None if they have left, which leaves their choice standing like any setting."""
    role = guild.get_role(role_id)
    if role is None:
        return _("That role no longer exists.")
    name = bold(role.name)
    if role.is_default() or role.managed:
        return _("Discord doesn't let anyone give {role} or take it away.", role=name)
    if powers := _moderators_powers(role):
        return powers
    if not guild.me.guild_permissions.manage_roles:
        return _("I need the **Manage Roles** permission to give {role}.", role=name)
    if role >= guild.me.top_role:
        return _(
            "I can give only roles below my own. Move mine above {role} in Server Settings.",
            role=name,
        )
    if chooser is None:
        return None
    may_give = chooser.guild_permissions.manage_roles and role < chooser.top_role
    if not (may_give or chooser.id == guild.owner_id):
        return _(
            "{member} can't give {role} by hand, so I won't do it for them. "
            "That takes **Manage Roles** and a higher role.",
            member=Member(chooser.id),
            role=name,
        )
    return None


def hidden_channels(guild: discord.Guild) -> list[int]:
    """Discord sends these with their permissions blanked, so a role cannot be judged in them."""
    hidden = (c for c in guild.channels if not c.permissions_for(guild.me).view_channel)
    return [channel.id for channel in sorted(hidden, key=lambda c: (c.position, c.id))]


async def why_held_up(guild: discord.Guild, roles: Roles) -> Text | None:
    if roles.chosen is None:
        return None
    try:
        chooser = await guild.fetch_member(roles.chosen.chooser_id)
    except discord.NotFound:
        chooser = None
    if problem := why_unfit(guild, roles.chosen.role_id, chooser):
        return problem
    return UNCONFIRMED if set(hidden_channels(guild)) - set(roles.chosen.confirmed_ids) else None


async def is_held_up(db: Database, guild: discord.Guild) -> bool:
    return await why_held_up(guild, await champions.roles_in(db, guild.id)) is not None


def why_stuck(guild: discord.Guild, given: GivenRole) -> Text | None:
    role = guild.get_role(given.role_id)
    if role is None or (guild.me.guild_permissions.manage_roles and role < guild.me.top_role):
        return None
    return _(
        "I can't take {role} back from {member} without **Manage Roles** and a higher role.",
        role=bold(role.name),
        member=Member(given.user_id),
    )


async def move(client: discord.Client, db: Database, guild: discord.Guild) -> bool:
    """Leave the role with the latest champion and nobody else. Returns whether that is so."""
    _chosen, rightful, given = roles = await champions.roles_in(db, guild.id)
    taken = [await _take_back(client, db, each) for each in given if each != rightful]
    if rightful:
        if problem := await why_held_up(guild, roles):
            log.info("The champion of server %d does not get the role: %s", guild.id, problem)
            return False
        await _give(client, db, rightful)
    return all(taken)


async def take_all_back(client: discord.Client, db: Database, user_id: int) -> None:
    """Before a member is erased: the bot could not find them afterwards."""
    for given in await champions.roles_of(db, user_id):
        with suppress(*UNDELIVERED):
            await _take_back(client, db, given)


async def _give(client: discord.Client, db: Database, role: GivenRole) -> None:
    """A role that they had already is not noted, and so is never taken from them."""
    try:
        member = await _fetch_member(client, role)
        # Noted first, so that no crash leaves a role that is never taken back.
        if not member.get_role(role.role_id) and await champions.begin_giving(db, role):
            await member.add_roles(
                discord.Object(role.role_id), reason=str(_("Won the Battleship tournament"))
            )
    except discord.NotFound as error:
        if error.code not in MEMBER_IS_GONE:
            raise
        await champions.note_taken(db, role, has_left=True)


async def _take_back(client: discord.Client, db: Database, role: GivenRole) -> bool:
    has_left = False
    try:
        member = await _fetch_member(client, role)
        await member.remove_roles(
            discord.Object(role.role_id), reason=str(_("No longer the Battleship champion"))
        )
    except discord.Forbidden as error:
        log.info("The champion's role in server %d was not taken back: %s", role.guild_id, error)
        return False
    except discord.NotFound as error:
        has_left = error.code in MEMBER_IS_GONE
    await champions.note_taken(db, role, has_left=has_left)
    return True


async def _fetch_member(client: discord.Client, role: GivenRole) -> discord.Member:
    """An erasure may be asked of a process that does not know the server."""
    guild = client.get_guild(role.guild_id) or await client.fetch_guild(role.guild_id)
    return await guild.fetch_member(role.user_id)


def _moderators_powers(role: discord.Role) -> Text | None:
    """What every member has anyway does not count."""
    everyone, name = role.guild.default_role, bold(role.name)
    if powers := _named(role.permissions & ~everyone.permissions):
        return _(
            "{role} has a moderator's permissions, which no match should win: {powers}.",
            role=name,
            powers=powers,
        )
    for channel in role.guild.channels:
        allowed = channel.overwrites_for(role).pair()[0]
        if allowed.value and (powers := _named(allowed & ~channel.permissions_for(everyone))):
            return _(
                "{role} has a moderator's permissions in {channel}, which no match should win: "
                "{powers}.",
                role=name,
                channel=Channel(channel.id),
                powers=powers,
            )
    return None


def _named(granted: discord.Permissions) -> Text | None:
    found = [bold(name) for flag, name in _OF_A_MODERATOR.items() if getattr(granted, flag)]
    return joined(", ", found) if found else None
