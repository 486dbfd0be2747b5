"""The real `battleship` command, whose sweep leaves a change to the process that made it."""

import sys

from bot.cli import main
from bot.service.matches import access

UNHURRIED = (sys.executable, "-P", __file__)

if __name__ == "__main__":
    access.TIME_TO_SHOW *= 100
    main()
