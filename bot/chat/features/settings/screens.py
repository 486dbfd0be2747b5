"""The pages of `/settings`."""

from bot.chat import permissions
from bot.chat.features.tournaments.manage_screens import STOP_SERIES
from bot.chat.features.tournaments.wording import series_line
from bot.chat.ui.control_ids import Control
from bot.chat.ui.controls import Button, ChannelMenu, MemberMenu, Menu, Row
from bot.chat.ui.question import question_screen
from bot.chat.ui.screen import Screen
from bot.chat.ui.wording import HINT_LABELS, PACE_CHOICES, numbered, who
from bot.game.matches.terms import Hints, Pace
from bot.game.occupants import Member
from bot.game.rules import RULE_SETS
from bot.game.servers import GuildSettings
from bot.game.tournaments.series import Series
from bot.service.errors import Channel
from bot.service.matches.views import MatchView
from bot.words import Text, _, joined

MATCHES_IN_A_MENU = 15
NO_PACE = "none"
BACK = Button(_("Back"), Control.SETTINGS.id())
# A closed menu shows only its chosen label, so each says what it sets.
_PACES = {
    NO_PACE: _("Default pace: not set"),
    Pace.BLITZ: _("Default pace: blitz"),
    Pace.LIVE: _("Default pace: live"),
    Pace.RELAXED: _("Default pace: relaxed"),
    Pace.SLOW: _("Default pace: slow"),
}
_HINTS = {
    Hints.THREE: _("Default hints: 3 each"),
    Hints.NONE: _("Default hints: none"),
    Hints.UNLIMITED: _("Default hints: unlimited"),
}


def defaults_screen(
    settings: GuildSettings, weekly: Series | None, lacking: list[str], note: Text = ""
) -> Screen:
    channels, defaults = settings.channel_ids, settings.defaults
    lines = [
        _("**Matches start in:** {channels}", channels=joined(", ", map(Channel, channels)))
        if channels
        else _("**Matches start in:** any channel"),
        _("**A thread for each match:** on")
        if settings.threads
        else _("**A thread for each match:** off"),
        _("**Announcements:** {channel}", channel=Channel(settings.announcements_id))
        if settings.announcements_id
        else _("**Announcements:** off"),
        _("**Season:** {season}", season=settings.season),
        *([_("**A weekly tournament:** on. Stop it under **Matches**.")] if weekly else []),
        _("⚠️ I lack {needed} here.", needed=permissions.named(lacking))
        if lacking
        else _("✅ I have every permission that I need here."),
        note,
    ]
    rules = [(name, _("Default: {rules}", rules=each.label)) for name, each in RULE_SETS.items()]
    toggle = _("Turn threads off") if settings.threads else _("Turn threads on")
    return Screen(
        title=_("Server settings"),
        lines=lines,
        rows=[
            [ChannelMenu(_("Limit matches to some channels"), Control.SET_CHANNELS.id(), channels)],
            [Menu(_("Default rule set"), Control.SET_RULES.id(), rules, defaults.rules.name)],
            [
                Menu(
                    _("Default pace"),
                    Control.SET_PACE.id(),
                    _PACES.items(),
                    defaults.pace if settings.has_chosen_pace else NO_PACE,
                    {NO_PACE: _("Live for challenges, and blitz for tournaments"), **PACE_CHOICES},
                )
            ],
            [
                Menu(
                    _("Default hints"),
                    Control.SET_HINTS.id(),
                    _HINTS.items(),
                    defaults.hints,
                    HINT_LABELS,
                )
            ],
            [
                Button(toggle, Control.SET_THREADS.id(not settings.threads)),
                Button(_("Matches"), Control.ADMIN_MATCHES.id()),
                Button(_("Results"), Control.ADMIN_RESULTS.id()),
                Button(_("Announcements"), Control.ADMIN_ANNOUNCEMENTS.id()),
                Button(_("Language and time"), Control.ADMIN_LANGUAGE.id()),
            ],
        ],
    )


def matches_screen(
    unfinished: list[MatchView], member_id: int | None, weekly: Series | None
) -> Screen:
    lines = [_describe(match) for match in unfinished]
    rows: list[Row] = [[MemberMenu(_("Find a member's matches"), Control.ADMIN_MATCHES.id())]]
    if unfinished:
        choices = [(match.id, numbered(match)) for match in unfinished]
        rows.append([Menu(_("Call off a match"), Control.ASK_CALL_OFF.id(), choices)])
    elif member_id:
        lines = [_("{member} has no match here.", member=Member(member_id))]
    return Screen(
        title=_("Running matches"),
        lines=[*(lines or [_("No match is running.")]), *([series_line(weekly)] if weekly else [])],
        small_print=[_("These are the latest.")] if len(unfinished) == MATCHES_IN_A_MENU else [],
        rows=[*rows, [STOP_SERIES, BACK] if weekly else [BACK]],
    )


def results_screen(settings: GuildSettings) -> Screen:
    season = settings.season + 1
    start = Button(_("Start season {season}", season=season), Control.ASK_NEW_SEASON.id(season))
    return Screen(
        title=_("Results"),
        lines=[_("Take a member off this server's leaderboards, or give everyone a fresh start.")],
        rows=[
            [MemberMenu(_("Remove a member's results"), Control.ASK_REMOVE_RESULTS.id())],
            [start, BACK],
        ],
    )


def calling_off_screen(match: MatchView) -> Screen:
    question = joined("\n", (_describe(match), _("Call it off? Nobody wins or loses.")))
    return _question(question, _("Call it off"), Control.CALL_OFF.id(match.id))


def removing_screen(member_id: int) -> Screen:
    question = _(
        "Remove every result of {member} in this server? "
        "Their opponents keep their own. This can't be undone.",
        member=Member(member_id),
    )
    return _question(question, _("Remove them"), Control.REMOVE_RESULTS.id(member_id))


def new_season_screen(season: int) -> Screen:
    question = _(
        "Start season {season}? Everyone's rating starts afresh, "
        "and season {last} stays readable in `/leaderboard`.",
        season=season,
        last=season - 1,
    )
    return _question(question, _("Start it"), Control.NEW_SEASON.id(season))


def _question(question: Text, yes: Text, yes_id: str) -> Screen:
    # Not "Cancel", which in German is also the word for calling a match off.
    return question_screen(question, yes, yes_id, _("Back"), Control.SETTINGS.id())


def _describe(match: MatchView) -> Text:
    return _(
        "Match {number}: {one} vs {other} in {channel}",
        number=match.id,
        one=who(match, 0),
        other=who(match, 1),
        channel=Channel(match.display.channel_id),
    )
