"""`battleship simulate`: measure strategies on the same seeded fleets."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.failure import fail
from bot.text_files import NotPlainText, decode_text

if TYPE_CHECKING:
    from bot.game.fleet import Fleet
    from bot.game.rules import RuleSet
    from bot.solver.simulator import FleetModel, StrategyGames

# A move of `likeliest` takes as long as a game of the others, so it plays only when asked for.
_SLOW = "likeliest"


def simulate(
    strategy: Annotated[
        list[str] | None,
        typer.Option(
            "--strategy",
            "-s",
            help="random, hunt, parity, density, likeliest, info-gain, expert, adaptive or all; "
            "or your own function, as FILE.py:NAME or MODULE:NAME. "
            "Repeat it, or part names with commas.",
            show_default=f"all but the slow {_SLOW}",
        ),
    ] = None,
    rules: Annotated[str | None, typer.Option(help="The rule set.", show_default="classic")] = None,
    games: Annotated[int, typer.Option(min=1, help="Games for each strategy.")] = 200,
    seed: Annotated[int, typer.Option(help="Picks the fleets and the shooters' seeds.")] = 0,
    fleets: Annotated[
        str,
        typer.Option(
            help="uniform, people, edges, apart, packed, elusive, or a file with one fleet a line: "
            "“Carrier: A1 across; Battleship: C3 down; …”."
        ),
    ] = "uniform",
    history: Annotated[
        int, typer.Option(min=0, help="Show each game the fleets of this many games before it.")
    ] = 0,
    jobs: Annotated[
        int | None, typer.Option(min=1, help="Processes to play in.", show_default="all cores")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, not a table.")] = False,
    plot: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Draw the share of games won by each shot, as a PNG."),
    ] = None,
) -> None:
    """Play strategies against the same fleets and compare their shots."""
    from concurrent.futures import BrokenExecutor

    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from bot.cli.own_strategies import find_strategy
    from bot.game.rules import DEFAULT_RULES, parse_rules
    from bot.render.charts import MOST_CURVES
    from bot.solver.simulator import Simulation

    if plot and (plot.is_dir() or not plot.parent.is_dir()):
        fail(f"Cannot write {plot}: give a file in a folder that exists.")
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    # No refreshing thread: a fork beside one can deadlock.
    progress = Progress(
        *columns,
        console=console,
        transient=True,
        auto_refresh=False,
        disable=not console.is_terminal,
    )
    try:
        rule_set = DEFAULT_RULES if rules is None else parse_rules(rules)
        source = _fleet_source(fleets, rule_set)
        names = _strategy_names(strategy)
        if plot and len(names) > MOST_CURVES:
            fail(f"--plot draws up to {MOST_CURVES} strategies, not {len(names)}.")
        simulation = Simulation(names, rule_set, seed, source, history, find_strategy)
        with progress:
            task = progress.add_task("Playing", total=games)
            results = simulation.run(
                games,
                jobs,
                lambda done: progress.update(task, completed=done, refresh=True),
            )
    except ValueError as error:
        fail(error)
    except BrokenExecutor:
        fail("A process ended in the middle of a game. Run with --jobs 1 to see why.")

    against = f"{fleets} fleets" if callable(source) else _fleets_read(fleets, len(source))
    title = f"{rule_set.title}, {against}, {games:,} game{'s' * (games != 1)}"
    if history:
        title += f", history of {history:,}"
    if as_json:
        run = {"rules": rule_set.name, "fleets": fleets, "games": games, "seed": seed}
        typer.echo(
            json.dumps(run | {"history": history, "strategies": _figures(results)}, indent=2)
        )
    else:
        _print_table(title, results)
    if plot:
        _draw(plot, title, results)


def _fleets_read(path: str, count: int) -> str:
    return f"{count:,} fleet{'s' * (count != 1)} from {Path(path).name}"


def _strategy_names(typed: list[str] | None) -> list[str]:
    from bot.cli.own_strategies import is_own
    from bot.solver.strategies import STRATEGIES

    if not typed:
        return [name for name in STRATEGIES if name != _SLOW]
    names: list[str] = []
    for option in typed:
        file, _, function = option.rpartition(":")
        is_one_file = function.isidentifier() and Path(file).is_file()
        # A path may hold a comma.
        for part in [option] if is_one_file else map(str.strip, option.split(",")):
            name = part if is_own(part) else part.lower()
            names += STRATEGIES if name == "all" else [name]
    return list(dict.fromkeys(names))


def _fleet_source(typed: str, rules: "RuleSet") -> "FleetModel | Sequence[Fleet]":
    from bot.game.notation.fleets import parse_fleets
    from bot.solver.simulator import FLEET_MODELS

    if typed in FLEET_MODELS:
        return FLEET_MODELS[typed]
    try:
        return parse_fleets(decode_text(Path(typed).read_bytes()), rules)
    except OSError as error:
        choices = ", ".join(FLEET_MODELS)
        fail(f"Cannot read {typed}: {error.strerror}. --fleets takes {choices} or a file.")
    except NotPlainText:
        fail(f"{typed} is not plain text. Save the fleets as a .txt file.")
    except ValueError as error:
        fail(f"{typed}: {error}")


def _figures(results: "Sequence[StrategyGames]") -> dict[str, dict[str, float | None]]:
    return {
        result.strategy: {
            "mean": result.mean,
            "standard_error": result.standard_error,
            "median": result.median,
            "worst": result.worst,
            "ms_per_move": result.milliseconds_a_move,
        }
        for result in results
    }


def _print_table(title: str, results: "Sequence[StrategyGames]") -> None:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(title=Text(title))
    table.add_column("Strategy", overflow="fold")
    if results[0].is_counted_by_fleet:
        table.caption = f"± is counted over the {len(set(results[0].layouts)):,} different fleets."
    for heading in ("Mean shots", "Median", "Worst", "ms a move"):
        table.add_column(heading, justify="right", no_wrap=True)
    for result in results:
        error = "" if result.standard_error is None else f" ± {result.standard_error:.2f}"
        table.add_row(
            Text(result.strategy),
            f"{result.mean:.2f}{error}",
            f"{result.median:g}",
            str(result.worst),
            f"{result.milliseconds_a_move:.3f}",
        )
    Console().print(table)


def _short_names(names: list[str]) -> list[str]:
    """A legend has little room: the function's name if that is enough, else with its file's."""
    functions = [name.rpartition(":")[2] for name in names]
    files = [Path(name).name.replace(".py:", ":") for name in names]
    return next(its for its in (functions, files, names) if len(set(its)) == len(names))


def _draw(path: Path, title: str, results: "Sequence[StrategyGames]") -> None:
    from bot.render.charts import win_curves_picture

    labels = _short_names([result.strategy for result in results])
    shots = {label: result.shots for label, result in zip(labels, results, strict=True)}
    picture = win_curves_picture(shots, title)
    try:
        path.write_bytes(picture.data)
    except OSError as error:
        fail(f"Cannot write {path}: {error.strerror}.")
