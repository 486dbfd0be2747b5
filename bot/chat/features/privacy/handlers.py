"""`/forget-me`."""

import logging

from bot.chat.delivery.failures import UNDELIVERED
from bot.chat.features.announcements import roles
from bot.chat.features.privacy.policy import with_policy
from bot.chat.features.privacy.screens import ERASED, ERASING, NOT_SENT, TOO_LARGE, export_screen
from bot.chat.request import Request
from bot.chat.routes import Routes
from bot.chat.ui.control_ids import Control
from bot.service.members import erasing, export
from bot.words import N_

log = logging.getLogger(__name__)
routes = Routes()

# Whatever a file may weigh, Discord takes no request over 25 MiB.
_MOST_BYTES = 24 * 2**20
# A first answer has three seconds, upload included.
_QUICK_BYTES = 2**18


@routes.command("forget-me", N_("Download what the bot stores about you, or erase it"))
async def forget_me(request: Request) -> None:
    """Whatever becomes of the file, the member is offered the button that erases."""
    client = request.interaction.client
    most_bytes = min(request.interaction.filesize_limit, _MOST_BYTES)
    try:
        file = await export.as_file(request.db, request.user_id, most_bytes)
        if file and len(file[1]) > _QUICK_BYTES:
            await request.defer()
        await request.privately(with_policy(export_screen(file) if file else TOO_LARGE, client))
    except Exception as error:
        level = logging.WARNING if isinstance(error, UNDELIVERED) else logging.ERROR
        log.log(level, "An export failed: %s", error, exc_info=level == logging.ERROR)
        await request.privately(with_policy(NOT_SENT, client))


@routes.control(Control.FORGET_ASK)
async def ask_to_forget(request: Request) -> None:
    """A new message, so that the file stays to be downloaded."""
    await request.privately(ERASING)


@routes.control(Control.FORGET_CONFIRM)
async def forget(request: Request) -> None:
    await roles.take_all_back(request.interaction.client, request.db, request.user_id)
    ended = await erasing.forget(request.db, request.user_id)
    await request.update(ERASED)
    for match in ended:
        await request.publisher.redraw(match)
