"""`battleship hint`: the heatmap and the best shot for a position text."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.failure import fail
from bot.cli.position_file import UnreadableFile, read_position_file

if TYPE_CHECKING:
    from bot.game.position import Position
    from bot.solver.advice import Advice


def hint(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="A position text, or - for standard input.")
    ],
    rules: Annotated[
        str | None, typer.Option(help="The rule set, for a text that names none.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, not a grid.")] = False,
    image: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also save the heatmap as a PNG.")
    ] = None,
) -> None:
    """Show the chance of a ship in every cell, and the best shot.

    FILE starts with a line such as "rules: classic".
    Then comes one shot a line: "D4 miss", "E5 hit carrier".
    Or the board as you see it: lists such as "miss: A1 B2-B4", or a grid
    with . for not fired at, o for a miss, X for a hit and # for a wreck.
    For other symbols, add a line such as "key: ~ = open, * = hit".
    """
    try:
        text = read_position_file(file)
    except UnreadableFile as error:
        fail(error)

    from bot.game.errors import RuleError
    from bot.game.rules import parse_rules
    from bot.solver.advice import advise
    from bot.solver.chances import require_fit

    try:
        position = require_fit(text, parse_rules(rules) if rules else None)
    except RuleError as error:
        fail(error)
    if position.is_finished:
        fail("Every ship is already sunk, so there is no shot to suggest.")
    advice = advise(position, seed=0)
    if image is not None:
        _save_picture(position, advice, image)
    if as_json:
        _print_json(position, advice)
    else:
        _print_advice(position, advice)


def _save_picture(position: "Position", advice: "Advice", path: Path) -> None:
    from bot.render.heatmaps import heatmap_picture

    picture = heatmap_picture(position, advice.heatmap.probabilities, picks=advice.shots)
    try:
        path.write_bytes(picture.data)
    except OSError as error:
        fail(f"{path} cannot be written. {error.strerror}.")


def _print_json(position: "Position", advice: "Advice") -> None:
    from bot.game.notation.summaries import position_read

    shot, *runners_up = map(str, advice.shots)
    answer = {
        "read": str(position_read(position)),
        "shot": shot,
        "runners_up": runners_up,
        "reason": str(advice.reason),
        "exact": advice.heatmap.exact,
        "probabilities": advice.heatmap.probabilities,
    }
    typer.echo(json.dumps(answer))


def _print_advice(position: "Position", advice: "Advice") -> None:
    from rich.console import Console

    from bot.cli.terminal_heatmap import print_heatmap
    from bot.game.notation.summaries import position_read
    from bot.render.heat import per_cent

    console = Console(highlight=False, markup=False)
    console.print(f"{position_read(position)}\n")
    chances = advice.heatmap.probabilities
    print_heatmap(console, position, chances, advice.shots, percentages=True)
    shot, *runners_up = (
        f"{cell} ({per_cent(chances[cell.row][cell.column])}%)" for cell in advice.shots
    )
    console.print(f"\nBest shot: {shot}", style="bold")
    console.print(str(advice.reason))
    if runners_up:
        console.print(f"Next best: {', '.join(runners_up)}")
    exact = advice.heatmap.exact
    console.print(f"The chances are {'exact' if exact else 'estimated'}.", style="dim")
