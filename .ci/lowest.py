"""Prints, as constraints for pip, the lowest version that pyproject.toml allows of each package.

The tools for tests and checks are left out: they come from constraints.txt alone.
"""

import sys
import tomllib
from pathlib import Path

from packaging.requirements import Requirement

settings = tomllib.loads(Path(__file__).parents[1].joinpath("pyproject.toml").read_text("utf-8"))
named = [*settings["build-system"]["requires"], *settings["project"]["dependencies"]]
for extra, requirements in settings["project"]["optional-dependencies"].items():
    if extra not in ("test", "dev"):
        named += requirements

for requirement in map(Requirement, named):
    bounds = [each.version for each in requirement.specifier if each.operator in (">=", "~=", "==")]
    if len(bounds) != 1:
        sys.exit(f"Give {requirement.name} one lowest version in pyproject.toml.")
    print(f"{requirement.name}=={bounds[0]}")
