import subprocess
import sys

from llvmlite import binding

from bot.solver import warmup

PLAY_AFTER_WARMING_UP = """
import runpy
from numba.core import event  # The documented home of its Event API.
from bot.game import Position
from bot.game.matches.match import fire_at
from bot.game.rules import RULE_SETS
from bot.solver import choose_shot, heatmap
from bot.solver.chances import some_fleet_fits, uniform_fleet
from bot.solver.strategies import STRATEGIES

runpy.run_module("bot.solver.warmup", run_name="__main__")
with event.install_recorder("numba:compiler_lock") as compiling:
    for rules in RULE_SETS.values():
        fleet, position = uniform_fleet(rules, 0), Position(rules)
        for strategy in STRATEGIES:
            position = fire_at(fleet, position, choose_shot(position, strategy, 0))
        while not position.is_finished:
            position = fire_at(fleet, position, choose_shot(position, "expert", 0))
            if len(position.shots) % 10 == 0 and some_fleet_fits(position):
                heatmap(position)
print(len(compiling.buffer))
"""


def test_nothing_is_left_to_compile_or_load():
    command = [sys.executable, "-c", PLAY_AFTER_WARMING_UP]
    assert subprocess.check_output(command, text=True).strip() == "0"


def test_an_edit_to_any_kernels_source_empties_the_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(warmup, "cache_folders", lambda: [tmp_path])
    monkeypatch.setattr(warmup, "warm_up", lambda: None)
    compiled = tmp_path / "kernel.nbi"
    compiled.touch()
    assert not warmup.is_cached()
    warmup.fill_cache()
    assert warmup.is_cached()
    assert compiled.exists()

    monkeypatch.setattr(warmup, "sources_digest", lambda: "edited")
    assert not warmup.is_cached()
    warmup.fill_cache()
    assert not compiled.exists()


def test_a_cache_serves_another_processor_only_if_it_is_generic(tmp_path, monkeypatch):
    monkeypatch.setattr(warmup, "cache_folders", lambda: [tmp_path])
    monkeypatch.setattr(warmup, "warm_up", lambda: None)
    monkeypatch.delenv("NUMBA_CPU_NAME", raising=False)
    warmup.fill_cache()
    monkeypatch.setenv("NUMBA_CPU_NAME", "generic")
    assert not warmup.is_cached()
    warmup.fill_cache()

    monkeypatch.setattr(binding, "get_host_cpu_name", lambda: "another")
    assert warmup.is_cached()
    monkeypatch.delenv("NUMBA_CPU_NAME")
    assert not warmup.is_cached()
