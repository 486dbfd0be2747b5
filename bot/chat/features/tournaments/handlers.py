"""`/tournament`, and the buttons on its messages."""

import asyncio

import discord
from discord import app_commands

from bot.chat import permissions
from bot.chat.features.settings.channels import drop_deleted_channels
from bot.chat.features.tournaments import screens
from bot.chat.features.tournaments.director import call_director
from bot.chat.features.tournaments.overview import in_the_way_screen, page_screen, tournament_screen
from bot.chat.features.tournaments.wording import FORMAT_LABELS
from bot.chat.request import Request
from bot.chat.routes import Routes
from bot.chat.sweep import SweepRound
from bot.chat.translator import RULE_CHOICES, option_choices
from bot.chat.ui.control_ids import Control
from bot.chat.ui.screen import Screen
from bot.chat.ui.wording import PACE_CHOICES
from bot.game.matches.terms import Pace
from bot.game.occupants import Member
from bot.game.posts import Kind
from bot.game.rules import RULE_SETS
from bot.game.tournaments.pairing import Format
from bot.game.tournaments.tournament import Tournament
from bot.service.errors import Refusal
from bot.service.matches.views import MatchView
from bot.service.start_times.reading import read_start
from bot.service.tournaments import entries, receipts, steps, tournaments
from bot.service.tournaments.notices import key_of
from bot.words import N_, Text, _

routes = Routes()


@routes.chore
async def attend_to_tournaments(sweep: SweepRound) -> bool:
    due = await steps.due(sweep.db, sweep.shards)
    for tournament_id in due.ids:
        call_director(sweep.publisher.outbox.client, tournament_id)
    return due.more_soon


# It has no default permission, as Discord could only demand both of the two.
@routes.command("tournament", N_("Run a Swiss or knockout tournament in this channel"))
@app_commands.allowed_contexts(guilds=True, dms=False)
@app_commands.describe(
    format=N_("Swiss if you leave this out"),
    rules=N_("Which game to play"),
    pace=N_("How much time each player has"),
    starts=N_(
        "Such as: in 30 min, 20:00 UTC+1, friday 8pm New York. Or leave out, and press Start"
    ),
)
@app_commands.choices(
    format=option_choices(FORMAT_LABELS), rules=RULE_CHOICES, pace=option_choices(PACE_CHOICES)
)
async def tournament_command(
    request: Request,
    format: str | None = None,
    rules: str | None = None,
    pace: str | None = None,
    starts: str | None = None,
) -> None:
    running = await tournaments.running_in(request.db, request.guild_id)
    if not (running and running.channel_id in (request.here.channel_id, request.here.parent_id)):
        _require_organiser(request)
    if running:
        await tournaments.ask_for_redraw(request.db, running.id)  # Its message may be gone.
        call_director(request.interaction.client, running.id)
        await request.privately(in_the_way_screen(running))
        return
    _require_able_to_post(request)
    await drop_deleted_channels(request)
    # In a thread, because the first look at the time zones reads several hundred files.
    start = await asyncio.to_thread(read_start, starts, request.db.clock()) if starts else None
    tournament = await tournaments.create(
        request.db,
        request.here,
        Format(format or Format.SWISS),
        RULE_SETS[rules] if rules else None,
        Pace(pace) if pace else None,
        start.at if start else None,
    )

    async def draw() -> Screen:
        return tournament_screen(tournament)

    try:
        if posted := await request.post(key_of(tournament, Kind.TOURNAMENT), draw):
            await receipts.note_shown(request.db, tournament, posted.message_id)
    finally:
        call_director(request.interaction.client, tournament.id)


@routes.control(Control.TOURNAMENT_JOIN)
async def join(request: Request, tournament_id: int) -> None:
    tournament = await entries.join(request.db, tournament_id, request.guild_id, request.user_id)
    await request.remember()
    call_director(request.interaction.client, tournament_id)
    await request.privately(screens.joined_screen(tournament))


@routes.control(Control.TOURNAMENT_LEAVE)
async def ask_to_leave(request: Request, tournament_id: int) -> None:
    tournament = await _running(request, tournament_id)
    entries.require_present(tournament, request.user_id)
    if tournament.has_started:
        await request.privately(screens.leaving_screen(tournament, request.user_id))
        return
    await entries.leave(
        request.db, tournament_id, request.guild_id, request.user_id, knows_it_began=False
    )
    call_director(request.interaction.client, tournament_id)
    await request.privately(_("You have left the tournament."))


@routes.control(Control.TOURNAMENT_CONFIRM_LEAVE)
async def leave(request: Request, tournament_id: int) -> None:
    conceded = await entries.leave(
        request.db, tournament_id, request.guild_id, request.user_id, knows_it_began=True
    )
    await _report(request, tournament_id, _("You have left the tournament."), conceded)


@routes.control(Control.TOURNAMENT_PAGES)
async def open_pages(request: Request, tournament_id: int) -> None:
    tournament = await tournaments.find(request.db, tournament_id, request.guild_id)
    await request.privately(page_screen(tournament, request.user_id, None))


@routes.control(Control.TOURNAMENT_PAGE)
async def turn_page(request: Request, tournament_id: int, number: int) -> None:
    tournament = await tournaments.find(request.db, tournament_id, request.guild_id)
    await request.update(page_screen(tournament, request.user_id, number))


@routes.control(Control.TOURNAMENT_START)
async def start(request: Request, tournament_id: int) -> None:
    _require_organiser(request)
    await tournaments.start(request.db, tournament_id, request.guild_id)
    call_director(request.interaction.client, tournament_id)
    await request.privately(_("The tournament has started. I'm calling the players."))


@routes.control(Control.TOURNAMENT_MANAGE)
async def manage(request: Request, tournament_id: int) -> None:
    _require_organiser(request)
    await request.privately(screens.manage_screen(await _running(request, tournament_id)))


@routes.control(Control.TOURNAMENT_ASK_REMOVE)
async def ask_to_remove(request: Request, tournament_id: int) -> None:
    _require_organiser(request)
    tournament, user_id = await _running(request, tournament_id), int(request.choices[0])
    entrant = entries.require_removable(tournament, user_id)
    await request.update(screens.removing_screen(tournament, entrant.member))


@routes.control(Control.TOURNAMENT_REMOVE)
async def remove(request: Request, tournament_id: int, user_id: int) -> None:
    _require_organiser(request)
    called_off = await entries.remove(
        request.db, tournament_id, request.guild_id, user_id, request.user_id
    )
    done = _("{member} has been removed.", member=Member(user_id))
    await _report(request, tournament_id, done, called_off)


@routes.control(Control.TOURNAMENT_ASK_CANCEL)
async def ask_to_cancel(request: Request, tournament_id: int) -> None:
    _require_organiser(request)
    await request.update(screens.cancelling_screen(await _running(request, tournament_id)))


@routes.control(Control.TOURNAMENT_CANCEL)
async def cancel(request: Request, tournament_id: int) -> None:
    _require_organiser(request)
    own = await tournaments.cancel(request.db, tournament_id, request.guild_id, request.user_id)
    await _report(request, tournament_id, _("The tournament is cancelled."), own)


async def _running(request: Request, tournament_id: int) -> Tournament:
    return await tournaments.find_running(request.db, tournament_id, request.guild_id)


async def _report(
    request: Request, tournament_id: int, done: Text, ended: MatchView | None
) -> None:
    call_director(request.interaction.client, tournament_id)
    await request.update(Screen(done))
    if ended:
        await request.publisher.redraw(ended)


def _require_organiser(request: Request) -> None:
    granted: discord.Permissions = request.interaction.permissions
    if not (request.guild_id and (granted.manage_guild or granted.manage_events)):
        raise Refusal(
            _(
                "Tournaments are run by members with the **Manage Server** or "
                "**Manage Events** permission."
            )
        )


def _require_able_to_post(request: Request) -> None:
    if needed := request.lacking_to_post:
        raise Refusal(
            _(
                "I need the {needed} permission here to run a tournament. "
                "Ask an admin, or try another channel.",
                needed=permissions.named(needed),
            )
        )
