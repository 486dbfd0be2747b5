"""`battleship doctor`."""

import typer

from bot.cli.configuration import read_settings

_COLOURS = {"ok": "green", "note": "yellow", "fault": "red"}


def doctor() -> None:
    """Check the settings, the database, the token and the Discord application. Changes nothing."""
    from bot.cli.doctor_checks import diagnose

    try:
        settings = read_settings()
    except typer.Exit:
        typer.echo("Mend the settings, and run this again to check the rest.", err=True)
        raise
    faults = 0
    for level, text in diagnose(settings):
        _report(level, text)
        faults += level == "fault"
    typer.echo(f"\nFaults to mend: {faults}." if faults else "\nNo faults.")
    raise typer.Exit(1 if faults else 0)


def _report(level: str, text: str) -> None:
    label = typer.style(f"{level:7}", fg=_COLOURS[level], bold=True)
    typer.echo(label + text.replace("\n", "\n" + " " * 7))
