"""Stands in for `python`, but ends a long program once it has read its arguments.

    python -P start_only.py (SCRIPT | -m MODULE) [ARGUMENT ...]

A program without argparse is ended when it enters its `main`, or its event loop.
"""

import asyncio
import atexit
import os
import runpy
import sys
from pathlib import Path


def stop_once_started(frame, event, returned):
    code, names = frame.f_code, frame.f_globals
    # A refusal unwinds through `parse_args` too, but returns nothing.
    has_parsed = event == "return" and code.co_name == "parse_args" and returned is not None
    enters_main = code.co_name == "main" and names["__name__"] == "__main__"
    if has_parsed or code is asyncio.run.__code__ or (enters_main and "argparse" not in names):
        print("started", flush=True)
        os._exit(0)


if __name__ == "__main__":
    sys.setprofile(stop_once_started)
    atexit.register(sys.setprofile, None)
    if sys.argv[1] == "-m":
        del sys.argv[:2]
        sys.path.insert(0, str(Path.cwd()))
        runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
    else:
        del sys.argv[0]
        sys.path.insert(0, str(Path(sys.argv[0]).parent))
        runpy.run_path(sys.argv[0], run_name="__main__")
