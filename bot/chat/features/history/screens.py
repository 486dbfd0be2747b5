"""A page of a member's matches."""

from bot.chat.ui.control_ids import Control
from bot.chat.ui.controls import Menu, Row, pager
from bot.chat.ui.markdown import subheading
from bot.chat.ui.screen import Screen
from bot.chat.ui.wording import channel_of, name_of, numbered, page_of, won_and_lost
from bot.game.records import PastMatch
from bot.service.matches.views import PlayerView
from bot.service.records.stats import HistoryPage
from bot.words import Text, _, joined, layout, ngettext


def history_screen(page: HistoryPage, *, in_guild: bool) -> Screen:
    lines: list[Text] = []
    rows: list[Row] = []
    if page.running:
        lines += [subheading(_("Running, in any server")), *map(_running_line, page.running)]
        running = [(seen.match.id, numbered(seen.match)) for seen in page.running]
        rows.append([Menu(_("Resign a match"), Control.HISTORY_RESIGN.id(), running)])
    if page.finished:
        lines += [
            subheading(_("Finished in this server") if in_guild else _("Finished anywhere")),
            _("**All time:** {score}", score=won_and_lost(*page.total)),
            _("**Of those, rated:** {score}", score=won_and_lost(*page.rated)),
            *(_finished_line(*each) for each in page.finished),
        ]
        finished = [
            (past.match_id, layout("{}. {} {}", number, _outcome(past), past.rules.label))
            for number, past in page.finished
        ]
        rows.append([Menu(_("Open a review"), Control.HISTORY_CHOICE.id(), finished)])
    is_paged = page.page_count > 1
    if is_paged:
        rows.append(pager(page.number, page.page_count, Control.HISTORY_PAGE.id))
    return Screen(
        title=_("Your matches"),
        lines=lines or [_("None here yet. Try `/challenge` or `/solo`.")],
        small_print=[page_of(page.number, page.page_count)] if is_paged else [],
        rows=rows,
    )


def _running_line(seen: PlayerView) -> Text:
    match = seen.match
    if seen.seat.is_awaited:
        notes: list[Text] = [_("**your turn**") if match.battle else _("**place your fleet**")]
    else:
        notes = [_("their turn") if match.battle else _("they are placing")]
    if match.deadline:
        notes.append(_("time runs out {when}", when=match.deadline))
    if match.guild_id:
        notes.append(layout("{}", channel_of(match)))
    pairing = _("{one} vs {other}", one=numbered(match), other=name_of(seen.opponent))
    return layout("{}: {}", pairing, joined(", ", notes))


def _finished_line(number: int, past: PastMatch) -> Text:
    pairing = _("{one} vs {other}", one=past.rules.label, other=name_of(past.opponent))
    fired = ngettext("{count} shot fired", "{count} shots fired", past.shots)
    stake = _("rated") if past.is_rated else _("unrated")
    details = joined(", ", (pairing, stake, fired, past.ended_at))
    return layout("`{}.` **{}** {}", number, _outcome(past), details)


def _outcome(past: PastMatch) -> Text:
    return _("Won") if past.won else _("Lost")
