"""The `battleship` command. Each command imports what it needs itself, so --help is quick."""

from typing import Annotated

import typer

from bot.cli.assist import assist
from bot.cli.database import database
from bot.cli.demo import demo
from bot.cli.doctor import doctor
from bot.cli.fleet import fleet
from bot.cli.health import health
from bot.cli.hint import hint
from bot.cli.run import run
from bot.cli.simulate import simulate
from bot.cli.status import status

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
for command in (run, doctor, health, status, demo, hint, assist, fleet, simulate):
    app.command()(command)
app.add_typer(database, name="db")


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"battleship {version('discord-battleship')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Battleship for Discord, and its solver."""


def main() -> None:
    app()
