"""`python ARGUMENT...` as a real process, forked from one that has done the slow imports.

It has its own process group, folder, environment and output. Tests of a cold start, or of what
the interpreter prints as it exits, need `subprocess` instead.
"""

import gc
import multiprocessing
import os
import runpy
import subprocess
import sys
from pathlib import Path
from tempfile import NamedTemporaryFile
from unittest.mock import patch

_PROJECT = Path(__file__).parents[2]


def start(arguments, folder, environment, output, *, reimport=False):
    """`output` is a file for both streams. With `reimport`, `bot` is imported afresh."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([f"{__package__}.preloaded"])
    details = (list(map(str, arguments)), folder, dict(environment), output, reimport)
    process = context.Process(target=_become, args=details)
    with patch.dict(os.environ, PYTHONPATH=str(_PROJECT)):
        process.start()
    return process


def run(arguments, folder, environment=os.environ, *, reimport=False):
    """Returns the exit code and all that was printed."""
    if os.name != "posix":
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
        command = [sys.executable, "-X", "utf8", *arguments]
        done = subprocess.run(command, cwd=folder, env=environment, **streams)
        return done.returncode, done.stdout
    with NamedTemporaryFile("r", encoding="utf-8") as output:
        process = start(arguments, folder, environment, output.name, reimport=reimport)
        process.join()
        return process.exitcode, output.read()


def _become(arguments, folder, environment, output, reimport):
    os.setsid()
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    written = os.open(output, os.O_WRONLY | os.O_APPEND)
    for stream in (sys.stdout, sys.stderr):
        os.dup2(written, stream.fileno())
    if reimport:
        for name in [name for name in sys.modules if name.partition(".")[0] == "bot"]:
            del sys.modules[name]
    try:
        _interpret(arguments)
    finally:
        gc.collect()  # As an exit would, so that whatever was left open complains.


def _interpret(arguments):
    is_path_safe = arguments[0] == "-P"
    first, *rest = arguments[is_path_safe:]
    if not is_path_safe:
        sys.path.insert(0, str(Path.cwd() if first == "-m" else Path(first).absolute().parent))
    if first == "-m":
        sys.argv = rest
        runpy.run_module(rest[0], run_name="__main__", alter_sys=True)
    else:
        sys.argv = [first, *rest]
        runpy.run_path(first, run_name="__main__")
