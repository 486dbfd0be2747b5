"""A member at their private board, where they fire ahead."""

import asyncio

from tests.process.member import labelled, private_with, reply_to
from tests.process.stored import match_id_of
from tests.process.waiting import until


async def open_private_board(message, member):
    """From any message that has the button."""
    earlier = private_with(message.channel, member, "ahead_row")
    await reply_to(await member.press(message, "ahead"))

    def new_board():
        latest = private_with(message.channel, member, "ahead_row")
        return latest is not earlier and latest

    return await until(new_board, "the private board", seconds=15)


async def fire_privately(private, member, cells):
    """With a tap on the row first, where it takes one."""
    for cell in map(str, cells):
        if not labelled(private, "ahead_fire", cell):
            await _tap(private, member, labelled(private, "ahead_row", cell[0]))
        await _tap(private, member, labelled(private, "ahead_fire", cell))


def targets(stored, message, member):
    """The cells of the other fleet, and those of the water around it."""
    match = stored.match(match_id_of(message))
    seat = match.seat_of(member.id).number
    ships = match.game.fleets[1 - seat].ship_at
    return sorted(ships), [c for c in match.game.positions[seat].open_cells if c not in ships]


async def _tap(private, member, button):
    """Again, if the limit on actions turns it away."""
    while (answer := await reply_to(await member.press(private, button))) is not private:
        assert "Slow down" in answer.text
        await asyncio.sleep(0.5)
