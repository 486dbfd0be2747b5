"""`battleship assist`: the assistant in a terminal."""

from contextlib import suppress
from typing import Annotated

import typer

from bot.cli.failure import fail


def assist(
    rules: Annotated[str | None, typer.Option(help="The rule set. Asked for if left out.")] = None,
) -> None:
    """Get the best shots, one by one, for a game on GamePigeon or a real board."""
    from rich.console import Console

    from bot.cli.assist_dialogue import Dialogue
    from bot.game.errors import RuleError
    from bot.game.rules import parse_rules

    try:
        chosen = parse_rules(rules) if rules else None
    except RuleError as error:
        fail(error)
    with suppress(EOFError, KeyboardInterrupt):
        Dialogue(Console(highlight=False, markup=False, emoji=False), chosen).run()
