"""The make targets, benchmarks and ways to install that the released docs give."""

import os
import re
import tomllib
from pathlib import Path

import pytest

from bot.solver import warmup
from tests.forking.python import run
from tests.released.record import PROJECT

START_ONLY = ["-P", str(Path(__file__).with_name("start_only.py"))]
# What each target's recipe must run.
MAKE_TARGETS = {
    "install": ".has-postgres",
    "run": "battleship run",
    "demo": "battleship demo",
    "test": "pytest",
    "check": "mypy",
    "crash-test": "python -m",
    "load-test": "python -m",
    "pictures": "python -m",
    "constraints": "constraints.txt",
}


def python(*arguments):
    code, printed = run(arguments, PROJECT)
    assert code == 0, printed
    return printed


def rule_for(target):
    makefile = (PROJECT / "Makefile").read_text(encoding="utf-8")
    (rule,) = re.findall(rf"^{target}:.*\n(?:\t.*\n)*", makefile, re.MULTILINE)
    return rule


@pytest.mark.parametrize("target", MAKE_TARGETS)
def test_a_make_target_is_still_there(target):
    assert MAKE_TARGETS[target] in rule_for(target)


@pytest.mark.parametrize("target", ["crash-test", "load-test", "pictures"])
def test_the_program_behind_a_make_target_starts(target):
    command = re.findall(r"/python (.*)", rule_for(target))[-1]
    assert python(*START_ONLY, *command.split()).endswith("started\n")


def test_the_ways_to_install_and_check():
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert {"postgres", "demo", "test", "dev"} <= set(project["optional-dependencies"])
    assert (project["name"], "battleship" in project["scripts"]) == ("discord-battleship", True)
    assert (PROJECT / "constraints.txt").is_file()
    assert os.access(PROJECT / ".ci" / "run", os.X_OK)


def test_the_warm_up_leaves_the_cache_filled():
    python("-m", "bot.solver.warmup")
    assert warmup.is_cached()


@pytest.mark.parametrize(
    ("command", "printed"),
    [
        ("benchmarks/ai_fleets.py 20 classic sea-battle", "sea-battle"),
        ("benchmarks/learning.py 2", "±"),
        (
            "benchmarks/heatmap.py tests/solver/chances/reference.jsonl --generated 1",
            "sea-battle-8",
        ),
    ],
)
def test_a_benchmark_runs_at_a_tiny_size(command, printed):
    assert printed in python(*command.split())


@pytest.mark.parametrize(
    "command",
    [
        "-m benchmarks.leaderboard",
        "-m benchmarks.load --only memory --played 4000",
        "benchmarks/beliefs.py classic sea-battle",
        "benchmarks/layouts.py",
        "benchmarks/pictures.py",
        "benchmarks/review.py",
        "benchmarks/train_expert.py classic",
        "benchmarks/train_expert.py sea-battle",
    ],
)
def test_a_long_benchmark_starts_with_its_documented_arguments(command):
    assert python(*START_ONLY, *command.split()).endswith("started\n")
