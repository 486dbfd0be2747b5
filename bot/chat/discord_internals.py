"""Every private or undocumented name of discord.py that the bot uses, with why it must.

pyproject.toml caps discord.py for their sake, and tests/process/test_discord_internals.py fails
when one goes.
"""

from typing import Any, Self

import discord
import yarl
from discord import app_commands
from discord.gateway import DiscordWebSocket, ReconnectWebSocket
from discord.http import Route
from discord.shard import Shard

CONNECTION_LOST = (ReconnectWebSocket, discord.ConnectionClosed)
_COMMANDS = "/applications/{application_id}/commands"


def addresses() -> tuple[str, str]:
    """Of the API and of the gateway."""
    return Route.BASE, str(DiscordWebSocket.DEFAULT_GATEWAY)


def use_addresses(api: str | None, gateway: str | None) -> None:
    """For the whole process: a client has no option for them."""
    if api:
        Route.BASE = api.rstrip("/")
    if gateway:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway)


async def undo_failed_login(client: discord.Client) -> None:
    """Each login opens a new HTTP session, and closing the last one closes its connector."""
    await client.http.close()
    client.http.connector = discord.utils.MISSING


def forget_guild(client: discord.Client, guild: discord.Guild) -> None:
    """A sharded client keeps a server that a new READY omits."""
    client._connection._remove_guild(guild)


async def command_payloads(
    tree: app_commands.CommandTree[Any], translator: app_commands.Translator
) -> list[dict[str, Any]]:
    """What `tree.sync` would send, which it does not let anyone compare or add to."""
    return [await each.get_translated_payload(tree, translator) for each in tree.get_commands()]


async def fetch_commands(client: discord.Client) -> Any:
    """`tree.fetch_commands` drops fields that an entry point must be sent back with."""
    route = Route("GET", _COMMANDS, application_id=client.application_id)
    return await client.http.request(route, params={"with_localizations": "true"})


async def replace_commands(client: discord.Client, commands: list[dict[str, Any]]) -> None:
    route = Route("PUT", _COMMANDS, application_id=client.application_id)
    await client.http.request(route, json=commands)


def report_disconnect(client: discord.Client, shard_id: int) -> None:
    client.dispatch("disconnect")
    client.dispatch("shard_disconnect", shard_id)


class Connection:
    """One shard's socket. The public way to open one comes with the loop that `Gateway` avoids."""

    def __init__(self, client: discord.AutoShardedClient, socket: DiscordWebSocket) -> None:
        self._client, self._socket = client, socket
        # Where the client looks for its sockets, to report their latency and to close them.
        client._reconnect = True
        shards = vars(client)["_AutoShardedClient__shards"]
        shards[socket.shard_id] = Shard(socket, client, lambda _event: None)

    @classmethod
    async def log_in(cls, client: discord.AutoShardedClient, shard_id: int) -> Self:
        client._connection.shard_count = client.shard_count
        client._connection.shard_ids = client.shard_ids or []
        socket = await DiscordWebSocket.from_client(client, initial=True, shard_id=shard_id)
        return cls(client, socket)

    async def resume(self, *, at_sessions_address: bool) -> Self:
        socket = await DiscordWebSocket.from_client(
            self._client,
            resume=True,
            gateway=self._socket.gateway if at_sessions_address else None,
            shard_id=self._socket.shard_id,
            session=self._socket.session_id,
            sequence=self._socket.sequence,
        )
        return type(self)(self._client, socket)

    @property
    def has_session(self) -> bool:
        return bool(self._socket.session_id)

    @property
    def close_code(self) -> int | None:
        return self._socket.socket.close_code

    async def receive(self) -> bool:
        """Hands the next frame to the client. Returns whether it was an event."""
        heard_up_to = self._socket.sequence
        await self._socket.poll_event()
        return self._socket.sequence != heard_up_to

    async def close(self) -> None:
        # Any code but 1000 and 1001 leaves the session open to be resumed.
        await self._socket.close(code=4000)
