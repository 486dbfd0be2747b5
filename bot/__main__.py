"""`python -m bot` starts the bot. With arguments, it is the `battleship` command."""

import sys

from bot.cli import app

if __name__ == "__main__":
    app(sys.argv[1:] or ["run"], prog_name="python -m bot")
