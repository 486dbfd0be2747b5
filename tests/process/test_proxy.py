"""HTTPS_PROXY, with a proxy on loopback that leads to the stand-in and nowhere else."""

import asyncio
from base64 import b64encode
from contextlib import asynccontextmanager, suppress

import pytest
import yarl

from bot.environment import SettingError
from bot.proxy import proxy_for
from bot.settings import Settings
from tests.process.forked import ForkedBot
from tests.process.member import Member, reply_to

LOGIN = b"Basic " + b64encode(b"host:s3cret")


@asynccontextmanager
async def proxy_to(discord):
    """Yields its address, and all that was sent through it."""
    port, heard = yarl.URL(discord.api_url).port, bytearray()

    async def pipe(reader, writer, notes):
        with suppress(ConnectionError):
            while data := await reader.read(2**16):
                notes += data
                writer.write(data)
        writer.close()

    async def serve(reader, writer):
        head = await reader.readuntil(b"\r\n\r\n")
        if LOGIN not in head:
            writer.write(b"HTTP/1.1 407 No\r\nContent-Length: 0\r\n\r\n")
            writer.close()
            return
        from_discord, to_discord = await asyncio.open_connection("127.0.0.1", port)
        if head.startswith(b"CONNECT"):
            writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
        else:
            heard.extend(head)
            to_discord.write(head)
        await asyncio.gather(
            pipe(reader, to_discord, heard), pipe(from_discord, writer, bytearray())
        )

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as server:
        yield f"127.0.0.1:{server.sockets[0].getsockname()[1]}", heard


async def test_the_api_the_gateway_the_answers_and_doctor_all_use_it(discord, tmp_path):
    channel = discord.add_channel(discord.add_guild())
    async with proxy_to(discord) as (address, heard):
        proxy = {"https_proxy": f"http://host:s3cret@{address}"}
        async with ForkedBot(discord, tmp_path, **proxy) as bot:
            await bot.logged("Connected")
            await reply_to(await Member(discord).command(channel, "help"))
        for sign in (b"/users/@me", b"Upgrade: websocket", b"/callback"):
            assert sign in heard
        heard.clear()
        async with ForkedBot(discord, tmp_path, arguments=("doctor",), **proxy) as doctor:
            assert await doctor.exit_code() == 0
        assert b"/oauth2/applications/@me" in heard


@pytest.mark.parametrize("command", ["run", "doctor"])
async def test_a_proxy_that_refuses_is_named_without_its_password(discord, tmp_path, command):
    async with proxy_to(discord) as (address, _heard):
        proxy = {"HTTPS_PROXY": f"host:wr0ng@{address}"}
        async with ForkedBot(discord, tmp_path, arguments=(command,), **proxy) as bot:
            assert await bot.exit_code() == 1
    assert "HTTPS_PROXY" in bot.log
    assert "407" in bot.log
    assert "wr0ng" not in bot.log


@pytest.mark.parametrize(
    ("without", "is_used"), [("localhost", True), ("a, .discord.com", False), ("*", False)]
)
def test_no_proxy_is_honoured(without, is_used):
    settings = Settings(https_proxy="proxy.example:3128", no_proxy=without)
    assert proxy_for(settings) == ("http://proxy.example:3128" if is_used else None)


@pytest.mark.parametrize("written", ["socks5://proxy.example:1080", "http://", "a:b:c", "a/b"])
def test_what_cannot_be_used_is_refused(written):
    with pytest.raises(SettingError, match="must look like"):
        proxy_for(Settings(https_proxy=written))
