"""Reads the application's settings from Discord, and says what to change. It only reads."""

import asyncio
import json
from collections.abc import Iterator, Mapping
from typing import Any, Literal, NamedTuple

import aiohttp
import discord

from bot.chat import permissions
from bot.chat.traffic import describe_429, describe_no_answer

_API = "https://discord.com/api/v10"
# Discord demands this form.
_USER_AGENT = f"DiscordBot (https://github.com/Rapptz/discord.py, {discord.__version__})"
_PORTAL = "https://discord.com/developers/applications"
_WAIT_SECONDS = 15
_GUILDS_A_SHARD = 2500
_GUILD_INSTALL, _USER_INSTALL = "0", "1"

Application = Mapping[str, Any]


class Finding(NamedTuple):
    """A fault keeps people from playing. A note is a choice that the host may have meant."""

    level: Literal["ok", "note", "fault"]
    text: str


class Unanswered(Exception):
    """Why Discord did not describe the application, worded for the host."""


async def fetch_application(token: str, api_url: str | None, proxy: str | None) -> Application:
    """Over HTTP alone, so that it uses none of the day's gateway logins."""
    url = f"{(api_url or _API).rstrip('/')}/oauth2/applications/@me"
    headers = {"Authorization": f"Bot {token}", "User-Agent": _USER_AGENT}
    advice = "Check DISCORD_API_URL." if api_url else "Check this machine's network and firewall."
    advice = "Check HTTPS_PROXY." if proxy else advice
    try:
        # Not by discord.py, which sits out a 429: that looks like a network that is silent.
        async with (
            asyncio.timeout(_WAIT_SECONDS),
            aiohttp.request("GET", url, headers=headers, proxy=proxy) as response,
        ):
            body = await response.read()
    except TimeoutError:
        raise Unanswered(f"Discord did not answer in {_WAIT_SECONDS} seconds. {advice}") from None
    except (OSError, aiohttp.ClientError) as error:
        raise Unanswered(f"Cannot reach Discord: {describe_no_answer(error)}. {advice}") from None
    if response.status == 401:
        raise Unanswered(
            "Discord rejected DISCORD_TOKEN. Choose Reset Token on your application's Bot page "
            f"at {_PORTAL}, and use the new one. It is not the client secret or the public key."
        )
    if response.status == 429:
        raise Unanswered(describe_429(response))
    if not response.ok:
        if response.status >= 500 and not api_url:
            advice = "See https://discordstatus.com, and try again later."
        raise Unanswered(f"Discord answered with error {response.status}. {advice}")
    try:
        application = json.loads(body)
    except ValueError:
        application = None
    if not (isinstance(application, dict) and {"id", "name"} <= application.keys()):
        raise Unanswered(f"Something other than Discord answered. {advice}")
    return application


def examine(application: Application, shard_count: int) -> Iterator[Finding]:
    pages = f"{_PORTAL}/{application['id']}"
    if application.get("interactions_endpoint_url"):
        yield Finding(
            "fault",
            "Discord sends every command to a web address, so the bot gets none. "
            f"Clear Interactions Endpoint URL at {pages}/information",
        )
    if application.get("bot_require_code_grant"):
        yield Finding(
            "fault",
            f"No invite link can add the bot. Switch off Requires OAuth2 Code Grant at {pages}/bot",
        )
    if not application.get("bot_public", True):
        yield Finding(
            "note",
            f"Only you can invite the bot. To let others, switch on Public Bot at {pages}/bot",
        )
    if not application.get("privacy_policy_url"):
        yield Finding(
            "note",
            "Discord asks for a privacy policy, and /help has none to link to. Publish "
            f"docs/privacy.md, set Privacy Policy URL at {pages}/information and restart the bot.",
        )
    guilds = application.get("approximate_guild_count") or 0
    if guilds > shard_count * _GUILDS_A_SHARD:
        yield Finding(
            "fault",
            f"The bot is in about {guilds:,} servers, too many for its shards. "
            f"Set SHARD_COUNT to {guilds // 2000 + 1}.",
        )
    # An application from before user installs lists no kinds, and is for servers.
    kinds = application.get("integration_types_config") or {_GUILD_INSTALL: {}}
    yield from _guild_install(application, kinds, f"{pages}/installation")
    is_allowed = _USER_INSTALL in kinds
    yield Finding(
        "ok" if is_allowed else "note", user_install_advice(application["id"], is_allowed)
    )


def _guild_install(application: Application, kinds: Application, page: str) -> Iterator[Finding]:
    if _GUILD_INSTALL not in kinds:
        yield Finding("fault", f"No server can add the bot. Switch on Guild Install at {page}")
        return
    invite = permissions.invite_url(int(application["id"]))
    yield Finding("ok", f"Invite the bot to a server with {invite}")
    defaults = (kinds[_GUILD_INSTALL] or {}).get("oauth2_install_params")
    defaults = defaults or application.get("install_params")
    if not defaults or application.get("custom_install_url"):
        return
    granted = discord.Permissions(int(defaults["permissions"]))
    needed = tuple(flag for flag, is_needed in permissions.TO_INVITE if is_needed)
    lacking = [] if granted.administrator else permissions.missing(granted, needed)
    # discord.py lists View Channel under its older name.
    names = ", ".join(
        str(permissions.NAMES[flag.replace("read_messages", "view_channel")]) for flag in lacking
    )
    if "bot" not in defaults["scopes"]:
        yield Finding(
            "fault",
            "Discord's Add App button gives a server the commands without the bot. Under Default "
            f"Install Settings for Guild Install, add the scope bot{names and f' with {names}'} "
            f"at {page}",
        )
    elif lacking:
        yield Finding(
            "note",
            f"Discord's Add App button does not ask for {names}, so the bot has only what a "
            f"server gives everyone. Add them under Default Install Settings at {page}",
        )


def user_install_advice(application_id: int, is_allowed: bool) -> str:
    if not is_allowed:
        return (
            "People cannot add the bot to their own account, to play in DMs and groups. "
            "To allow it, switch on User Install at "
            f"{_PORTAL}/{application_id}/installation and restart the bot."
        )
    return (
        "Add the bot to your own account with https://discord.com/oauth2/authorize"
        f"?client_id={application_id}&integration_type=1&scope=applications.commands"
    )
