"""The gateway: identify, heartbeats, shards, and resuming with a replay of what was missed."""

import json
import secrets
from collections import Counter, deque
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from tests.process.standin import payloads
from tests.process.standin.state import APPLICATION_ID

_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _INVALID_SESSION, _HELLO, _ACK = 0, 1, 2, 6, 9, 10, 11
_UNKNOWN_ERROR, _BAD_TOKEN, _BAD_SHARD = 4000, 4004, 4010


@dataclass
class Session:
    shard_count: int
    shard_id: int
    socket: web.WebSocketResponse | None
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    sequence: int = 0
    sent: deque = field(default_factory=lambda: deque(maxlen=1000))

    def holds(self, guild):
        """What belongs to no server goes to shard 0."""
        return ((guild.id >> 22) if guild else 0) % self.shard_count == self.shard_id

    async def dispatch(self, event, data):
        self.sequence += 1
        frame = json.dumps({"op": _DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.sent.append((self.sequence, frame))
        if self.socket is not None:
            with suppress(ConnectionError):
                await self.socket.send_str(frame)


class Gateway:
    """`counts` says how often clients have identified, resumed and sent a heartbeat.

    Each of `faults` meets one new connection: an HTTP status, or a code to close with before HELLO.
    """

    def __init__(self, token, guilds):
        self.url = None
        self.token = token
        self.sessions = {}
        self.counts = Counter()
        self.faults = deque()
        self.unavailable = set()
        self.logins_left = 1000
        self._guilds = guilds
        self._sockets = set()
        self._is_stalled = False
        self._waiting = []
        self._ended = {}

    @property
    def has_client_waiting(self):
        return bool(self._waiting)

    async def dispatch(self, guild, event, data):
        for session in list(self.sessions.values()):
            if session.holds(guild):
                await session.dispatch(event, data)

    async def drop(self, *, can_resume=True):
        """Cut every connection, and let nobody back until `restore`."""
        self._is_stalled = True
        for session in self.sessions.values():
            session.socket = None
        if not can_resume:
            self.sessions.clear()
        await self.close()

    async def restore(self):
        self._is_stalled = False
        while self._waiting:
            await self._admit(*self._waiting.pop())

    async def end_sessions(self, code):
        """Close with this code, and again whenever a client tries to resume."""
        self._ended |= {session.id: code for session in self.sessions.values()}
        self.sessions.clear()
        await self.close(code)

    async def close(self, code=_UNKNOWN_ERROR):
        for socket in list(self._sockets):
            await socket.close(code=code)

    async def serve(self, request):
        fault = self.faults.popleft() if self.faults else None
        if fault and fault < 1000:
            return web.Response(status=fault)
        socket = web.WebSocketResponse(compress=False, timeout=1)
        with suppress(ConnectionError):
            await socket.prepare(request)
            if fault:
                await socket.close(code=fault)
                return socket
            self._sockets.add(socket)
            await socket.send_json({"op": _HELLO, "d": {"heartbeat_interval": 41_250}})
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._receive(socket, frame.json())
        self._sockets.discard(socket)
        return socket

    async def _receive(self, socket, frame):
        if frame["op"] == _HEARTBEAT:
            self.counts["heartbeat"] += 1
            await socket.send_json({"op": _ACK})
        elif self._is_stalled:
            self._waiting.append((socket, frame))
        else:
            await self._admit(socket, frame)

    async def _admit(self, socket, frame):
        if frame["d"].get("token") != self.token:
            await socket.close(code=_BAD_TOKEN)
        elif frame["op"] == _IDENTIFY:
            await self._identify(socket, *frame["d"].get("shard", (0, 1)))
        elif frame["op"] == _RESUME:
            await self._resume(socket, frame["d"]["session_id"], frame["d"]["seq"])

    async def _identify(self, socket, shard_id, shard_count):
        if not 0 <= shard_id < shard_count:
            await socket.close(code=_BAD_SHARD)
            return
        session = self.sessions[shard_id] = Session(shard_count, shard_id, socket)
        guilds = [guild for guild in self._guilds if session.holds(guild)]
        ready = {
            "v": 10,
            "user": payloads.user(APPLICATION_ID),
            "application": {"id": str(APPLICATION_ID), "flags": 0},
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": [shard_id, shard_count],
        }
        await session.dispatch("READY", ready)
        for guild in guilds:
            if guild not in self.unavailable:
                await session.dispatch("GUILD_CREATE", payloads.guild(guild))
        self.logins_left -= 1
        self.counts["identify"] += 1

    async def _resume(self, socket, session_id, sequence):
        if session_id in self._ended:
            self.counts["refused resume"] += 1
            await socket.close(code=self._ended[session_id])
            return
        session = next((s for s in self.sessions.values() if s.id == session_id), None)
        if session is None:
            await socket.send_json({"op": _INVALID_SESSION, "d": False})
            return
        for number, frame in list(session.sent):
            if number > sequence:
                await socket.send_str(frame)
        session.socket = socket
        await session.dispatch("RESUMED", {})
        self.counts["resume"] += 1
