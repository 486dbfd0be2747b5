"""`battleship run`."""

import gc
import logging
import os
import signal
import sys
import threading
from contextlib import suppress

from bot.cli.configuration import ask_for_token, fail_naming_sources, read_settings, token_fault

# Python's default lets a thread of solver work keep the GIL for 5 ms at a time, and a shot
# has to win it back dozens of times.
_GIL_TURN_SECONDS = 0.001
# With Python's default, the collector runs during nearly every shot.
_OBJECTS_BETWEEN_COLLECTIONS = 10_000
# Beyond the time that the bot allows its work in flight, and short of a supervisor's 30 seconds.
_SECONDS_TO_STOP = 25


def run() -> None:
    """Start the bot."""
    settings = read_settings()
    secret = settings.discord_token
    token = secret.get_secret_value() if secret else ask_for_token()
    if fault := token_fault(token):
        fail_naming_sources(fault)
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    # Only the bot's own log is opened up: discord.py's debug lines hold interaction tokens.
    logging.getLogger("bot").setLevel(settings.log_level)
    sys.setswitchinterval(_GIL_TURN_SECONDS)

    import asyncio

    from bot.app import StartError, serve
    from bot.storage.engine.connections import new_event_loop

    # Otherwise each full collection walks all that was just imported, and stalls every player.
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)

    async def until_stopped() -> None:
        stop = asyncio.Event()

        def begin_stopping() -> None:
            stop.set()
            last_resort = threading.Timer(_SECONDS_TO_STOP, _exit_at_once)
            last_resort.daemon = True
            last_resort.start()

        for number in (signal.SIGTERM, signal.SIGINT):
            with suppress(NotImplementedError):  # On Windows, Ctrl+C cancels this task instead.
                asyncio.get_running_loop().add_signal_handler(number, begin_stopping)
        await serve(settings, token, stop)

    try:
        with suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=new_event_loop) as runner:
            runner.run(until_stopped())
    except StartError as error:
        fail_naming_sources(error)


def _exit_at_once() -> None:
    """Safe, as a kill is: the database rolls back whatever is unfinished."""
    logging.getLogger(__name__).error("Still busy after %d seconds. Exiting.", _SECONDS_TO_STOP)
    os._exit(1)
