"""Follows the Dockerfile in a scratch folder, and runs the bot as its container would.

The base image is this machine's own Python, and the image's folders move under the scratch one.
"""

import asyncio
import json
import os
import re
import shlex
import shutil
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.process.one_match import play_one_match
from tests.process.running import BotProcess
from tests.process.standin.server import StandIn

_PROJECT = Path(__file__).parents[2]
_IMAGE_FOLDERS = re.compile(r"/opt/battleship|/usr/src/battleship|/data")


@dataclass
class Image:
    root: Path
    environment: dict = field(default_factory=lambda: {"PATH": "/usr/bin:/bin"})
    settings: dict = field(default_factory=dict)

    def follow(self, instruction, text):
        text = _IMAGE_FOLDERS.sub(lambda found: f"{self.root}{found[0]}", text)
        if instruction == "ENV":
            text = text.replace("$PATH", self.environment["PATH"])
            self.environment |= dict(pair.split("=", 1) for pair in shlex.split(text))
        elif instruction == "COPY":
            _copy_context(Path(text.removeprefix(". ")))
        elif instruction == "RUN":
            # pip keeps this machine's settings, for its index.
            inherited = {k: v for k, v in os.environ.items() if not k.startswith(("PYTH", "NUMBA"))}
            environment = inherited | self.environment
            subprocess.run(text, shell=True, cwd="/", env=environment, umask=0o022, check=True)
        else:
            assert instruction in ("FROM", "USER", "WORKDIR", "VOLUME", "HEALTHCHECK", "CMD")
            self.settings[instruction] = text

    def command(self, instruction):
        return json.loads(re.search(r"\[.*", self.settings[instruction])[0])

    def as_its_user(self, *command):
        user, group = self.settings["USER"].split(":")
        environment = self.environment | {"TMPDIR": self.root / "tmp"}
        return [
            *("setpriv", f"--reuid={user}", f"--regid={group}", "--clear-groups", "--no-new-privs"),
            *("env", "--unset=PYTHONPATH", "--unset=NUMBA_CACHE_DIR"),
            *(f"{name}={value}" for name, value in environment.items()),
            *command,
        ]


def _copy_context(target):
    target.mkdir(parents=True)
    for name in re.findall(r"^!(.*)", (_PROJECT / ".dockerignore").read_text(), re.MULTILINE):
        if (source := _PROJECT / name).is_dir():
            shutil.copytree(source, target / name, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(source, target)


def build(root):
    root.chmod(0o755)
    (root / "tmp").mkdir()
    (root / "tmp").chmod(0o1777)
    image = Image(root)
    dockerfile = (_PROJECT / "Dockerfile").read_text().replace("\\\n", " ")
    for instruction, text in re.findall(r"^([A-Z]+) (.*)", dockerfile, re.MULTILINE):
        image.follow(instruction, text)
    return image


async def check(image):
    data = Path(image.settings["WORKDIR"])
    assert image.settings["VOLUME"] == str(data)

    async def run(*command):
        async with BotProcess(discord, data, image.as_its_user(*command), ()) as process:
            return await process.exit_code(), process.log

    async with StandIn() as discord:
        assert await run("find", image.environment["HOME"], "-writable") == (0, "")
        is_compiled = "from bot.solver import warmup; print(warmup.is_cached())"
        assert await run("python", "-c", is_compiled) == (0, "True\n")
        compiled = set((image.root / "tmp").rglob("*.nbc"))
        health = image.command("HEALTHCHECK")
        assert (await run(*health))[0] == 1
        async with BotProcess(discord, data, image.as_its_user(*image.command("CMD")), ()) as bot:
            await bot.logged("Connected")
            await bot.logged("The solver is ready.")
            assert await run(*health) == (0, "Connected and sweeping.\n")
            for command in ("doctor", "db backup backups/first.db"):
                code, printed = await run("battleship", *command.split())
                assert code == 0, printed
            bot.terminate()
            assert await bot.exit_code() == 0
            assert bot.errors == []
        assert (await run(*health))[0] == 1
        assert set((image.root / "tmp").rglob("*.nbc")) == compiled, "The solver compiled again."
    await play_one_match(data, image.as_its_user("battleship"))


if __name__ == "__main__":
    with TemporaryDirectory(dir="/tmp") as scratch:
        asyncio.run(check(build(Path(scratch))))
        size = sum(file.lstat().st_size for file in Path(scratch, "opt").rglob("*"))
    print(f"The install takes {size / 10**6:.0f} MB.")
    print("The Dockerfile's install starts, is healthy and plays a match, read-only and not root.")
