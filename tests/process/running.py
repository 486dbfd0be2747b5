"""`battleship` as a subprocess that can reach nothing but the stand-in."""

import asyncio
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

from tests.process.waiting import PATIENCE_SECONDS, until

BATTLESHIP = (sys.executable, "-m", "bot")
# Everything else is withheld: a developer's token, database and proxies among it.
_INHERITED = ("PATH", "HOME", "LANG", "TMPDIR", "NUMBA_CACHE_DIR", "PYTHONPATH")


class BotProcess:
    """Leaving the `async with` kills the process and its children. `settings` are variables."""

    def __init__(self, discord, folder, command=BATTLESHIP, arguments=("run",), **settings):
        self.log = ""
        self._discord, self._folder = discord, Path(folder)
        self._command = [*map(str, command), *map(str, arguments)]
        self._environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        self._environment |= {
            "DISCORD_TOKEN": discord.token,
            "DISCORD_API_URL": discord.api_url,
            "DISCORD_GATEWAY_URL": discord.gateway.url,
            **settings,
        }

    async def __aenter__(self):
        self._earlier_sessions = list(self._discord.gateway.sessions.values())
        self._process, output = await self._start()
        self.pid = self._process.pid
        self._reading = asyncio.create_task(self._read_log(output))
        return self

    async def __aexit__(self, _kind, error, _traceback):
        if self.is_running:  # A forked process may not have its own group yet.
            with suppress(ProcessLookupError):
                os.kill(self.pid, signal.SIGKILL)
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.pid, signal.SIGKILL)
        await self.exit_code()
        if error:
            error.add_note(f"The bot's log ends:\n{self.log[-4000:]}")

    @property
    def is_running(self):
        return self._returncode is None

    @property
    def errors(self):
        return [line for line in self.log.splitlines() if " ERROR " in line or "Traceback" in line]

    async def connected(self):
        """Wait until it takes interactions. Its sweep starts two seconds later."""
        shard_id = int(self._environment.get("SHARD_IDS", 0))

        def has_session():
            session = self._discord.gateway.sessions.get(shard_id)
            return session and all(session is not old for old in self._earlier_sessions)

        await self._until(has_session, "the bot to connect")

    async def logged(self, words, seconds=PATIENCE_SECONDS):
        await self._until(lambda: words in self.log, f"{words!r} in the log", seconds)

    def terminate(self):
        self._process.terminate()

    async def exits_within(self, seconds):
        with suppress(TimeoutError):
            await until(lambda: not self.is_running, "the bot to exit", seconds)
        return not self.is_running

    async def exit_code(self):
        await until(lambda: not self.is_running and self._reading.done(), "the bot to exit")
        return self._returncode

    async def _until(self, condition, what, seconds=PATIENCE_SECONDS):
        await until(lambda: condition() or self._reading.done(), what, seconds)
        assert condition(), f"The process ended while waiting for {what}."

    @property
    def _returncode(self):
        return self._process.returncode

    async def _start(self):
        """Returns the process, and its output as it comes."""
        process = await asyncio.create_subprocess_exec(
            *self._command,
            cwd=self._folder,
            env=self._environment,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
            start_new_session=True,
        )
        return process, _chunks_of(process.stdout)

    async def _read_log(self, output):
        async for chunk in output:
            self.log += chunk.decode(errors="replace")


async def _chunks_of(stream):
    while chunk := await stream.read(2**16):
        yield chunk
