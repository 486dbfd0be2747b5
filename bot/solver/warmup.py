"""Compiles every kernel, or loads it from Numba's cache, so that no player waits for that.

`python -m bot.solver.warmup` fills the cache from another process.
"""

import sys
from hashlib import sha256
from pathlib import Path

import numba
from numba.core.dispatcher import Dispatcher
from numba.core.registry import cpu_target

from bot.solver import chances, strategies
from bot.solver.kernel_cache import sources_digest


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
        for folder in _cache_folders():
            for stale in folder.glob("*.nb[ic]"):
                stale.unlink(missing_ok=True)
    warm_up()
    _stamp().write_text(sources_digest())


def _cache_folders() -> list[Path]:
    folders = {
        kernel.stats.cache_path
        for name, module in list(sys.modules.items())
        if name.startswith((chances.__name__, strategies.__name__))
        for kernel in vars(module).values()
        if isinstance(kernel, Dispatcher)
    }
    return sorted(map(Path, filter(None, folders)))


def _stamp() -> Path:
    # Numba compiles for one kind of processor, and a disk or an image can move to another.
    processor = sha256(repr(cpu_target.target_context.codegen().magic_tuple()).encode())
    name = f"{sys.implementation.cache_tag}-{numba.__version__}-{processor.hexdigest()[:8]}"
    return _cache_folders()[0] / f"warm-{name}"


if __name__ == "__main__":
    fill_cache()
