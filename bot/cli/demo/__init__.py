"""`battleship demo`: the real bot against a simulated Discord, shown in a browser."""

from contextlib import suppress
from importlib.util import find_spec
from typing import Annotated

import typer

from bot.cli.failure import fail
from bot.errors import how_to_install
from bot.languages import NAMES, code_for


def demo(
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="Default: any.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the page in your browser.")] = True,
    language: Annotated[str, typer.Option(help=f"One of {', '.join(NAMES)}.")] = "en",
) -> None:
    """Try the bot in your browser, with no token and no Discord."""
    if (locale := _locale_named(language)) is None:
        fail(f"The bot does not speak {language!r}. Choose from {', '.join(NAMES)}.")
    if find_spec("simcord") is None:
        fail(f"The demo needs its extra. {how_to_install('demo')}")

    import asyncio
    import webbrowser

    from simcord import SetupError

    from bot.cli.demo.server import demo_server

    async def show() -> None:
        async with demo_server(port, locale) as preview:
            typer.echo(
                f"The demo is at {preview.url}\n"
                "Type /solo or /challenge there, and switch between Alice, Bob and the others "
                "with the viewer menu.\nAlice can run a /tournament and open /settings. "
                "The clock stands still until you type /wait.\n"
                "Nothing is kept. Press Ctrl+C to stop."
            )
            if browser:
                await asyncio.to_thread(webbrowser.open, preview.url)
            await preview.wait_closed()

    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(show())
    except (OSError, SetupError) as error:
        fail(f"The demo cannot start: {error}")


def _locale_named(language: str) -> str | None:
    """One of Discord's, given that or the bot's own code for it."""
    import discord

    typed = language.strip().replace("_", "-").casefold()
    for locale in (each.value for each in discord.Locale):
        is_spoken = code_for(locale) != "en" or locale.startswith("en")
        if is_spoken and typed in (locale.casefold(), locale.partition("-")[0]):
            return locale
    return None
