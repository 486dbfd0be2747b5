"""The one error boundary. Every command, press and form passes through `Boundary.run`."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord

from bot.chat.admission import Admission
from bot.chat.bounded_dict import BoundedDict
from bot.chat.delivery.audience import LanguageCache
from bot.chat.delivery.failures import UNDELIVERED, Code, code_of
from bot.chat.delivery.notes import Note, Notes
from bot.chat.delivery.publisher import Publisher
from bot.chat.member_queues import MemberQueues
from bot.chat.request import Request
from bot.chat.routes import Suggester
from bot.chat.tasks import Tasks
from bot.chat.ui.screen import Screen
from bot.errors import StorageError, UnreadableMatch
from bot.game.errors import RuleError
from bot.service.errors import Refusal, StaleControl
from bot.service.matches.firing import NotYourTurn
from bot.service.members.throttle import Throttle
from bot.service.solver_queue import SolverQueues, asker
from bot.service.transactions import Database
from bot.words import Text, _, layout

log = logging.getLogger(__name__)

# Half of Discord's three seconds; the rest is for the way here and back.
_DEFER_AFTER_SECONDS = 1.5
_REMEMBERED_INTERACTIONS = 5000
_MOST_SUGGESTIONS = 25


class Boundary:
    def __init__(
        self,
        db: Database,
        queues: SolverQueues,
        publisher: Publisher,
        language_cache: LanguageCache,
        tasks: Tasks,
        admission: Admission,
    ) -> None:
        self._db, self._queues, self._publisher, self._tasks = db, queues, publisher, tasks
        self._member_queues = MemberQueues()
        self._notes, self._language_cache = Notes(), language_cache
        self._throttle, self._admission = Throttle(), admission
        self._seen: BoundedDict[int, None] = BoundedDict(_REMEMBERED_INTERACTIONS)

    async def run(
        self, interaction: discord.Interaction, handle: Callable[[Request], Awaitable[None]]
    ) -> None:
        if self._is_repeat(interaction):
            return
        request = self._request(interaction)
        if self._tasks.is_draining:
            await _tell(
                request, _("I'm restarting, and your match is safe. Try again in a moment.")
            )
            return
        timer = asyncio.get_running_loop().call_later(
            _DEFER_AFTER_SECONDS, lambda: self._tasks.start(_defer(request))
        )
        try:
            with self._tasks.including_this_one():
                await self._answer(request, handle)
                timer.cancel()
                if self._admission.allows(interaction.guild_id):
                    with suppress(StorageError):
                        await request.remember()
        finally:
            timer.cancel()

    async def suggest(
        self, interaction: discord.Interaction, suggester: Suggester, typed: str
    ) -> list[discord.app_commands.Choice[str]]:
        """Autocomplete cannot be deferred or refused, so any trouble offers nothing."""
        request = self._request(interaction)
        values: list[str] = []
        with suppress(TimeoutError, StorageError, UnreadableMatch):
            async with asyncio.timeout(_DEFER_AFTER_SECONDS):
                values = await suggester(request, typed)
        return [discord.app_commands.Choice(name=v, value=v) for v in values[:_MOST_SUGGESTIONS]]

    async def _answer(self, request: Request, handle: Callable[[Request], Awaitable[None]]) -> None:
        try:
            self._throttle.admit(request.user_id, self._db.clock())
            await self._admission.require(request.interaction)
            request.audience.may_query = True
            asker.set(request.user_id)
            async with self._member_queues.front_of(request.user_id):
                await handle(request)
            await request.remove_notes(Note.REFUSAL)
        except NotYourTurn as refusal:
            offer = self._publisher.screens.not_your_turn(refusal.message, refusal.match_id)
            await _tell(request, offer, Note.REFUSAL)
        except Refusal as refusal:
            if isinstance(refusal, StaleControl):
                with suppress(StorageError, UnreadableMatch):
                    await self._publisher.redraw_stale_board(request, refusal.match_id)
            await _tell(request, refusal.message, Note.REFUSAL)
        except RuleError as error:
            await _tell(request, error.message, Note.REFUSAL)
        except UnreadableMatch as error:
            await _apologise(
                request, error, _("That match's record is damaged, so it is called off.")
            )
            self._tasks.start(self._publisher.write_off(error.match_id))
        except StorageError as error:
            request.audience.may_query = False
            await _apologise(request, error, _("I can't use my database just now. Try again soon."))
        except UNDELIVERED as error:
            level = logging.ERROR if code_of(error) == Code.MALFORMED else logging.WARNING
            await _apologise(request, error, _("Discord didn't take my answer. Try again."), level)
        except Exception as error:
            await _apologise(request, error, _("Something went wrong on my side. Try again."))

    def _request(self, interaction: discord.Interaction) -> Request:
        return Request(
            interaction, self._db, self._queues, self._publisher, self._notes, self._language_cache
        )

    def _is_repeat(self, interaction: discord.Interaction) -> bool:
        """Discord may deliver an event more than once."""
        if interaction.id in self._seen:
            return True
        self._seen[interaction.id] = None
        return False


async def _apologise(
    request: Request, error: Exception, message: Text, level: int = logging.ERROR
) -> None:
    reference = secrets.token_hex(4)
    is_expected = level < logging.ERROR or isinstance(error, StorageError)
    log.log(level, "Reference %s: %s", reference, error, exc_info=None if is_expected else error)
    await _tell(
        request, layout("{} {}", message, _("Reference: `{reference}`", reference=reference))
    )


async def _tell(request: Request, message: Screen | Text, note: Note | None = None) -> None:
    try:
        await request.privately(message, note)
    except UNDELIVERED as error:
        log.warning("A private message was not delivered: %s", error)


async def _defer(request: Request) -> None:
    try:
        await request.defer()
    except UNDELIVERED as error:
        log.warning("An interaction could not be deferred: %s", error)
