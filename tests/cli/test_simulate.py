import json
import subprocess
import sys
from statistics import fmean, stdev

import pytest
from PIL import Image
from typer.testing import CliRunner

from bot.cli import app
from bot.game.rules import DEFAULT_RULES
from bot.solver.simulator import Simulation
from tests.game.notation.boards import parse_fleet

FLEET = "Carrier: A1 across; B1 across; C1 across; D1 across; E1 across"


def run(*options):
    return CliRunner().invoke(app, ["simulate", "--jobs", "1", *map(str, options)])


def figures(*options):
    result = run("--json", *options)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)["strategies"]


def parse(path):
    return [parse_fleet(line, DEFAULT_RULES) for line in path.read_text().splitlines()]


def test_random_takes_the_shots_that_theory_says():
    random = figures("-s", "random", "--games", 300)["random"]
    assert random["standard_error"] == pytest.approx(4.81 / 300**0.5, rel=0.2)
    assert random["mean"] == pytest.approx(17 * 101 / 18, abs=3 * random["standard_error"])
    assert (random["median"], random["worst"]) == (pytest.approx(97, abs=1), 100)


def test_the_table_and_the_plot(tmp_path):
    result = run("--games", 2, "--plot", tmp_path / "curves.png")
    assert "Classic, uniform fleets, 2 games" in result.stdout
    assert result.stdout.count("±") == 7
    assert Image.open(tmp_path / "curves.png").format == "PNG"


def test_one_game_has_no_standard_error():
    assert figures("-s", "hunt", "--games", 1)["hunt"]["standard_error"] is None


def test_a_strategy_meets_the_same_fleets_in_any_company():
    alone = figures("-s", "parity", "--games", 9, "--fleets", "people")
    together = figures("-s", "hunt, parity", "--games", 9, "--fleets", "people")
    reseeded = figures("-s", "parity", "--games", 9, "--fleets", "people", "--seed", 1)
    assert alone["parity"]["mean"] == together["parity"]["mean"] != reseeded["parity"]["mean"]


def test_spawned_workers_play_the_same_games():
    script = (
        "import multiprocessing; multiprocessing.set_start_method('spawn');"
        "from bot.cli import main; main()"
    )
    options = ["-s", "hunt", "--games", "30", "--fleets", "edges"]
    command = [sys.executable, "-c", script, "simulate", "--json", "--jobs", "2", *options]
    spawned = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert spawned["strategies"]["hunt"]["mean"] == figures(*options)["hunt"]["mean"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_fleets_from_a_file(tmp_path, encoding):
    path = tmp_path / "fleets.txt"
    text = "# Zoë’s, on the border\nA1 across; J1 across; C1 down; C10 down; J8 across\n"
    path.write_text(text, encoding=encoding)
    assert figures("-s", "adaptive", "--games", 4, "--fleets", path)["adaptive"]["worst"] < 35


@pytest.mark.parametrize(
    ("listed", "games"),
    [((0, 1), 20), ((0, 1) * 10, 20)],
    ids=["played round and round", "listed again"],
)
def test_playing_the_same_fleets_again_does_not_shrink_the_error(tmp_path, listed, games):
    on_border = "A1 across; J1 across; C1 down; C10 down; J8 across"
    swapped = "A1 across; J1 across; C10 down; C1 down; J8 across"
    fleets = ["B2 across; D5 down; H2 across; F8 down; I6 across", on_border]
    path = tmp_path / "fleets.txt"
    lines = [fleets[number] for number in listed]
    path.write_text("\n".join([*lines[:-1], swapped]))
    options = ("-s", "adaptive", "--games", games, "--fleets", path)

    (result,) = Simulation(["adaptive"], DEFAULT_RULES, 0, parse(path)).run(games, jobs=1)
    means = [fmean(result.shots[first::2]) for first in (0, 1)]
    assert figures(*options)["adaptive"]["standard_error"] == pytest.approx(stdev(means) / 2**0.5)
    assert "counted over the 2 different fleets" in run(*options).stdout


def test_one_fleet_is_measured_game_by_game(tmp_path):
    path = tmp_path / "fleets.txt"
    path.write_text(FLEET)
    (result,) = Simulation(["hunt"], DEFAULT_RULES, 0, parse(path)).run(9, jobs=1)
    error = figures("-s", "hunt", "--games", 9, "--fleets", path)["hunt"]["standard_error"]
    assert error == pytest.approx(stdev(result.shots) / 3)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"# Nothing\n", "There is no fleet in it"),
        (b"\xff\xfe", "There is no fleet in it"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\r", "is not plain text"),
        (f"{FLEET}\nA1 across".encode(), "Line 2: Battleship is missing"),
        (f"\n\n{FLEET.replace('E1', 'K1')}".encode(), "Line 3: There is no row K"),
    ],
)
def test_a_bad_file_is_explained(tmp_path, content, message):
    (tmp_path / "fleets.txt").write_bytes(content)
    result = run("--fleets", tmp_path / "fleets.txt")
    assert result.exit_code == 1
    assert message in result.stderr


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["-s", "best"], "“best” is not a strategy"),
        (["--rules", "chess"], "“chess” is not a rule set"),
        (["--fleets", "edge"], "takes uniform, people, edges, apart, packed, elusive or a file"),
        (["--fleets", "edges", "--rules", "sea-battle-9"], "does not fit on the border"),
        (["--plot", "no/such/folder.png"], "Cannot write no/such/folder.png"),
    ],
)
def test_bad_options_are_explained(options, message):
    result = run(*options)
    assert result.exit_code == 1
    assert message in result.stderr
