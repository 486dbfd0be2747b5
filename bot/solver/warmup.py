"""Compiles every kernel, or loads it from Numba's cache, so that no player waits for that.

`python -m bot.solver.warmup` fills the cache from another process.
"""

import os
import sys
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import numba
from llvmlite import binding as llvm  # type: ignore[import-untyped]

from bot.solver import chances, strategies
from bot.solver.kernel_cache import cache_folders, sources_digest


def warm_up() -> None:
    chances.warm_up()
    strategies.warm_up()


def is_cached() -> bool:
    """Whether `warm_up` has only to load the kernels."""
    return _stamp().exists() and _stamp().read_text() == sources_digest()


def fill_cache() -> None:
    stamps = list(_stamp().parent.glob("warm-*"))
    if any(stamp.read_text() != sources_digest() for stamp in stamps):
        # Numba sees that a kernel's own file has changed, but not one that it calls into.
        for stamp in stamps:
            stamp.unlink(missing_ok=True)
        for folder in cache_folders():
            for stale in folder.glob("*.nb[ic]"):
                stale.unlink(missing_ok=True)
    warm_up()
    _stamp().write_text(sources_digest())


def _stamp() -> Path:
    """A file that holds the digest of the sources as they were last compiled."""
    processor = sha256(_processor().encode()).hexdigest()[:8]
    name = f"{sys.implementation.cache_tag}-{numba.__version__}-{processor}"
    return cache_folders()[0] / f"warm-{name}"


def _processor() -> str:
    """Numba compiles for one kind of processor, and a disk or an image can move to another."""
    name = os.environ.get("NUMBA_CPU_NAME") or llvm.get_host_cpu_name()
    features = os.environ.get("NUMBA_CPU_FEATURES", "" if name.lower() == "generic" else None)
    if features is None:
        with suppress(RuntimeError):  # LLVM cannot list them on every system.
            features = llvm.get_host_cpu_features().flatten()
    return f"{llvm.get_process_triple()} {name} {features}"


if __name__ == "__main__":
    fill_cache()
