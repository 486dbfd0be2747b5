"""What every forked process starts with: the imports and caches that take a cold one 3 seconds."""

import gc

import alembic.config  # noqa: F401

import bot.app
import bot.cli  # noqa: F401
from bot import languages
from bot.render import boards
from bot.solver.warmup import warm_up

warm_up()
boards.prepare()
languages.prepare()
gc.freeze()
