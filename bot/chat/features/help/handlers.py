"""`/help`."""

from bot.chat.features.help.screens import COMMANDS, help_screen
from bot.chat.features.privacy.policy import with_policy
from bot.chat.request import Request
from bot.chat.routes import Routes
from bot.chat.ui.control_ids import Control
from bot.words import N_

routes = Routes()


@routes.command("help", N_("How to play, the commands and the rule sets"))
async def help_command(request: Request) -> None:
    await request.privately(with_policy(help_screen(COMMANDS), request.interaction.client))


@routes.control(Control.HELP)
async def choose_topic(request: Request) -> None:
    await request.update(with_policy(help_screen(request.choices[0]), request.interaction.client))
