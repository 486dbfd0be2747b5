import pytest

from bot.chat.routes import Routes
from bot.chat.ui.control_ids import Control
from tests.chat.world import private


async def test_arguments_are_read_by_type_not_by_their_digits():
    routes, given = Routes(), []

    @routes.control(Control.HELP)
    async def handler(_request, word: str, number: int, flag: bool, spare: int | None = None):
        given.append((word, number, flag, spare))

    await routes.controls["help"](None, *Control.HELP.id("007", -1, False).split(":")[1:])
    assert given == [("007", -1, False, None)]


@pytest.mark.parametrize(
    "custom_id", ["accept:x", "accept", "daily_table:never", "preference:user_id:1", "dismiss:1"]
)
async def test_an_id_that_does_not_fit_its_handler_is_refused(world, custom_id):
    panel = (await world.slash(world.alice, "help")).response
    assert "no longer works" in private(await world.press_id(world.alice, panel, custom_id))
