"""`battleship fleet`: fleets that are hard to find, placed as the Admiral places its own."""

from random import Random
from typing import Annotated

import typer

from bot.cli.failure import fail


def fleet(
    rules: Annotated[str | None, typer.Option(help="The rule set.", show_default="classic")] = None,
    count: Annotated[int, typer.Option(min=1, help="How many fleets.")] = 1,
    seed: Annotated[
        int | None,
        typer.Option(help="The same seed gives the same fleets.", show_default="new each time"),
    ] = None,
) -> None:
    """Print fleets that are hard to find, one a line, as simulate --fleets reads them."""
    from bot.game.notation.fleets import fleet_text
    from bot.game.rules import DEFAULT_RULES, parse_rules
    from bot.solver.levels import LEVELS

    try:
        rule_set = DEFAULT_RULES if rules is None else parse_rules(rules)
    except ValueError as error:
        fail(error)
    rng = Random(None if seed is None else f"fleets {seed}")
    for _ in range(count):
        typer.echo(fleet_text(LEVELS["admiral"].place_fleet(rule_set, rng.getrandbits(62)), "; "))
