import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from bot.cli import own_strategies
from bot.game import parse_position
from bot.solver import simulator
from tests.cli.test_simulate import figures, run

PAGE = Path(__file__).parents[2] / "docs" / "library.md"
FIRST_OPEN = "def shoot(position, seed, history):\n    return position.open_cells[0]\n"


@pytest.fixture(autouse=True)
def write(tmp_path, monkeypatch):
    """Writes a file in the current folder. Each test starts as a new process would."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    monkeypatch.setattr(own_strategies, "_folders", [])
    monkeypatch.setattr(simulator, "_warm", set())
    own_strategies._own.cache_clear()

    def write(name, text):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")

    yield write
    for name, module in list(sys.modules.items()):
        if str(vars(module).get("__file__")).startswith(str(tmp_path)):
            del sys.modules[name]


def failure(*options):
    result = run("--games", 2, *options)
    assert (result.exit_code, result.stdout) == (1, "")
    return result.stderr


def test_the_example_in_the_docs(write):
    page = PAGE.read_text(encoding="utf-8")
    write("mine.py", re.search(r"```python\n(.*?)```", page, re.DOTALL)[1])
    options = re.search(r"battleship simulate (-s .*)", page)[1].split()
    found = figures(*options, "--games", 4)
    assert list(found) == ["mine.py:shoot", "hunt", "parity"]
    assert 17 < found["mine.py:shoot"]["mean"] < 80
    assert Image.open("mine.png").format == "PNG"


@pytest.mark.parametrize(
    ("file", "typed"),
    [
        ("Mine.py", "Mine.py"),
        ("my bots, new/[b]old.py", "my bots, new/[b]old.py"),
        pytest.param(
            "C:\\mine.py",
            "C:\\mine.py",
            marks=pytest.mark.skipif(sys.platform == "win32", reason="It would be a real drive."),
        ),
        ("random.py", "random.py"),
        ("my_bots/first.py", "my_bots.first"),
    ],
)
def test_it_meets_the_same_fleets_and_seeds_as_a_built_in(write, file, typed):
    write(file, "from bot.solver.strategies.simple import hunt_shot as Shoot")
    options = ("-s", f"{typed}:Shoot", "-s", "HUNT", "--games", 3)
    found = figures(*options)
    assert found[f"{typed}:Shoot"]["mean"] == found["hunt"]["mean"]
    assert f"{typed}:Shoot"[:12] in run(*options).stdout


def test_spawned_workers_load_it_and_its_neighbour_and_keep_prints_out_of_the_json(write):
    write("bots/neighbour.py", FIRST_OPEN)
    write(
        "bots/bot.py",
        "import neighbour\nprint('loading')\n"
        "def shoot(*told):\n    print('thinking')\n    return neighbour.shoot(*told)\n",
    )
    script = (
        "import multiprocessing; multiprocessing.set_start_method('spawn');"
        "from bot.cli import main; main()"
    )
    options = ["-s", "bots/bot.py:shoot", "--games", "21", "--fleets", "people"]
    command = [sys.executable, "-c", script, "simulate", "--json", "--jobs", "2", *options]
    done = subprocess.run(command, capture_output=True, check=True, text=True)
    spawned = json.loads(done.stdout)["strategies"]["bots/bot.py:shoot"]
    assert spawned["mean"] == figures(*options)["bots/bot.py:shoot"]["mean"]
    assert {"loading", "thinking"} <= set(done.stderr.split())


def test_history_is_the_fleets_of_the_games_before(write):
    write(
        "spy.py",
        "def shoot(position, seed, history):\n"
        "    if not position.shots:\n"
        "        print(*(fleet.placements[0].start for fleet in history), '.')\n"
        "    return position.open_cells[0]\n",
    )
    lines = (f"A{n} across; B1 across; C1 across; D1 across; E1 across" for n in (1, 2, 3))
    write("fleets.txt", "\n".join(lines))
    result = run("-s", "spy.py:shoot", "--fleets", "fleets.txt", "--history", 2, "--games", 22)
    _warming_up, *told = result.stderr.splitlines()
    assert told == [".", "A1 .", *(["A1 A2 .", "A2 A3 .", "A3 A1 ."] * 7)[:20]]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("return 1 / 0", "return 1 / 0\n"),
        ("raise SystemExit", "SystemExit"),
        ("return Cell(0, 0)", "returned Cell(row=0, column=0). A1 was already fired at"),
        ("return Cell(-1, 10)", "off the board"),
        ("return Cell(4.5, 1)", "of whole numbers"),
        ("return 'D4'", "returned 'D4'. It must return a bot.game.Cell(row, column)"),
        ("return 3, 4", "returned (3, 4). It must"),
        ("pass", "returned None. It must"),
    ],
)
def test_a_bad_shot_stops_the_run_with_the_position(write, body, message):
    write(
        "bad.py",
        "import numpy\nfrom bot.game import Cell\ndef shoot(position, seed, history):\n"
        "    if len(position.shots) < 3:\n"
        "        return Cell(0, numpy.int8(len(position.shots)))\n"
        f"    {body}\n",
    )
    said = failure("-s", "bad.py:shoot")
    assert message in said
    assert "own_strategies" not in said
    position = parse_position(said.partition("the position:")[2])
    assert [str(shot.cell) for shot in position.shots] == ["A1", "A2", "A3"]


@pytest.mark.parametrize(
    ("body", "message"),
    [("raise KeyError('mine')", "KeyError: 'mine'"), ("os._exit(1)", "A process ended")],
)
def test_a_failure_in_one_worker_does_not_wait_for_the_other(write, body, message):
    write(
        "late.py",
        "import multiprocessing, os, time\ndef shoot(position, seed, history):\n"
        "    if multiprocessing.parent_process():\n"
        "        time.sleep(3600 * len(history))\n"
        f"        {body}\n"
        "    return position.open_cells[0]\n",
    )
    assert message in failure("-s", "late.py:shoot", "--games", 60, "--jobs", 2, "--history", 1)


@pytest.mark.parametrize(
    ("text", "typed", "message"),
    [
        ("", "mien.py:shoot", "There is no Python file mien.py."),
        ("", "mien:shoot", "No module named 'mien'"),
        ("", "mine.py", "Write FILE.py:NAME or MODULE:NAME"),
        ("", "mine.py:", "names no function"),
        ("", "C:\\bots\\mine.py", "names no function"),
        (FIRST_OPEN, "mine.py:fire", "mine.py has no function named fire. It has shoot."),
        ("shoot = 3", "mine:shoot", "mine has no function named shoot."),
        ("\ndef shoot(:", "mine.py:shoot", 'mine.py", line 2'),
        ("import absent", "mine:shoot", "No module named 'absent'"),
        ("raise SystemExit(0)", "mine.py:shoot", "Cannot load mine.py"),
        ("def shoot(position): ...", "mine.py:shoot", "three arguments: position, seed and"),
    ],
)
def test_a_strategy_that_cannot_be_had_is_explained(write, text, typed, message):
    write("mine.py", text)
    said = failure("-s", typed)
    assert message in said
    assert "importlib" not in said


def test_two_versions_never_share_a_neighbour_in_silence(write):
    for folder in ("old", "new"):
        write(f"{folder}/mine.py", "from tactics import shoot")
        write(f"{folder}/tactics.py", FIRST_OPEN)
    assert "both have a module named tactics" in failure(
        "-s", "old/mine.py:shoot,new/mine.py:shoot"
    )


def test_too_many_curves_are_refused_before_any_game():
    said = failure("-s", "all,mine.py:shoot", "--plot", "all.png")
    assert "--plot draws up to 8 strategies, not 9" in said
