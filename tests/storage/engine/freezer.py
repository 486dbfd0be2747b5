"""A relay to the tests' PostgreSQL that can go silent with its connections still open."""

import asyncio
from contextlib import suppress

from sqlalchemy import make_url


class Freezer:
    def __init__(self, url):
        self._real = make_url(url)
        self._relays, self._frozen, self._tasks = set(), set(), set()
        self._takes_new = True

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        port = self._server.sockets[0].getsockname()[1]
        self.url = self._real.set(host="127.0.0.1", port=port).render_as_string(False)
        return self

    async def __aexit__(self, *_):
        self._server.close()
        for writers in self._relays:
            for writer in writers:
                writer.close()
        await asyncio.gather(*self._tasks)

    def freeze(self, *, new_ones_too):
        self._frozen |= self._relays
        self._takes_new = not new_ones_too

    def thaw(self):
        """New connections work again. The frozen ones stay so."""
        self._takes_new = True

    async def _relay(self, from_bot, to_bot):
        self._tasks.add(asyncio.current_task())
        from_server, to_server = await asyncio.open_connection(self._real.host, self._real.port)
        relay = (to_bot, to_server)
        self._relays.add(relay)
        if not self._takes_new:
            self._frozen.add(relay)

        async def pass_on(reader, writer):
            with suppress(ConnectionError):
                while (data := await reader.read(2**16)) and relay not in self._frozen:
                    writer.write(data)

        await asyncio.gather(pass_on(from_bot, to_server), pass_on(from_server, to_bot))
