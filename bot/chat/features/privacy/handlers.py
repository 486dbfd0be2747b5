"""`/forget-me`."""

from bot.chat.features.privacy.screens import ERASED, ERASING, export_screen, no_export_screen
from bot.chat.routes import Request, Routes
from bot.chat.ui.control_ids import Control
from bot.service import members
from bot.words import N_

routes = Routes()


@routes.command("forget-me", N_("Download what the bot stores about you, or erase it"))
async def forget_me(request: Request) -> None:
    if request.lacking:
        await request.privately(no_export_screen(request.lacking))
    else:
        await request.privately(export_screen(await members.export(request.db, request.user_id)))


@routes.control(Control.FORGET_ASK)
async def ask_to_forget(request: Request) -> None:
    """A new message, so that the file stays to be downloaded."""
    await request.privately(ERASING)


@routes.control(Control.FORGET_CONFIRM)
async def forget(request: Request) -> None:
    ended = await members.forget(request.db, request.user_id)
    await request.update(ERASED)
    for match in ended:
        await request.publisher.redraw(match)
