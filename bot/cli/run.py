"""`battleship run`."""

import gc
import logging
import signal
import sys
from contextlib import suppress

from bot.cli.configuration import ask_for_token, read_settings
from bot.cli.failure import fail

# Python's default lets a thread of solver work keep the GIL for 5 ms at a time, and a shot
# has to win it back dozens of times.
_GIL_TURN_SECONDS = 0.001


def run() -> None:
    """Start the bot."""
    settings = read_settings()
    secret = settings.discord_token
    token = secret.get_secret_value() if secret else ask_for_token()
    if not (token.isascii() and token.isprintable()):
        fail("DISCORD_TOKEN holds characters that no token has. Copy it again.")
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    # Only the bot's own log is opened up: discord.py's debug lines hold interaction tokens.
    logging.getLogger("bot").setLevel(settings.log_level)
    sys.setswitchinterval(_GIL_TURN_SECONDS)

    import asyncio

    from bot.app import StartError, serve
    from bot.storage.engines import new_event_loop

    # Otherwise each full collection walks all that was just imported, and stalls every player.
    gc.freeze()

    async def until_stopped() -> None:
        stop = asyncio.Event()
        for number in (signal.SIGTERM, signal.SIGINT):
            with suppress(NotImplementedError):  # On Windows, Ctrl+C cancels this task instead.
                asyncio.get_running_loop().add_signal_handler(number, stop.set)
        await serve(settings, token, stop)

    try:
        with suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=new_event_loop) as runner:
            runner.run(until_stopped())
    except StartError as error:
        fail(error)
