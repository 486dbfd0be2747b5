"""`battleship demo`: the real bot against a simulated Discord, shown in a browser."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated, Any

import typer

from bot.cli.failure import fail
from bot.languages import NAMES, code_for

if TYPE_CHECKING:
    from simcord import Env, Preview

# The simulated clock stands still, so nobody runs out of time. Each action nudges it on,
# or the limit on actions in ten seconds would be reached for good.
_SECONDS_AN_ACTION = 0.4
# The first hint may have to wait for the solver to compile.
_PATIENCE_SECONDS = 300
_CANNOT_MESSAGE_USER = 50007
_OTHER_MEMBERS = ("Carol", "Dave", "Erin", "Frank", "Grace", "Heidi")


def demo(
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="Default: any.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the page in your browser.")] = True,
    language: Annotated[str, typer.Option(help=f"One of {', '.join(NAMES)}.")] = "en",
) -> None:
    """Try the bot in your browser, with no token and no Discord."""
    if (locale := _locale_named(language)) is None:
        fail(f"The bot does not speak {language!r}. Choose from {', '.join(NAMES)}.")
    if find_spec("simcord") is None:
        fail('The demo needs its extra. In the bot\'s folder, run: pip install ".[demo]"')

    import asyncio
    import webbrowser

    from simcord import SetupError

    async def show() -> None:
        async with demo_server(port, locale) as preview:
            typer.echo(
                f"The demo is at {preview.url}\n"
                "Type /solo or /challenge there, and switch between Alice, Bob and the others "
                "with the viewer menu.\nAlice can run a /tournament. "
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


@asynccontextmanager
async def demo_server(port: int | None = None, locale: str = "en-US") -> AsyncIterator["Preview"]:
    import discord
    import simcord

    from bot.app import create_bot
    from bot.settings import Settings

    with TemporaryDirectory() as folder:
        # Built without reading the environment, so the host's real database is never touched.
        bot = create_bot(Settings.model_construct(database_url=str(Path(folder, "demo.db"))))
        try:
            async with simcord.run(bot, settle_timeout=_PATIENCE_SECONDS) as env:
                guild = env.create_guild("Harbour", preferred_locale=locale)
                admin = guild.create_role(
                    "Admin", permissions=discord.Permissions(manage_guild=True)
                )
                alice = guild.add_member(env.create_user("Alice"), roles=[admin])
                bob = guild.add_member(env.create_user("Bob"))
                others = [guild.add_member(env.create_user(name)) for name in _OTHER_MEMBERS]
                # The page shows one channel, so threads are forbidden and DMs count as closed.
                no_threads = discord.PermissionOverwrite(create_public_threads=False)
                channel = guild.create_text_channel(
                    "battleship", overwrites={guild.default_role: no_threads}
                )
                env.inject_error(
                    "POST", "/users/@me/channels", status=403, code=_CANNOT_MESSAGE_USER, times=None
                )

                assert bot.user is not None
                await bot.user.edit(username="Battleship")
                await env.settle()
                preview = env.preview(
                    channel, viewers=[alice, bob, *others], layout="channel", port=port
                )
                _watch_interactions(env, preview, locale)
                async with preview:
                    yield preview
        finally:
            await bot.close()


def _locale_named(language: str) -> str | None:
    """One of Discord's, given that or the bot's own code for it."""
    import discord

    typed = language.strip().replace("_", "-").casefold()
    for locale in (each.value for each in discord.Locale):
        is_spoken = code_for(locale) != "en" or locale.startswith("en")
        if is_spoken and typed in (locale.casefold(), locale.partition("-")[0]):
            return locale
    return None


def _watch_interactions(env: "Env", preview: "Preview", locale: str) -> None:
    """Gives each the locale, as the simulator sends English, and nudges the clock.

    simcord has no public way to do either, so pyproject.toml caps it, and
    tests/cli/test_demo_language.py fails when one of these names goes.
    """

    def watch(event: str, payload: Any) -> None:
        if event == "INTERACTION_CREATE":
            payload.update(locale=locale, guild_locale=locale)
            env.backend.advance_clock(_SECONDS_AN_ACTION)
            preview.capture_time = env.now()

    env.backend.subscribers.insert(0, watch)
