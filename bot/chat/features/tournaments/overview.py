"""A tournament's one public message, and the private pages that show the rest of it."""

from dataclasses import replace
from math import ceil

from discord import ButtonStyle

from bot.chat.features.tournaments import wording
from bot.chat.features.tournaments.wording import OVERVIEWS, TITLES, player
from bot.chat.ui.control_ids import Control
from bot.chat.ui.controls import Button, Row, pager
from bot.chat.ui.markdown import Markdown, bold, subheading
from bot.chat.ui.screen import Art, Screen
from bot.chat.ui.wording import page_of
from bot.game.occupants import Member
from bot.game.tournaments.pairing import FEWEST_PLAYERS, Format, Score
from bot.game.tournaments.tournament import Absence, Fixture, Tournament
from bot.render.bracket import (
    Sheet,
    bracket_picture,
    pairing_in_words,
    round_name,
    seed_name,
    sheets,
)
from bot.render.captions import drawable
from bot.render.picture import Picture
from bot.service.errors import Channel
from bot.service.tournaments.planning import in_the_way
from bot.words import Language, Text, _, joined, layout, ngettext

# Few enough that the longest names still fit a message that has to be plain text.
_NAMES_A_PAGE, _PLACES_A_PAGE, _MOST_MATCHES_LISTED = 24, 12, 8
_NAME_IN_A_TEXT_BRACKET = 20
_TIES = _(
    "A win or a bye is a point. Ties break by Sonneborn–Berger (SB), the points of everyone "
    "you beat; then by who beat whom; then by seed."
)
_ABSENCES = {
    Absence.REMOVED: _("Removed"),
    Absence.WITHDRAWN: _("Withdrawn"),
    Absence.LATE: _("Not ready in time"),
    Absence.CONCEDED: _("Conceded"),
}


def tournament_screen(tournament: Tournament) -> Screen:
    if tournament.close and not tournament.round:
        return Screen(joined("\n", wording.outcome(tournament)))
    page = _page(tournament, 0, None)
    lines = [*_state(tournament), *page.lines]
    small_print = list(page.small_print)
    if (count := _page_count(tournament)) > 1 and _is_partial(tournament):
        more = ngettext(
            "This is page 1 of {count}. Press {button} for the rest.",
            "This is page 1 of {count}. Press {button} for the rest.",
            count,
            button=_pages_label(tournament),
        )
        small_print.insert(0, more)
    if not tournament.close:
        lines += _matches(tournament)
    return replace(page, lines=lines, small_print=small_print, rows=_rows(tournament))


def in_the_way_screen(tournament: Tournament, *, is_here: bool) -> Screen:
    """Only in its own channel does it name players, as a reader elsewhere may not see that."""
    members = [entrant.member for entrant in tournament.present] if is_here else []
    names = [*members[:_NAMES_A_PAGE], *["…"] * (len(members) > _NAMES_A_PAGE)]
    lines = [in_the_way(tournament), *([joined(", ", names)] if names else [])]
    return Screen(joined("\n", lines), rows=_rows(tournament))


def page_screen(tournament: Tournament, reader_id: int, number: int | None) -> Screen:
    """By default the page that the reader is on."""
    count = _page_count(tournament)
    number = _own_page(tournament, reader_id) if number is None else min(max(number, 0), count - 1)
    page = _page(tournament, number, reader_id)
    turning = pager(number, count, lambda to: Control.TOURNAMENT_PAGE.id(tournament.id, to))
    return replace(
        page,
        heading=_own_position(tournament, reader_id),
        small_print=[*page.small_print, page_of(number, count)] if count > 1 else page.small_print,
        rows=[turning] if count > 1 else [],
    )


def _state(tournament: Tournament) -> list[Text]:
    terms = wording.terms(tournament.plan)
    if tournament.close:
        return [*wording.outcome(tournament), terms, ""]
    if tournament.has_started:
        late = [_("You can still join, from the next round.")] if tournament.takes_newcomers else []
        return [
            bold(wording.this_round(tournament)),
            terms,
            *wording.end_lines(tournament),
            *late,
            "",
        ]
    weekly = [_("🔁 It is held every week.")] if tournament.is_weekly else []
    times = [*wording.start_lines(tournament), *weekly]
    return [*wording.plan_lines(tournament), *times, wording.check_in(tournament), ""]


def _rows(tournament: Tournament) -> list[Row]:
    def button(label: Text, control: Control, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        return Button(label, control.id(tournament.id), style)

    pages = button(_pages_label(tournament), Control.TOURNAMENT_PAGES)
    if tournament.close:
        return [[pages]] if _page_count(tournament) > 1 else []
    for_players = [button(_("Leave"), Control.TOURNAMENT_LEAVE)]
    if tournament.takes_newcomers or tournament.takes_back:
        for_players.insert(0, button(_("Join"), Control.TOURNAMENT_JOIN, ButtonStyle.success))
    if tournament.has_started or _page_count(tournament) > 1:
        for_players.append(pages)
    for_organisers = [button(_("Manage"), Control.TOURNAMENT_MANAGE)]
    if not tournament.has_started:
        for_organisers.insert(0, button(_("Start"), Control.TOURNAMENT_START, ButtonStyle.primary))
    return [for_players, for_organisers]


def _pages_label(tournament: Tournament) -> Text:
    return OVERVIEWS[tournament.format] if tournament.has_started else _("Players")


def _sheets(tournament: Tournament) -> list[Sheet]:
    is_bracket = tournament.has_started and tournament.format is Format.KNOCKOUT
    return sheets(tournament.rounds, tournament.round) if is_bracket else []


def _is_partial(tournament: Tournament) -> bool:
    """A bracket's further pages may be only its earlier rounds."""
    return all(sheet.parts > 1 for sheet in _sheets(tournament)[:1])


def _page_count(tournament: Tournament) -> int:
    if not tournament.has_started:
        return max(1, ceil(len(tournament.present) / _NAMES_A_PAGE))
    return len(_sheets(tournament)) or max(1, ceil(len(tournament.table) / _PLACES_A_PAGE))


def _own_page(tournament: Tournament, reader_id: int) -> int:
    entrant = tournament.entrant(reader_id)
    if entrant is None or entrant.seed is None:
        return 0
    if all_sheets := _sheets(tournament):
        theirs = [fixture for fixture in tournament.fixtures if entrant.seed in fixture.players]
        return next((n for n, sheet in enumerate(all_sheets) if any(map(sheet.holds, theirs))), 0)
    seeds = [score.seed for score in tournament.table]
    return seeds.index(entrant.seed) // _PLACES_A_PAGE if entrant.seed in seeds else 0


def _page(tournament: Tournament, number: int, reader_id: int | None) -> Screen:
    title = TITLES[tournament.format]
    if not tournament.has_started:
        return Screen(title=title, lines=_entries(tournament, number))
    if all_sheets := _sheets(tournament):
        sheet = all_sheets[number]
        shown = sorted({s for f in tournament.fixtures if sheet.holds(f) for s in f.players})
        lines = [*_absences(tournament, shown), *_key(tournament, shown)]
        return Screen(title=title, lines=lines, art=_bracket_art(tournament, sheet))
    places = list(enumerate(tournament.table, start=1))[number * _PLACES_A_PAGE :][:_PLACES_A_PAGE]
    lines = [_standing(tournament, place, score, reader_id) for place, score in places]
    has_ties = any(score.points and tournament.level_with(score) for _place, score in places)
    return Screen(title=title, lines=lines, small_print=[_TIES] if has_ties else [])


def _entries(tournament: Tournament, page: int) -> list[Text]:
    members = [entrant.member for entrant in tournament.present]
    if not members:
        return [
            ngettext(
                "Nobody has joined yet. It takes {count} player or more.",
                "Nobody has joined yet. It takes {count} players or more.",
                FEWEST_PLAYERS,
            )
        ]
    count = ngettext("**{count} player**", "**{count} players**", len(members))
    return [count, joined(", ", members[page * _NAMES_A_PAGE :][:_NAMES_A_PAGE])]


def _standing(tournament: Tournament, place: int, score: Score, reader_id: int | None) -> Text:
    name, sb = player(tournament, score.seed), score.sonneborn_berger
    words: Text = ngettext(
        "{player}: **{count}** point", "{player}: **{count}** points", score.points, player=name
    )
    if any(other.sonneborn_berger != sb for other in tournament.level_with(score)):
        words = layout("{}, {}", words, _("SB {sb}", sb=sb))
    notes: list[Text] = [] if tournament.is_in(score.seed) else [_("(withdrawn)")]
    if tournament.by_seed[score.seed].member.user_id == reader_id:
        notes.append("←")
    # In code, so that Discord does not take the place for a list item and renumber it.
    return joined(" ", (Markdown(f"`{place}.`"), words, *notes))


def _absences(tournament: Tournament, shown: list[int]) -> list[Text]:
    """Why the names that the picture strikes out are out."""
    return [
        layout("**{}:** {}", why, joined(", ", players))
        for absence, why in _ABSENCES.items()
        if (players := [player(tournament, s) for s in shown if tournament.absence(s) is absence])
    ]


def _key(tournament: Tournament, shown: list[int]) -> list[Text]:
    """Names the players whom the picture can show only as a seed."""
    return [
        layout("{}: {}", seed_name(seed), entrant.member)
        for seed, entrant in sorted(tournament.by_seed.items())
        if seed in shown and not drawable(entrant.member.name or "")
    ]


def _bracket_art(tournament: Tournament, sheet: Sheet) -> Art:
    names = {seed: entrant.member.name or "" for seed, entrant in tournament.by_seed.items()}

    def short(seed: int) -> Text:
        if not names.get(seed):
            return player(tournament, seed)
        member = tournament.by_seed[seed].member
        return layout("{}", Member(member.user_id, names[seed][:_NAME_IN_A_TEXT_BRACKET]))

    def text(_language: Language) -> Text:
        lines: list[Text] = []
        for number in sheet.columns:
            shown = [f for f in tournament.fixtures if f.round == number and sheet.holds(f)]
            if shown := [fixture for fixture in shown if fixture.players]:
                lines.append(bold(round_name(number, sheet.rounds)))
                lines += [pairing_in_words(f, {s: short(s) for s in f.players}) for f in shown]
        return joined("\n", lines)

    def picture(language: Language) -> Picture:
        erased = (seed for seed in range(1, tournament.seeds + 1) if seed not in names)
        labels = names | {seed: language.say(player(tournament, seed)) for seed in erased}
        absent = {seed for seed in labels if tournament.absence(seed)}
        return bracket_picture(sheet, tournament.fixtures, labels, absent, language=language)

    return Art(picture, text)


def _matches(tournament: Tournament) -> list[Text]:
    open_now = [fixture for fixture in tournament.this_round if fixture.decision is None]
    if not open_now:
        return []
    heading = subheading(
        ngettext("{count} match to finish", "{count} matches to finish", len(open_now))
    )
    if len(open_now) > _MOST_MATCHES_LISTED:
        button = _pages_label(tournament)
        return [heading, _("Press **{button}** to find your match.", button=button)]
    return [heading, *(_match_line(tournament, fixture) for fixture in open_now)]


def _match_line(tournament: Tournament, fixture: Fixture) -> Text:
    words = wording.pairing(tournament, fixture)
    if fixture.channel_id and fixture.channel_id != tournament.channel_id:
        return layout("{} · {}", words, Channel(fixture.channel_id))
    return words


def _own_position(tournament: Tournament, reader_id: int) -> Text:
    fixture = tournament.fixture_of(reader_id)
    if tournament.close or fixture is None:
        return ""
    return layout("{}: {}", wording.this_round(tournament), _match_line(tournament, fixture))
