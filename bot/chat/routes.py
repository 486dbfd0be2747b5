"""How a feature declares its commands and controls, and what its handlers are given."""

import inspect
from collections.abc import Awaitable, Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, NamedTuple, TypeVar

import discord
from discord import app_commands
from pydantic import TypeAdapter

from bot.chat.chores import Chore
from bot.chat.delivery.notes import Notes
from bot.chat.delivery.publisher import Publisher
from bot.chat.delivery.reply import Reply
from bot.chat.ui.control_ids import Control
from bot.game.match_id import MatchId
from bot.game.rules import RULE_SETS
from bot.service.access import Place
from bot.service.errors import Refusal
from bot.service.solver_queue import SolverQueues
from bot.service.transactions import Database
from bot.words import Text, _

Handler = Callable[..., Awaitable[None]]
AnyHandler = TypeVar("AnyHandler", bound=Handler)

RETIRED_CONTROL = _("That button no longer works.")


class Request(Reply):
    """One command or press: who asked and where, the means to act, and the way to answer."""

    def __init__(
        self,
        interaction: discord.Interaction,
        db: Database,
        queues: SolverQueues,
        publisher: Publisher,
        notes: Notes,
    ) -> None:
        super().__init__(interaction, db, notes)
        self.queues = queues
        self.publisher = publisher
        self._data: Mapping[str, Any] = interaction.data or {}

    @property
    def here(self) -> Place:
        channel = self.interaction.channel
        assert self.interaction.channel_id is not None
        parent_id = channel.parent_id if isinstance(channel, discord.Thread) else None
        return Place(
            self.home_id,
            self.interaction.channel_id,
            parent_id,
            self.answers_only,
            self.audience.discords_code,
        )

    @property
    def guild_id(self) -> int:
        if self.home_id is None:
            raise Refusal(_("That works only in a server."))
        return self.home_id

    @property
    def choices(self) -> list[str]:
        """What was picked in a menu."""
        return list(self._data.get("values", ()))

    @property
    def chosen_match(self) -> MatchId:
        return MatchId.read(self.choices[0])

    @property
    def typed(self) -> str:
        """What was typed in a form."""
        return "".join(_typed_values(self._data))


def _typed_values(part: Mapping[str, Any]) -> Iterator[str]:
    yield part.get("value") or ""
    for inner in [part["component"]] if "component" in part else part.get("components", ()):
        yield from _typed_values(inner)


Suggester = Callable[[Request, str], Awaitable[list[str]]]


class Command(NamedTuple):
    name: str
    description: str
    handler: Handler
    suggesters: Mapping[str, Suggester]


@dataclass
class Routes:
    """`guard` runs before every one of the feature's handlers, and may refuse."""

    guard: Callable[[Request], None] = lambda _request: None
    chores: list[Chore] = field(default_factory=list)
    commands: list[Command] = field(default_factory=list)
    controls: dict[str, Handler] = field(default_factory=dict)
    member_menus: dict[str, Handler] = field(default_factory=dict)

    def command(
        self, name: str, description: str, **suggesters: Suggester
    ) -> Callable[[AnyHandler], AnyHandler]:
        """The handler's parameters after the request become the command's options."""

        def register(handler: AnyHandler) -> AnyHandler:
            self.commands.append(Command(name, description, self._guarded(handler), suggesters))
            return handler

        return register

    def member_menu(self, name: str) -> Callable[[AnyHandler], AnyHandler]:
        """An entry in a member's Apps menu. The handler is given the request and that member."""

        def register(handler: AnyHandler) -> AnyHandler:
            self.member_menus[name] = self._guarded(handler)
            return handler

        return register

    def control(self, control: Control) -> Callable[[AnyHandler], AnyHandler]:
        """The handler's parameters after the request are the arguments in the control's id.

        Each is read as its parameter's type.
        """

        def register(handler: AnyHandler) -> AnyHandler:
            self.controls[control] = self._guarded(_reading_arguments(handler))
            return handler

        return register

    def chore(self, chore: Chore) -> Chore:
        """Periodic work, which the sweep starts in each round."""
        self.chores.append(chore)
        return chore

    def _guarded(self, handler: Handler) -> Handler:
        @wraps(handler)
        async def guarded(request: Request, *arguments: Any, **options: Any) -> None:
            self.guard(request)
            await handler(request, *arguments, **options)

        return guarded


def _reading_arguments(handler: Handler) -> Handler:
    parameters = list(inspect.signature(handler).parameters.values())[1:]
    readers = [_reader(parameter.annotation) for parameter in parameters]
    fewest = sum(parameter.default is parameter.empty for parameter in parameters)

    async def handle(request: Request, *written: str) -> None:
        if not fewest <= len(written) <= len(readers):
            raise Refusal(RETIRED_CONTROL)
        try:
            arguments = [read(text) for read, text in zip(readers, written, strict=False)]
        except ValueError:
            raise Refusal(RETIRED_CONTROL) from None
        await handler(request, *arguments)

    return handle


def _reader(kind: Any) -> Callable[[str], Any]:
    return MatchId.read if kind is MatchId else TypeAdapter(kind).validate_strings


def option_choices(labels: Mapping[Any, Text]) -> list[app_commands.Choice[str]]:
    return [
        app_commands.Choice(name=app_commands.locale_str(str(label), words=label), value=str(value))
        for value, label in labels.items()
    ]


RULE_CHOICES = option_choices({name: rules.label for name, rules in RULE_SETS.items()})
