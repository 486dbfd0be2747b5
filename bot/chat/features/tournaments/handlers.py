"""`/tournament`, and the buttons on its messages."""

from discord import app_commands

from bot.chat import permissions
from bot.chat.features.settings.channels import drop_deleted_channels
from bot.chat.features.start_picker.handlers import picked, picker_screen, read_or_ask
from bot.chat.features.tournaments import events, screens
from bot.chat.features.tournaments.director import call_director
from bot.chat.features.tournaments.manage_screens import STOP_SERIES
from bot.chat.features.tournaments.organising import report, require_organiser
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
from bot.game.posts import Kind
from bot.game.rules import RULE_SETS
from bot.game.tournaments.pairing import Format
from bot.game.tournaments.plan import MOST_ROUNDS, Choices
from bot.game.tournaments.start import Start
from bot.game.tournaments.tournament import Tournament
from bot.service.errors import Refusal
from bot.service.tournaments import entries, planning, receipts, series, steps, tournaments
from bot.service.tournaments.notices import key_of
from bot.words import N_, _

routes = Routes()
routes.chore(events.keep_in_step)


@routes.chore
async def attend_to_tournaments(sweep: SweepRound) -> bool:
    due = await steps.due(sweep.db, sweep.shards)
    nights = [await series.open_night(sweep.db, guild_id) for guild_id in due.series_in]
    for tournament_id in (*due.ids, *filter(None, nights)):
        call_director(sweep.publisher.outbox.client, tournament_id)
    return due.more_soon


# It has no default permission, as Discord could only demand both of the two.
@routes.command("tournament", N_("Run a Swiss or knockout tournament in this channel"))
@app_commands.allowed_contexts(guilds=True, dms=False)
@app_commands.describe(
    format=N_("Swiss if you leave this out"),
    rules=N_("Which game to play"),
    pace=N_("Blitz if you leave this out, unless the server has chosen a pace"),
    starts=N_(
        "Such as: in 30 min, 20:00 UTC+1, friday 8pm New York. Or leave out, and press Start"
    ),
    rounds=N_("For a Swiss. As many as the players need if you leave this out"),
    repeat=N_("Hold it again at the same time every week"),
)
@app_commands.choices(
    format=option_choices(FORMAT_LABELS),
    rules=RULE_CHOICES,
    pace=option_choices(PACE_CHOICES),
    repeat=option_choices({"weekly": _("Weekly")}),
)
async def tournament_command(
    request: Request,
    format: str | None = None,
    rules: str | None = None,
    pace: str | None = None,
    starts: str | None = None,
    rounds: app_commands.Range[int, 1, MOST_ROUNDS] | None = None,
    repeat: str | None = None,
) -> None:
    running = await tournaments.running_in(request.db, request.guild_id)
    here = (request.here.channel_id, request.here.parent_id)
    is_here = running is not None and running.channel_id in here
    if not is_here:
        require_organiser(request)
    if running:
        await tournaments.ask_for_redraw(request.db, running.id)  # Its message may be gone.
        call_director(request.interaction.client, running.id)
        await request.privately(in_the_way_screen(running, is_here=is_here))
        return
    _require_able_to_post(request)
    choices = Choices(
        Format(format or Format.SWISS),
        RULE_SETS[rules] if rules else None,
        Pace(pace) if pace else None,
        rounds,
        is_weekly=repeat is not None,
    )
    then = Control.SIGN_UP.id(choices.written)
    if starts:
        if start := await read_or_ask(request, starts, then):
            await _answer_with_sign_up(request, choices, start)
    elif choices.is_weekly:
        await request.privately(await picker_screen(request, then, None))
    else:
        await _answer_with_sign_up(request, choices, None)


@routes.control(Control.SIGN_UP)
async def open_as_picked(request: Request, choices: str, timestamp: int, zone: str) -> None:
    require_organiser(request)
    _require_able_to_post(request)
    start = picked(request, timestamp, zone)
    if tournament := await _create(request, Choices.read(choices), start):
        call_director(request.interaction.client, tournament.id)
        await request.update(Screen(_("The sign-up is open.")))


async def _answer_with_sign_up(request: Request, choices: Choices, start: Start | None) -> None:
    tournament = await _create(request, choices, start)
    if tournament is None:
        return

    async def draw() -> Screen:
        return tournament_screen(tournament)

    try:
        if posted := await request.post(key_of(tournament, Kind.TOURNAMENT), draw):
            await receipts.note_shown(request.db, tournament, posted.message_id)
    finally:
        call_director(request.interaction.client, tournament.id)


async def _create(request: Request, choices: Choices, start: Start | None) -> Tournament | None:
    """None if it has answered that a series is in the way."""
    await drop_deleted_channels(request)
    try:
        return await planning.create(request.db, request.here, choices, start)
    except series.AlreadyWeekly as refusal:
        await request.privately(Screen(refusal.message, rows=[[STOP_SERIES]]))
        return None


@routes.control(Control.TOURNAMENT_JOIN)
async def join(request: Request, tournament_id: int) -> None:
    tournament = await entries.join(request.db, tournament_id, request.guild_id, request.user_id)
    await request.remember()
    call_director(request.interaction.client, tournament_id)
    await request.privately(screens.joined_screen(tournament))


@routes.control(Control.TOURNAMENT_LEAVE)
async def ask_to_leave(request: Request, tournament_id: int) -> None:
    tournament = await tournaments.find_running(request.db, tournament_id, request.guild_id)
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
    await report(request, tournament_id, _("You have left the tournament."), conceded)


@routes.control(Control.TOURNAMENT_PAGES)
async def open_pages(request: Request, tournament_id: int) -> None:
    tournament = await tournaments.find(request.db, tournament_id, request.guild_id)
    await request.privately(page_screen(tournament, request.user_id, None))


@routes.control(Control.TOURNAMENT_PAGE)
async def turn_page(request: Request, tournament_id: int, number: int) -> None:
    tournament = await tournaments.find(request.db, tournament_id, request.guild_id)
    await request.update(page_screen(tournament, request.user_id, number))


def _require_able_to_post(request: Request) -> None:
    if needed := request.lacking_to_post:
        raise Refusal(
            _(
                "I need the {needed} permission here to run a tournament. "
                "Ask an admin, or try another channel.",
                needed=permissions.named(needed),
            )
        )
