"""A stand-in for Discord on 127.0.0.1: strict where Discord is, and able to fail on request."""

import json
import os
import secrets
from collections import Counter, defaultdict, deque
from functools import partial

from aiohttp import web

from tests.process.standin import commands, history, payloads
from tests.process.standin.endpoints import ENDPOINTS, SECONDS_TO_ACKNOWLEDGE, Call
from tests.process.standin.gateway import Gateway
from tests.process.standin.limits import Block, Limits, RateLimited
from tests.process.standin.state import Channel, Guild, Refused, snowflake
from tests.process.standin.validation import check_body

_PREFIX = "/api/v10"


class StandIn:
    """`violations` lists what Discord would have refused. `watchers` see each message written.

    `listeners` get each route and body. Bodies are validated if DISCORD_OPENAPI names
    Discord's API description.
    """

    def __init__(self, *, validate=True):
        self.token = f"token-{secrets.token_hex(24)}"
        self.description = os.environ.get("DISCORD_OPENAPI") if validate else None
        self.api_url = None
        self.guilds, self.channels, self.interactions, self.commands = [], {}, {}, {}
        self.gateway = Gateway(self.token, self.guilds)
        self.limits, self.block = Limits(), Block()
        self.requests, self.statuses = Counter(), Counter()
        self.violations, self.watchers, self.listeners = [], [], []
        self._endpoints = ENDPOINTS | commands.ENDPOINTS | history.ENDPOINTS
        self.takes_user_installs = True
        # Those with no install of their own, and no server in common with the bot.
        self.strangers = set()
        self._dms = {}
        self._faults = defaultdict(deque)

    async def __aenter__(self):
        app = web.Application(client_max_size=25 * 2**20, middlewares=[self.block.turn_away])
        app.router.add_get("/gateway", self.gateway.serve)
        for route in self._endpoints:
            method, path = route.split()
            app.router.add_route(method, _PREFIX + path, partial(self._serve, route))
        app.router.add_route("*", "/{rest:.*}", self._serve_unknown)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        address = f"127.0.0.1:{self._runner.addresses[0][1]}"
        self.api_url, self.gateway.url = f"http://{address}{_PREFIX}", f"ws://{address}/gateway"
        return self

    async def __aexit__(self, *_):
        await self.gateway.close()
        await self._runner.cleanup()

    def add_guild(self, shard_id=0, shard_count=1):
        moment = snowflake() >> 22
        moment += shard_id - moment % shard_count
        self.guilds.append(Guild((moment << 22) + len(self.guilds)))
        return self.guilds[-1]

    def add_channel(self, guild, **details):
        channel = Channel(guild, **details)
        self.channels[channel.id] = channel
        if guild:
            guild.channels.append(channel)
        return channel

    def add_conversation(self, installer, kind="dm"):
        """A `dm`, a `group`, or a `server` that lacks the bot."""
        guild = Guild(snowflake(), has_bot=False) if kind == "server" else None
        return self.add_channel(guild, installer=installer.id, is_group=kind == "group")

    async def announce(self, guild):
        """Tell a bot that is already connected about a server and its channels."""
        await self.gateway.dispatch(guild, "GUILD_CREATE", payloads.guild(guild))

    async def begin_outage(self, guild):
        """Until `end_outage`, READY lists the server but no GUILD_CREATE follows."""
        self.gateway.unavailable.add(guild)
        event = {"id": str(guild.id), "unavailable": True}
        await self.gateway.dispatch(guild, "GUILD_DELETE", event)

    async def end_outage(self, guild):
        self.gateway.unavailable.remove(guild)
        await self.announce(guild)

    async def remove_bot(self, guild):
        self.guilds.remove(guild)
        await self.gateway.dispatch(guild, "GUILD_DELETE", {"id": str(guild.id)})

    def dm_with(self, user_id):
        if user_id not in self._dms:
            self._dms[user_id] = self.add_channel(None, recipient=user_id)
        return self._dms[user_id]

    async def deliver(self, interaction):
        self.interactions[interaction.token] = interaction
        event = payloads.interaction(interaction)
        await self.gateway.dispatch(interaction.channel.guild, "INTERACTION_CREATE", event)
        return interaction

    def fail(self, route, *statuses):
        """Answer the next requests on this route with these statuses, and do nothing else."""
        self._faults[route].extend(statuses)

    def take_violations(self):
        """Those since the last call, with the interactions that were never acknowledged."""
        for token, asked in list(self.interactions.items()):
            if asked.answer is None and asked.age > SECONDS_TO_ACKNOWLEDGE:
                self.violations.append(f"{asked} was not acknowledged in time")
                del self.interactions[token]
        found, self.violations = self.violations, []
        return found

    async def _serve(self, route, request):
        self.requests[route] += 1
        path, headers = dict(request.match_info), {}
        try:
            call = Call(path, *await _read(request), dict(request.query))
        except (ConnectionError, ValueError):
            return web.Response(status=400)  # The client was killed as it wrote.
        try:
            has_own_token = path.keys() & {"interaction_token", "webhook_token"}
            if not has_own_token and request.headers.get("Authorization") != f"Bot {self.token}":
                raise Refused(401, 0, "401: Unauthorized")
            headers = self.limits.admit(route, path)
            if self._faults[route]:
                status = self._faults[route].popleft()
                raise RateLimited(0.1, {}) if status == 429 else Refused(status, 0, "Unavailable")
            for listen in self.listeners:
                listen(route, call.body)
            if self.description:
                check_body(self.description, route, call.body)
            result = self._endpoints[route](self, call)
        except RateLimited as limited:
            return self._respond(429, limited.body, limited.headers)
        except Refused as refused:
            if refused.is_violation:
                self.violations.append(f"{route}: {refused}")
            error = {"code": refused.code, "message": str(refused)}
            return self._respond(refused.status, error, headers)
        return self._respond(204 if result is None else 200, result, headers)

    async def _serve_unknown(self, request):
        self.violations.append(f"{request.method} {request.path} is not served")
        return self._respond(404, {"code": 0, "message": "404: Not Found"}, {})

    def _respond(self, status, body, headers):
        self.statuses[status] += 1
        if body is None:
            return web.Response(status=status, headers=headers)
        # discord.py takes a 429 with no Via for a ban, and a type with a charset for text.
        headers = headers | {"Via": "1.1 google", "Content-Type": "application/json"}
        return web.Response(status=status, body=json.dumps(body).encode(), headers=headers)


async def _read(request):
    if not request.content_type.startswith("multipart/"):
        return (await request.json() if request.can_read_body else {}), []
    body, files = {}, []
    async for part in await request.multipart():
        if part.name == "payload_json":
            body = await part.json()
        else:
            files.append((part.filename, await part.read()))
    return body, files
