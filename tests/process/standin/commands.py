"""Registering commands, and the day's logins. These take the place of any plainer endpoints."""

from tests.process.standin.endpoints import SYNC
from tests.process.standin.state import APPLICATION_ID, Refused, malformed, snowflake

ENTRY_POINT = 4
LOGIN_LIMITS = "GET /gateway/bot"


def switch_on_activities(discord):
    launch = {"name": "launch", "description": "Launch an activity", "handler": 2}
    discord.commands["launch"] = _registered(launch | {"type": ENTRY_POINT})


def _registered(command):
    return {"id": str(snowflake()), "application_id": str(APPLICATION_ID)} | command


def _overwrite(discord, call):
    had, has = (
        any(command.get("type") == ENTRY_POINT for command in commands)
        for commands in (discord.commands.values(), call.body)
    )
    if had and not has:
        raise Refused(400, 50240, "You cannot remove this app's Entry Point command in bulk")
    for command in call.body:
        for_users = 1 in (command.get("integration_types") or ())
        if for_users and not discord.takes_user_installs:
            raise malformed("the application does not take user installs")
        if 2 in (command.get("contexts") or ()) and not for_users:
            raise malformed("other people's DMs need a user install")
    discord.commands = {command["name"]: _registered(command) for command in call.body}
    return list(discord.commands.values())


def _login_limits(discord, call):
    limit = {"total": 1000, "remaining": discord.gateway.logins_left, "reset_after": 500}
    return {
        "url": discord.gateway.url,
        "shards": 1,
        "session_start_limit": limit | {"max_concurrency": 1},
    }


ENDPOINTS = {SYNC: _overwrite, LOGIN_LIMITS: _login_limits}
