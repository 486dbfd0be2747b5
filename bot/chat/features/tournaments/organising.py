"""What only organisers can do with a tournament or a series: Start, and all that Manage offers."""

import discord

from bot.chat.features.start_picker.handlers import picked, picker_screen
from bot.chat.features.tournaments import manage_screens as screens
from bot.chat.features.tournaments.director import call_director, redraw_tournament
from bot.chat.request import Request
from bot.chat.routes import Routes
from bot.chat.ui.control_ids import Control
from bot.chat.ui.screen import Screen
from bot.game.occupants import Member
from bot.game.tournaments.plan import Choices
from bot.game.tournaments.start import Start
from bot.game.tournaments.tournament import Tournament
from bot.service.errors import Refusal
from bot.service.matches.views import MatchView
from bot.service.tournaments import entries, planning, series, tournaments
from bot.words import Text, _

_STOPPED = _("The weekly series has stopped.")


def require_organiser(request: Request) -> None:
    granted: discord.Permissions = request.interaction.permissions
    if not (request.guild_id and (granted.manage_guild or granted.manage_events)):
        raise Refusal(
            _(
                "Tournaments are run by members with the **Manage Server** or "
                "**Manage Events** permission."
            )
        )


routes = Routes(guard=require_organiser)


@routes.control(Control.TOURNAMENT_START)
async def start(request: Request, tournament_id: int) -> None:
    await tournaments.start(request.db, tournament_id, request.guild_id)
    call_director(request.interaction.client, tournament_id)
    await request.privately(_("The tournament has started. I'm calling the players."))


@routes.control(Control.TOURNAMENT_MANAGE)
async def manage(request: Request, tournament_id: int, in_place: bool = False) -> None:
    tournament = await tournaments.find(request.db, tournament_id, request.guild_id)
    if tournament.close and tournament.series:
        screen = screens.series_screen(tournament.series)
    else:
        screen = _panel(request, await _running(request, tournament_id))
    await (request.update if in_place else request.privately)(screen)


@routes.control(Control.TOURNAMENT_TERMS)
async def draft_terms(request: Request, tournament_id: int, _menu: str = "") -> None:
    tournament = await tournaments.find_unstarted(request.db, tournament_id, request.guild_id)
    format, terms, rounds = tournament.plan
    draft = Choices(format, terms.rules, terms.pace, rounds)
    if request.choices:
        draft = Choices.read(request.choices[0])
    await request.update(screens.terms_screen(tournament_id, draft))


@routes.control(Control.TOURNAMENT_SAVE_TERMS)
async def save_terms(request: Request, tournament_id: int, draft: str) -> None:
    choices = Choices.read(draft)
    changed = await planning.change_terms(request.db, tournament_id, request.guild_id, choices)
    await _show_change(request, changed)


@routes.control(Control.ASK_MOVE_START)
async def ask_to_move_start(request: Request, tournament_id: int) -> None:
    tournament = await tournaments.find_unstarted(request.db, tournament_id, request.guild_id)
    current = Start(tournament.starts_at, tournament.zone) if tournament.starts_at else None
    await request.privately(
        await picker_screen(request, Control.MOVE_START.id(tournament_id), current)
    )


@routes.control(Control.MOVE_START)
async def move_start(request: Request, tournament_id: int, timestamp: int, zone: str) -> None:
    start = picked(request, timestamp, zone)
    moved = await planning.move_start(request.db, tournament_id, request.guild_id, start)
    await _show_change(request, moved)


@routes.control(Control.TOURNAMENT_HOLD)
async def hold(request: Request, tournament_id: int, is_held: bool) -> None:
    held = await tournaments.hold(request.db, tournament_id, request.guild_id, is_held=is_held)
    await _show_change(request, held)


@routes.control(Control.TOURNAMENT_REPEAT)
async def repeat_weekly(request: Request, tournament_id: int) -> None:
    await _show_change(
        request, await planning.repeat_weekly(request.db, tournament_id, request.guild_id)
    )


@routes.control(Control.SERIES_ASK_STOP)
async def ask_to_stop_series(request: Request) -> None:
    weekly = await series.find(request.db, request.guild_id)
    await request.update(screens.stopping_screen(weekly) if weekly else Screen(_STOPPED))


@routes.control(Control.SERIES_STOP)
async def stop_series(request: Request) -> None:
    await series.stop(request.db, request.guild_id)
    redraw_tournament(request.interaction.client, request.guild_id)
    await request.update(Screen(_STOPPED))


@routes.control(Control.TOURNAMENT_ASK_REMOVE)
async def ask_to_remove(request: Request, tournament_id: int) -> None:
    tournament, user_id = await _running(request, tournament_id), int(request.choices[0])
    entrant = entries.require_removable(tournament, user_id)
    await request.update(screens.removing_screen(tournament, entrant.member))


@routes.control(Control.TOURNAMENT_REMOVE)
async def remove(request: Request, tournament_id: int, user_id: int) -> None:
    called_off = await entries.remove(
        request.db, tournament_id, request.guild_id, user_id, request.user_id
    )
    done = _("{member} has been removed.", member=Member(user_id))
    await report(request, tournament_id, done, called_off)


@routes.control(Control.TOURNAMENT_ASK_CANCEL)
async def ask_to_cancel(request: Request, tournament_id: int) -> None:
    await request.update(screens.cancelling_screen(await _running(request, tournament_id)))


@routes.control(Control.TOURNAMENT_CANCEL)
async def cancel(request: Request, tournament_id: int) -> None:
    own = await tournaments.cancel(request.db, tournament_id, request.guild_id, request.user_id)
    await report(request, tournament_id, _("The tournament is cancelled."), own)


async def report(request: Request, tournament_id: int, done: Text, ended: MatchView | None) -> None:
    call_director(request.interaction.client, tournament_id)
    await request.update(Screen(done))
    if ended:
        await request.publisher.redraw(ended)


async def _running(request: Request, tournament_id: int) -> Tournament:
    return await tournaments.find_running(request.db, tournament_id, request.guild_id)


def _panel(request: Request, tournament: Tournament) -> Screen:
    has_settings = request.interaction.permissions.manage_guild
    return screens.manage_screen(tournament, has_settings=has_settings)


async def _show_change(request: Request, tournament: Tournament) -> None:
    call_director(request.interaction.client, tournament.id)
    await request.update(_panel(request, tournament))
