"""`/challenge`, `/solo` and Rematch."""

from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager, suppress

import discord
from discord import app_commands

from bot.chat import permissions
from bot.chat.delivery import opening
from bot.chat.delivery.failures import UNDELIVERED
from bot.chat.delivery.notes import Note
from bot.chat.features.challenges.screens import (
    accepted_screen,
    alternatives_screen,
    still_waiting_screen,
)
from bot.chat.features.match.board_button import board_button
from bot.chat.features.match.screens import match_screen
from bot.chat.features.running.visibility import Visibility
from bot.chat.features.settings.channels import drop_deleted_channels
from bot.chat.request import Request
from bot.chat.routes import Routes
from bot.chat.translator import RULE_CHOICES, option_choices
from bot.chat.ui.control_ids import Control
from bot.chat.ui.screen import Screen
from bot.chat.ui.wording import HINT_LABELS, PACE_CHOICES
from bot.game.matches.match_id import MatchId
from bot.game.matches.terms import FRIENDS_PACE, Hints, Pace
from bot.game.occupants import AI_SEAT, Ai, Member, Vacant
from bot.game.rules import RULE_SETS, RuleSet
from bot.service.errors import Refusal
from bot.service.matches import access, challenges
from bot.service.matches.access import Place
from bot.service.matches.challenges import ChosenTerms, Invitation, StillWaiting
from bot.service.matches.starting import AlreadyPlaying
from bot.service.matches.views import MatchView
from bot.service.servers import admin
from bot.solver.levels import DEFAULT_LEVEL, LEVELS, Level
from bot.words import N_, Text, _, decimal

routes = Routes()


def _level_label(level: Level) -> Text:
    values = {"level": level.label, "shots": decimal(level.mean_shots)}
    if level.learns:
        return _(
            "{level}: wins Classic in {shots} shots on average, and learns your habits", **values
        )
    return _("{level}: wins Classic in {shots} shots on average", **values)


@routes.command("challenge", N_("Challenge a member, or anyone in this channel"))
@app_commands.describe(
    opponent=N_("Leave this out to let anyone accept"),
    rules=N_("Which game to play"),
    pace=N_("How much time each player has"),
    hints=N_("How many hints each player gets"),
)
@app_commands.choices(
    rules=RULE_CHOICES, pace=option_choices(PACE_CHOICES), hints=option_choices(HINT_LABELS)
)
async def challenge(
    request: Request,
    opponent: discord.User | None = None,
    rules: str | None = None,
    pace: str | None = None,
    hints: str | None = None,
) -> None:
    rule_set = RULE_SETS[rules] if rules else None
    if opponent and opponent == request.interaction.client.user:
        await _start_solo(request, DEFAULT_LEVEL, rule_set)
        return
    if opponent and opponent.bot:
        raise Refusal(_("Other bots can't play. To play me, try `/solo`."))
    place = await _place(request)
    if place.is_bots_dm:
        raise Refusal(
            _("Challenge a friend in a server, or in your DM with them. Here, try `/solo`.")
        )
    if opponent:
        _require_able_to_answer(request, opponent)
    chosen = ChosenTerms(rule_set, Pace(pace) if pace else None, Hints(hints) if hints else None)
    if place.answers_only:
        chosen = chosen._replace(pace=chosen.pace or FRIENDS_PACE, by_claim=True)
    invited = opponent.id if opponent else None
    await _invite(
        request, challenges.challenge(request.db, place, request.user_id, invited, chosen)
    )


@routes.member_menu(N_("Challenge to Battleship"))
async def challenge_member(request: Request, member: discord.User) -> None:
    await challenge(request, member)


@routes.command("solo", N_("Play against the AI"))
@app_commands.describe(level=N_("How well the AI plays"), rules=N_("Which game to play"))
@app_commands.choices(
    level=option_choices({name: _level_label(level) for name, level in LEVELS.items()}),
    rules=RULE_CHOICES,
)
async def solo(request: Request, level: str | None = None, rules: str | None = None) -> None:
    await _start_solo(
        request, LEVELS[level] if level else DEFAULT_LEVEL, RULE_SETS[rules] if rules else None
    )


@routes.control(Control.ACCEPT)
async def accept(request: Request, match_id: MatchId) -> None:
    """On the challenge itself, or on a private list of them."""
    is_from_a_list = not request.is_on_public_message
    if is_from_a_list:
        await _require_sight_of(request, await access.public_match(request.db, match_id))
    async with _offering_a_way_on(request):
        accepted = await challenges.accept(request.db, match_id, request.user_id)
        if is_from_a_list:
            with suppress(*UNDELIVERED):
                await request.update_note(accepted_screen(accepted.match), Note.RECEIPT)
        if is_from_a_list or accepted.is_old:
            await request.publisher.move_down(request, accepted.match, accepted.to_ping)
        else:
            await request.publisher.update(request, accepted.match)
        await _get_under_way(request, accepted)


@routes.control(Control.DECLINE)
async def decline(request: Request, match_id: MatchId) -> None:
    match = await challenges.decline(request.db, match_id, request.user_id)
    await request.publisher.update(request, match)


@routes.control(Control.CANCEL)
async def cancel(request: Request, match_id: MatchId) -> None:
    match = await challenges.cancel(request.db, match_id, request.user_id)
    if request.is_on_public_message:
        await request.publisher.update(request, match)
    else:
        await request.update_note(match_screen(match), Note.RECEIPT)
        await request.publisher.redraw(match)


@routes.control(Control.REMATCH)
async def rematch(request: Request, match_id: MatchId) -> None:
    last = await access.own_match(request.db, match_id, request.user_id)
    if isinstance(ai := last.seats[AI_SEAT].occupant, Ai):
        await _start_solo(request, LEVELS[ai.level], last.rules)
        return
    await _invite(
        request, challenges.rematch(request.db, match_id, await _place(request), request.user_id)
    )


async def _invite(request: Request, asking: Awaitable[Invitation]) -> None:
    async with _offering_a_way_on(request):
        invitation = await asking
        match = invitation.match
        await request.publisher.post(
            request, match, invitation.to_ping, await _role_to_ping(request, match)
        )
        if match.stage.is_running:
            await _get_under_way(request, invitation)
        elif invitation.alternatives:
            await request.privately(alternatives_screen(invitation.alternatives), Note.QUESTION)


async def _start_solo(request: Request, level: Level, rules: RuleSet | None) -> None:
    async with _offering_a_way_on(request):
        match = await challenges.start_solo(
            request.db, request.queues, await _place(request), request.user_id, level, rules
        )
        await request.publisher.post(request, match)
        await _get_under_way(request, Invitation(match))


@asynccontextmanager
async def _offering_a_way_on(request: Request) -> AsyncIterator[None]:
    """What is in the way may be far up the channel, deleted or never shown."""
    try:
        yield
    except StillWaiting as refusal:
        await request.privately(still_waiting_screen(refusal), Note.QUESTION)
    except AlreadyPlaying as refusal:
        screen = Screen(refusal.message, rows=[[board_button(refusal.match_id)]])
        await request.privately(screen, Note.QUESTION)


async def _role_to_ping(request: Request, match: MatchView) -> int | None:
    """Not in a private thread, as Discord would let the role's members in."""
    channel = request.interaction.channel
    is_private = isinstance(channel, discord.Thread) and channel.is_private()
    if match.guild_id is None or match.seats[1].occupant != Vacant() or is_private:
        return None
    channel_id = match.display.parent_id or match.display.channel_id
    role_id = await challenges.claim_role_ping(request.db, match.guild_id, channel_id)
    return role_id if role_id and request.guild.get_role(role_id) else None


async def _require_sight_of(request: Request, match: MatchView) -> None:
    """A list of challenges can outlive its reader's access to their channels."""
    member, display = request.interaction.user, match.display
    if match.guild_id and isinstance(member, discord.Member):
        visibility = Visibility(member, request.here.channel_id)
        if not await visibility.can_see(display.channel_id, display.parent_id):
            raise Refusal(_("That challenge is in a channel that you can't see."))


async def _place(request: Request) -> Place:
    """Where the request was made, provided that the bot can run a match there."""
    if needed := request.lacking_to_post:
        raise Refusal(
            _(
                "I need the {needed} permission here to run a match. "
                "Ask an admin, or try another channel.",
                needed=permissions.named(needed),
            )
        )
    if request.guild_id_if_any:
        await drop_deleted_channels(request)
    return request.here


def _require_able_to_answer(request: Request, opponent: discord.User | discord.Member) -> None:
    request.people.meet(opponent)
    member = Member(opponent.id)
    if request.guild_id_if_any is None:
        return
    if not isinstance(opponent, discord.Member):
        raise Refusal(_("{member} is not in this server.", member=member))
    granted = opponent.resolved_permissions
    if granted is not None and not granted.view_channel:
        raise Refusal(_("{member} can't see this channel.", member=member))


async def _get_under_way(request: Request, accepted: Invitation) -> None:
    match = accepted.match
    await request.remember()
    if match.guild_id and (await admin.settings_of(request.db, match.guild_id)).threads:
        await _open_thread(request, match)
    await opening.send_panels(request.publisher, request.db, match)
    for closed in accepted.closed:
        await request.publisher.redraw(closed)


async def _open_thread(request: Request, match: MatchView) -> None:
    """If this fails, the match simply stays in the channel."""
    channel: object = request.interaction.channel
    granted = request.interaction.app_permissions
    if match.display.channel_id != request.here.channel_id:
        channel = elsewhere = request.guild.get_channel(match.display.channel_id)
        granted = elsewhere.permissions_for(request.guild.me) if elsewhere else granted
    if not isinstance(channel, discord.TextChannel):
        return
    if needed := permissions.missing(granted, permissions.TO_OPEN_THREADS):
        await request.privately(
            _(
                "This match stays in the channel: a thread needs {needed}.",
                needed=permissions.named(needed),
            )
        )
        return
    lacking = permissions.lacking(granted, channel)
    await opening.open_thread(request.publisher, request.db, match.id, lacking)
