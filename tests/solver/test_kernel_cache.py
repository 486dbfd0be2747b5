import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import bot

USE_A_KERNEL = """
from bot.solver.kernel_cache import cache_folders
from bot.solver.strategies.board import cell_of
assert cell_of.stats.cache_path in map(str, cache_folders())
print(cell_of.stats.cache_path)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs Unix permissions")
def test_the_solver_imports_with_its_code_and_home_unwritable(tmp_path):
    code, temporary, home = tmp_path / "code", tmp_path / "tmp", tmp_path / "home"
    source = Path(bot.__file__).parent
    shutil.copytree(source, code / "bot", ignore=shutil.ignore_patterns("__pycache__"))
    # A file where a folder should be stops even root.
    for blocked in (home, *(p.with_name("__pycache__") for p in code.rglob("__init__.py"))):
        blocked.touch()
    temporary.mkdir()

    def cache_folder():
        environment = {"PATH": os.environ["PATH"], "HOME": home, "TMPDIR": temporary}
        command = [sys.executable, "-c", USE_A_KERNEL]
        return Path(subprocess.check_output(command, cwd=code, env=environment, text=True)).parent

    lasting = cache_folder()
    assert list(temporary.iterdir()) == [lasting]
    assert lasting.stat().st_mode & 0o077 == 0

    lasting.chmod(0o777)
    assert cache_folder() != lasting, "Anyone could have put code there."
    assert list(temporary.iterdir()) == [lasting]
