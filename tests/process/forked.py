"""`battleship` as a real process that starts with its slow imports done."""

import asyncio
from tempfile import NamedTemporaryFile

from tests.forking import python
from tests.process.running import BotProcess


class ForkedBot(BotProcess):
    """For the tests that are not about a cold start or the interpreter's exit."""

    @property
    def _returncode(self):
        return self._process.exitcode

    async def _start(self):
        file = NamedTemporaryFile("rb")  # noqa: SIM115 (`_follow` closes it)
        details = (self._command[1:], self._folder, self._environment, file.name)
        return python.start(*details), self._follow(file)

    async def _follow(self, file):
        with file:
            while self.is_running:
                yield file.read()
                await asyncio.sleep(0.02)
            yield file.read()
