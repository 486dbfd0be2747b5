"""How a feature declares its commands and controls."""

import inspect
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, NamedTuple, TypeVar

from pydantic import TypeAdapter

from bot.chat.request import Request
from bot.chat.sweep import Chore
from bot.chat.ui.control_ids import Control
from bot.game.matches.match_id import MatchId
from bot.service.errors import Refusal
from bot.words import _

Handler = Callable[..., Awaitable[None]]
AnyHandler = TypeVar("AnyHandler", bound=Handler)

RETIRED_CONTROL = _("That button no longer works.")


Suggester = Callable[[Request, str], Awaitable[list[str]]]


class SlashCommand(NamedTuple):
    name: str
    description: str
    handler: Handler
    suggesters: Mapping[str, Suggester]


@dataclass
class Routes:
    """`guard` runs before every one of the feature's handlers, and may refuse."""

    guard: Callable[[Request], None] = lambda _request: None
    chores: list[Chore] = field(default_factory=list)
    commands: list[SlashCommand] = field(default_factory=list)
    controls: dict[str, Handler] = field(default_factory=dict)
    member_menus: dict[str, Handler] = field(default_factory=dict)

    def command(
        self, name: str, description: str, **suggesters: Suggester
    ) -> Callable[[AnyHandler], AnyHandler]:
        """The handler's parameters after the request become the command's options."""

        def register(handler: AnyHandler) -> AnyHandler:
            self.commands.append(
                SlashCommand(name, description, self._guarded(handler), suggesters)
            )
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
