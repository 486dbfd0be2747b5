"""The `battleship` commands and flags that the released docs show."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from PIL import Image
from typer.main import get_command
from typer.testing import CliRunner

from bot.cli import app
from bot.solver import warmup
from tests.forking.python import run
from tests.released.record import PROJECT, restore

FLAGS = {
    "run": "",
    "doctor": "",
    "health": "",
    "demo": "--language",
    "hint": "--rules --json --image",
    "assist": "",
    "fleet": "--rules --count --seed",
    "simulate": "--strategy -s --rules --games --seed --fleets --jobs --json --plot",
    "db upgrade": "",
    "db backup": "",
    "db copy": "",
}
DOCUMENTED_SIMULATIONS = [
    "-s random,hunt,parity,density,info-gain,expert --games 3000 --plot solver-classic.png",
    "-s expert,adaptive --games 8000",
    "-s likeliest --games 1500",
    "-s adaptive --fleets people --games 8000",
    "-s density,expert,adaptive --fleets edges --games 1500",
    "--rules sea-battle -s random,hunt,parity,density,info-gain,adaptive --games 3000",
    "--rules sea-battle -s expert --games 14000",
    "--rules sea-battle -s likeliest --games 600",
]
POSITION = "rules: classic\nD4 miss\nE5 hit carrier\n"


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def battleship(line, typed=None, exit_code=0):
    result = CliRunner().invoke(app, line.split(), input=typed, catch_exceptions=False)
    assert result.exit_code == exit_code, result.output
    return result


@pytest.mark.parametrize("name", FLAGS)
def test_a_command_keeps_its_flags(name):
    command = get_command(app)
    for word in name.split():
        command = command.commands[word]
    flags = {flag for option in command.params for flag in option.opts + option.secondary_opts}
    assert set(FLAGS[name].split()) <= flags


def test_run_asks_for_its_token():
    assert "DISCORD_TOKEN" in battleship("run", exit_code=1).stderr


def test_hint():
    Path("game.txt").write_text(POSITION)
    advice = json.loads(battleship("hint - --json", POSITION).stdout)
    assert {"shot", "runners_up", "reason", "exact", "probabilities"} <= set(advice)
    assert advice["shot"].startswith("E") or advice["shot"].endswith("5")
    assert advice["shot"] in battleship("hint game.txt --image hint.png").stdout
    with Image.open("hint.png") as picture:
        assert picture.format == "PNG"


def test_assist():
    typed = "salvo\nA1 miss\nB2 hit carrier\nC3 miss\nundo\ncopy\nquit\n"
    assert "rules: salvo\nA1 miss\nB2 hit carrier\n\n" in battleship("assist", typed).stdout


def test_simulate_reads_what_fleet_prints():
    Path("fleets.txt").write_text(battleship("fleet --rules sea-battle --count 2 --seed 1").stdout)
    line = "simulate --rules sea-battle --fleets fleets.txt -s hunt --games 2 --jobs 1"
    assert "hunt" in battleship(line).stdout


@pytest.mark.parametrize("options", DOCUMENTED_SIMULATIONS)
def test_simulate(options):
    # The later --games wins.
    printed = battleship(f"simulate --seed 1 {options} --games 1 --jobs 1 --json").stdout
    strategies, words = json.loads(printed)["strategies"], options.split()
    assert list(strategies) == words[words.index("-s") + 1].split(",")
    for figures in strategies.values():
        assert {"mean", "standard_error", "median", "worst", "ms_per_move"} <= set(figures)
    assert Path("solver-classic.png").exists() == ("--plot" in words)


def test_backup_and_then_upgrade():
    restore("battleship.db")
    Path("backups").mkdir()
    battleship("db backup backups/2026-01-01.db")
    battleship("db upgrade")
    with closing(sqlite3.connect("backups/2026-01-01.db")) as backup:
        assert backup.execute("SELECT count(*) FROM matches").fetchall() == [(12,)]


def test_the_warm_up_leaves_the_cache_filled():
    code, printed = run(["-m", "bot.solver.warmup"], PROJECT)
    assert code == 0, printed
    assert warmup.is_cached()
