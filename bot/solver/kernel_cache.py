"""Imported before any kernel, to make sure that Numba has a folder for its compiled code.

Numba refuses to define a cached kernel unless it can write to NUMBA_CACHE_DIR, beside the source
or under HOME. In a container it often can do none of these, and so is given a temporary folder,
which starts with whatever was compiled beside the source when the image was built.
"""

import atexit
import os
import shutil
import stat
import tempfile
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from types import FunctionType

import numba

_SOLVER = Path(__file__).parent
_KERNEL_PACKAGES = sorted(_SOLVER.glob("*/__init__.py"))


def sources_digest() -> str:
    sources = [_SOLVER / "kernels.py", *sorted(_SOLVER.glob("*/*.py"))]
    return sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()


def cache_folders() -> list[Path]:
    """Where Numba keeps each package's compiled code."""
    folders = []
    for package in _KERNEL_PACKAGES:
        # Numba chooses by a function's file, so it is asked about one that seems to be from there.
        probe = FunctionType((lambda: None).__code__.replace(co_filename=str(package)), {})
        folders.append(Path(str(numba.njit(cache=True)(probe).stats.cache_path)))
    return folders


def _keep_kernels_in(folder: Path) -> None:
    # In the environment too, where the process that compiles in the background finds it.
    os.environ["NUMBA_CACHE_DIR"] = numba.config.CACHE_DIR = str(folder)  # type: ignore[attr-defined]


def _numba_has_a_folder() -> bool:
    try:
        numba.njit(cache=True)(lambda: None)
    except RuntimeError:
        return False
    return True


def _temporary_cache() -> Path:
    fresh = _new_private_folder()
    _keep_kernels_in(fresh)
    for package, folder in zip(_KERNEL_PACKAGES, cache_folders(), strict=True):
        for pattern in ("*.nb[ic]", "warm-*"):
            for compiled in package.parent.glob(f"__pycache__/{pattern}"):
                with suppress(OSError):
                    shutil.copyfile(compiled, folder / compiled.name)
    atexit.register(shutil.rmtree, fresh, ignore_errors=True)
    if not hasattr(os, "getuid"):
        return fresh
    # Under a name that the next process finds. The files are pickles, so only our own will do.
    lasting = fresh.with_name(f"battleship-solver-{os.getuid()}-{sources_digest()[:16]}")
    with suppress(OSError):
        fresh.rename(lasting)
    with suppress(OSError):
        found = lasting.lstat()
        if found.st_uid == os.getuid() and found.st_mode == stat.S_IFDIR | 0o700:
            return lasting
    return fresh


def _new_private_folder() -> Path:
    # A container whose whole file system is read-only still has the second.
    for parent in (None, "/dev/shm"):
        with suppress(OSError):
            return Path(tempfile.mkdtemp(prefix="battleship-solver-", dir=parent))
    raise ImportError("The solver needs a folder that it can write to. Name one in TMPDIR.")


if not _numba_has_a_folder():
    _keep_kernels_in(_temporary_cache())
