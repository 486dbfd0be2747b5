"""`/settings`, for members with Manage Server."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any
from zoneinfo import ZoneInfo

import discord
from discord import app_commands

from bot.chat import permissions
from bot.chat.features.announcements import roles
from bot.chat.features.announcements.handlers import why_not_in
from bot.chat.features.settings import own_results
from bot.chat.features.settings.announcing import (
    announcing_page,
    confirming_screen,
    fingerprint,
    why_not_pinged,
)
from bot.chat.features.settings.channels import drop_deleted_channels
from bot.chat.features.settings.language_and_time import language_and_time_page
from bot.chat.features.settings.screens import (
    MATCHES_IN_A_MENU,
    NO_PACE,
    calling_off_screen,
    defaults_screen,
    matches_screen,
    new_season_screen,
    removing_screen,
    results_screen,
)
from bot.chat.features.start_picker.zones import open_search, zones_picked
from bot.chat.features.tournaments.director import redraw_tournament
from bot.chat.request import Request
from bot.chat.routes import Routes
from bot.chat.ui.control_ids import Control
from bot.chat.ui.language_menu import language_picked
from bot.chat.ui.screen import Screen
from bot.game.matches.match_id import MatchId
from bot.game.matches.terms import Hints, Pace
from bot.game.occupants import Member
from bot.game.rules import RULE_SETS
from bot.game.servers import ChosenRole, GuildSettings
from bot.service.errors import Refusal
from bot.service.members import languages
from bot.service.servers import admin, champions
from bot.service.tournaments import series
from bot.words import N_, Text, _


def _require_manager(request: Request) -> None:
    """Admins can override a command's default, and a panel can outlive its owner's role."""
    if not (request.guild_id and request.interaction.permissions.manage_guild):
        raise Refusal(_("Server settings are for members with the **Manage Server** permission."))


routes = Routes(guard=_require_manager)


@routes.command("settings", N_("Channels, defaults, seasons and moderation for this server"))
@app_commands.allowed_contexts(guilds=True, dms=False)
@app_commands.default_permissions(manage_guild=True)
async def settings_command(request: Request) -> None:
    await request.privately(await _main_page(request))


@routes.control(Control.SETTINGS)
async def back_to_main(request: Request) -> None:
    await _report(request, "")


@routes.control(Control.SET_CHANNELS)
async def set_channels(request: Request) -> None:
    await _change(request, partial(replace, channel_ids=tuple(map(int, request.choices))))


@routes.control(Control.SET_RULES)
async def set_rules(request: Request) -> None:
    await _change_default(request, rules=RULE_SETS[request.choices[0]])


@routes.control(Control.SET_PACE)
async def set_pace(request: Request) -> None:
    pace = None if request.choices[0] == NO_PACE else Pace(request.choices[0])
    await _change(request, lambda was: was.with_pace(pace))


@routes.control(Control.SET_HINTS)
async def set_hints(request: Request) -> None:
    await _change_default(request, hints=Hints(request.choices[0]))


@routes.control(Control.SET_THREADS)
async def set_threads(request: Request, wanted: bool) -> None:
    await _change(request, partial(replace, threads=wanted))


@routes.control(Control.ADMIN_LANGUAGE)
async def offer_languages(request: Request) -> None:
    await request.update(await language_and_time_page(request))


@routes.control(Control.SET_LANGUAGE)
async def set_language(request: Request) -> None:
    chosen, discords = language_picked(request.choices), request.audience.discords_code
    await languages.choose_for_guild(request.db, request.guild_id, chosen, discords)
    redraw_tournament(request.interaction.client, request.guild_id)
    await request.update(await language_and_time_page(request))


@routes.control(Control.SET_TIME_ZONE)
async def set_time_zone(request: Request, is_search: bool = False) -> None:
    if is_search:
        await open_search(request, Control.SET_TIME_ZONE.id())
        return
    zones = await zones_picked(request)
    if len(zones) == 1:
        change = partial(replace, time_zone=ZoneInfo(str(zones.pop())))
        await admin.change_settings(request.db, request.guild_id, change)
    await request.update(await language_and_time_page(request, zones))


@routes.control(Control.CLEAR_TIME_ZONE)
async def clear_time_zone(request: Request) -> None:
    await admin.change_settings(request.db, request.guild_id, partial(replace, time_zone=None))
    await request.update(await language_and_time_page(request))


@routes.control(Control.ADMIN_MATCHES)
async def list_matches(request: Request) -> None:
    member_id = int(request.choices[0]) if request.choices else None
    found = await admin.unfinished(request.db, request.guild_id, member_id, MATCHES_IN_A_MENU)
    weekly = await series.find(request.db, request.guild_id)
    await request.update(matches_screen(found, member_id, weekly))


@routes.control(Control.ASK_CALL_OFF)
async def ask_to_call_off(request: Request) -> None:
    match = await admin.unfinished_match(request.db, request.guild_id, request.chosen_match)
    await request.update(calling_off_screen(match))


@routes.control(Control.CALL_OFF)
async def call_off(request: Request, match_id: MatchId) -> None:
    match = await admin.call_off(request.db, request.guild_id, match_id, request.user_id)
    await _report(request, _("Match {number} is called off.", number=match_id))
    await request.publisher.redraw(match)


@routes.control(Control.ADMIN_RESULTS)
async def offer_resets(request: Request) -> None:
    await request.update(results_screen(await admin.settings_of(request.db, request.guild_id)))


@routes.control(Control.ASK_REMOVE_RESULTS)
async def ask_to_remove_results(request: Request) -> None:
    member_id = int(request.choices[0])
    question = removing_screen(member_id)
    if member_id == request.user_id:
        question = await own_results.with_warning(request, question)
    await request.update(question)


@routes.control(Control.REMOVE_RESULTS)
async def remove_results(request: Request, member_id: int) -> None:
    if member_id == request.user_id:
        await own_results.tell_guild(request)
    await admin.remove_results(request.db, request.guild_id, member_id)
    await _report(request, _("The results of {member} are removed.", member=Member(member_id)))


@routes.control(Control.ASK_NEW_SEASON)
async def ask_to_start_season(request: Request, season: int) -> None:
    await request.update(new_season_screen(season))


@routes.control(Control.NEW_SEASON)
async def start_season(request: Request, season: int) -> None:
    await admin.start_season(request.db, request.guild_id, season)
    await _report(request, _("Season {season} has begun.", season=season))


@routes.control(Control.ADMIN_ANNOUNCEMENTS)
async def offer_announcements(request: Request) -> None:
    await request.update(await announcing_page(request.db, request.guild, None))


@routes.control(Control.SET_ANNOUNCEMENTS)
async def set_announcements(request: Request) -> None:
    guild, channel_id = request.guild, next(map(int, request.choices), None)
    refusal = why_not_in(guild, channel_id) if channel_id else None
    if not refusal:
        await admin.announce_in(request.db, guild.id, channel_id)
    # Even after a refusal, or the menu would go on showing what was refused.
    await request.update(await announcing_page(request.db, guild, refusal))


@routes.control(Control.SET_CHAMPION_ROLE)
async def set_champion_role(
    request: Request, role_id: int | None = None, confirmed: str = ""
) -> None:
    """From the menu, or from a button that names the role."""
    guild, chooser = request.guild, request.interaction.user
    assert isinstance(chooser, discord.Member)
    role_id = role_id or next(map(int, request.choices), None)
    refusal = roles.why_unfit(guild, role_id, chooser) if role_id else None
    if not refusal:
        role, hidden = guild.get_role(role_id or 0), roles.hidden_channels(guild)
        if role and hidden and confirmed != fingerprint(hidden):
            await request.update(confirming_screen(role, hidden))
            return
        chosen = ChosenRole(role.id, chooser.id, hidden) if role else None
        await champions.choose_role(request.db, guild.id, chosen)
    await request.update(await announcing_page(request.db, guild, refusal))


@routes.control(Control.SET_CHALLENGE_ROLE)
async def set_challenge_role(request: Request) -> None:
    guild, chooser = request.guild, request.interaction.user
    assert isinstance(chooser, discord.Member)
    role = guild.get_role(next(map(int, request.choices), 0))
    refusal = why_not_pinged(role, guild.me, chooser) if role else None
    if not refusal:
        change = partial(replace, challenge_role_id=role.id if role else None)
        await admin.change_settings(request.db, guild.id, change)
    await request.update(await announcing_page(request.db, guild, refusal))


async def _report(request: Request, note: Text) -> None:
    await request.update(await _main_page(request, note))


async def _change(request: Request, change: Callable[[GuildSettings], GuildSettings]) -> None:
    await admin.change_settings(request.db, request.guild_id, change)
    await request.update(await _main_page(request))


async def _change_default(request: Request, **terms: Any) -> None:
    await _change(request, lambda was: replace(was, defaults=replace(was.defaults, **terms)))


async def _main_page(request: Request, note: Text = "") -> Screen:
    settings = await drop_deleted_channels(request)
    in_thread = isinstance(request.interaction.channel, discord.Thread)
    needed = permissions.to_post(request.interaction.channel) + permissions.TO_SHOW_PICTURES
    if settings.threads and not in_thread:
        needed += permissions.TO_OPEN_THREADS
    lacking = permissions.missing(request.interaction.app_permissions, needed)
    if not request.guild.get_channel(settings.announcements_id or 0):
        settings = replace(settings, announcements_id=None)
    weekly = await series.find(request.db, request.guild_id)
    return defaults_screen(settings, weekly, lacking, note)
