"""`/help`."""

from bot.chat.features.help.screens import COMMANDS, help_screen
from bot.chat.request import Request
from bot.chat.routes import Routes
from bot.chat.ui.control_ids import Control
from bot.words import N_

routes = Routes()


@routes.command("help", N_("How to play, the commands and the rule sets"))
async def help_command(request: Request) -> None:
    await request.privately(help_screen(COMMANDS))


@routes.control(Control.HELP)
async def choose_topic(request: Request) -> None:
    await request.update(help_screen(request.choices[0]))
