"""What one member who taps as fast as the action limit allows costs everyone else."""

import asyncio
import time

from benchmarks.load_players import Phase
from bot.service.matches import endings
from bot.service.members.throttle import ACTIONS, WINDOW
from tests.process.member import Member, fire_anywhere, reply_to, to_move
from tests.process.running import BotProcess
from tests.process.seeding import seeding
from tests.process.standin.server import StandIn

_SECONDS = 20
_OTHERS_A_SECOND = 3


async def measure_nuisance(_options, folder):
    async with StandIn(validate=False) as discord:
        guild, nuisance = discord.add_guild(), Member(discord)
        async with seeding(discord, folder / "battleship.db") as seeder:

            async def seeded(*, finished=False, **details):
                match = await seeder.match(discord.add_channel(guild), **details)
                if finished:
                    ended = await endings.resign(seeder, match.id, match.members[0].id, True)
                    await seeder.show(ended, match.board)
                return match

            played = await seeded(
                finished=True, shots=110, rules="sea-battle", level="admiral", members=[nuisance]
            )
            # Each is a position of its own, so that no cache answers for the solver.
            others = [
                [
                    (_hint, await seeded(shots=10 + number % 50)),
                    (_shoot, await seeded(shots=10, level="cadet")),
                    (_hint, await seeded(shots=10 + number % 50, rules="sea-battle")),
                    (_shoot, await seeded(shots=10, level="commodore")),
                    (_review, await seeded(finished=True, shots=8)),
                ]
                for number in range(4 * _SECONDS * _OTHERS_A_SECOND // 5)
            ]
        waiting = iter([each for five in others for each in five])
        async with BotProcess(discord, folder) as bot:
            await bot.logged("Connected")
            await bot.logged("The solver is ready.")
            review = await reply_to(await nuisance.press(played.board, "review"))
            panel = await reply_to(await nuisance.command(played.board.channel, "assistant"))
            await reply_to(await nuisance.press(panel, "assist_start", ["sea-battle"]))
            taps = {
                "nothing": None,
                "Replay": (review, review.controls("replay")[0]),
                "Other cell": (panel, panel.controls("assist_row")[0]),
                "Rematch": (played.board, played.board.controls("rematch")[0]),
            }
            phases = {name: await _beside(nuisance, tap, waiting) for name, tap in taps.items()}
            errors = bot.errors
    print(f"{'One member taps':16}others  refused  p50 ms  p99 ms")
    for name, phase in phases.items():
        print(
            f"{name:16}{len(phase.waits):6}{phase.failures:9}"
            f"{phase.milliseconds(0.5):8.0f}{phase.milliseconds(0.99):8.0f}"
        )
    refused = sum(phase.failures for phase in phases.values()) + len(errors)
    p99 = max(phase.milliseconds(0.99) for phase in phases.values())
    return [
        (f"beside one such member, nobody else is refused: {refused}", not refused),
        (f"and their p99 stays under 1 s: {p99:.0f} ms", p99 < 1000),
    ]


async def _beside(nuisance, tap, waiting):
    async def pester():
        """All the actions allowed at once, which is worse than spreading them out."""
        while tap:
            for _ in range(ACTIONS):
                await nuisance.press(*tap)
            await asyncio.sleep(WINDOW.total_seconds())

    await asyncio.sleep(WINDOW.total_seconds())
    pestering, started, asked = asyncio.create_task(pester()), time.monotonic(), []
    for number in range(_SECONDS * _OTHERS_A_SECOND):
        await asyncio.sleep(started + number / _OTHERS_A_SECOND - time.monotonic())
        act, match = next(waiting)
        asked.append(asyncio.create_task(act(match)))
    presses = await asyncio.gather(*asked)
    pestering.cancel()
    # Every proper answer has a picture, and no refusal has.
    refused = sum(not p.reply.attachments or "taking aim" in p.reply.text for p in presses)
    return Phase(sorted(press.seconds_to_answer for press in presses), refused, 0, 0, 0)


async def _answered(press):
    await reply_to(press)
    return press


async def _hint(match):
    return await _answered(await to_move(match.board, match.members).press(match.board, "hint"))


async def _shoot(match):
    return await _answered(await fire_anywhere(match.board, match.members[0]))


async def _review(match):
    return await _answered(await match.members[0].press(match.board, "review"))
